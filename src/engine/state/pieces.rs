//! Each Unit, card and player, and the lists that they stand in.

use super::callee::Callee;
use super::copies::clone_in_place;
use crate::content::{CardDefId, DeckId, FactionId, HookSet, UnitDefId, Zone};
use crate::engine::model::{CardId, Chance, Seat, Step, UnitId};

/// A reading of the game's clock, which ticks at each arrival.
pub(in crate::engine) type Tick = u32;

/// Which end of a pile. Other zones have one order of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    Top,
    Bottom,
}

/// Where a Unit's printed hooks may be on. Elsewhere it can arrive without telling anyone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::engine) enum Wakes {
    Nowhere,
    InArmy,
    Anywhere,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Unit {
    /// Beyond the library's Units, it is an index into [`Position::made`].
    pub(in crate::engine) def: UnitDefId,
    pub(in crate::engine) owner: Seat,
    pub(in crate::engine) zone: Zone,
    pub(in crate::engine) line: u16,
    pub(in crate::engine) wakes: Wakes,
    /// What every move or kill needs of the printed card.
    pub(in crate::engine) has_flags: bool,
    pub(in crate::engine) printed_line: u16,
    pub(in crate::engine) printed_defence: i32,
    /// The hooks that are on.
    pub(in crate::engine) hooks: HookSet,
    /// An index into [`Position::marks`], or 0: most Units never have any.
    pub(in crate::engine) marks: u32,
    pub(in crate::engine) arrival: Tick,
    /// Its last change of zone. Only `take` makes this differ from `arrival`.
    pub(in crate::engine) since: Tick,
}

impl Unit {
    /// Whether its values are the printed ones, as far as its own boosts and hooks go.
    #[inline]
    pub(in crate::engine) fn is_untouched(&self, hooks: HookSet) -> bool {
        (self.marks == 0) & !self.hooks.meets(hooks)
    }

    /// Whether the index of hooks must hear of its arrival in that zone.
    #[inline(always)]
    pub(in crate::engine) fn wakes_in(&self, zone: Zone) -> bool {
        let needs = if zone == Zone::Army { Wakes::InArmy } else { Wakes::Anywhere };
        (self.marks != 0) | (self.wakes >= needs)
    }

    #[inline(always)]
    pub(in crate::engine) fn arrive(&mut self, owner: Seat, zone: Zone, now: Tick) {
        (self.owner, self.zone, self.arrival, self.since) = (owner, zone, now, now);
        if zone != Zone::Destroyed {
            self.line = self.printed_line;
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Card {
    pub(in crate::engine) def: CardDefId,
    pub(in crate::engine) deck: DeckId,
    /// Whose pile it started in.
    pub(in crate::engine) home: Seat,
    /// As printed.
    pub(in crate::engine) initiative: i64,
    /// Whether it has no hook.
    pub(in crate::engine) quiet: bool,
    pub(in crate::engine) owner: Seat,
    pub(in crate::engine) zone: Zone,
    pub(in crate::engine) marks: u32,
    pub(in crate::engine) arrival: Tick,
}

/// A hook that is on, and is about more than its holder.
#[derive(Clone, Copy, Debug)]
pub(in crate::engine) struct Listener {
    pub callee: Callee,
    /// The hook, if it hears of a subject of the holder's own seat; and if it does of another seat.
    pub near: HookSet,
    pub far: HookSet,
    pub arrival: Tick,
}

/// Piles have their top last.
#[derive(Debug, Default)]
pub(in crate::engine) struct Zones {
    pub reserve: Vec<UnitId>,
    pub drawn: Vec<UnitId>,
    pub generals: Vec<UnitId>,
    /// By line, then by arrival.
    pub army: Vec<UnitId>,
    pub deck: Vec<CardId>,
    /// By initiative, then by id.
    pub hand: Vec<CardId>,
    pub spent: Vec<CardId>,
    /// The cards that lie face down or face up, and all those of other decks. Each zone's are in
    /// order among themselves: a pile's with its top last, and any other's by arrival.
    pub others: Vec<CardId>,
    /// The player, then cards, then Units, each by arrival.
    pub listeners: Vec<Listener>,
    pub kills: Vec<UnitId>,
}

clone_in_place!(Zones {
    lists: reserve, drawn, generals, army, deck, hand, spent, others, listeners, kills;
});

#[derive(Debug)]
pub(crate) struct Player {
    pub(in crate::engine) faction: FactionId,
    pub(in crate::engine) zones: Zones,
    pub(in crate::engine) marks: u32,
    /// The hooks that any listener or house rule has on for a subject of this seat. It is empty
    /// during set-up (rule 7).
    pub(in crate::engine) heard: HookSet,
    /// Those of them that come from the listeners of other sides.
    pub(in crate::engine) heard_afar: HookSet,
    /// Those of all its listeners together.
    pub(in crate::engine) near: HookSet,
    pub(in crate::engine) far: HookSet,
    pub(in crate::engine) pick: Option<CardId>,
    pub(in crate::engine) card: Option<CardId>,
    pub(in crate::engine) initiative: i64,
    /// How `initiative` came about, if anyone is reading.
    pub(in crate::engine) initiative_steps: Vec<Step>,
    pub(in crate::engine) skips_actions: bool,
    /// The sum of what `kills` were worth as they died.
    pub(in crate::engine) worth: i64,
    pub(in crate::engine) domination: i64,
    pub(in crate::engine) tokens: i64,
    pub(in crate::engine) chance: Chance,
}

clone_in_place!(Player {
    lists: initiative_steps;
    others: faction, zones, marks, heard, heard_afar, near, far, pick, card, initiative, skips_actions, worth, domination,
        tokens, chance;
});

impl Player {
    pub(in crate::engine) fn new(faction: FactionId) -> Player {
        Player {
            faction,
            zones: Zones::default(),
            marks: 0,
            heard: HookSet::EMPTY,
            heard_afar: HookSet::EMPTY,
            near: HookSet::EMPTY,
            far: HookSet::EMPTY,
            pick: None,
            card: None,
            initiative: 0,
            initiative_steps: Vec::new(),
            skips_actions: false,
            worth: 0,
            domination: 0,
            tokens: 0,
            chance: Chance::default(),
        }
    }
}
