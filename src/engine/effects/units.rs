//! Effects that make, move and destroy Units.

use super::common::takes_hold;
use crate::content::{UnitDefId, Zone};
use crate::engine::game::Game;
use crate::engine::model::{Area, EventKind, Holder, Seat, Stop, UnitId};
use crate::engine::state::{End, Item, Marks, Unit};

/// `by` is [`ability_owner`] unless the script names someone.
pub(crate) fn destroy(game: &mut Game, unit: UnitId, by: Option<Seat>) -> Result<bool, Stop> {
    game.charge(game.state.units.len() as u64 / 32)?;
    Ok(game.in_army(unit) && game.strike_down(unit, by, None)?)
}

pub(crate) fn discard_unit(game: &mut Game, unit: UnitId) -> Result<(), Stop> {
    begin_move(game, "discard", unit)?;
    if game.zone(unit) != Zone::Hill {
        game.emit(|game| EventKind::Discards(game.who(Holder::Unit(unit))));
        game.move_unit(unit, game.owner(unit), Zone::Hill, End::Top);
    }
    Ok(())
}

pub(crate) fn deploy(game: &mut Game, seat: Seat, unit: UnitId) -> Result<UnitId, Stop> {
    begin_move(game, "deploy", unit)?;
    Ok(deploy_now(game, seat, unit))
}

pub(crate) fn summon(game: &mut Game, seat: Seat, def: UnitDefId) -> Result<UnitId, Stop> {
    let unit = game.make_unit(def, seat)?;
    game.charge(game.army(seat).len() as u64 / 32)?;
    Ok(deploy_now(game, seat, unit))
}

pub(crate) fn take(game: &mut Game, seat: Seat, unit: UnitId) -> Result<(), Stop> {
    let holder = Holder::Unit(unit);
    if !takes_hold(game, "take", holder) || game.owner(unit) == seat {
        return Ok(());
    }
    game.charge(game.state.units.len() as u64 / 32)?;
    game.emit(|game| EventKind::Takes { seat, unit: game.tag(unit) });
    game.unlist_unit(unit);
    game.unindex_hooks(holder);
    game.state.marks_mut(holder).lose_temporary();
    let arrival = game.state.tick();
    (game.state[unit].owner, game.state[unit].arrival) = (seat, arrival);
    game.line_up(unit);
    game.index_hooks(holder);
    Ok(())
}

pub(crate) fn move_to(game: &mut Game, unit: UnitId, line: i64) -> Result<(), Stop> {
    let stands = takes_hold(game, "move_to", Holder::Unit(unit));
    let lines = game.state.lib.rules.lines;
    let Some(line) = u16::try_from(line).ok().filter(|line| (1..=lines).contains(line)) else {
        return Err(Stop::misuse(format!("there is no line {line}: lines are 1 to {lines}")));
    };
    if stands {
        game.emit(|game| EventKind::Moves { unit: game.tag(unit), line });
        change_line(game, unit, line)?;
    }
    Ok(())
}

pub(crate) fn transform(game: &mut Game, unit: UnitId, into: UnitDefId) -> Result<(), Stop> {
    begin_move(game, "transform", unit)?;
    let (holder, owner) = (Holder::Unit(unit), game.owner(unit));
    game.emit(|game| EventKind::Transforms { unit: game.tag(unit), into });
    let Unit { zone, hooks, marks, arrival, since, .. } = game.state[unit];
    game.state[unit] = Unit { zone, hooks, marks, arrival, since, ..game.fresh_unit(into, owner) };
    let marks = game.state.marks_mut(holder);
    *marks = Marks { name: marks.name.take(), ..Marks::default() };
    game.renew_powers(holder);
    game.state.glimpses.retain(|glimpse| glimpse.piece != holder);
    game.index_hooks(holder);
    if game.in_army(unit) {
        game.count(|tally| tally.fielded.push((owner, into)));
    }
    change_line(game, unit, game.unit(unit).line)
}

/// `zone` is the Reserve or the Generals.
pub(crate) fn put_unit(game: &mut Game, unit: UnitId, zone: Zone, end: End) -> Result<(), Stop> {
    begin_move(game, "put", unit)?;
    let (to, top) = (Area::plain(game.owner(unit), zone), end == End::Top);
    game.emit(|game| EventKind::Puts { what: game.who(Holder::Unit(unit)), to, top });
    game.move_unit(unit, game.owner(unit), zone, end);
    Ok(())
}

/// Refuses a Unit that cannot be moved, and charges for the lists that it goes through.
fn begin_move(game: &mut Game, name: &str, unit: UnitId) -> Result<(), Stop> {
    if game.zone(unit) == Zone::Gone {
        return Err(Stop::misuse(format!("cannot `{name}` a Unit that an edit removed")));
    }
    game.note_inspected(Holder::Unit(unit));
    game.note_read(Area::plain(game.owner(unit), game.zone(unit)));
    game.charge(game.state.units.len() as u64 / 32)
}

fn deploy_now(game: &mut Game, seat: Seat, unit: UnitId) -> UnitId {
    game.unlist_unit(unit);
    let cause = game.enter_army(seat, unit, Some(game.zone(unit)));
    game.state.queue.push(Item::Placement { unit, since: game.state[unit].since }, cause);
    unit
}

fn change_line(game: &mut Game, unit: UnitId, line: u16) -> Result<(), Stop> {
    game.state[unit].line = line;
    if game.in_army(unit) {
        game.unlist_unit(unit);
        game.line_up(unit);
    }
    game.charge(game.army(game.owner(unit)).len() as u64 / 8)
}
