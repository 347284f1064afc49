//! What everyone at the table can see of it.

use std::sync::Arc;

use super::position::Position;
use crate::content::{Faction, FactionId, Library, Zone};
use crate::engine::model::{Attack, CardId, Prompt, Seat, Seats, Standing, UnitId};

impl Position {
    pub fn library(&self) -> &Arc<Library> {
        &self.lib
    }

    /// The last, once the game is over.
    pub fn round(&self) -> u32 {
        self.round
    }

    pub fn turns_ended(&self) -> u32 {
        self.turns_ended
    }

    /// One for each player, for each round scored so far, each round's by place.
    pub fn standings(&self) -> &[Standing] {
        &self.standings
    }

    #[inline]
    pub fn seats(&self) -> Seats {
        Seats::first(self.players.len())
    }

    pub fn has_seat(&self, seat: Seat) -> bool {
        seat.index() < self.players.len()
    }

    /// This round's turn order. It is empty before the reveal.
    pub fn order(&self) -> &[Seat] {
        &self.order
    }

    pub fn active(&self) -> Option<Seat> {
        self.active
    }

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
    pub fn attack(&self) -> Option<&Attack> {
        self.attacks.last()
    }

    /// The Units that the attack under way paid for, and that died.
    pub fn attack_kills(&self) -> &[UnitId] {
        self.attack().map_or(&[], |attack| &self.attack_kills[attack.first_kill..])
    }

    /// The points left in the attack under way, or 0.
    pub fn points(&self) -> i64 {
        self.attack().map_or(0, |attack| attack.points)
    }

    /// Every army's Units, by seat.
    pub fn units(&self) -> impl Iterator<Item = UnitId> {
        self.seats().flat_map(|seat| self.army(seat).iter().copied())
    }

    /// Every Unit that the game has made, in any zone or removed.
    pub fn all_units(&self) -> impl Iterator<Item = UnitId> + use<> {
        (0..self.units.len() as u32).map(UnitId)
    }

    /// This round's dead, oldest first.
    pub fn destroyed(&self) -> &[UnitId] {
        &self.destroyed
    }

    /// Oldest first.
    pub fn hill(&self) -> &[UnitId] {
        &self.hill
    }

    pub fn faction_id(&self, seat: Seat) -> FactionId {
        self[seat].faction
    }

    pub fn faction(&self, seat: Seat) -> &Faction {
        &self.lib[self.faction_id(seat)]
    }

    #[inline]
    pub fn opponents(&self, seat: Seat) -> Seats {
        self.seats().without(seat)
    }

    pub fn neighbours(&self, seat: Seat) -> Seats {
        let last = self.players.len() as u8 - 1;
        let left = if seat.0 == last { 0 } else { seat.0 + 1 };
        Seats::default().with(Seat(left)).with(Seat(seat.0.checked_sub(1).unwrap_or(last)))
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
    pub fn generals(&self, seat: Seat) -> &[UnitId] {
        &self[seat].zones.generals
    }

    /// The enemy Units destroyed this round, oldest first.
    pub fn kills(&self, seat: Seat) -> &[UnitId] {
        &self[seat].zones.kills
    }

    /// This round's card, once revealed.
    pub fn played(&self, seat: Seat) -> Option<CardId> {
        self[seat].card
    }

    pub fn domination(&self, seat: Seat) -> i64 {
        self[seat].domination
    }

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

    /// How many Units or cards a zone holds. The dead and the hill are everyone's.
    pub fn size_of(&self, seat: Seat, zone: Zone) -> usize {
        let zones = &self[seat].zones;
        match zone {
            Zone::Reserve => zones.reserve.len(),
            Zone::Generals => zones.generals.len(),
            Zone::Drawn => zones.drawn.len(),
            Zone::Army => zones.army.len(),
            Zone::Destroyed => self.destroyed.len(),
            Zone::Hill => self.hill.len(),
            Zone::Deck => zones.deck.len(),
            Zone::Hand => zones.hand.len(),
            Zone::Spent => zones.spent.len(),
            Zone::Played => {
                self.played(seat).iter().filter(|&&card| self[card].zone == zone).count()
            }
            Zone::Gone => 0,
        }
    }
}
