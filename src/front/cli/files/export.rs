//! `kharnage export`

use std::path::PathBuf;

use crate::base::text;
use crate::front::cli::common::{Common, Format};
use crate::front::cli::output::{Exit, Outcome, say, say_json};
use crate::project::Project;
use crate::tools::sheets;

#[derive(clap::Args)]
pub(in crate::front::cli) struct Args {
    /// The factions to write [default: the project's own]
    #[arg(value_name = "FACTION")]
    factions: Vec<String>,
    /// The file to write: .xlsx, .csv or .tsv
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
}

pub(in crate::front::cli) fn run(mut args: Args, common: &Common) -> Outcome {
    let project = Project::open(common.directory.as_deref(), None)?;
    let library = project.library(&common.overrides)?;
    if args.factions.is_empty() {
        args.factions.extend(library.own_faction_ids().map(str::to_owned));
    }
    let factions = library.factions_named(&args.factions)?;
    let rows = sheets::export(&project, &library, &factions, &args.output, &common.outputs())
        .map_err(Exit::usage)?;
    let file = args.output.display().to_string();
    match common.format {
        Format::Json => say_json(&serde_json::json!({ "file": file, "rows": rows })),
        Format::Text => say(format!("Wrote {} to {file}", text::count(rows, "row"))),
    }
}
