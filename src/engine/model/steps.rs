//! How a value came about, and what became of a trigger.

use super::boost::Boost;
use super::value::Value;
use super::who::{HookRef, Tag, Who};
use crate::content::{Ability, IconId, Zone};

/// One step toward a value, and the value after it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Step {
    pub kind: StepKind,
    pub value: Value,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum StepKind {
    Printed,
    /// What the rules start from.
    Start,
    /// A script's attack named its points or its targets.
    Given,
    LastStood,
    Boost(Boost),
    Hook(Who, HookRef, Ability),
    Floor,
    /// The Unit in a nearer line that blocks, if any, and its line.
    Cover(Option<(Tag, u16)>),
    /// One kind of icon of one Unit joins an attack.
    Icons(Tag, IconId, Vec<Step>),
    Bonus,
    /// `attack.add_points`.
    Added(Who, HookRef),
    Paid(Tag),
    /// The doing of a holder that the reader may not see.
    Hidden,
}

/// What became of a hook of the watched Unit when its event happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    Acted,
    DidNothing,
    Asking,
    Dropped,
    Silenced,
    WrongZone(Zone),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Fate {
    pub hook: HookRef,
    pub outcome: Outcome,
}

/// Whether the player whose turn it is could use one holder's power.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PowerState {
    Ready,
    Used,
    /// Its `can_use` says no.
    Barred(HookRef),
    Off(Outcome),
    /// It has no form for that player.
    ForOthers,
}
