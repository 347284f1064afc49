//! `kharnage play`

use std::path::PathBuf;

use rand::seq::IndexedRandom;

use super::common::Common;
use super::output::{Exit, Outcome};
use super::run::{session, terminal_fault};
use crate::bots::Bot;
use crate::command::Setup;
use crate::engine::SEATS;
use crate::front::repl::{self, Seating};
use crate::project::files;
use crate::project::write::Autosave;
use crate::session::{RealGame, Session};
use crate::table::Failure;

#[derive(clap::Args)]
pub(super) struct Args {
    /// One for each seat; empty seats are filled at random, up to two or --humans
    #[arg(value_name = "FACTION")]
    factions: Vec<String>,
    /// How many seats, from p1 on, are played at this keyboard [default: 1]
    #[arg(long, value_name = "N")]
    humans: Option<usize>,
    /// The bot for the other seats: random, greedy, search or search:N [default: search]
    #[arg(long, value_name = "NAME")]
    bot: Option<Bot>,
    /// Deal the same cards again [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Go on with a saved game [default: the last one played in this project]
    #[arg(long, value_name = "FILE", conflicts_with_all = ["factions", "seed"])]
    resume: Option<Option<PathBuf>>,
}

pub(super) fn exit(failure: Failure) -> Exit {
    match failure {
        Failure::Content(faults) => faults.into(),
        other => Exit::failed(other.to_string()),
    }
}

pub(super) fn run(args: Args, common: &Common) -> Outcome {
    let Args { factions, humans, bot, seed, resume } = args;
    let (session, before) = match resume {
        Some(file) => resumed(file, common)?,
        None => (started(factions, humans.unwrap_or(1), seed, common)?, None),
    };
    let before = before.unwrap_or(Seating {
        humans: 1,
        bot: "search".parse().map_err(Exit::usage)?,
        lang: None,
    });
    let seating = Seating {
        humans: humans.unwrap_or(before.humans),
        bot: bot.unwrap_or(before.bot),
        lang: common.lang.clone().or(before.lang),
    };
    let project = session.project();
    let language =
        project.language(&*project.library(&common.overrides)?, seating.lang.as_deref())?;
    let seats = session.game().map_or(0, |game| game.seats().count());
    if seating.humans > seats {
        return Err(Exit::usage(format!("this game has only {seats} seats for --humans")));
    }
    let fault = repl::play(RealGame::new(session, language), seating).map_err(terminal_fault)?;
    fault.map_or(Ok(()), |fault| Err(exit(fault)))
}

/// A saved game, played again to its end, and who sat at it if it says so.
fn resumed(file: Option<PathBuf>, common: &Common) -> Result<(Session, Option<Seating>), Exit> {
    let mut session = session(common, file.as_deref(), true)?;
    let kept = Autosave::new(session.project());
    let last = || kept.latest_that(|text| Seating::of_saved(text).is_some()).or(kept.latest());
    let path = file.or_else(last).ok_or_else(|| {
        Exit::usage(
            "no game has been played in this project yet; `--resume FILE` takes a saved one",
        )
    })?;
    let (text, label) = (files::read_text(&path).map_err(Exit::usage)?, path.to_string_lossy());
    // The report of a stop has the board, which would show every hand.
    match session.run_from(session.origin_of(&path), &label, &text).stop {
        Some(stop) if matches!(stop.failure, Failure::Content(_)) => Err(exit(stop.failure)),
        Some(stop) => Err(Exit::failed(format!(
            "{label}:{}: the game cannot be replayed on these cards: {}",
            stop.line,
            stop.failure.to_string().lines().next().unwrap_or_default()
        ))),
        None if session.game().is_none() => Err(Exit::usage(format!("{label} holds no game"))),
        None => Ok((session, Seating::of_saved(&text))),
    }
}

pub(super) fn started(
    mut factions: Vec<String>,
    humans: usize,
    seed: Option<u64>,
    common: &Common,
) -> Result<Session, Exit> {
    let mut session = session(common, None, true)?;
    let library = session.project().library(&common.overrides)?;
    while factions.len() < humans.clamp(*SEATS.start(), *SEATS.end()) {
        let ids: Vec<&str> =
            library.seated_faction_ids().filter(|id| library.faction(id).is_ok()).collect();
        let is_seated = |id| factions.iter().any(|it| library.faction(it) == library.faction(id));
        let unseated: Vec<_> = ids.iter().copied().filter(|id| !is_seated(id)).collect();
        let drawn = unseated.choose(&mut rand::rng()).or(ids.first());
        factions.push(
            drawn.ok_or_else(|| Exit::usage("this project has no faction to play"))?.to_string(),
        );
    }
    if !SEATS.contains(&factions.len()) || humans > factions.len() {
        return Err(Exit::usage("a game has 2 to 6 players (rule 1)"));
    }
    session.start(Setup { factions, seed, empty: false, overrides: Vec::new() }).map_err(exit)?;
    Ok(session)
}
