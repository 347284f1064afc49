//! A game as one seat may know it.

use std::sync::Arc;

use super::viewer::Viewer;
use crate::content::Zone;
use crate::engine::game::Game;
use crate::engine::model::{Chance, Holder, Seat};
use crate::engine::state::{End, Seen};

impl Game {
    /// A copy for the seat that is now asked, with all that it cannot see dealt afresh: the order
    /// of every pile, the face-down Units, the others' hands and picks, and the coming rolls and
    /// shuffles. What a hook that is now asking has already read or rolled stays as it is.
    ///
    /// The copy keeps no notes, and has the same [`Game::answers`].
    pub(super) fn sample(&self, viewer: Viewer, chance: &mut Chance) -> Game {
        let mut copy = Game::at(self.state.clone(), self.host.clone());
        let Some(question) = copy.state.question.take() else {
            copy.redeal(viewer, &Seen::default(), chance);
            return copy;
        };
        let mut question = Arc::unwrap_or_clone(question);
        copy.redeal(viewer, &question.seen, chance);
        if let Some(before) = &mut question.before {
            std::mem::swap(&mut copy.state, before);
            copy.redeal(viewer, &question.seen, chance);
            copy.state.pinned_rolls.extend(&question.seen.rolls);
            std::mem::swap(&mut copy.state, before);
        }
        copy.state.question = Some(Arc::new(question));
        copy
    }

    fn redeal(&mut self, viewer: Viewer, seen: &Seen, chance: &mut Chance) {
        self.state.seed = chance.word();
        self.state.rolls = Chance::new(self.state.seed, Chance::ROLLS);
        self.state.pinned_rolls.clear();
        for seat in self.seats() {
            let (reserve, cards) = (seen.reserves.has(seat), seen.cards.has(seat));
            if !reserve {
                self.redeal_reserve(seat, chance);
            }
            if !cards {
                self.redeal_cards(seat, !viewer.sees_into(seat, Zone::Hand), chance);
            }
            if !(seen.shuffles.has(seat) && (reserve || cards)) {
                self.state[seat].chance = Chance::new(self.state.seed, seat.0.into());
            }
        }
    }

    /// Sorting first wipes out the true order.
    fn redeal_reserve(&mut self, seat: Seat, chance: &mut Chance) {
        let state = &mut self.state;
        let zones = &mut state.players[seat.index()].zones;
        let units = &mut state.units;
        let drawn: Vec<_> =
            zones.drawn.drain(..).map(|id| (id, units[id.0 as usize].since)).collect();
        zones.reserve.extend(drawn.iter().map(|&(id, _)| id));
        zones.reserve.sort_unstable_by_key(|&id| (units[id.0 as usize].def, id));
        chance.shuffle(&mut zones.reserve);
        let dealt = zones.reserve.split_off(zones.reserve.len() - drawn.len());
        zones.drawn.extend(&dealt);
        let returned = drawn.iter().map(|&(id, _)| (id, Zone::Reserve, 0));
        let taken = dealt.iter().zip(&drawn).map(|(&id, &(_, since))| (id, Zone::Drawn, since));
        for (id, zone, since) in returned.chain(taken) {
            let unit = &mut self.state[id];
            (unit.zone, unit.since, unit.arrival) = (zone, since, since);
            self.index_hooks(Holder::Unit(id));
        }
    }

    fn redeal_cards(&mut self, seat: Seat, hand_too: bool, chance: &mut Chance) {
        let zones = &mut self.state.players[seat.index()].zones;
        let held = if hand_too { zones.hand.len() } else { 0 };
        zones.deck.extend(zones.hand.drain(..held));
        let cards = &self.state.cards;
        zones.deck.sort_unstable_by_key(|&id| (cards[id.0 as usize].def, id));
        chance.shuffle(&mut zones.deck);
        if !hand_too {
            return;
        }
        for card in std::mem::take(&mut zones.deck) {
            self.settle_card(card, Zone::Deck, End::Top);
        }
        self.draw_cards(seat, held);
        let player = &mut self.state[seat];
        if player.pick.is_some() && held > 0 {
            player.pick = Some(player.zones.hand[chance.below(held)]);
        }
    }
}
