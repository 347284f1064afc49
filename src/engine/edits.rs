//! Setting up a position by hand. No edit fires a trigger; [`resume`] follows the last.

use std::sync::Arc;

use super::game::Game;
use super::model::{Area, CardId, Fault, Holder, PromptKind, Refusal, Rejection, Seat, UnitId};
use super::state::{End, Frame, NewUnit, Origin, RoundStage};
use crate::content::{Ability, Action, CardDefId, MAX_CARDS, UnitDef, Zone};

/// Edits are allowed at every prompt but `choose`.
pub(crate) fn check_editable(game: &Game) -> Result<(), Refusal> {
    match game.prompt() {
        Some(prompt) if prompt.kind != PromptKind::Choose => Ok(()),
        _ => Err(Refusal::Prompt),
    }
}

/// Works the prompt out afresh, and runs on if nobody is left to ask.
pub(crate) fn resume(game: &mut Game) -> Result<(), Fault> {
    game.refresh_budget();
    game.run()
}

pub(crate) fn define(game: &mut Game, def: UnitDef) {
    game.state.made.push(Arc::new(def));
}

/// A pile gets them on top, the first uppermost. Elsewhere they arrive from left to right.
pub(crate) fn add_units(
    game: &mut Game,
    zone: Zone,
    units: &[(Seat, NewUnit)],
) -> Result<(), Fault> {
    for (owner, new) in units {
        let unit = game.make_named(new, *owner)?;
        game.settle_unit(unit, *owner, zone, End::Top);
        if zone == Zone::Army {
            game.count(|tally| tally.fielded.push((*owner, new.def)));
        }
    }
    if let (Zone::Reserve, Some(&(owner, _))) = (zone, units.first()) {
        let reserve = &mut game.state[owner].zones.reserve;
        let below = reserve.len() - units.len();
        reserve[below..].reverse();
    }
    Ok(())
}

/// Like [`add_units`].
pub(crate) fn add_cards(game: &mut Game, area: Area, cards: &[CardDefId]) -> Result<(), Fault> {
    let zones = &game.state[area.seat].zones;
    if zones.deck.len() + zones.hand.len() + zones.spent.len() + cards.len() > MAX_CARDS {
        return Err(Fault::new("a player cannot hold more than 10,000 Battle cards"));
    }
    if zones.others.len() + cards.len() > MAX_CARDS {
        return Err(Fault::new("a player cannot hold more than 10,000 other cards"));
    }
    for &def in cards {
        let card = game.make_card(def, area.seat);
        game.settle_card(card, area.seat, area.zone, End::Top);
    }
    if let (Zone::Deck, Some(pile)) = (area.zone, game.card_list(area.seat, area.zone, area.deck)) {
        let below = pile.len() - cards.len();
        pile[below..].reverse();
    }
    Ok(())
}

pub(crate) fn remove_unit(game: &mut Game, unit: UnitId) {
    game.move_unit(unit, game.owner(unit), Zone::Gone, End::Top);
    game.renew_powers(Holder::Unit(unit));
    game.state.removed += 1;
}

pub(crate) fn remove_card(game: &mut Game, card: CardId) {
    game.move_card(card, Zone::Gone, End::Top);
    // A pick stands, and this round's card is still the player's.
    if !game.state.players.iter().any(|player| [player.pick, player.card].contains(&Some(card))) {
        game.renew_powers(Holder::Card(card));
        game.state.spare_cards.push(card);
    }
}

/// Removes everything in a zone. The hill is everyone's.
pub(crate) fn empty(game: &mut Game, area: Area) {
    let units = game.unit_list(area.seat, area.zone).map(std::mem::take).unwrap_or_default();
    units.into_iter().for_each(|unit| remove_unit(game, unit));
    let cards: Vec<CardId> = game.cards_lying_in(area).rev().collect();
    cards.into_iter().for_each(|card| remove_card(game, card));
}

pub(crate) fn set_tokens(game: &mut Game, seat: Seat, tokens: i64) {
    game.state[seat].tokens = tokens;
}

pub(crate) fn set_domination(game: &mut Game, seat: Seat, domination: i64) {
    game.state[seat].domination = domination;
}

/// `round` is 1 or more.
pub(crate) fn set_round(game: &mut Game, round: u32) {
    game.state.round = round;
}

/// `name` is folded.
pub(crate) fn set_counter(game: &mut Game, holder: Holder, name: &str, value: i64) {
    game.state.marks_mut(holder).set_counter(name, value);
}

pub(crate) fn pin_rolls(game: &mut Game, rolls: &[i64]) {
    game.state.pinned_rolls = rolls.iter().copied().collect();
}

pub(crate) fn give(game: &mut Game, holder: Holder, ability: Ability) {
    game.state.marks_mut(holder).given.push(ability);
    game.index_hooks(holder);
}

/// `do` and `deploy` need a `play` prompt.
pub(crate) fn check_between_turns(game: &Game) -> Result<(), Refusal> {
    match game.prompt() {
        Some(prompt) if prompt.kind == PromptKind::Play => Ok(()),
        _ => Err(Refusal::Prompt),
    }
}

fn begin_interlude(game: &mut Game, seat: Seat) -> Result<(), Refusal> {
    check_between_turns(game)?;
    game.refresh_budget();
    game.withdraw_prompt();
    game.state.cause = Default::default();
    game.state.active = Some(seat);
    game.state.stack.push(Frame::Interlude);
    Ok(())
}

/// `do`.
pub(crate) fn do_action(game: &mut Game, seat: Seat, action: Action) -> Result<(), Rejection> {
    begin_interlude(game, seat)?;
    game.begin_action(seat, action, Origin::Command)?;
    Ok(game.run()?)
}

/// `do p1 use`.
pub(crate) fn offer_powers(game: &mut Game, seat: Seat) -> Result<(), Rejection> {
    begin_interlude(game, seat)?;
    game.state.stack.push(Frame::Powers(seat));
    Ok(game.run()?)
}

/// `deploy`. Each Unit is made as its turn comes.
pub(crate) fn deploy_new(
    game: &mut Game,
    seat: Seat,
    units: Vec<NewUnit>,
) -> Result<(), Rejection> {
    begin_interlude(game, seat)?;
    game.state.deploying.extend(units.into_iter().rev());
    game.state.stack.push(Frame::Deploy(seat));
    Ok(game.run()?)
}

/// `end round`.
pub(crate) fn end_round(game: &mut Game) -> Result<(), Rejection> {
    check_between_turns(game)?;
    if game.seats().any(|seat| game.pick(seat).is_some()) {
        return Err(Refusal::Prompt.into());
    }
    game.state.order.extend(game.seats());
    game.advance(Frame::Round(RoundStage::End));
    Ok(resume(game)?)
}
