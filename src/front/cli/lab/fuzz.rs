//! `kharnage fuzz`

use std::path::PathBuf;

use super::shared::{Effort, content, exit_for, games, note_speed};
use crate::base::Diagnostic;
use crate::base::text::{count, thousands};
use crate::front::cli::common::{Common, Format};
use crate::front::cli::output::{Exit, Outcome, note, say, say_json};
use crate::tools::lab;

#[derive(clap::Args)]
pub(in crate::front::cli) struct Args {
    /// The factions to seat, two to six at a time [default: all that are not neutral]
    #[arg(value_name = "FACTION")]
    factions: Vec<String>,
    /// How many games to play
    #[arg(long, value_name = "N", default_value = "1000", value_parser = games)]
    games: u64,
    /// Where to save a fault's scenario [default: a new file in scenarios/faults]
    #[arg(short = 'o', long, alias = "output", value_name = "FILE")]
    save: Option<PathBuf>,
    /// Also play each game with no script compiled, and compare
    #[arg(long)]
    against_rhai: bool,
    #[command(flatten)]
    effort: Effort,
}

pub(in crate::front::cli) fn run(args: Args, common: &Common) -> Outcome {
    let content = content(common)?;
    let library = &content.library;
    let ids = match args.factions {
        listed if !listed.is_empty() => listed,
        _ if library.factions.iter().all(|faction| faction.is_neutral) => content.faction_ids(),
        _ => {
            for (id, _) in library.broken.iter() {
                let warning =
                    Diagnostic::warning(format!("`{id}` cannot be loaded, and is left out"));
                note(warning.hint("`kharnage check` says why".to_owned()).render(true));
            }
            library
                .seated_faction_ids()
                .filter(|id| library.faction(id).is_ok())
                .map(str::to_owned)
                .collect()
        }
    };
    let factions = library.lineup(&ids)?;
    if factions.is_empty() {
        return Err(Exit::usage("this project has no factions to play"));
    }
    let (games, seed) = (args.games, args.effort.seed);
    let job = |threads: lab::Threads<'_>| {
        lab::fuzz(&content, &factions, games, seed, args.against_rhai, threads)
    };
    let (fuzzed, time) = args.effort.spend(games, common, job);
    let fuzzed = fuzzed.map_err(|error| exit_for(error, args.save.as_deref(), common))?;
    note_speed(fuzzed.games, time, common);
    let neutral = library.neutral.map(|faction| library.faction_name(&library[faction].key));
    let is_neutral = |id: &&str| library.faction(id).is_ok_and(|it| library[it].is_neutral);
    if let (None, Some(id)) = (neutral, library.own_faction_ids().find(is_neutral)) {
        note(format!("No neutral side was on the table; `--set neutral={id}` puts one there."));
    }
    match common.format {
        Format::Json => say_json(&fuzzed),
        Format::Text => say(format!(
            "No fault in {} {} of {}{}, with {} answers.",
            thousands(fuzzed.games as i64),
            if fuzzed.games == 1 { "game" } else { "games" },
            count(factions.len(), "faction"),
            neutral.map(|id| format!(" and the neutral side {id}")).unwrap_or_default(),
            thousands(fuzzed.answers as i64),
        )),
    }
}
