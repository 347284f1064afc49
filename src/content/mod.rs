//! TOML to a validated library of cards. `model` is what a game reads, and `load` builds it.

mod load;
mod model;
#[cfg(test)]
mod tests;

pub(crate) use load::{Difference, Document, Documents, Rewording, keys, outline, schema, syntax};
pub(crate) use model::{
    Ability, Action, Alternative, Arg, ArgKind, AttackId, AttackKind, CardDef, CardDefId, DeckId,
    Face, Faction, FactionId, Form, HolderKind, Hook, HookFn, HookKind, HookSet, IconId, Library,
    MAX_CARDS, MAX_NUMBER, Param, Reach, Rules, Script, ScriptId, Scripts, SubjectKind, Ties,
    UnitDef, UnitDefId, Zone, packs,
};
