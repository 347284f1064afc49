//! `kharnage replay`

use std::path::PathBuf;

use serde_json::json;

use super::common::{Common, Format};
use super::output::{Exit, Outcome, say, say_json};
use super::play::exit;
use super::run::options;
use crate::base::text;
use crate::front::web;
use crate::project::Project;
use crate::project::files::{self, TemporaryFolder};
use crate::session::{Options, Session};
use crate::table::Failure;

#[derive(clap::Args)]
pub(super) struct Args {
    /// A scenario or a saved game
    #[arg(value_name = "FILE")]
    file: PathBuf,
    /// The page to write [default: the file's name with .html, in this folder]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub(super) fn run(Args { file, output }: Args, common: &Common) -> Outcome {
    let scenario = files::read_text(&file).map_err(Exit::usage)?;
    let project = Project::open(common.directory.as_deref(), Some(&file))?;
    let language =
        project.language(&*project.library(&common.overrides)?, common.lang.as_deref())?;
    // To look at a scenario must not carry out its `save` and `pin`.
    let scratch = TemporaryFolder::new().map_err(Exit::usage)?;
    let options = Options { scratch: Some(scratch.path().to_owned()), ..options(common) };
    let mut session = Session::new(project, options);
    let label = file.to_string_lossy();
    let (games, stop) = session.games_of(&session.origin_of(&file), &label, &scenario);
    let stop = match stop {
        Some(stop) if matches!(stop.failure, Failure::Content(_)) => {
            return Err(exit(stop.failure));
        }
        stop => stop.map(|stop| (stop.line, stop.failure.to_string())),
    };
    let stopped = |name: &str| stop.as_ref().map(|(line, why)| format!("{name}:{line}: {why}"));
    if games.is_empty() {
        let blank = || Exit::usage(format!("{label} holds no game"));
        return Err(stopped(&label).map_or_else(blank, Exit::failed));
    }

    // The page is for others, so it names no folder.
    let title = file.file_stem().unwrap_or_default().to_string_lossy();
    let on_page = stopped(&file.file_name().unwrap_or_default().to_string_lossy());
    let page = web::replay_page(
        (&title, &scenario),
        (&games, on_page.as_deref()),
        session.project(),
        language,
    );
    let (page, steps) = page.map_err(|why| Exit::usage(format!("cannot replay {label}: {why}")))?;
    let output = output.unwrap_or_else(|| format!("{title}.html").into());
    common.outputs().write(&output, page.as_bytes()).map_err(Exit::usage)?;
    let path = output.to_string_lossy();
    match common.format {
        Format::Json => {
            say_json(&json!({ "file": path, "steps": steps, "failure": stopped(&label) }))?
        }
        Format::Text => {
            say(format!("Wrote {}, with {}.", text::one_line(&path), text::count(steps, "step")))?
        }
    }
    stopped(&label)
        .map_or(Ok(()), |why| Err(Exit::failed(format!("the page ends early, at {why}"))))
}
