//! What tells one copy of a Unit from another, for when its id is not enough.

use std::fmt;

use crate::content::Ability;
use crate::engine::{Holder, Position, Stat, Tag, UnitId};

/// Something that a Unit or a player has. It prints much as an edit would give it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Trait {
    Ability {
        ability: Ability,
        spelt: String,
        is_lent: bool,
    },
    Counter {
        name: String,
        value: i64,
    },
    /// Of a kind of icon, or else of Defence.
    Boost {
        amount: i64,
        icon: Option<String>,
    },
    Silenced,
}

impl Trait {
    pub fn all_of(position: &Position, holder: Holder) -> Vec<Trait> {
        let lib = position.library();
        let abilities = position.abilities_of(holder).map(|(ability, lender)| Trait::Ability {
            ability: ability.clone(),
            spelt: ability.spell(&lib.scripts),
            is_lent: lender.is_some() && matches!(holder, Holder::Unit(_)),
        });
        let counters = position
            .counters(holder)
            .map(|(name, value)| Trait::Counter { name: name.into(), value });
        let mut all: Vec<Trait> = abilities.chain(counters).collect();
        if let Holder::Unit(unit) = holder {
            all.extend(position.boosts(unit).iter().map(|boost| Trait::Boost {
                amount: boost.amount,
                icon: if let Stat::Icon(kind) = boost.stat {
                    Some(lib[kind].clone())
                } else {
                    None
                },
            }));
            all.extend(position.silenced(unit).map(|_| Trait::Silenced));
        }
        all
    }
}

impl fmt::Display for Trait {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Trait::Ability { spelt, is_lent: false, .. } => f.write_str(spelt),
            Trait::Ability { spelt, is_lent: true, .. } => write!(f, "{spelt} (lent)"),
            Trait::Counter { name, value } => write!(f, "{name}={value}"),
            Trait::Boost { amount, icon } => {
                write!(f, "{amount:+} {}", icon.as_deref().unwrap_or("Defence"))
            }
            Trait::Silenced => f.write_str("silenced"),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Portrait {
    pub unit: Tag,
    /// Its faction's id, unless that is its owner's.
    pub foreign: Option<String>,
    pub line: u16,
    pub traits: Vec<Trait>,
}

impl Portrait {
    pub fn of(position: &Position, unit: UnitId) -> Portrait {
        let own = position.faction_id(position.owner(unit));
        let foreign = position.unit(unit).faction.filter(|&faction| faction != own);
        Portrait {
            unit: position.tag(unit),
            foreign: foreign.map(|faction| position.library()[faction].key.clone()),
            line: position.line(unit),
            traits: Trait::all_of(position, Holder::Unit(unit)),
        }
    }
}

impl fmt::Display for Portrait {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}'s {}", self.unit.owner, self.unit)?;
        self.foreign.iter().try_for_each(|faction| write!(f, ", of {faction}"))?;
        write!(f, ", line {}", self.line)?;
        self.traits.iter().try_for_each(|each| write!(f, ", {each}"))
    }
}
