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
    /// Add each card's name, rules and flavour as they are printed, for a layout program to merge
    #[arg(long)]
    printed: bool,
}

pub(in crate::front::cli) fn run(mut args: Args, common: &Common) -> Outcome {
    let project = Project::open(common.directory.as_deref(), None)?;
    let library = project.library(&common.overrides)?;
    if args.factions.is_empty() {
        args.factions.extend(library.own_faction_ids().map(str::to_owned));
    }
    let factions = library.factions_named(&args.factions)?;
    let language = args.printed.then(|| project.language(&library, common.lang.as_deref()));
    let (language, file) = (language.transpose()?, &args.output);
    let rows =
        sheets::export(&project, &library, &factions, language.as_ref(), file, &common.outputs())
            .map_err(Exit::usage)?;
    let file = args.output.display().to_string();
    match common.format {
        Format::Json => say_json(&serde_json::json!({ "file": file, "rows": rows })),
        Format::Text => say(format!("Wrote {} to {file}", text::count(rows, "row"))),
    }
}
