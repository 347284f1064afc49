//! `kharnage tune`

use super::shared::{Effort, content, exit_for, games, players};
use crate::base::text::{and_list, one_line};
use crate::bots::Bot;
use crate::front::cli::common::{Common, Format};
use crate::front::cli::output::{Exit, Outcome, note, say, say_json};
use crate::tools::lab::{Goal, Tuner};

/// The search keeps the end of every game that it plays.
const MAX_GAMES: u64 = 100_000;

#[derive(clap::Args)]
pub(in crate::front::cli) struct Args {
    /// The factions to tune [default: all of the project's own]
    #[arg(value_name = "FACTION")]
    factions: Vec<String>,
    /// The win rate to aim for [default: an equal share]
    #[arg(long, value_name = "PERCENT", value_parser = percent)]
    target: Option<f64>,
    /// The players at each table
    #[arg(long, value_name = "N", default_value = "2", value_parser = players)]
    players: usize,
    /// Change only these, as in dwarves.warrior or 'dwarves.*.count'
    #[arg(long, value_name = "PATH", num_args = 1.., value_delimiter = ',')]
    only: Vec<String>,
    /// Put the edits into the factions' files
    #[arg(long)]
    write: bool,
    /// How many games measure a win rate; the search plays about 15 times as many
    #[arg(long, value_name = "N", default_value = "4000", value_parser = few_games)]
    games: u64,
    /// Who plays: random, greedy, search or search:N
    #[arg(long, value_name = "NAME", default_value = "greedy")]
    bot: Bot,
    #[command(flatten)]
    effort: Effort,
}

fn percent(written: &str) -> Result<f64, &'static str> {
    let number = written.trim_end_matches('%').replace(',', ".").parse::<f64>().ok();
    let percent = number.filter(|percent| (1.0..=99.0).contains(percent));
    percent.map(|percent| percent / 100.0).ok_or("write a percentage from 1 to 99, as in 55")
}

fn few_games(written: &str) -> Result<u64, &'static str> {
    games(written)
        .ok()
        .filter(|&games| games <= MAX_GAMES)
        .ok_or("write a whole number from 1 to 100,000")
}

pub(in crate::front::cli) fn run(args: Args, common: &Common) -> Outcome {
    let Args { factions, target, players, only, write, games, bot, effort } = args;
    let goal = Goal { factions, target, players, only, bot, games, seed: effort.seed };
    let tuner = Tuner::new(content(common)?, goal)?;
    if write {
        tuner.check_writable()?;
    }
    let (tuning, time) = effort.spend(tuner.length(), common, |threads| tuner.tune(threads));
    let tuning = tuning.map_err(|error| exit_for(error, None, common))?;
    note(format!("Took {:.1} s.", time.as_secs_f64()));
    let said = match common.format {
        Format::Text => say(tuning.text()),
        Format::Json => say_json(&tuning),
    };
    match (tuning.changes.is_empty(), write, tuning.stopped) {
        (true, ..) => {}
        (false, true, false) => {
            let paths = tuner.write(&tuning).map_err(Exit::usage)?;
            note(format!("Wrote {}.", one_line(&and_list(paths))));
        }
        (false, true, true) => note("No file was changed, as Ctrl-C came first."),
        (false, false, _) => note("No file was changed; --write makes these edits."),
    }
    said
}
