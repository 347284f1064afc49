//! TOML to a validated library of cards, and the diagnostics that say why it is not one.

mod ability;
mod faction;
mod fields;
mod hooks;
pub(crate) mod keys;
mod library;
mod load;
mod node;
mod overrides;
mod phrase;
mod rules;
pub(crate) mod schema;
mod scripts;
mod settings;
pub(crate) mod syntax;
#[cfg(test)]
mod tests;

pub(crate) use ability::{Ability, Action, Arg};
pub(crate) use hooks::{Form, HolderKind, Hook, HookKind, HookSet, SubjectKind};
pub(crate) use library::{
    CardDef, CardDefId, Face, Faction, FactionId, IconId, Library, UnitDef, UnitDefId,
};
pub(crate) use load::Documents;
pub(crate) use node::Document;
pub(crate) use rules::{AttackId, AttackKind, Reach, Rules, Ties};
pub(crate) use scripts::{HookFn, Param, Script, ScriptId, Scripts, Zone};

/// The most cards in one faction, and the most Units in one game.
pub(crate) const MAX_CARDS: usize = 10_000;
/// The largest number in a faction.
pub(crate) const MAX_NUMBER: i64 = 1_000_000;
