//! Effects on a player's cards, turn and score, and on the attack under way.

use super::common::{add, not_negative, running_holder};
use crate::content::{AttackId, Zone};
use crate::engine::game::Game;
use crate::engine::hooks::bounded;
use crate::engine::model::{AttackOrder, CardId, EventKind, Holder, Seat, Seats, StepKind, Stop};
use crate::engine::state::{End, Item};

pub(crate) fn discard_card(game: &mut Game, card: CardId) -> Result<(), Stop> {
    if !matches!(game.card_zone(card), Zone::Spent | Zone::Gone) {
        game.emit(|game| EventKind::Discards(game.who(Holder::Card(card))));
        game.move_card(card, Zone::Spent, End::Top);
    }
    Ok(())
}

/// `zone` is the deck or the hand.
pub(crate) fn put_card(game: &mut Game, card: CardId, zone: Zone, end: End) -> Result<(), Stop> {
    let top = end == End::Top;
    game.charge(game.state.cards.len() as u64 / 32)?;
    if game.card_zone(card) != Zone::Gone {
        game.emit(|game| EventKind::Puts { what: game.who(Holder::Card(card)), zone, top });
        game.move_card(card, zone, end);
    }
    Ok(())
}

/// `zone` is the Reserve or the deck.
pub(crate) fn shuffle(game: &mut Game, seat: Seat, zone: Zone) -> Result<(), Stop> {
    let seen = &mut game.running.attempt.seen;
    seen.shuffles = seen.shuffles.with(seat);
    let player = &mut game.state[seat];
    let size = player.zones.reserve.len() + player.zones.deck.len();
    match zone {
        Zone::Reserve => player.chance.shuffle(&mut player.zones.reserve),
        _ => player.chance.shuffle(&mut player.zones.deck),
    }
    game.emit(|_| EventKind::Shuffles(seat, zone));
    game.charge(size as u64 / 4)
}

pub(crate) fn draw(game: &mut Game, seat: Seat, count: i64) -> Result<(), Stop> {
    let drawn = game.draw_cards(seat, not_negative("draw", count)? as usize);
    game.emit(|_| EventKind::DrawsCards(seat, drawn));
    game.charge(drawn as u64)
}

pub(crate) fn reinforce(game: &mut Game, seat: Seat, count: i64) -> Result<(), Stop> {
    let count = not_negative("reinforce", count)?;
    game.state.queue.push(Item::Reinforce(seat, count), game.state.cause);
    Ok(())
}

/// `player.attack(kind, #{ points, targets })`.
pub(crate) fn order_attack(
    game: &mut Game,
    seat: Seat,
    kind: AttackId,
    points: Option<i64>,
    targets: Option<Seats>,
) -> Result<(), Stop> {
    let order = AttackOrder {
        points: points.map(bounded).transpose()?.map(|points| points.max(0)),
        targets,
        source: game.me(running_holder(game)),
        ..AttackOrder::new(seat, kind)
    };
    game.state.queue.push(Item::Attack(order), game.state.cause);
    game.charge(game.army(seat).len() as u64 * 4)
}

pub(crate) fn add_points(game: &mut Game, amount: i64) -> Result<(), Stop> {
    let (change, now) = add(game.points(), amount)?;
    let (Some(_), Some(call)) = (game.attack(), game.running.calls.last()) else {
        return Err(Stop::misuse("`add_points` needs an attack under way"));
    };
    let (holder, hook) = (call.holder, call.hook);
    game.set_points(now, |game| StepKind::Added(game.who(holder), hook));
    game.emit(|_| EventKind::Points { change, now });
    Ok(())
}

pub(crate) fn skip_actions(game: &mut Game, seat: Seat) -> Result<(), Stop> {
    game.state[seat].skips_actions = true;
    game.emit(|_| EventKind::SkipsActions(seat));
    Ok(())
}

pub(crate) fn add_tokens(game: &mut Game, seat: Seat, amount: i64) -> Result<(), Stop> {
    let (change, now) = add(game.tokens(seat), amount)?;
    game.state[seat].tokens = now;
    game.emit(|_| EventKind::Tokens { seat, change, now });
    Ok(())
}

pub(crate) fn add_domination(game: &mut Game, seat: Seat, amount: i64) -> Result<(), Stop> {
    let (change, now) = add(game.domination(seat), amount)?;
    game.state[seat].domination = now;
    game.emit(|_| EventKind::Domination { seat, change, now });
    Ok(())
}
