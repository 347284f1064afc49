//! What everyone at the table can see of it.

use std::sync::Arc;

use super::agenda::{Frame, TurnStage};
use super::position::Position;
use crate::content::{Action, DeckId, Faction, FactionId, Library, Zone};
use crate::engine::model::{Area, Attack, CardId, Prompt, Seat, Seats, Standing, UnitId};

impl Position {
    #[inline]
    pub fn library(&self) -> &Arc<Library> {
        &self.lib
    }

    /// The last, once the game is over.
    #[inline]
    pub fn round(&self) -> u32 {
        self.round
    }

    #[inline]
    pub fn turns_ended(&self) -> u32 {
        self.turns_ended
    }

    /// One for each player, for each round scored so far, each round's by place.
    pub fn standings(&self) -> &[Standing] {
        &self.standings
    }

    /// The players.
    #[inline]
    pub fn seats(&self) -> Seats {
        self.sides().without(Seat::NEUTRAL)
    }

    #[inline]
    pub fn neutral(&self) -> Option<Seat> {
        self.sides().has(Seat::NEUTRAL).then_some(Seat::NEUTRAL)
    }

    /// The players, and then the neutral side if there is one.
    #[inline]
    pub fn sides(&self) -> Seats {
        self.players.present()
    }

    pub fn has_seat(&self, seat: Seat) -> bool {
        self.sides().any(|side| side == seat)
    }

    /// This round's turn order. It is empty before the reveal.
    pub fn order(&self) -> &[Seat] {
        &self.order
    }

    pub fn active(&self) -> Option<Seat> {
        self.active
    }

    #[inline]
    pub fn is_over(&self) -> bool {
        !self.winners.is_empty()
    }

    pub fn winners(&self) -> Seats {
        self.winners
    }

    /// `None` once the game is over.
    #[inline]
    pub fn prompt(&self) -> Option<Prompt> {
        self.prompt
    }

    /// The innermost attack under way.
    #[inline]
    pub fn attack(&self) -> Option<&Attack> {
        self.attacks.last()
    }

    /// The Units that the attack under way paid for, and that died.
    pub fn attack_kills(&self) -> &[UnitId] {
        self.attack().map_or(&[], |attack| &self.attack_kills[attack.first_kill..])
    }

    /// The points left in the attack under way, or 0.
    #[inline]
    pub fn points(&self) -> i64 {
        self.attack().map_or(0, |attack| attack.points)
    }

    /// Every army's Units, by seat.
    pub fn units(&self) -> impl Iterator<Item = UnitId> {
        self.sides().flat_map(|seat| self.army(seat).iter().copied())
    }

    /// Every Unit that the game has made, in any zone or removed.
    pub fn all_units(&self) -> impl Iterator<Item = UnitId> + use<> {
        (0..self.units.len() as u32).map(UnitId)
    }

    /// Likewise.
    pub fn all_cards(&self) -> impl Iterator<Item = CardId> + use<> {
        (0..self.cards.len() as u32).map(CardId)
    }

    /// This round's dead, oldest first.
    pub fn destroyed(&self) -> &[UnitId] {
        &self.destroyed
    }

    /// Oldest first.
    pub fn hill(&self) -> &[UnitId] {
        &self.hill
    }

    #[inline]
    pub fn faction_id(&self, seat: Seat) -> FactionId {
        self[seat].faction
    }

    #[inline]
    pub fn faction(&self, seat: Seat) -> &Faction {
        &self.lib[self.faction_id(seat)]
    }

    #[inline]
    pub fn opponents(&self, seat: Seat) -> Seats {
        self.seats().without(seat)
    }

    /// The opponents, and the neutral side.
    #[inline]
    pub fn enemies(&self, seat: Seat) -> Seats {
        self.sides().without(seat)
    }

    #[inline]
    pub fn neighbours(&self, seat: Seat) -> Seats {
        if seat == Seat::NEUTRAL {
            return self.seats();
        }
        self.seats().beside(seat)
    }

    /// By line, then by arrival.
    #[inline]
    pub fn army(&self, seat: Seat) -> &[UnitId] {
        &self[seat].zones.army
    }

    /// The Units of the foremost line that has any.
    pub fn front(&self, seat: Seat) -> &[UnitId] {
        let army = self.army(seat);
        army.chunk_by(|&a, &b| self.line(a) == self.line(b)).next().unwrap_or(army)
    }

    /// Those in hand.
    #[inline]
    pub fn generals(&self, seat: Seat) -> &[UnitId] {
        &self[seat].zones.generals
    }

    /// The enemy Units destroyed this round, oldest first.
    #[inline]
    pub fn kills(&self, seat: Seat) -> &[UnitId] {
        &self[seat].zones.kills
    }

    /// This round's card, once revealed.
    pub fn played(&self, seat: Seat) -> Option<CardId> {
        self[seat].card
    }

    #[inline]
    pub fn domination(&self, seat: Seat) -> i64 {
        self[seat].domination
    }

    #[inline]
    pub fn tokens(&self, seat: Seat) -> i64 {
        self[seat].tokens
    }

    /// As it was fixed at the reveal.
    pub fn initiative(&self, seat: Seat) -> Option<i64> {
        self[seat].card.map(|_| self[seat].initiative)
    }

    pub fn has_picked(&self, seat: Seat) -> bool {
        self[seat].pick.is_some()
    }

    /// The action that is about to begin, while powers are on offer before it.
    pub fn next_action(&self) -> Option<&Action> {
        self.stack.iter().find_map(|frame| match *frame {
            Frame::Turn { card, stage: TurnStage::Ready(at, alternative), .. } => {
                self.lib[card].actions[at as usize].alternatives().nth(alternative as usize)
            }
            _ => None,
        })
    }

    /// Those zones of one side, and then the zones of each other deck.
    pub fn areas(&self, seat: Seat, zones: &[Zone]) -> Vec<Area> {
        let decks = (1..self.lib.decks.len() as u32).map(DeckId);
        let others =
            decks.flat_map(|deck| Zone::OF_EACH_DECK.map(|zone| Area::new(seat, zone, deck)));
        zones.iter().map(|&zone| Area::plain(seat, zone)).chain(others).collect()
    }

    /// How many Units or cards a zone holds. The dead and the hill are everyone's.
    pub fn size_of(&self, area: Area) -> usize {
        let zones = &self[area.seat].zones;
        match area.zone {
            Zone::Reserve => zones.reserve.len(),
            Zone::Generals => zones.generals.len(),
            Zone::Drawn => zones.drawn.len(),
            Zone::Army => zones.army.len(),
            Zone::Destroyed => self.destroyed.len(),
            Zone::Hill => self.hill.len(),
            _ => self.cards_lying_in(area).count(),
        }
    }

    /// How many cards must be gone through to find those of a zone.
    pub fn cards_beside(&self, area: Area) -> usize {
        let is_own_list = area.deck == DeckId::BATTLE && Zone::OF_EACH_DECK.contains(&area.zone);
        if is_own_list { 0 } else { self[area.seat].zones.others.len() }
    }

    #[inline]
    pub fn reserve_size(&self, seat: Seat) -> usize {
        self[seat].zones.reserve.len()
    }

    /// How many of a side's face-down cards are of that deck. Their backs show it.
    pub fn face_down_of(&self, seat: Seat, deck: DeckId) -> usize {
        let cards = self.cards_lying_in(Area::plain(seat, Zone::FaceDown));
        cards.filter(|&card| self[card].deck == deck).count()
    }

    /// A pile has its top last.
    pub(in crate::engine) fn cards_lying_in(
        &self,
        area: Area,
    ) -> impl DoubleEndedIterator<Item = CardId> {
        let player = &self[area.seat];
        let list = match (area.zone, area.deck) {
            (Zone::Deck, DeckId::BATTLE) => &player.zones.deck[..],
            (Zone::Hand, DeckId::BATTLE) => &player.zones.hand,
            (Zone::Spent, DeckId::BATTLE) => &player.zones.spent,
            (Zone::Played, _) => player.card.as_slice(),
            _ => &player.zones.others,
        };
        list.iter().copied().filter(move |&card| self.card_area(card) == area)
    }
}
