//! Effects that move cards, shuffle piles and show what is hidden.

use super::common::not_negative;
use crate::base::text;
use crate::content::{DeckId, Zone};
use crate::engine::game::Game;
use crate::engine::model::{Area, CardId, EventKind, Holder, Seat, Stop};
use crate::engine::state::End;

/// Charges for the lists that a move goes through. Returns whether the card is still in the game.
fn begin_move(game: &mut Game, card: CardId) -> Result<bool, Stop> {
    game.charge(game.state.cards.len() as u64 / 32)?;
    Ok(game.card_zone(card) != Zone::Gone)
}

pub(crate) fn discard_card(game: &mut Game, card: CardId) -> Result<(), Stop> {
    if !matches!(game.card_zone(card), Zone::Spent | Zone::Gone) {
        game.emit(|game| EventKind::Discards(game.who(Holder::Card(card))));
        game.move_card(card, Zone::Spent, End::Top);
    }
    Ok(())
}

/// `zone` is the deck, the hand, face down or face up.
pub(crate) fn put_card(game: &mut Game, card: CardId, zone: Zone, end: End) -> Result<(), Stop> {
    if begin_move(game, card)? {
        let (to, top) =
            (Area::new(game.card_owner(card), zone, game.card(card).deck), end == End::Top);
        game.emit(|game| EventKind::Puts { what: game.who(Holder::Card(card)), to, top });
        game.move_card(card, zone, end);
    }
    Ok(())
}

pub(crate) fn take_card(game: &mut Game, seat: Seat, card: CardId) -> Result<(), Stop> {
    if begin_move(game, card)? {
        let from = game.card_area(card);
        game.note_inspected(Holder::Card(card));
        game.note_read(from);
        game.emit(|game| EventKind::TakesCard { seat, card: game.who(Holder::Card(card)), from });
        game.hand_over_card(card, seat, Zone::Hand, End::Top);
    }
    Ok(())
}

/// With no deck, it is the Reserve.
pub(crate) fn shuffle(game: &mut Game, seat: Seat, deck: Option<DeckId>) -> Result<(), Stop> {
    let seen = &mut game.running.attempt.seen;
    seen.shuffles = seen.shuffles.with(seat);
    let pile =
        deck.map_or(Area::plain(seat, Zone::Reserve), |deck| Area::new(seat, Zone::Deck, deck));
    let player = &mut game.state[seat];
    let size = player.zones.reserve.len() + player.zones.deck.len() + player.zones.others.len();
    match deck {
        None => player.chance.shuffle(&mut player.zones.reserve),
        Some(_) => game.shuffle_cards(pile),
    }
    game.forget(pile, |_| true);
    game.emit(|_| EventKind::Shuffles(pile));
    game.charge(size as u64 / 4)
}

/// Returns the cards, which the script has then read.
pub(crate) fn draw_from(
    game: &mut Game,
    seat: Seat,
    count: i64,
    deck: DeckId,
) -> Result<Vec<CardId>, Stop> {
    game.note_read(Area::new(seat, Zone::Deck, deck));
    draw(game, seat, count, deck)
}

pub(crate) fn draw(
    game: &mut Game,
    seat: Seat,
    count: i64,
    deck: DeckId,
) -> Result<Vec<CardId>, Stop> {
    let (count, pile) = (not_negative("draw", count)? as usize, Area::new(seat, Zone::Deck, deck));
    let drawn: Vec<CardId> = game.cards_lying_in(pile).rev().take(count).collect();
    let listed = game.state[seat].zones.others.len();
    game.charge((drawn.len() + (drawn.len() + 1) * listed / 32) as u64)?;
    for &card in &drawn {
        match deck {
            DeckId::BATTLE => drop(game.state[seat].zones.deck.pop()),
            _ => game.unlist_card(card),
        }
        game.settle_card(card, seat, Zone::Hand, End::Top);
    }
    game.emit(|_| EventKind::DrawsCards(seat, drawn.len(), deck));
    Ok(drawn)
}

/// `pieces` are Units and cards.
pub(crate) fn look(game: &mut Game, seat: Seat, text: &str, pieces: &[Holder]) -> Result<(), Stop> {
    let known = game.state.glimpses.len() + pieces.len();
    game.charge((text.len() / 4 + pieces.len() * (4 + known / 32)) as u64)?;
    pieces.iter().for_each(|&piece| game.show_to(seat, piece));
    game.emit(|game| {
        let all = pieces.iter().map(|&piece| game.who(piece)).collect();
        EventKind::Looks { seat, shown: Some((text::one_line(text).into_owned(), all)) }
    });
    Ok(())
}
