//! Setting up a position by hand. No edit fires a trigger; [`Game::resume`] follows the last.

use std::sync::Arc;

use super::flow::Frame;
use super::round::RoundStage;
use super::zones::End;
use super::{CardId, Fault, Game, Holder, PromptKind, Refusal, Rejection, Seat, Stop, UnitId};
use crate::content::{Ability, Action, CardDefId, MAX_CARDS, UnitDef, UnitDefId, Zone};

/// A Unit to be made.
#[derive(Clone, Debug)]
pub(crate) struct NewUnit {
    pub def: UnitDefId,
    /// Folded. It is taken from any Unit that had it.
    pub name: Option<Arc<str>>,
}

impl Game {
    /// Edits are allowed at every prompt but `choose`.
    pub fn check_editable(&self) -> Result<(), Refusal> {
        match self.prompt() {
            Some(prompt) if prompt.kind != PromptKind::Choose => Ok(()),
            _ => Err(Refusal::Prompt),
        }
    }

    /// Works the prompt out afresh, and runs on if nobody is left to ask.
    pub fn resume(&mut self) -> Result<(), Fault> {
        self.refresh_budget();
        self.run()
    }

    pub fn define(&mut self, def: UnitDef) {
        self.state.made.push(Arc::new(def));
    }

    pub(super) fn make_named(&mut self, new: &NewUnit, owner: Seat) -> Result<UnitId, Stop> {
        let unit = self.make_unit(new.def, owner)?;
        if let Some(name) = &new.name {
            if let Some(former) = self.state.names.insert(name.clone(), unit) {
                self.marks_mut(Holder::Unit(former)).name = None;
            }
            self.marks_mut(Holder::Unit(unit)).name = Some(name.clone());
        }
        Ok(unit)
    }

    /// A pile gets them on top, the first uppermost. Elsewhere they arrive from left to right.
    pub fn add_units(&mut self, zone: Zone, units: &[(Seat, NewUnit)]) -> Result<(), Fault> {
        for (owner, new) in units {
            let unit = self.make_named(new, *owner)?;
            self.settle_unit(unit, *owner, zone, End::Top);
            if zone == Zone::Army {
                self.count(|tally| tally.fielded.push((*owner, new.def)));
            }
        }
        if let (Zone::Reserve, Some(&(owner, _))) = (zone, units.first()) {
            let reserve = &mut self.state[owner].zones.reserve;
            let below = reserve.len() - units.len();
            reserve[below..].reverse();
        }
        Ok(())
    }

    /// Like [`Game::add_units`].
    pub fn add_cards(&mut self, seat: Seat, zone: Zone, cards: &[CardDefId]) -> Result<(), Fault> {
        let zones = &self.state[seat].zones;
        if zones.deck.len() + zones.hand.len() + zones.spent.len() + cards.len() > MAX_CARDS {
            return Err(Fault::new("a player cannot hold more than 10,000 Battle cards"));
        }
        let below = zones.deck.len();
        for &def in cards {
            let card = self.make_card(def, seat);
            self.settle_card(card, zone, End::Top);
        }
        self.state[seat].zones.deck[below..].reverse();
        Ok(())
    }

    pub fn remove_unit(&mut self, unit: UnitId) {
        self.move_unit(unit, self.owner(unit), Zone::Gone, End::Top);
        self.state.removed += 1;
    }

    pub fn remove_card(&mut self, card: CardId) {
        self.move_card(card, Zone::Gone, End::Top);
        // A pick stands, and this round's card is still the player's.
        let player = &self.state[self.card_owner(card)];
        if player.pick != Some(card) && player.card != Some(card) {
            self.state.spare_cards.push(card);
        }
    }

    /// Removes everything in a zone. The hill is everyone's.
    pub fn empty(&mut self, seat: Seat, zone: Zone) {
        let units = self.unit_list(seat, zone).map(std::mem::take).unwrap_or_default();
        units.into_iter().for_each(|unit| self.remove_unit(unit));
        let cards = self.card_list(seat, zone).map(std::mem::take).unwrap_or_default();
        cards.into_iter().rev().for_each(|card| self.remove_card(card));
    }

    pub fn set_tokens(&mut self, seat: Seat, tokens: i64) {
        self.state[seat].tokens = tokens;
    }

    pub fn set_domination(&mut self, seat: Seat, domination: i64) {
        self.state[seat].domination = domination;
    }

    /// `round` is 1 or more.
    pub fn set_round(&mut self, round: u32) {
        self.state.round = round;
    }

    /// `name` is folded.
    pub fn set_counter(&mut self, holder: Holder, name: &str, value: i64) {
        self.marks_mut(holder).set_counter(name, value);
    }

    pub fn pin_rolls(&mut self, rolls: &[i64]) {
        self.state.pinned_rolls = rolls.iter().copied().collect();
    }

    pub fn give(&mut self, holder: Holder, ability: Ability) {
        self.marks_mut(holder).given.push(ability);
        self.retune(holder);
    }

    /// `do` and `deploy` need a `play` prompt.
    pub fn check_between_turns(&self) -> Result<(), Refusal> {
        match self.prompt() {
            Some(prompt) if prompt.kind == PromptKind::Play => Ok(()),
            _ => Err(Refusal::Prompt),
        }
    }

    fn begin_interlude(&mut self, seat: Seat) -> Result<(), Refusal> {
        self.check_between_turns()?;
        self.refresh_budget();
        self.withdraw_prompt();
        self.state.cause = Default::default();
        self.state.active = Some(seat);
        self.state.stack.push(Frame::Interlude);
        Ok(())
    }

    /// `do`.
    pub fn perform(&mut self, seat: Seat, action: Action) -> Result<(), Rejection> {
        self.begin_interlude(seat)?;
        self.begin_action(seat, action)?;
        Ok(self.run()?)
    }

    /// `deploy`. Each Unit is made as its turn comes.
    pub fn deploy_new(&mut self, seat: Seat, units: Vec<NewUnit>) -> Result<(), Rejection> {
        self.begin_interlude(seat)?;
        self.state.deploying.extend(units.into_iter().rev());
        self.state.stack.push(Frame::Deploy(seat));
        Ok(self.run()?)
    }

    /// `end round`.
    pub fn end_round(&mut self) -> Result<(), Rejection> {
        self.check_between_turns()?;
        if self.seats().any(|seat| self.pick(seat).is_some()) {
            return Err(Refusal::Prompt.into());
        }
        self.state.order.extend(self.seats());
        self.advance(Frame::Round(RoundStage::End));
        Ok(self.resume()?)
    }
}
