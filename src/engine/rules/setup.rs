//! Rules 5 to 8.

use crate::content::{
    Ability, Action, CardDefId, DeckId, FactionId, Hook, HookSet, MAX_CARDS, Zone,
};
use crate::engine::game::Game;
use crate::engine::model::{Area, Chance, EventKind, Fault, Holder, SEATS, Seat, Stop, UnitId};
use crate::engine::state::{End, Frame, Marks, Player, Position, RoundStage, Sides, Unit};

/// How a game starts.
#[derive(Clone, Copy)]
pub(crate) struct Deal<'a> {
    /// By seat.
    pub factions: &'a [FactionId],
    pub seed: u64,
    /// Skips rule 6.
    pub empty: bool,
}

impl Game {
    /// Starts afresh, and runs to the first prompt. The memory of the game before is used again.
    pub fn start(&mut self, deal: Deal<'_>) -> Result<(), Fault> {
        if !SEATS.contains(&deal.factions.len()) {
            return Err(Fault::new("a game has 2 to 6 players (rule 1)"));
        }
        let lib = &self.state.lib;
        if let Some(&id) = deal.factions.iter().find(|&&faction| lib[faction].is_neutral) {
            return Err(Fault::new(format!(
                "`{}` is neutral, so it cannot have a seat",
                lib[id].id
            )));
        }
        match self.boxed.get(deal.factions) {
            Some(table) => self.state.clone_from(table),
            None => {
                self.unpack_table(deal.factions)?;
                self.boxed.keep(deal.factions, &self.state);
            }
        }
        self.refresh_budget();
        self.hear_everything_if_watching();
        self.shuffle_table(deal.seed);
        self.emit(|_| EventKind::GameStarts);
        self.state.stack.push(Frame::Round(RoundStage::FirstHands));
        if !deal.empty {
            // A stack runs its last frame first.
            self.state.stack.extend(self.neutral().map(Frame::Muster));
            for at in (0..deal.factions.len()).rev() {
                self.state.stack.push(Frame::Muster(Seat(at as u8)));
            }
        }
        self.run()
    }

    /// All of the set-up that no seed has a say in.
    fn unpack_table(&mut self, factions: &[FactionId]) -> Result<(), Stop> {
        let lib = self.state.lib.clone();
        let replacements = HookSet::from(Hook::PreventDestroy) | Hook::Respond;
        let mut scripts = lib.scripts.list.iter();
        self.state = Position {
            players: Sides::new(factions, lib.neutral),
            marks: vec![Marks::default()],
            replacement_may_ask: scripts.any(|it| it.asks && it.hooks.meets(replacements)),
            ..Position::blank(lib.clone())
        };
        self.index_hooks(Holder::House);
        self.sides().try_for_each(|seat| self.unpack(seat))
    }

    fn shuffle_table(&mut self, seed: u64) {
        (self.state.seed, self.state.rolls) = (seed, Chance::new(seed, Chance::ROLLS));
        for seat in self.sides() {
            // The deck is first, so that a change to a Unit's count leaves the hands as they were.
            let Player { chance, zones, .. } = &mut self.state[seat];
            *chance = Chance::new(seed, seat.0.into());
            chance.shuffle(&mut zones.deck);
            chance.shuffle(&mut zones.reserve);
            // Other decks are last, so that to add one leaves the Battle deck and the Reserve so too.
            for deck in self.other_decks_of(seat) {
                self.shuffle_cards(Area::new(seat, Zone::Deck, deck));
            }
        }
    }

    /// Rule 5. Cards are made in order of id, so the order of a file's tables plays no part.
    fn unpack(&mut self, seat: Seat) -> Result<(), Stop> {
        let faction = self.state[seat].faction;
        self.index_hooks(Holder::Player(seat));
        let mut others = Vec::new();
        for at in 0..self.state.lib[faction].cards.len() {
            let def = self.state.lib[faction].cards[at];
            match self.state.lib[def].deck {
                DeckId::BATTLE if self.state.lib[faction].setup == Some(def) => {}
                DeckId::BATTLE => self.unpack_cards(seat, def),
                deck => others.push((deck, def)),
            }
        }
        others.sort();
        others.iter().for_each(|&(_, def)| self.unpack_cards(seat, def));
        for at in 0..self.state.lib[faction].units.len() {
            let def = self.state.lib[faction].units[at];
            let printed = &self.state.lib[def];
            let zone = if printed.is_general { Zone::Generals } else { Zone::Reserve };
            let is_on = |ability: &Ability| self.state.lib[ability.script].is_on_in(zone);
            let (count, listens) = (printed.count, printed.abilities.iter().any(is_on));
            let first = self.state.units.len();
            if first + count > MAX_CARDS {
                return Err(Stop::fault("these factions have more than 10,000 Units between them"));
            }
            let now = self.state.tick();
            let copy = Unit { zone, arrival: now, since: now, ..self.fresh_unit(def, seat) };
            self.state.units.resize(first + count, copy);
            let ids = (first as u32..(first + count) as u32).map(UnitId);
            if let Some(list) = self.unit_list(seat, zone) {
                list.extend(ids.clone());
            }
            if listens {
                ids.for_each(|id| self.index_hooks(Holder::Unit(id)));
            }
        }
        Ok(())
    }

    #[inline]
    fn unpack_cards(&mut self, seat: Seat, def: CardDefId) {
        for _ in 0..self.state.lib[def].count {
            let card = self.make_card(def, seat);
            self.settle_card(card, seat, Zone::Deck, End::Top);
        }
    }

    /// Rule 6.
    pub(in crate::engine) fn muster(&mut self, seat: Seat) {
        let setup = self.state.lib[self.state[seat].faction].setup;
        let actions = setup.iter().flat_map(|&card| &self.state.lib[card].actions);
        let flags = actions.map(|action| if let Action::Reinforce(n) = action { *n } else { 0 });
        self.draw_units(seat, flags.sum());
    }
}
