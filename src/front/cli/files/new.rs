//! `kharnage new`

use crate::front::cli::common::{Common, Format};
use crate::front::cli::output::{Outcome, note, say, say_json};
use crate::project::Project;
use crate::project::scaffold::{self, Template, Written};
use crate::tools::scenario;

#[derive(clap::Args)]
pub(in crate::front::cli) struct Args {
    #[command(subcommand)]
    what: What,
}

#[derive(clap::Subcommand)]
enum What {
    /// A faction that can be played at once, in factions/
    Faction {
        /// Its id
        name: String,
        /// Write a neutral side instead, which has no seat
        #[arg(long)]
        neutral: bool,
    },
    /// An ability, in scripts/
    Script {
        /// Its id, after any subfolder, as in defence/parry
        name: String,
        /// Write an action for a Battle card instead
        #[arg(long)]
        action: bool,
        /// Write a power instead, which its player chooses to use
        #[arg(long, conflicts_with = "action")]
        power: bool,
    },
    /// A scenario and its snapshot, in scenarios/
    Scenario {
        /// Its name, after any subfolder, as in elves/ambush
        name: String,
    },
}

pub(in crate::front::cli) fn run(args: Args, common: &Common) -> Outcome {
    let (template, name) = match args.what {
        What::Faction { name, neutral: false } => (Template::Faction, name),
        What::Faction { name, neutral: true } => (Template::Neutral, name),
        What::Script { name, action: true, .. } => (Template::Action, name),
        What::Script { name, power: true, .. } => (Template::Power, name),
        What::Script { name, .. } => (Template::Ability, name),
        What::Scenario { name } => (Template::Scenario, name),
    };
    let project = Project::open(common.directory.as_deref(), None)?;
    let mut written = scaffold::add(&project, template, &name)?;
    snapshot(&project, &mut written)?;
    report(&written, common.format)
}

pub(super) fn report(written: &Written, format: Format) -> Outcome {
    match format {
        Format::Json => say_json(written),
        Format::Text => written.created.iter().try_for_each(|path| say(format!("Wrote {path}"))),
    }
}

/// Gives the scenario that was written, if any, its snapshot, so that `test` passes at once.
pub(super) fn snapshot(project: &Project, written: &mut Written) -> Outcome {
    let Some(stem) = written.created.iter().find_map(|path| path.strip_suffix(".scenario")) else {
        return Ok(());
    };
    let (path, snapshot) = (format!("{stem}.scenario"), format!("{stem}.snap"));
    let plan = scenario::Plan { filters: vec![path.clone()], update: true, ..Default::default() };
    if project.writable()?.join(&snapshot).exists() {
        written.kept.push(snapshot);
    } else if plan.run(project, &|_, _| {})?.passed() {
        written.created.push(snapshot);
    } else {
        note(format!("note: under this project's rules {path} fails, so it has no snapshot yet"));
    }
    Ok(())
}
