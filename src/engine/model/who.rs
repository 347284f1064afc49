//! Holders as they were at one moment, so that a record of them needs no game.

use std::fmt;
use std::sync::Arc;

use super::ids::{Seat, UnitId};
use crate::content::{CardDefId, ScriptId, Scripts, UnitDefId, Zone};

/// A Unit. It prints as transcripts and faults call it: "spear", or "hero (spear)".
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Tag {
    pub id: UnitId,
    pub def: UnitDefId,
    pub printed_id: Box<str>,
    /// The name from `as`.
    pub name: Option<Arc<str>>,
    pub owner: Seat,
    pub zone: Zone,
}

impl fmt::Display for Tag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.name {
            Some(name) => write!(f, "{name} ({})", self.printed_id),
            None => f.write_str(&self.printed_id),
        }
    }
}

/// Any holder. It prints as "p1's spear", "p1's card raid" or "p1".
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Who {
    Unit(Tag),
    Card {
        def: CardDefId,
        printed_id: Box<str>,
        owner: Seat,
        zone: Zone,
    },
    Player(Seat),
    House,
    /// One that the reader may not see.
    Hidden,
}

impl fmt::Display for Who {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Who::Unit(unit) => write!(f, "{}'s {unit}", unit.owner),
            Who::Card { owner, printed_id, .. } => write!(f, "{owner}'s card {printed_id}"),
            Who::Player(seat) => seat.fmt(f),
            Who::House => f.write_str("the house"),
            Who::Hidden => f.write_str("a hidden card"),
        }
    }
}

impl Who {
    /// The owner and the zone of a Unit or a card.
    pub(in crate::engine) fn place(&self) -> Option<(Seat, Zone)> {
        match *self {
            Who::Unit(Tag { owner, zone, .. }) | Who::Card { owner, zone, .. } => {
                Some((owner, zone))
            }
            Who::Player(_) | Who::House | Who::Hidden => None,
        }
    }
}

/// One function of one script.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct HookRef {
    pub script: ScriptId,
    /// An index into the script's `functions`.
    pub function: usize,
}

impl HookRef {
    /// The function's name, as in `on_enemy_attack`.
    pub fn name(self, scripts: &Scripts) -> String {
        let declared = &scripts[self.script].functions[self.function];
        declared.hook.function(declared.form)
    }
}
