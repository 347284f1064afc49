//! Making cards and moving them. Nothing here fires a hook.

use super::zones::{insert_sorted, pull};
use crate::content::{CardDef, CardDefId, DeckId, Zone};
use crate::engine::game::Game;
use crate::engine::model::{Area, CardId, Holder, Seat, Seats};
use crate::engine::state::{Card, End, Marks};

impl Game {
    /// A new copy, in no zone yet.
    #[inline]
    pub(in crate::engine) fn make_card(&mut self, def: CardDefId, owner: Seat) -> CardId {
        let CardDef { deck, initiative, hooks, ref counters, .. } = self.state.lib[def];
        let (quiet, has_counters, zone) = (hooks.is_empty(), !counters.is_empty(), Zone::Gone);
        let card =
            Card { def, deck, home: owner, initiative, quiet, owner, zone, marks: 0, arrival: 0 };
        let id = match self.state.spare_cards.pop() {
            Some(id) => {
                let marks = self.state[id].marks;
                self.state.marks[marks as usize] = Marks::default();
                self.state[id] = Card { marks, ..card };
                id
            }
            None => {
                self.state.cards.push(card);
                CardId(self.state.cards.len() as u32 - 1)
            }
        };
        if has_counters {
            self.print_counters(id);
        }
        id
    }

    /// Gives a card the counters that are printed on it, and no others.
    pub(in crate::engine) fn print_counters(&mut self, card: CardId) {
        let printed =
            self.card(card).counters.iter().map(|(name, value)| ((&**name).into(), *value));
        self.state.marks_mut(Holder::Card(card)).counters = printed.collect();
    }

    /// The list that holds a zone's cards, perhaps among those of others.
    #[inline(always)]
    pub(in crate::engine) fn card_list(
        &mut self,
        seat: Seat,
        zone: Zone,
        deck: DeckId,
    ) -> Option<&mut Vec<CardId>> {
        let zones = &mut self.state[seat].zones;
        match (zone, deck) {
            (Zone::Deck, DeckId::BATTLE) => Some(&mut zones.deck),
            (Zone::Hand, DeckId::BATTLE) => Some(&mut zones.hand),
            (Zone::Spent, DeckId::BATTLE) => Some(&mut zones.spent),
            (Zone::Deck | Zone::Hand | Zone::Spent | Zone::FaceDown | Zone::FaceUp, _) => {
                Some(&mut zones.others)
            }
            _ => None,
        }
    }

    /// The sides that may hold cards which started in a pile of `home`.
    pub(in crate::engine) fn holders_of(&self, home: Seat) -> Seats {
        if self.state.mingled { self.sides() } else { home.into() }
    }

    pub(in crate::engine) fn other_decks_of(&self, home: Seat) -> Vec<DeckId> {
        if self.state.lib.decks.len() <= 1 {
            return Vec::new();
        }
        let cards = self.holders_of(home).flat_map(|seat| &self.state[seat].zones.others);
        let cards = cards.map(|&card| &self.state[card]).filter(|card| card.home == home);
        let mut decks: Vec<DeckId> = cards.map(|card| card.deck).collect();
        decks.retain(|&deck| deck != DeckId::BATTLE);
        decks.sort_unstable();
        decks.dedup();
        decks
    }

    pub(in crate::engine) fn shuffle_cards(&mut self, pile: Area) {
        let lying: Vec<bool> = match pile.deck {
            DeckId::BATTLE => {
                let player = &mut self.state[pile.seat];
                return player.chance.shuffle(&mut player.zones.deck);
            }
            _ => (self.state[pile.seat].zones.others.iter())
                .map(|&card| self.card_area(card) == pile)
                .collect(),
        };
        let mut cards: Vec<CardId> = self.cards_lying_in(pile).collect();
        let player = &mut self.state[pile.seat];
        player.chance.shuffle(&mut cards);
        let places =
            player.zones.others.iter_mut().zip(lying).filter(|&(_, is_in_pile)| is_in_pile);
        places.zip(cards).for_each(|((place, _), card)| *place = card);
    }

    /// To another zone of its owner's.
    #[inline(always)]
    pub(in crate::engine) fn move_card(&mut self, id: CardId, zone: Zone, end: End) {
        self.hand_over_card(id, self.card_owner(id), zone, end);
    }

    #[inline(always)]
    pub(in crate::engine) fn hand_over_card(
        &mut self,
        id: CardId,
        owner: Seat,
        zone: Zone,
        end: End,
    ) {
        self.unlist_card(id);
        self.settle_card(id, owner, zone, end);
    }

    #[inline(always)]
    pub(in crate::engine) fn unlist_card(&mut self, id: CardId) {
        let Card { owner, zone, deck, .. } = self.state[id];
        if let Some(list) = self.card_list(owner, zone, deck) {
            pull(list, id);
        }
    }

    /// Puts a card that is in no list into a zone.
    #[inline(always)]
    pub(in crate::engine) fn settle_card(&mut self, id: CardId, owner: Seat, zone: Zone, end: End) {
        let Card { def, deck, zone: from, .. } = self.state[id];
        let is_idle = |zone| matches!(zone, Zone::Deck | Zone::Gone);
        if deck != DeckId::BATTLE && is_idle(from) && !is_idle(zone) {
            self.count(|tally| tally.played.push((owner, def)));
        }
        self.rezone_card(id, owner, zone);
        match (zone, self.card_list(owner, zone, deck)) {
            (Zone::Hand, _) if deck == DeckId::BATTLE => self.sort_into_hand(owner, id),
            (Zone::Deck, Some(pile)) if end == End::Bottom => pile.insert(0, id),
            (_, Some(list)) => list.push(id),
            (_, None) => {}
        }
    }

    /// A change of zone, but for the lists.
    #[inline(always)]
    pub(in crate::engine) fn rezone_card(&mut self, id: CardId, owner: Seat, zone: Zone) {
        let state = &mut self.state;
        let card = &mut state.cards[id.0 as usize];
        if !card.quiet | (card.owner != owner) | !state.glimpses.is_empty() {
            return self.rezone_noticed_card(id, owner, zone);
        }
        state.clock = state.clock.wrapping_add(1);
        (card.zone, card.arrival) = (zone, state.clock);
    }

    /// Likewise, for a card that may have hooks, change owner, or have been shown to a seat.
    #[inline(never)]
    fn rezone_noticed_card(&mut self, id: CardId, owner: Seat, zone: Zone) {
        self.lose_sight_of(Holder::Card(id), Area::new(owner, zone, self.state[id].deck));
        if self.state[id].owner != owner {
            self.state.mingled = true;
            self.unindex_hooks(Holder::Card(id));
        }
        let arrival = self.state.tick();
        let card = &mut self.state[id];
        (card.owner, card.zone, card.arrival) = (owner, zone, arrival);
        if !card.quiet {
            self.index_hooks(Holder::Card(id));
        }
    }

    #[inline(always)]
    fn sort_into_hand(&mut self, owner: Seat, id: CardId) {
        let (cards, lib) = (&self.state.cards[..], &self.state.lib);
        let goes_before = |new: CardId, held: CardId| {
            let (new, held) = (&cards[new.0 as usize], &cards[held.0 as usize]);
            let by_id = || lib[new.def].id.cmp(&lib[held.def].id);
            new.initiative.cmp(&held.initiative).then_with(by_id).is_lt()
        };
        insert_sorted(&mut self.state.players[owner].zones.hand, id, goes_before);
    }
}
