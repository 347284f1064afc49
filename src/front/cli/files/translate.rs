//! `kharnage translate`

use serde_json::json;

use crate::base::text::count;
use crate::base::{Diagnostics, Source};
use crate::front::cli::common::{Common, Format};
use crate::front::cli::output::{Exit, Outcome, say, say_json};
use crate::language::{Code, Messages, Translation};
use crate::project::Project;

#[derive(clap::Args)]
pub(in crate::front::cli) struct Args {
    /// The code of the language, such as fr or de
    #[arg(value_name = "LANGUAGE")]
    language: String,
    /// Also write the program's own messages, to reword; always done for a new language
    #[arg(long)]
    messages: bool,
}

pub(in crate::front::cli) fn run(args: Args, common: &Common) -> Outcome {
    let code = Code::parse(&args.language).map_err(Diagnostics::from)?;
    let project = Project::open(common.directory.as_deref(), None)?;
    project.writable()?;
    let library = project.library(&[])?;
    library.factions_named(&library.own_faction_ids().map(str::to_owned).collect::<Vec<_>>())?;

    let (path, old) = project.translation_file(&code).map_err(Diagnostics::from)?.unzip();
    let path = path.unwrap_or_else(|| code.content_path());
    let source = Source::new(&path, old.clone().unwrap_or_default());
    let own = Translation::parse(source).map_err(|faults| Diagnostics(faults).tidy())?;
    let new = own.refreshed(&library, &project.language_files(&code, false)?.content);
    let mut lines = vec![format!(
        "{path}: {} translated, {} to translate, {} out of date",
        new.translated, new.missing, new.out_of_date
    )];
    let mut edits = vec![(path, old, new.file)];
    if args.messages || !Messages::is_built_in(&code) {
        let (path, old) = project.messages_file(&code).map_err(Diagnostics::from)?.unzip();
        let path = path.unwrap_or_else(|| code.messages_path());
        let (file, added) = Messages::refreshed(old.as_deref(), &code);
        lines.push(format!("{path}: {} added, as comments", count(added, "message")));
        edits.push((path, old, file));
    }
    let files: Vec<String> = edits.iter().map(|(path, ..)| path.clone()).collect();
    edits.retain(|(_, old, new)| old.as_ref() != Some(new));
    project.edit_files(&edits).map_err(Exit::usage)?;
    match common.format {
        Format::Text => say(lines.join("\n")),
        Format::Json => say_json(&json!({
            "files": files,
            "translated": new.translated,
            "missing": new.missing,
            "out_of_date": new.out_of_date,
        })),
    }
}
