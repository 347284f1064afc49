//! `kharnage init`

use std::path::PathBuf;

use super::new;
use crate::base::text;
use crate::front::cli::common::{Common, Format};
use crate::front::cli::output::{Outcome, say, say_json};
use crate::project::Project;
use crate::project::scaffold::{self, WORKFLOW};

#[derive(clap::Args)]
pub(in crate::front::cli) struct Args {
    /// The project's folder, which is made if need be; no file in it is overwritten
    #[arg(value_name = "DIR", default_value = ".")]
    folder: PathBuf,
    /// Copy the whole starter set, with its seven factions and two neutral sides
    #[arg(long)]
    starter: bool,
    /// Also write a GitHub workflow that runs `check` and `test`; a project that exists gets only that
    #[arg(long)]
    ci: bool,
}

pub(in crate::front::cli) fn run(args: Args, common: &Common) -> Outcome {
    let folder = common.directory.clone().unwrap_or_default().join(&args.folder);
    let mut written = scaffold::init(&folder, args.starter, args.ci)?;
    let is_new = written.created != [WORKFLOW];
    if is_new && !args.starter {
        new::snapshot(&Project::open(Some(&folder), None)?, &mut written)?;
    }
    if common.format == Format::Json {
        return say_json(&written);
    }
    let fill_in =
        format!("In {WORKFLOW}, fill in KHARNAGE_FROM: the place to install kharnage from.");
    if !is_new {
        return say(format!("Added a workflow to the project.\n{fill_in}"));
    }
    let files = text::count(written.created.len(), "file");
    say(format!("Started a project in {}, with {files}.", folder.display()))?;
    if !written.kept.is_empty() {
        say(format!("Kept your {}.", text::and_list(&written.kept)))?;
    }
    if written.created.iter().any(|path| path == WORKFLOW) {
        say(fill_in)?;
    }
    say("In that folder, `kharnage test` runs its scenarios, and `kharnage` opens the prompt.")
}
