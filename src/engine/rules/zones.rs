//! Making Units and moving them. Nothing here fires a hook.

use crate::content::{HookSet, MAX_CARDS, UnitDef, UnitDefId, Zone};
use crate::engine::game::Game;
use crate::engine::model::{Area, Holder, Seat, Stop, UnitId, Value};
use crate::engine::state::{End, NewUnit, Tick, Unit, Wakes};

/// Every copy of a position pays for the removed Units that it still holds.
const MAX_REMOVED: usize = 1_000;

#[inline(always)]
pub(super) fn pull<T: PartialEq + Copy>(list: &mut Vec<T>, item: T) {
    // With no early exit and no call, this is quickest for the few items of an army or a hand.
    let (items, mut kept) = (&mut list[..], 0);
    for at in 0..items.len() {
        let each = items[at];
        items[kept] = each;
        kept += usize::from(each != item);
    }
    list.truncate(kept);
}

/// Lists are short, and a new item belongs near the end.
#[inline(always)]
pub(super) fn insert_sorted<T: Copy>(
    list: &mut Vec<T>,
    item: T,
    goes_before: impl Fn(T, T) -> bool,
) {
    let mut at = list.len();
    list.push(item);
    let list = &mut list[..];
    while at > 0 && goes_before(item, list[at - 1]) {
        list[at] = list[at - 1];
        at -= 1;
    }
    list[at] = item;
}

impl Game {
    /// A new copy, in no zone yet.
    pub(in crate::engine) fn make_unit(
        &mut self,
        def: UnitDefId,
        owner: Seat,
    ) -> Result<UnitId, Stop> {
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

    pub(in crate::engine) fn make_named(
        &mut self,
        new: &NewUnit,
        owner: Seat,
    ) -> Result<UnitId, Stop> {
        let unit = self.make_unit(new.def, owner)?;
        if let Some(name) = &new.name {
            if let Some(former) = self.state.names.insert(name.clone(), unit) {
                self.state.marks_mut(Holder::Unit(former)).name = None;
            }
            self.state.marks_mut(Holder::Unit(unit)).name = Some(name.clone());
        }
        Ok(unit)
    }

    #[inline]
    pub(in crate::engine) fn fresh_unit(&self, def: UnitDefId, owner: Seat) -> Unit {
        let UnitDef { line, defence, flags, hooks, ref abilities, .. } = *self.unit_def(def);
        let wakes = match abilities.iter().any(|it| self.state.lib[it.script].active_in.is_some()) {
            _ if hooks.is_empty() => Wakes::Nowhere,
            false => Wakes::InArmy,
            true => Wakes::Anywhere,
        };
        Unit {
            def,
            owner,
            zone: Zone::Gone,
            line,
            wakes,
            has_flags: flags > 0,
            printed_line: line,
            // No number in a faction is beyond a million.
            printed_defence: defence as i32,
            hooks: HookSet::EMPTY,
            marks: 0,
            arrival: 0,
            since: 0,
        }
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

    #[inline(always)]
    pub(in crate::engine) fn unit_list(
        &mut self,
        owner: Seat,
        zone: Zone,
    ) -> Option<&mut Vec<UnitId>> {
        let state = &mut self.state;
        let zones = &mut state.players[owner].zones;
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

    #[inline(always)]
    pub(in crate::engine) fn move_unit(&mut self, id: UnitId, owner: Seat, zone: Zone, end: End) {
        self.unlist_unit(id);
        self.settle_unit(id, owner, zone, end);
    }

    #[inline]
    pub(in crate::engine) fn unlist_unit(&mut self, id: UnitId) {
        let Unit { owner, zone, .. } = self.state[id];
        if let Some(list) = self.unit_list(owner, zone) {
            pull(list, id);
        }
    }

    /// Puts a Unit that is in no list into a zone.
    #[inline(always)]
    pub(in crate::engine) fn settle_unit(&mut self, id: UnitId, owner: Seat, zone: Zone, end: End) {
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
    #[inline(always)]
    pub(in crate::engine) fn rezone_unit(&mut self, id: UnitId, owner: Seat, zone: Zone) {
        let state = &mut self.state;
        let unit = &mut state.units[id.0 as usize];
        if unit.wakes_in(zone) | !unit.hooks.is_empty() | !state.glimpses.is_empty() {
            return self.rezone_noticed(id, owner, zone);
        }
        state.clock = state.clock.wrapping_add(1);
        unit.arrive(owner, zone, state.clock);
    }

    /// Likewise, for a Unit that may have hooks or marks, or that a seat may have been shown. The
    /// destroyed stay as they last stood.
    #[inline(never)]
    fn rezone_noticed(&mut self, id: UnitId, owner: Seat, zone: Zone) {
        let holder = Holder::Unit(id);
        self.lose_sight_of(holder, Area::plain(owner, zone));
        if !self.state[id].hooks.is_empty() {
            self.unindex_hooks(holder);
            self.state[id].hooks = HookSet::EMPTY;
        }
        if zone != Zone::Destroyed && self.state[id].marks != 0 {
            let marks = self.state.marks_mut(holder);
            marks.lose_temporary();
            marks.counters.clear();
        }
        let now = self.state.tick();
        self.state[id].arrive(owner, zone, now);
        if self.state[id].wakes_in(zone) {
            self.index_hooks(holder);
        }
    }

    /// Lists a Unit at its place in its owner's army.
    #[inline(always)]
    pub(in crate::engine) fn line_up(&mut self, id: UnitId) {
        let Unit { owner, line, arrival, .. } = self.state[id];
        let (units, players) = (&self.state.units[..], &mut self.state.players);
        let rank = |line: u16, arrival: Tick| u64::from(line) << Tick::BITS | u64::from(arrival);
        insert_sorted(&mut players[owner].zones.army, id, |_, other| {
            let other = &units[other.0 as usize];
            rank(line, arrival) < rank(other.line, other.arrival)
        });
    }
}
