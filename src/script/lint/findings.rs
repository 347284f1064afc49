//! What is learnt by following a function.

use rhai::Position;

use crate::base::{Diagnostic, Place};
use crate::script::api::{Member, Word};

/// A string that must name something in the project.
#[derive(Clone, Debug)]
pub(crate) struct Mention {
    /// What it must name, for each of `members` or for what it is compared with. Never empty.
    pub words: Vec<Word>,
    pub said: Said,
    pub place: Place,
    /// The methods that could be the one given it. None, if it is only compared with such a name.
    pub members: Vec<&'static Member>,
}

#[derive(Clone, Debug)]
pub(crate) enum Said {
    Literal(String),
    /// The value of the top-level `const` of that name.
    Constant(String),
    /// Worked out as the script runs.
    Computed,
}

/// What one function does, its closures included.
#[derive(Default)]
pub(in crate::script) struct Findings {
    pub faults: Vec<Diagnostic>,
    pub mentions: Vec<Mention>,
    /// Its effects and questions.
    pub effects: Vec<(&'static Member, Position)>,
    /// The script functions that it calls or hands on, as indices into `Context::functions`.
    pub calls: Vec<(usize, Position)>,
}
