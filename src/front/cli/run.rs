//! `kharnage run`, and `kharnage` alone.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use serde_json::json;

use super::common::{Common, Format};
use super::output::{Exit, Outcome, note, say, say_json};
use super::piped::Piped;
use crate::base::{Diagnostic, text};
use crate::front::repl;
use crate::project::{Project, files};
use crate::session::{Options, Run, Session};
use crate::table::Failure;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Scenarios or saved games
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Open the prompt at the failing line, or at the end
    #[arg(long, short)]
    interactive: bool,
}

pub(super) fn options(common: &Common) -> Options {
    Options {
        overrides: common.overrides.clone(),
        cancel: common.cancel.clone(),
        ..Options::default()
    }
}

pub(super) fn session(
    common: &Common,
    near: Option<&Path>,
    interactive: bool,
) -> Result<Session, Exit> {
    let project = Project::open(common.directory.as_deref(), near)?;
    Ok(Session::new(project, Options { interactive, ..options(common) }))
}

pub(super) fn terminal_fault(error: io::Error) -> Exit {
    match error.kind() {
        io::ErrorKind::BrokenPipe => Exit::quiet(0),
        _ => Exit::usage(format!("cannot use the terminal: {error}")),
    }
}

/// The prompt, or the scenario that is piped in.
pub(super) fn alone(common: &Common) -> Outcome {
    let mut session = session(common, None, true)?;
    if io::stdin().is_terminal() {
        return repl::open(session).map_err(terminal_fault);
    }
    let mut reports = Reports::new(common.format);
    let mut input = Piped::new(common.format == Format::Json);
    let mut lines = 0;
    let unreadable = |why| Exit::usage(format!("cannot read the input: {why}"));
    while let Some(text) = input.next_lines().map_err(unreadable)? {
        let run = session.run_piped("<stdin>", &text, lines);
        reports.add("<stdin>", &run, false)?;
        if run.quit || run.stop.is_some() {
            break;
        }
        lines += text.lines().count();
    }
    reports.finish()
}

pub(super) fn run(args: Args, common: &Common) -> Outcome {
    if args.interactive && args.files.len() > 1 {
        return Err(Exit::usage("`--interactive` takes one file"));
    }
    let mut reports = Reports::new(common.format);
    let mut last: Option<Project> = None;
    for path in &args.files {
        let text = files::read_text(path).map_err(Exit::usage)?;
        let root = Project::locate(common.directory.as_deref(), Some(path))?;
        let mut session = match last.take().filter(|project| project.root() == root.as_deref()) {
            Some(project) => Session::new(project, options(common)),
            None => session(common, Some(path), args.interactive)?,
        };
        let label = path.to_string_lossy();
        let run = session.run_from(session.origin_of(path), &label, &text);
        reports.add(&label, &run, args.files.len() > 1)?;
        if args.interactive {
            return repl::open(session).map_err(terminal_fault);
        }
        last = Some(session.project().clone());
    }
    reports.finish()
}

struct Reports {
    /// `None` for text, which is written as it comes.
    json: Option<Vec<serde_json::Value>>,
    worst: u8,
}

impl Reports {
    fn new(format: Format) -> Reports {
        Reports { json: (format == Format::Json).then(Vec::new), worst: 0 }
    }

    fn add(&mut self, file: &str, run: &Run, titled: bool) -> Outcome {
        if let Some(json) = &mut self.json {
            let failure = run
                .stop
                .as_ref()
                .map(|s| json!({ "line": s.line, "message": s.failure.to_string() }));
            let transcript: Vec<&str> = run.output.lines().collect();
            json.push(json!({ "file": file, "passed": failure.is_none(), "failure": failure, "transcript": transcript }));
        } else {
            let title =
                if titled { format!("# {}\n", text::one_line(file)) } else { String::new() };
            if let Some(shown) = (title + run.output.as_str()).strip_suffix('\n') {
                say(shown)?;
            }
        }
        if let Some(stop) = &run.stop {
            self.worst = self.worst.max(stop.exit_code());
            let (first, rest) = stop.report.split_once('\n').unwrap_or((&stop.report, ""));
            let rest = match &stop.failure {
                Failure::Content(faults) => format!("\n{}", faults.render(true)),
                _ => rest.to_owned(),
            };
            note(format!("{}\n{rest}", Diagnostic::error(first).render(true)));
        }
        Ok(())
    }

    fn finish(self) -> Outcome {
        if let Some(scenarios) = self.json {
            say_json(&json!({ "passed": self.worst == 0, "scenarios": scenarios }))?;
        }
        if self.worst == 0 { Ok(()) } else { Err(Exit::quiet(self.worst)) }
    }
}
