//! A script with its parameters filled in, and the actions of a Battle card.

use std::sync::Arc;

use super::rules::AttackId;
use super::scripts::{Arg, ScriptId};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Ability {
    pub script: ScriptId,
    /// One for each parameter of the script, defaults included.
    pub args: Arc<[Arg]>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Reinforce(i64),
    BlackFlag,
    Attack { kind: AttackId, bonus: i64 },
    Script(Ability),
}
