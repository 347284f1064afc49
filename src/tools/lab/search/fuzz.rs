//! Random games over every faction, in search of a fault.

use super::random_play::{PieceCount, RandomPlay, broken};
use super::shrink::{Case, shrink};
use crate::content::FactionId;
use crate::engine::{Chance, Deal, Fault, Game, SEATS};
use crate::session::{Options, Session};
use crate::table::position;
use crate::tools::lab::games::{Content, Failure, RunError, Threads, game_seed};

/// What was played without a fault.
#[derive(Default, serde::Serialize)]
pub(crate) struct Fuzzed {
    pub games: u64,
    pub answers: u64,
}

/// Each game seats two to six of `factions`, of which there is at least one.
pub(crate) fn fuzz(
    content: &Content,
    factions: &[FactionId],
    games: u64,
    seed: u64,
    against_rhai: bool,
    threads: Threads<'_>,
) -> Result<Fuzzed, RunError> {
    let play = |done: &mut Fuzzed, number| {
        let answers = play(content, factions, game_seed(seed, number), against_rhai)?;
        if !content.cancel.is_raised() {
            (done.games, done.answers) = (done.games + 1, done.answers + answers);
        }
        Ok::<_, Box<Case>>(())
    };
    let work = threads.run(0..games, Fuzzed::default, play)?;
    if let Some((number, case)) = work.stop {
        let case = shrink(content, *case);
        let (game, lines) = (format!("fuzzed game {number} of seed {seed}"), case.lines(content));
        return Err(Failure::new(content, game, case.fault, &lines).into());
    }
    Ok(Fuzzed {
        games: work.workers.iter().map(|done| done.games).sum(),
        answers: work.workers.iter().map(|done| done.answers).sum(),
    })
}

/// Returns how many answers the game took.
fn play(
    content: &Content,
    pool: &[FactionId],
    seed: u64,
    against_rhai: bool,
) -> Result<u64, Box<Case>> {
    let mut chance = Chance::new(seed, Chance::BOTS);
    let players = SEATS.start() + chance.below(SEATS.count());
    let factions: Vec<FactionId> = (0..players).map(|_| pool[chance.below(pool.len())]).collect();
    let (mut game, mut random) = (content.game(), RandomPlay::default());
    game.keep_events();
    let count = PieceCount::printed(&content.library, &factions);
    let played = game
        .start(Deal { factions: &factions, seed, empty: false })
        .and_then(|()| random.on(&mut game, count, usize::MAX, &mut chance))
        .and_then(|()| check_replay(content, &factions, &random.lines, &game));
    let played = match against_rhai {
        true => {
            check_against_rhai(content, &content.new_line(&factions, seed, false), &random.lines)
                .and(played)
        }
        false => played,
    };
    match played {
        Ok(()) => Ok(game.answered()),
        Err(fault) => Err(Box::new(Case::new(factions, seed, random, fault))),
    }
}

/// Replays the game as a scenario would, from the text of its commands.
fn check_replay(
    content: &Content,
    factions: &[FactionId],
    lines: &[String],
    game: &Game,
) -> Result<(), Fault> {
    let mut session = content.session();
    let start = content.new_line(factions, game.seed(), false);
    let replayed = [&start].into_iter().chain(lines).all(|line| session.execute(line).is_ok());
    let same = |again: &Game| {
        again.standings() == game.standings()
            && again.winners() == game.winners()
            && position::digest(again) == position::digest(game)
    };
    if replayed && session.game().is_some_and(same) || content.cancel.is_raised() {
        return Ok(());
    }
    Err(broken("a replay of these commands is another game"))
}

/// Compiled code must give the transcript that Rhai gives, and any fault in the same words.
fn check_against_rhai(content: &Content, start: &str, lines: &[String]) -> Result<(), Fault> {
    let text = format!("{start}\n{}\nshow\n", lines.join("\n"));
    let [compiled, reference] = [false, true].map(|in_rhai| {
        let options = Options { in_rhai, cancel: content.cancel.clone(), ..Options::default() };
        let run = Session::new(content.project.clone(), options).run("the game", &text);
        (run.output, run.stop.map(|stop| stop.report))
    });
    match compiled == reference || content.cancel.is_raised() {
        true => Ok(()),
        false => Err(broken("compiled scripts play another game than Rhai does")),
    }
}
