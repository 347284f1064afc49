//! `kharnage find`

use std::path::{Path, PathBuf};

use serde_json::json;

use super::shared::{Bots, Effort, content, exit_for, games, run_command, write_scenario};
use crate::base::paths::shown;
use crate::base::text::thousands;
use crate::front::cli::common::{Common, Format};
use crate::front::cli::output::{Exit, Outcome, say, say_json};
use crate::project::write::write_new_scenario;
use crate::tools::lab::{self, Pairing, Plan};

#[derive(clap::Args)]
pub(in crate::front::cli) struct Args {
    /// What to look for, at every prompt and at the end, as in "p1.tokens >= 3"
    #[arg(value_name = "EXPR", allow_hyphen_values = true)]
    expression: String,
    /// Two to six factions, for p1, p2 and so on
    #[arg(value_name = "FACTION", required = true)]
    factions: Vec<String>,
    /// Where to save the game [default: found.scenario, or the next free name]
    #[arg(short = 'o', long, alias = "output", value_name = "FILE")]
    save: Option<PathBuf>,
    /// Give up after this many games
    #[arg(long, value_name = "N", default_value = "10000", value_parser = games)]
    games: u64,
    #[command(flatten)]
    bots: Bots,
    #[command(flatten)]
    effort: Effort,
}

pub(in crate::front::cli) fn run(args: Args, common: &Common) -> Outcome {
    let Args { expression, factions, save, games, bots, effort } = args;
    let plan =
        Plan::new(content(common)?, Pairing::AsListed, &factions, &bots.list, games, effort.seed)?;
    let (found, _) = effort.spend(games, common, |threads| lab::find(&plan, &expression, threads));
    let Some(found) = found.map_err(|error| exit_for(error, None, common))? else {
        if common.format == Format::Json {
            say_json(&json!({ "found": false }))?;
        }
        return Err(Exit::failed(match common.cancel.is_raised() {
            true => "stopped by Ctrl-C before it was found".to_owned(),
            false => format!(
                "it did not hold in {} games; try more --games, or another --bot",
                thousands(games as i64)
            ),
        }));
    };
    let path = match save {
        Some(path) => write_scenario(&path, &found.scenario, common).map(|()| path)?,
        None => write_new_scenario(Path::new(""), "found", &found.scenario).map_err(Exit::usage)?,
    };
    let (game, round, saved) = (found.game, found.round, shown(&path));
    match common.format {
        Format::Json => say_json(&json!({
            "found": true, "game": game, "round": round, "saved": saved, "scenario": found.scenario,
        })),
        Format::Text => say(format!(
            "Found in round {round} of game {game}, and saved as {saved}.\nTo see it: {}",
            run_command(&path, plan.content.project.root())
        )),
    }
}
