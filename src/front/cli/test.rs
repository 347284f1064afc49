//! `kharnage test`

use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::time::Instant;

use indicatif::{ProgressBar, ProgressStyle};

use super::common::{Common, Format};
use super::output::{Exit, Outcome, note, say, say_json};
use crate::base::text::{and_list, one_line};
use crate::base::{Diagnostic, Diagnostics};
use crate::front::ctrl_c;
use crate::project::{Project, Watch};
use crate::tools::scenario::{Plan, Report};

#[derive(clap::Args)]
pub(super) struct Args {
    /// Run only the scenarios whose path holds one of these [default: all]
    #[arg(value_name = "FILTER")]
    filters: Vec<String>,
    /// Accept every new transcript as its scenario's snapshot
    #[arg(short, long)]
    update: bool,
    /// Run again whenever a file is saved, until Ctrl-C; polls where the disk sends no events
    #[arg(short, long)]
    watch: bool,
    /// Also write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// List the Units, cards and hooks that no scenario exercises
    #[arg(long)]
    coverage: bool,
    /// Make small mistakes in copies of the scripts, and list those that no scenario catches
    #[arg(long)]
    mutate: bool,
    /// Fail if coverage, or with --mutate the share caught, is under N per cent
    #[arg(long, value_name = "N", value_parser = percentage)]
    fail_under: Option<f64>,
}

fn percentage(text: &str) -> Result<f64, &'static str> {
    let number = text.trim_end_matches('%').trim().replace(',', ".").parse().ok();
    number.filter(|n| (0.0..=100.0).contains(n)).ok_or("expected a number from 0 to 100")
}

/// The project that the filters are about, and the filters with each path made its own.
pub(super) fn open(common: &Common, filters: &[String]) -> Result<(Project, Vec<String>), Exit> {
    let near = filters.iter().map(Path::new).find(|path| path.exists());
    let project = Project::open(common.directory.as_deref(), near)?;
    let inside = |filter: &String| {
        let (root, path) = (project.root()?, Path::new(filter).canonicalize().ok()?);
        let relative = path.strip_prefix(root.canonicalize().ok()?).ok()?.to_str()?;
        let end = if path.is_dir() { "/" } else { "" };
        match relative {
            "" => Some(String::new()),
            _ => relative.to_lowercase().starts_with("scenarios").then(|| [relative, end].concat()),
        }
    };
    let filters = filters.iter().map(|filter| inside(filter).unwrap_or(filter.clone())).collect();
    Ok((project, filters))
}

pub(super) fn run(args: Args, common: &Common) -> Outcome {
    ctrl_c::catch(&common.cancel);
    let (project, filters) = open(common, &args.filters)?;
    let plan = Plan {
        filters,
        overrides: common.overrides.clone(),
        update: args.update,
        coverage: args.coverage || (args.fail_under.is_some() && !args.mutate),
        mutate: args.mutate,
        fail_under: args.fail_under,
        cancel: common.cancel.clone(),
    };
    if !args.watch {
        let report = measure(&plan, &project)?;
        // A closed pipe ends the command quietly, but must not pass for success.
        return match (report.exit_code(), show(&report, &args, common)) {
            (_, Err(exit)) if !exit.is_quiet() => Err(exit),
            (0, _) => Ok(()),
            (code, _) => Err(Exit::quiet(code)),
        };
    }
    let mut watch = Watch::new(&project, !args.update)?;
    loop {
        match project.reopen().and_then(|project| measure(&plan, &project)) {
            Ok(report) => show(&report, &args, common)?,
            Err(faults) => note(faults.render(true)),
        }
        note("watching for changes; Ctrl-C stops");
        let Some(saved) = watch.wait(&common.cancel) else { return Ok(()) };
        let names = match saved.len() {
            ..=3 => and_list(&saved),
            many => format!("{many} files"),
        };
        note(format_args!("\n── {} changed ──\n", one_line(&names)));
    }
}

/// Shows progress and the time taken, on a terminal only.
fn measure(plan: &Plan, project: &Project) -> Result<Report, Diagnostics> {
    let start = Instant::now();
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} {msg}");
    let bar = ProgressBar::no_length().with_style(style.unwrap_or(ProgressStyle::default_bar()));
    let stage = std::sync::Mutex::new("");
    let report = plan.run(project, &|what, total| {
        if let Ok(mut stage) = stage.lock()
            && std::mem::replace(&mut *stage, what) != what
        {
            bar.set_position(0);
            bar.set_length(total as u64);
            bar.set_message(what);
        }
        bar.inc(1);
    });
    bar.finish_and_clear();
    if report.is_ok() && std::io::stderr().is_terminal() {
        note(format_args!("ran in {:.2} s", start.elapsed().as_secs_f64()));
    }
    report
}

fn show(report: &Report, args: &Args, common: &Common) -> Outcome {
    let written = args.junit.as_ref().map_or(Ok(()), |path| {
        report.junit().and_then(|xml| common.outputs().write(path, xml.as_bytes()))
    });
    match common.format {
        Format::Text => say(report.render())?,
        Format::Json => say_json(&report.json())?,
    }
    // Whoever sends the report elsewhere still learns why it is incomplete.
    if !std::io::stdout().is_terminal() {
        report.unusable().into_iter().for_each(|why| note(Diagnostic::error(why).render(true)));
    }
    written.map_err(Exit::usage)
}
