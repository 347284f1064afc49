//! `kharnage play`

use rand::seq::IndexedRandom;

use super::common::Common;
use super::output::{Exit, Outcome};
use super::run::{session, terminal_fault};
use crate::bots::Bot;
use crate::command::Setup;
use crate::engine::SEATS;
use crate::front::repl::{self, Seating};
use crate::session::RealGame;
use crate::table::Failure;

#[derive(clap::Args)]
pub(super) struct Args {
    /// One for each seat; empty seats are filled at random, up to two or --humans
    #[arg(value_name = "FACTION")]
    factions: Vec<String>,
    /// How many seats, from p1 on, are played at this keyboard
    #[arg(long, value_name = "N", default_value_t = 1)]
    humans: usize,
    /// The bot for the other seats: random, greedy, search or search:N
    #[arg(long, value_name = "NAME", default_value = "search")]
    bot: Bot,
    /// Deal the same cards again [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

fn exit(failure: Failure) -> Exit {
    match failure {
        Failure::Content(faults) => faults.into(),
        other => Exit::failed(other.to_string()),
    }
}

pub(super) fn run(args: Args, common: &Common) -> Outcome {
    let Args { mut factions, humans, bot, seed } = args;
    let mut session = session(common, None, true)?;
    let library = session.project().library(&common.overrides)?;
    while factions.len() < humans.clamp(*SEATS.start(), *SEATS.end()) {
        let ids: Vec<&String> = library.factions.iter().map(|faction| &faction.id).collect();
        let unseated: Vec<_> = ids.iter().copied().filter(|id| !factions.contains(id)).collect();
        let drawn = unseated.choose(&mut rand::rng()).or(ids.first());
        factions.push(
            drawn.ok_or_else(|| Exit::usage("this project has no faction to play"))?.to_string(),
        );
    }
    if !SEATS.contains(&factions.len()) || humans > factions.len() {
        return Err(Exit::usage("a game has 2 to 6 players (rule 1)"));
    }
    session.start(Setup { factions, seed, empty: false, overrides: Vec::new() }).map_err(exit)?;
    let fault =
        repl::play(RealGame::new(session), Seating { humans, bot }).map_err(terminal_fault)?;
    fault.map_or(Ok(()), |fault| Err(exit(fault)))
}
