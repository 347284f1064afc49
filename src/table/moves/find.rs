//! The seat, Unit or card that a word of a move means.

use crate::base::text;
use crate::command::Spot;
use crate::content::{DeckId, Zone};
use crate::engine::{Area, CardId, Game, Seat, UnitId};
use crate::naming::{self, Lookup};
use crate::table::failure::Failure;

pub(crate) fn seated(game: &Game, seat: Seat) -> Result<Seat, Failure> {
    Ok(naming::seat_named(game, &seat.to_string())?)
}

pub(crate) fn find_area(game: &Game, spot: &Spot) -> Result<Area, Failure> {
    let library = game.library();
    let named = |name: &String| {
        library.deck(name).ok_or_else(|| text::unknown("deck", name, &*library.decks))
    };
    let deck = spot.deck.as_ref().map_or(Ok(DeckId::BATTLE), named)?;
    Ok(Area::new(seated(game, spot.seat)?, spot.zone, deck))
}

/// `None` if the word is known, but is none of the candidates.
pub(crate) fn find_unit(
    game: &Game,
    word: &str,
    among: &[UnitId],
) -> Result<Option<UnitId>, Failure> {
    match naming::find_unit(game, word, among.iter().copied(), "") {
        Ok(unit) => Ok(among.contains(&unit).then_some(unit)),
        Err(Lookup::Absent(_)) => Ok(None),
        Err(lookup) => Err(lookup.into()),
    }
}

/// Like [`find_unit`], for `raid`, `p1.raid`, `red.raid` or a card's number.
pub(super) fn find_card(
    game: &Game,
    word: &str,
    among: &[CardId],
) -> Result<Option<CardId>, Failure> {
    let word = text::fold(word);
    let (prefix, id) = word.split_once('.').map_or((None, &*word), |(a, b)| (Some(a), b));
    if !word.starts_with('@') && !naming::knows_id(game, id) {
        return Err(unknown_card(game, id));
    }
    if prefix.is_some() {
        // For its error, if the prefix is no seat or faction.
        naming::copies(game, &word, [])?;
    }
    // Equal copies in a hand are one answer, so a number means the first, as an id does.
    if let Some(card) = naming::numbered_card(game, &word).filter(|card| among.contains(card)) {
        let in_hand = |card| game.card_zone(card) == Zone::Hand;
        let twin =
            |&other: &CardId| in_hand(card) && in_hand(other) && game.cards_alike(card, other);
        return Ok(among.iter().copied().find(twin).or(Some(card)));
    }
    let fits = |card: &CardId| {
        let def = game.card(*card);
        let is_home = |prefix: &str| {
            prefix == game.card_owner(*card).to_string()
                || game.library().faction(prefix) == Ok(def.faction)
        };
        def.id == id && prefix.is_none_or(is_home)
    };
    let copies: Vec<CardId> = among.iter().copied().filter(fits).collect();
    match copies.iter().find(|&&other| !game.cards_alike(copies[0], other)) {
        Some(other) => {
            let first = copies[0];
            Err(format!("`{word}` could be several cards; name one: {first} or {other}").into())
        }
        None => Ok(copies.first().copied()),
    }
}

pub(super) fn unknown_card(game: &Game, id: &str) -> Failure {
    let cards = game.sides().flat_map(|seat| &game.faction(seat).cards);
    text::unknown("Battle card", id, cards.map(|&card| &game.library()[card].id)).into()
}
