//! `kharnage import`

use std::path::PathBuf;

use crate::base::text;
use crate::front::cli::common::{Common, Format};
use crate::front::cli::output::{Exit, Outcome, note, say, say_json};
use crate::project::Project;
use crate::tools::sheets::{Import, Options};

const MAX_TRIES: usize = 20;

#[derive(clap::Args)]
pub(in crate::front::cli) struct Args {
    /// The spreadsheet: .xlsx, .ods, .csv or .tsv
    file: PathBuf,
    /// The faction of rows that name none [default: the sheet's name, else the file's]
    #[arg(long, value_name = "ID")]
    faction: Option<String>,
    /// Remove the Units and cards of these factions that have no row
    #[arg(long)]
    prune: bool,
    /// Print what would change, and write nothing
    #[arg(long)]
    dry_run: bool,
}

pub(in crate::front::cli) fn run(args: Args, common: &Common) -> Outcome {
    if !common.overrides.is_empty() {
        return Err(Exit::usage("`import` edits the files themselves, so it takes no --set"));
    }
    let import = carry_out(&args, common)?;
    if common.format == Format::Json {
        return say_json(&import);
    }
    for remark in &import.notes {
        note(format!("note: {}", text::one_line(remark)));
    }
    for change in &import.changes {
        say(text::one_line(&change.to_string()))?;
    }
    let (changes, files) =
        (text::count(import.changes.len(), "change"), text::and_list(&import.files));
    say(match (import.changes.is_empty(), args.dry_run) {
        (true, _) => "Nothing to change.".to_owned(),
        (false, true) => format!("Would make {changes} to {files}."),
        (false, false) => format!("Made {changes} to {files}."),
    })
}

/// If a faction is saved while the import is planned, it is planned again on the new text.
fn carry_out(args: &Args, common: &Common) -> Result<Import, Exit> {
    let options = Options { faction: args.faction.as_deref(), prune: args.prune };
    let mut tries = 1;
    loop {
        let project = Project::open(common.directory.as_deref(), Some(&args.file))?;
        let import = Import::plan(&project, &args.file, options).map_err(|faults| {
            note(faults.render(true));
            note("No file was changed.");
            Exit::quiet(2)
        })?;
        match if args.dry_run { Ok(()) } else { import.write(&project) } {
            Err(_) if tries < MAX_TRIES && !project.changed().is_empty() => tries += 1,
            written => return written.map(|()| import).map_err(Exit::usage),
        }
    }
}
