//! `kharnage init`

use std::path::PathBuf;

use super::new;
use crate::base::text;
use crate::front::cli::common::{Common, Format};
use crate::front::cli::output::{Outcome, say, say_json};
use crate::project::{Project, scaffold};

#[derive(clap::Args)]
pub(in crate::front::cli) struct Args {
    /// The project's folder, which is made if need be; no file in it is overwritten
    #[arg(value_name = "DIR", default_value = ".")]
    folder: PathBuf,
    /// Copy the whole starter set, with its seven factions and two neutral sides
    #[arg(long)]
    starter: bool,
}

pub(in crate::front::cli) fn run(args: Args, common: &Common) -> Outcome {
    let folder = common.directory.clone().unwrap_or_default().join(&args.folder);
    let mut written = scaffold::init(&folder, args.starter)?;
    if !args.starter {
        new::snapshot(&Project::open(Some(&folder), None)?, &mut written)?;
    }
    if common.format == Format::Json {
        return say_json(&written);
    }
    let files = text::count(written.created.len(), "file");
    say(format!("Started a project in {}, with {files}.", folder.display()))?;
    if !written.kept.is_empty() {
        say(format!("Kept your {}.", text::and_list(&written.kept)))?;
    }
    say("In that folder, `kharnage test` runs its scenarios, and `kharnage` opens the prompt.")
}
