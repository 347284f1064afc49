//! Copies of the true game, for the designer's questions. They keep every secret as it is.

use std::sync::Arc;

use super::viewer::Viewer;
use crate::content::Zone;
use crate::engine::game::Game;
use crate::engine::model::{CardId, Chance, Holder, UnitId};
use crate::engine::state::{Frame, Horizon, Position, Seen};

impl Game {
    /// A copy with no notes, which has no more prompts once this turn, `do` or `deploy` has ended.
    /// Between turns it runs through the next turn of the seat that is asked. It never scores the
    /// round.
    pub fn until_turn_ends(&self) -> Game {
        let is_activity = |frame: &Frame| matches!(frame, Frame::Turn { .. } | Frame::Interlude);
        let is_under_way = self.state.stack.iter().any(is_activity);
        let turn_of = self.prompt().map(|prompt| prompt.seat).filter(|_| !is_under_way);
        let mut copy = Game::at(self.state.clone(), self.host.clone());
        copy.notes.horizon = Some(Horizon { turn_of, has_read_pile: false });
        copy
    }

    /// Whether a copy from [`Game::until_turn_ends`] has rolled, or read or drawn from a pile,
    /// since `start`.
    pub fn has_met_chance_since(&self, start: &Position) -> bool {
        let now = &self.state;
        let units = (0..start.units.len() as u32).map(UnitId).map(Holder::Unit);
        let cards = (0..start.cards.len() as u32).map(CardId).map(Holder::Card);
        let in_pile = |at: &Position, piece| at.area_of(piece).is_some_and(|it| it.zone.is_pile());
        self.notes.horizon.is_some_and(|horizon| horizon.has_read_pile)
            || (&now.rolls, &now.pinned_rolls) != (&start.rolls, &start.pinned_rolls)
            || units.chain(cards).any(|piece| in_pile(start, piece) && !in_pile(now, piece))
    }

    /// A copy with no notes, and with fresh piles and rolls. Hands, picks and face-down cards stay,
    /// and so does what the hook that is now asking has read.
    pub fn reshuffled(&self, chance: &mut Chance) -> Game {
        let mut copy = self.view(Viewer::Designer).sample(chance);
        let mut question = copy.state.question.take().map(Arc::unwrap_or_clone);
        let seen = question.as_ref().map(|it| it.seen.clone()).unwrap_or_default();
        copy.state.shuffle_decks(&seen, chance);
        if let Some(before) = question.as_mut().and_then(|it| it.before.as_mut()) {
            before.shuffle_decks(&seen, chance);
        }
        copy.state.question = question.map(Arc::new);
        copy
    }
}

impl Position {
    fn shuffle_decks(&mut self, seen: &Seen, chance: &mut Chance) {
        for seat in self.sides() {
            let is_loose = |card: CardId| {
                self[card].zone == Zone::Deck && !seen.bears_on(self.card_area(card))
            };
            let zones = &self[seat].zones;
            let [deck, others] = [&zones.deck, &zones.others].map(|list| {
                let mut loose: Vec<CardId> =
                    list.iter().copied().filter(|&it| is_loose(it)).collect();
                chance.shuffle(&mut loose);
                let dealt = |&card: &CardId| loose.pop_if(|_| is_loose(card)).unwrap_or(card);
                list.iter().map(dealt).collect()
            });
            (self[seat].zones.deck, self[seat].zones.others) = (deck, others);
        }
    }
}
