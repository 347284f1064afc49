//! `kharnage check`

use super::common::{Common, Format};
use super::output::{Exit, Outcome, say, say_json};
use crate::project::Project;
use crate::tools::check::check;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
    /// Also warn of each hook that is not compiled, and so runs slowly
    #[arg(long)]
    speed: bool,
}

pub(super) fn run(args: Args, common: &Common) -> Outcome {
    let project = Project::open(common.directory.as_deref(), None)?;
    let mut report = check(&project, &common.overrides, args.speed);
    if project.root().is_none() {
        report.findings.0.extend(Project::oversight_here());
    }
    match common.format {
        Format::Text => say(report.text())?,
        Format::Json => say_json(&report.json(args.strict))?,
    }
    if report.passed(args.strict) { Ok(()) } else { Err(Exit::quiet(1)) }
}
