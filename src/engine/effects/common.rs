//! What the effects share.

use crate::content::Script;
use crate::engine::game::Game;
use crate::engine::hooks::bounded;
use crate::engine::model::{EventKind, Holder, Seat, Stop};

/// Whom `destroy()` credits: the owner of the running ability, which for a lent one is its
/// lender's.
pub(crate) fn ability_owner(game: &Game) -> Option<Seat> {
    let call = game.running.calls.last()?;
    game.owner_of(call.source.unwrap_or(call.holder))
}

/// What holds the running ability.
pub(crate) fn running_holder(game: &Game) -> Holder {
    game.running.calls.last().map_or(Holder::House, |call| call.holder)
}

pub(crate) fn running_script(game: &Game) -> Option<&Script> {
    Some(&game.library()[game.running.calls.last()?.hook.script])
}

/// The scope in which to look up a name that the running script uses.
pub(crate) fn running_scope<'a>(game: &'a Game, name: &str) -> &'a str {
    match game.running.calls.last().and_then(|call| call.from_outside.as_ref()) {
        Some(ability) => ability.scope_of(name, &game.library().scripts),
        None => running_script(game).map_or("", Script::scope),
    }
}

/// Whether an effect finds its holder: a Unit must be in an army, or the log says so.
pub(super) fn takes_hold(game: &mut Game, name: &'static str, holder: Holder) -> bool {
    match holder {
        Holder::Unit(unit) if !game.in_army(unit) => {
            game.emit(|game| EventKind::Fizzles(name, game.who(holder)));
            false
        }
        _ => true,
    }
}

pub(super) fn not_negative(what: &str, number: i64) -> Result<i64, Stop> {
    if bounded(number)? < 0 {
        return Err(Stop::misuse(format!("`{what}` needs 0 or more, not {number}")));
    }
    Ok(number)
}

/// Adds without going below 0. Returns the change and the total.
pub(super) fn add(total: i64, amount: i64) -> Result<(i64, i64), Stop> {
    let now = total.saturating_add(bounded(amount)?).max(0);
    Ok((now - total, now))
}
