//! `kharnage new`.

use super::output::{Outcome, say, say_json};
use super::{Common, Format};
use crate::project::Project;
use crate::project::scaffold::{self, Template};

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(subcommand)]
    what: What,
}

#[derive(clap::Subcommand)]
enum What {
    /// A faction that can be played at once, in factions/
    Faction {
        /// Its id
        name: String,
    },
    /// An ability, in scripts/
    Script {
        /// Its id, after any subfolder, as in defence/parry
        name: String,
        /// Write an action for a Battle card instead
        #[arg(long)]
        action: bool,
    },
    /// A scenario, in scenarios/
    Scenario {
        /// Its name, after any subfolder, as in elves/ambush
        name: String,
    },
}

pub(super) fn run(args: Args, common: &Common) -> Outcome {
    let (template, name) = match args.what {
        What::Faction { name } => (Template::Faction, name),
        What::Script { name, action: false } => (Template::Ability, name),
        What::Script { name, action: true } => (Template::Action, name),
        What::Scenario { name } => (Template::Scenario, name),
    };
    let project = Project::open(common.directory.as_deref(), None)?;
    let written = scaffold::add(&project, template, &name)?;
    match common.format {
        Format::Json => say_json(&written),
        Format::Text => written.created.iter().try_for_each(|path| say(format!("Wrote {path}"))),
    }
}
