//! What can be read of a game without running a script.

use std::sync::Arc;

use super::{Boost, CardId, Game, Holder, Seat, Seats, Standing, Step, UnitId, Until};
use crate::content::{
    Ability, CardDef, CardDefId, Faction, FactionId, UnitDef, UnitDefId, Zone, text,
};

impl Game {
    /// Reads from outside any hook, as an expression, a bot or the board does: with a budget of
    /// its own. Effects are refused there.
    pub fn inspect<T>(&mut self, read: impl FnOnce(&mut Game) -> T) -> T {
        self.refresh_budget();
        read(self)
    }

    pub fn seed(&self) -> u64 {
        self.state.seed
    }

    /// The last, once the game is over.
    pub fn round(&self) -> u32 {
        self.state.round
    }

    /// How many answers this game has taken.
    pub fn answered(&self) -> u64 {
        self.state.answered
    }

    pub fn answered_this_round(&self) -> u32 {
        self.state.answered_this_round
    }

    pub fn turns_ended(&self) -> u32 {
        self.state.turns_ended
    }

    /// One for each player, for each round scored so far, each round's by place.
    pub fn standings(&self) -> &[Standing] {
        &self.state.standings
    }

    #[inline]
    pub fn seats(&self) -> Seats {
        Seats::first(self.state.players.len())
    }

    pub fn has_seat(&self, seat: Seat) -> bool {
        seat.index() < self.state.players.len()
    }

    /// This round's turn order. It is empty before the reveal.
    pub fn order(&self) -> &[Seat] {
        &self.state.order
    }

    pub fn active(&self) -> Option<Seat> {
        self.state.active
    }

    pub fn is_over(&self) -> bool {
        !self.state.winners.is_empty()
    }

    pub fn winners(&self) -> Seats {
        self.state.winners
    }

    /// Every army's Units, by seat.
    pub fn units(&self) -> impl Iterator<Item = UnitId> {
        self.seats().flat_map(|seat| self.army(seat).iter().copied())
    }

    /// Every Unit that the game has made, in any zone or removed.
    pub fn all_units(&self) -> impl Iterator<Item = UnitId> + use<> {
        (0..self.state.units.len() as u32).map(UnitId)
    }

    /// This round's dead, oldest first.
    pub fn destroyed(&self) -> &[UnitId] {
        &self.state.destroyed
    }

    /// Oldest first.
    pub fn hill(&self) -> &[UnitId] {
        &self.state.hill
    }

    pub fn pinned_rolls(&self) -> impl Iterator<Item = i64> {
        self.state.pinned_rolls.iter().copied()
    }

    pub fn faction_id(&self, seat: Seat) -> FactionId {
        self.state[seat].faction
    }

    pub fn faction(&self, seat: Seat) -> &Faction {
        &self.lib[self.faction_id(seat)]
    }

    #[inline]
    pub fn opponents(&self, seat: Seat) -> Seats {
        self.seats().without(seat)
    }

    pub fn neighbours(&self, seat: Seat) -> Seats {
        let last = self.state.players.len() as u8 - 1;
        let left = if seat.0 == last { 0 } else { seat.0 + 1 };
        Seats::default().with(Seat(left)).with(Seat(seat.0.checked_sub(1).unwrap_or(last)))
    }

    /// By line, then by arrival.
    #[inline]
    pub fn army(&self, seat: Seat) -> &[UnitId] {
        &self.state[seat].zones.army
    }

    /// The Units of the foremost line that has any.
    pub fn front(&self, seat: Seat) -> &[UnitId] {
        let army = self.army(seat);
        army.chunk_by(|&a, &b| self.line(a) == self.line(b)).next().unwrap_or(army)
    }

    /// Those in hand.
    pub fn generals(&self, seat: Seat) -> &[UnitId] {
        &self.state[seat].zones.generals
    }

    /// The enemy Units destroyed this round, oldest first.
    pub fn kills(&self, seat: Seat) -> &[UnitId] {
        &self.state[seat].zones.kills
    }

    /// A player's Units in one zone; piles are top first. The dead and the hill are everyone's.
    pub fn units_in(&self, seat: Seat, zone: Zone) -> Vec<UnitId> {
        let zones = &self.state[seat].zones;
        match zone {
            Zone::Reserve => zones.reserve.iter().rev().copied().collect(),
            Zone::Drawn => zones.drawn.iter().rev().copied().collect(),
            Zone::Generals => zones.generals.clone(),
            Zone::Army => zones.army.clone(),
            Zone::Destroyed => self.state.destroyed.clone(),
            Zone::Hill => self.state.hill.clone(),
            _ => Vec::new(),
        }
    }

    /// A player's cards in one zone: the deck top first, the hand by initiative.
    pub fn cards_in(&self, seat: Seat, zone: Zone) -> Vec<CardId> {
        let player = &self.state[seat];
        match zone {
            Zone::Deck => player.zones.deck.iter().rev().copied().collect(),
            Zone::Hand => player.zones.hand.clone(),
            Zone::Spent => player.zones.spent.clone(),
            _ => player.card.into_iter().filter(|&card| self.card_zone(card) == zone).collect(),
        }
    }

    /// A script must call this as it reads a `reserve`, `drawn`, `deck` or `hand`, so that a bot's
    /// sample leaves that as it is if the script then asks.
    pub fn peek(&mut self, seat: Seat, zone: Zone) {
        let seen = &mut self.running.attempt.seen;
        match zone {
            Zone::Reserve | Zone::Drawn => seen.reserves = seen.reserves.with(seat),
            Zone::Deck | Zone::Hand => seen.cards = seen.cards.with(seat),
            _ => {}
        }
    }

    /// The card picked face down, until the reveal.
    pub fn pick(&self, seat: Seat) -> Option<CardId> {
        self.state[seat].pick
    }

    /// This round's card, once revealed.
    pub fn played(&self, seat: Seat) -> Option<CardId> {
        self.state[seat].card
    }

    /// The initiative that was fixed at the reveal, and how it came about.
    pub fn initiative(&self, seat: Seat) -> Option<(i64, &[Step])> {
        let player = &self.state[seat];
        player.card.map(|_| (player.initiative, &*player.initiative_steps))
    }

    pub fn domination(&self, seat: Seat) -> i64 {
        self.state[seat].domination
    }

    pub fn tokens(&self, seat: Seat) -> i64 {
        self.state[seat].tokens
    }

    /// A Unit as printed.
    #[inline]
    pub fn unit(&self, unit: UnitId) -> &UnitDef {
        self.unit_def(self.state[unit].def)
    }

    #[inline]
    pub fn unit_def(&self, def: UnitDefId) -> &UnitDef {
        let (at, units) = (def.0 as usize, &self.lib.units);
        units.get(at).unwrap_or_else(|| &self.state.made[at - units.len()])
    }

    /// The Units from `define`.
    pub fn made(&self) -> impl Iterator<Item = (UnitDefId, &UnitDef)> {
        let ids = (self.lib.units.len() as u32..).map(UnitDefId);
        ids.zip(self.state.made.iter().map(Arc::as_ref))
    }

    #[inline]
    pub fn owner(&self, unit: UnitId) -> Seat {
        self.state[unit].owner
    }

    pub fn zone(&self, unit: UnitId) -> Zone {
        self.state[unit].zone
    }

    pub fn in_army(&self, unit: UnitId) -> bool {
        self.zone(unit) == Zone::Army
    }

    #[inline]
    pub fn line(&self, unit: UnitId) -> u16 {
        self.state[unit].line
    }

    /// Smaller for the Unit that came into its zone first.
    pub fn arrival(&self, unit: UnitId) -> impl Ord + use<> {
        // The copies of a Unit are unpacked together.
        (self.state[unit].arrival, unit)
    }

    /// The name from `as`.
    pub fn given_name(&self, unit: UnitId) -> Option<&str> {
        self.marks(Holder::Unit(unit)).name.as_deref()
    }

    /// The abilities from `give`.
    pub fn given(&self, holder: Holder) -> &[Ability] {
        &self.marks(holder).given
    }

    pub fn boosts(&self, unit: UnitId) -> &[Boost] {
        &self.marks(Holder::Unit(unit)).boosts
    }

    pub fn silenced(&self, unit: UnitId) -> Option<Until> {
        self.marks(Holder::Unit(unit)).silenced
    }

    /// Whether a Unit has that tag or ability, in any letter case.
    pub fn has(&self, unit: UnitId, word: &str) -> bool {
        let word = text::folded(word);
        self.unit(unit).tags.iter().any(|tag| *tag == word)
            || self.abilities_of(Holder::Unit(unit)).any(|(a, _)| self.lib[a.script].id == word)
    }

    /// A Battle card as printed.
    pub fn card(&self, card: CardId) -> &CardDef {
        &self.lib[self.card_def(card)]
    }

    pub fn card_def(&self, card: CardId) -> CardDefId {
        self.state[card].def
    }

    pub fn card_owner(&self, card: CardId) -> Seat {
        self.state[card].owner
    }

    pub fn card_zone(&self, card: CardId) -> Zone {
        self.state[card].zone
    }

    pub fn owner_of(&self, holder: Holder) -> Option<Seat> {
        match holder {
            Holder::Unit(unit) => Some(self.owner(unit)),
            Holder::Card(card) => Some(self.card_owner(card)),
            Holder::Player(seat) => Some(seat),
            Holder::House => None,
        }
    }

    /// `name` is in any letter case.
    pub fn counter(&self, holder: Holder, name: &str) -> i64 {
        self.marks(holder).counters.get(&*text::folded(name)).copied().unwrap_or(0)
    }

    /// Those above 0, by name.
    pub fn counters(&self, holder: Holder) -> impl Iterator<Item = (&str, i64)> {
        self.marks(holder).counters.iter().map(|(name, &value)| (&**name, value))
    }
}
