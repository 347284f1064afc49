//! A script with its parameters filled in, and the actions of a Battle card.

use std::fmt;
use std::sync::Arc;

use super::{AttackId, ScriptId};

/// A parameter's value.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Arg {
    Int(i64),
    Bool(bool),
    Text(String),
}

impl fmt::Display for Arg {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Arg::Int(n) => n.fmt(f),
            Arg::Bool(b) => b.fmt(f),
            Arg::Text(text) => text.fmt(f),
        }
    }
}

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
