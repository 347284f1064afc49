//! Making cards and moving them. Nothing here fires a hook.

use super::marks::Marks;
use super::state::{Card, Unit};
use super::{CardId, Game, Holder, Seat, Stop, UnitId, Value};
use crate::content::{CardDefId, HookSet, MAX_CARDS, UnitDefId, Zone};

/// Every copy of a position pays for the removed Units that it still holds.
const MAX_REMOVED: usize = 1_000;

/// Which end of a pile. Other zones have one order of their own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum End {
    Top,
    Bottom,
}

/// Searches from the top, where the card usually is.
fn pull<T: PartialEq + Copy>(list: &mut Vec<T>, item: T) {
    match list.iter().rposition(|&each| each == item) {
        Some(at) if at + 1 == list.len() => list.truncate(at),
        Some(at) => drop(list.remove(at)),
        None => {}
    }
}

impl Game {
    /// A new copy, in no zone yet.
    pub(super) fn make_unit(&mut self, def: UnitDefId, owner: Seat) -> Result<UnitId, Stop> {
        if self.state.units.len() - self.state.removed >= MAX_CARDS {
            return Err(Stop::fault("a game cannot hold more than 10,000 Units"));
        }
        let mut unit = self.fresh_unit(def, owner);
        // Numbers are used again only once there are too many, so `@12` stays one Unit.
        if self.state.removed >= MAX_REMOVED && self.state.spare_units.is_empty() {
            self.reclaim_units();
        }
        let Some(id) = self.state.spare_units.pop() else {
            self.state.units.push(unit);
            return Ok(UnitId(self.state.units.len() as u32 - 1));
        };
        unit.marks = self.state[id].marks;
        if let Some(name) = std::mem::take(&mut self.state.marks[unit.marks as usize]).name {
            self.state.names.remove(&name);
        }
        self.state[id] = unit;
        self.state.removed -= 1;
        Ok(id)
    }

    pub(super) fn fresh_unit(&self, def: UnitDefId, owner: Seat) -> Unit {
        let (line, hooks) = (self.unit_def(def).line, HookSet::EMPTY);
        Unit { def, owner, zone: Zone::Gone, line, hooks, marks: 0, arrival: 0, since: 0 }
    }

    /// Finds the removed Units that nothing refers to.
    fn reclaim_units(&mut self) {
        let state = &mut self.state;
        let mut spare: Vec<bool> = state.units.iter().map(|u| u.zone == Zone::Gone).collect();
        let kills = state.players.iter().flat_map(|player| &player.zones.kills);
        let lenders = state.marks.iter().flat_map(|marks| &marks.lent).filter_map(|loan| {
            if let Holder::Unit(unit) = loan.source { Some(unit) } else { None }
        });
        let sources = state.attacks.iter().filter_map(|attack| {
            if let Value::Unit(unit) = attack.source { Some(unit) } else { None }
        });
        for unit in kills.chain(&state.attack_kills).copied().chain(lenders).chain(sources) {
            spare[unit.0 as usize] = false;
        }
        let ids = (0..spare.len() as u32).rev().filter(|&id| spare[id as usize]);
        state.spare_units = ids.map(UnitId).collect();
    }

    /// A new copy, in no zone yet.
    pub(super) fn make_card(&mut self, def: CardDefId, owner: Seat) -> CardId {
        let mut card = Card { def, owner, zone: Zone::Gone, marks: 0, arrival: 0 };
        let Some(id) = self.state.spare_cards.pop() else {
            self.state.cards.push(card);
            return CardId(self.state.cards.len() as u32 - 1);
        };
        card.marks = self.state[id].marks;
        self.state.marks[card.marks as usize] = Marks::default();
        self.state[id] = card;
        id
    }

    #[inline]
    pub(super) fn unit_list(&mut self, owner: Seat, zone: Zone) -> Option<&mut Vec<UnitId>> {
        let state = &mut self.state;
        let zones = &mut state.players[owner.index()].zones;
        match zone {
            Zone::Reserve => Some(&mut zones.reserve),
            Zone::Drawn => Some(&mut zones.drawn),
            Zone::Generals => Some(&mut zones.generals),
            Zone::Army => Some(&mut zones.army),
            Zone::Destroyed => Some(&mut state.destroyed),
            Zone::Hill => Some(&mut state.hill),
            _ => None,
        }
    }

    pub(super) fn card_list(&mut self, owner: Seat, zone: Zone) -> Option<&mut Vec<CardId>> {
        let zones = &mut self.state[owner].zones;
        match zone {
            Zone::Deck => Some(&mut zones.deck),
            Zone::Hand => Some(&mut zones.hand),
            Zone::Spent => Some(&mut zones.spent),
            _ => None,
        }
    }

    #[inline]
    pub(super) fn move_unit(&mut self, id: UnitId, owner: Seat, zone: Zone, end: End) {
        self.unlist_unit(id);
        self.settle_unit(id, owner, zone, end);
    }

    #[inline]
    pub(super) fn unlist_unit(&mut self, id: UnitId) {
        let Unit { owner, zone, .. } = self.state[id];
        if let Some(list) = self.unit_list(owner, zone) {
            pull(list, id);
        }
    }

    /// Puts a Unit that is in no list into a zone.
    #[inline]
    pub(super) fn settle_unit(&mut self, id: UnitId, owner: Seat, zone: Zone, end: End) {
        self.rezone_unit(id, owner, zone);
        if zone == Zone::Army {
            self.line_up(id);
        } else if let Some(list) = self.unit_list(owner, zone) {
            if zone == Zone::Reserve && end == End::Bottom {
                list.insert(0, id);
            } else {
                list.push(id);
            }
        }
    }

    /// A change of zone, but for the lists.
    #[inline]
    pub(super) fn rezone_unit(&mut self, id: UnitId, owner: Seat, zone: Zone) {
        let now = self.state.tick();
        let old = self.state[id];
        let def = self.unit_def(old.def);
        // The destroyed stay as they last stood.
        let keeps = zone == Zone::Destroyed;
        let line = if keeps { old.line } else { def.line };
        let plain = def.hooks.is_empty() && old.marks == 0;
        if !plain {
            self.deafen(Holder::Unit(id));
        }
        self.state[id] = Unit { owner, zone, line, arrival: now, since: now, ..old };
        if !plain {
            if !keeps && old.marks != 0 {
                let marks = self.marks_mut(Holder::Unit(id));
                marks.lose_favours();
                marks.counters.clear();
            }
            self.retune(Holder::Unit(id));
        }
    }

    /// Lists a Unit at its place in its owner's army.
    #[inline]
    pub(super) fn line_up(&mut self, id: UnitId) {
        let Unit { owner, line, arrival, .. } = self.state[id];
        let (units, players) = (&self.state.units, &mut self.state.players);
        let army = &mut players[owner.index()].zones.army;
        let mut at = army.len();
        army.push(id);
        while at > 0 {
            let before = &units[army[at - 1].0 as usize];
            if (before.line, before.arrival) < (line, arrival) {
                break;
            }
            army[at] = army[at - 1];
            at -= 1;
        }
        army[at] = id;
    }

    pub(super) fn move_card(&mut self, id: CardId, zone: Zone, end: End) {
        let Card { owner, zone: from, .. } = self.state[id];
        if let Some(list) = self.card_list(owner, from) {
            pull(list, id);
        }
        self.settle_card(id, zone, end);
    }

    /// Puts a card that is in no list into a zone.
    pub(super) fn settle_card(&mut self, id: CardId, zone: Zone, end: End) {
        let arrival = self.state.tick();
        let old = self.state[id];
        self.state[id] = Card { zone, arrival, ..old };
        if !self.lib[old.def].hooks.is_empty() {
            self.retune(Holder::Card(id));
        }
        let at = match (zone, end) {
            (Zone::Hand, _) => Some(self.place_in_hand(id)),
            (Zone::Deck, End::Bottom) => Some(0),
            _ => None,
        };
        if let Some(list) = self.card_list(old.owner, zone) {
            list.insert(at.unwrap_or(list.len()), id);
        }
    }

    fn place_in_hand(&self, id: CardId) -> usize {
        let key = |card| {
            let def = self.card(card);
            (def.initiative, &def.id)
        };
        self.state[self.state[id].owner].zones.hand.partition_point(|&held| key(held) <= key(id))
    }
}
