//! Factions, cards, rules and what scripts declare, all checked already.

mod ability;
mod hooks;
mod library;
mod limits;
mod look;
pub(crate) mod packs;
mod rules;
mod scripts;

pub(crate) use ability::{Ability, Action, Alternative};
pub(crate) use hooks::{ArgKind, Form, HolderKind, Hook, HookKind, HookSet, SubjectKind};
pub(super) use library::Draft;
pub(crate) use library::{
    CardDef, CardDefId, DeckId, Face, Faction, FactionId, Library, UnitDef, UnitDefId,
};
pub(crate) use limits::{MAX_CARDS, MAX_NUMBER};
pub(crate) use look::Look;
pub(crate) use rules::{AttackId, AttackKind, IconId, Reach, Rules, Ties};
pub(crate) use scripts::{Arg, HookFn, Param, Script, ScriptId, Scripts, Zone};
