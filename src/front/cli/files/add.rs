//! `kharnage add`

use std::path::PathBuf;

use crate::base::Diagnostics;
use crate::base::text::{and_list, count, one_line};
use crate::content::Difference;
use crate::front::cli::common::{Common, Format};
use crate::front::cli::output::{Outcome, say, say_json};
use crate::project::{Added, Pack, Project};

#[derive(clap::Args)]
pub(in crate::front::cli) struct Args {
    /// `starter`, the folder of a project, or a .zip of one
    source: PathBuf,
    /// The pack's name, as in NAME:elves [default: that of the source]
    #[arg(long = "as", value_name = "NAME")]
    name: Option<String>,
    /// Replace the pack of that name; if you have edited it, it is kept as packs/NAME.old
    #[arg(long)]
    update: bool,
}

pub(in crate::front::cli) fn run(args: Args, common: &Common) -> Outcome {
    let project = Project::open(common.directory.as_deref(), None)?;
    project.writable()?;
    let pack = Pack::read(&args.source, args.name.as_deref()).map_err(Diagnostics::from)?;
    let added = pack.add_to(&project, args.update)?;
    match common.format {
        Format::Json => say_json(&added),
        Format::Text => lines(&added).iter().try_for_each(|line| say(one_line(line))),
    }
}

fn lines(added: &Added) -> Vec<String> {
    let Added { name, folder, updated, factions, scripts, not_applied, notes } = added;
    let verb = if *updated { "Updated" } else { "Added" };
    let counts = [count(factions.len(), "faction"), count(scripts.len(), "script")];
    let mut lines = vec![format!("{verb} `{name}` in {folder}, with {}.", and_list(counts))];
    if !factions.is_empty() {
        lines.push(format!("Factions: {}.", and_list(factions)));
    }
    if !not_applied.is_empty() {
        lines.push("These settings of the pack differ from yours, and are not applied:".to_owned());
    }
    lines.extend(not_applied.iter().map(|Difference { setting, pack, project }| {
        format!("  {setting} = {pack} (yours is {project})")
    }));
    lines.extend(notes.iter().map(|note| format!("note: {note}")));
    lines
}
