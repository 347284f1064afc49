//! `kharnage schema`

use super::new;
use crate::content::schema;
use crate::front::cli::common::Common;
use crate::front::cli::output::{Outcome, say_json};
use crate::project::{Project, scaffold};

#[derive(clap::Args)]
pub(in crate::front::cli) struct Args {
    /// The kind of file [default: one schema that accepts both]
    #[arg(value_enum, ignore_case = true)]
    kind: Option<Kind>,
    /// Write both to the project's .schemas/, where its TOML files point editors
    #[arg(long, conflicts_with = "kind")]
    write: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Kind {
    /// factions/ID.toml
    Faction,
    /// kharnage.toml
    Project,
}

pub(in crate::front::cli) fn run(args: Args, common: &Common) -> Outcome {
    if !args.write {
        return say_json(&match args.kind {
            Some(Kind::Faction) => schema::faction(),
            Some(Kind::Project) => schema::project(),
            None => schema::either(),
        });
    }
    let project = Project::open(common.directory.as_deref(), None)?;
    new::report(&scaffold::refresh_schemas(&project, &common.outputs())?, common.format)
}
