//! `kharnage odds`

use serde_json::json;

use super::shared::{Bots, Effort, content, exit_for, games, note_speed};
use crate::front::cli::common::{Common, Format};
use crate::front::cli::output::{Exit, Outcome, say, say_json};
use crate::render;
use crate::tools::lab::{self, Pairing, Plan};

#[derive(clap::Args)]
pub(in crate::front::cli) struct Args {
    /// A condition or a number, read at the end of each game, as in "p1.tokens >= 3"
    #[arg(value_name = "EXPR", allow_hyphen_values = true)]
    expression: String,
    /// Two to six factions, for p1, p2 and so on
    #[arg(value_name = "FACTION", required = true)]
    factions: Vec<String>,
    /// Read it at every prompt too: whether a condition ever holds, or the highest of a number
    #[arg(long)]
    ever: bool,
    /// How many games to play
    #[arg(long, value_name = "N", default_value = "4000", value_parser = games)]
    games: u64,
    #[command(flatten)]
    bots: Bots,
    #[command(flatten)]
    effort: Effort,
}

pub(in crate::front::cli) fn run(args: Args, common: &Common) -> Outcome {
    let Args { expression, factions, ever, games, bots, effort } = args;
    let plan =
        Plan::new(content(common)?, Pairing::AsListed, &factions, &bots.list, games, effort.seed)?;
    let (spread, time) =
        effort.spend(games, common, |threads| lab::odds(&plan, &expression, ever, threads));
    let spread = spread.map_err(|error| exit_for(error, None, common))?;
    if spread.games() == 0 {
        return Err(Exit::failed("stopped by Ctrl-C before a game had ended"));
    }
    note_speed(spread.games(), time, common);
    if common.format == Format::Text {
        return say(render::spread(&spread).trim_end());
    }
    let (mean, values) = (spread.mean(), spread.games_by_value.iter());
    let values: Vec<_> =
        values.map(|(value, games)| json!({ "value": value, "games": games })).collect();
    say_json(&json!({
        "games": spread.games(), "mean": mean.value, "mean_ci": mean.interval, "values": values,
    }))
}
