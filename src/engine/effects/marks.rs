//! Effects that leave a mark on a holder.

use super::common::{add, running_holder, takes_hold};
use crate::base::text;
use crate::content::{Ability, ScriptId};
use crate::engine::game::Game;
use crate::engine::hooks::bounded;
use crate::engine::model::{Boost, EventKind, Holder, Stat, Stop, UnitId, Until};
use crate::engine::state::Loan;

pub(crate) fn add_counter(
    game: &mut Game,
    holder: Holder,
    name: &str,
    amount: i64,
) -> Result<(), Stop> {
    if takes_hold(game, "add_counter", holder) {
        game.charge(name.len() as u64 / 2)?;
        let (change, now) = add(game.counter(holder, name), amount)?;
        let name = text::folded(name);
        game.state.marks_mut(holder).set_counter(&name, now);
        game.emit(|game| {
            let name = text::one_line(&name).into_owned();
            EventKind::Counter { who: game.who(holder), name, change, now }
        });
    }
    Ok(())
}

pub(crate) fn boost(
    game: &mut Game,
    unit: UnitId,
    stat: Stat,
    amount: i64,
    until: Until,
) -> Result<(), Stop> {
    let stands = takes_hold(game, "boost", Holder::Unit(unit));
    let boost = Boost { stat, until: lasting(game, until), amount: bounded(amount)? };
    if stands {
        game.state.marks_mut(Holder::Unit(unit)).add_boost(boost);
        game.emit(|game| EventKind::Boosts(game.tag(unit), boost));
    }
    Ok(())
}

/// `holder` is a Unit or a Player.
pub(crate) fn attach(
    game: &mut Game,
    holder: Holder,
    ability: Ability,
    until: Until,
) -> Result<(), Stop> {
    let stands = takes_hold(game, "attach", holder);
    game.charge(game.marks(holder).lent.len() as u64)?;
    let until = lasting(game, until);
    if stands {
        game.emit(|game| EventKind::Attaches {
            who: game.who(holder),
            ability: ability.clone(),
            until,
        });
        // An edit may hand a card's number to another player's card.
        let source = match running_holder(game) {
            Holder::Card(card) => Holder::Player(game.card_owner(card)),
            holder => holder,
        };
        let since = game.state.tick();
        game.state.marks_mut(holder).lent.push(Loan { ability, source, until, since });
        game.index_hooks(holder);
    }
    Ok(())
}

/// Takes back every loan of that ability. Printed and given abilities stay.
pub(crate) fn detach(game: &mut Game, holder: Holder, script: ScriptId) -> Result<(), Stop> {
    let stands = takes_hold(game, "detach", holder);
    game.charge(game.marks(holder).lent.len() as u64)?;
    if stands && game.marks(holder).lent.iter().any(|loan| loan.ability.script == script) {
        game.state.marks_mut(holder).lent.retain(|loan| loan.ability.script != script);
        game.index_hooks(holder);
        game.emit(|game| EventKind::Detaches(game.who(holder), script));
    }
    Ok(())
}

pub(crate) fn silence(game: &mut Game, unit: UnitId, until: Until) -> Result<(), Stop> {
    let holder = Holder::Unit(unit);
    let stands = takes_hold(game, "silence", holder);
    let until = lasting(game, until);
    if stands {
        let marks = game.state.marks_mut(holder);
        marks.silenced = marks.silenced.max(Some(until));
        game.index_hooks(holder);
        game.emit(|game| EventKind::Silences(game.tag(unit), until));
    }
    Ok(())
}

fn lasting(game: &mut Game, until: Until) -> Until {
    game.state.briefest = game.state.briefest.min(until);
    if until == Until::Turn && game.active().is_none() { Until::Round } else { until }
}
