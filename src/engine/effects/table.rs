//! Effects that belong to no holder.

use crate::base::text;
use crate::engine::game::Game;
use crate::engine::hooks::bounded;
use crate::engine::model::{EventKind, Stop};

const MAX_LOG: usize = 1_000;

pub(crate) fn roll(game: &mut Game, sides: i64) -> Result<i64, Stop> {
    if bounded(sides)? < 1 {
        return Err(Stop::misuse(format!("`roll` needs 1 side or more, not {sides}")));
    }
    let result = match game.state.pinned_rolls.pop_front() {
        Some(pinned) if pinned > sides => {
            let message = format!("`set rolls` pinned {pinned}, but this die has {sides} sides");
            return Err(Stop::fault(message));
        }
        Some(pinned) => pinned,
        None => game.state.rolls.below(sides as usize) as i64 + 1,
    };
    game.running.attempt.seen.rolls.push(result);
    game.emit(|_| EventKind::Rolls { sides, result });
    Ok(result)
}

/// How often a modifier runs is no part of the rules, so each of its lines is reported once.
pub(crate) fn log(game: &mut Game, line: &str) -> Result<(), Stop> {
    if line.chars().count() > MAX_LOG {
        return Err(Stop::fault("a `log` line is longer than 1,000 characters"));
    }
    game.charge(20 + line.len() as u64 / 4)?;
    let line = text::one_line(line).into_owned();
    if !game.is_reading() {
        game.report_hook();
        game.emit(|_| EventKind::Log(line));
    } else if game.is_read() && game.notes.logged.insert(line.clone()) {
        game.report(0, EventKind::Log(line));
    }
    Ok(())
}
