//! What is learnt by following a function.

use std::collections::BTreeSet;

use rhai::Position;

use crate::base::{Diagnostic, Place};
use crate::script::api::{Member, Type, Word};

/// The name that stands where an editor's cursor is. What it meets is noted in [`Findings`].
pub(in crate::script) const CURSOR: &str = "the_cursor_is_here";

/// A string that must name something in the project.
#[derive(Clone, Debug)]
pub(crate) struct Mention {
    /// What it must name, for each of `members` or for what it is compared with. Never empty.
    pub words: Vec<Word>,
    pub said: Said,
    pub place: Place,
    /// The methods that could be the one given it. None, if it is only compared with such a name.
    pub members: Vec<&'static Member>,
    pub route: Route,
    /// The strings that the script compares it with, and `None` if it tests it in another way.
    pub tests: Vec<Option<String>>,
}

/// How a string gets to where it is used, from the surest way to the least sure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Route {
    /// It is written there.
    Direct,
    /// Through variables and helpers.
    Followed,
    /// Through those, and a correct script could keep it from getting there.
    Possible,
}

/// A call of `counter` or `add_counter`.
#[derive(Clone, Debug)]
pub(crate) struct CounterUse {
    pub name: Said,
    /// Such as "a Unit", if it is known.
    pub holder: Option<&'static str>,
    pub is_write: bool,
    pub place: Place,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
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
    /// The faults in helpers when they have its arguments.
    pub in_calls: Vec<Diagnostic>,
    pub mentions: Vec<Mention>,
    /// Each string that is tested, with one of its [`Mention::tests`].
    pub tests: BTreeSet<(Said, Option<String>)>,
    pub counters: Vec<CounterUse>,
    /// Each `take` of what may be a card.
    pub card_takes: Vec<Place>,
    /// Its effects and questions.
    pub effects: Vec<(&'static Member, Position)>,
    /// The script functions that it calls or hands on, as indices into `Context::functions`.
    pub calls: Vec<(usize, Position)>,
    /// The type of each value that has [`CURSOR`] as a property.
    pub before_cursor: Vec<Type>,
    /// The variables that are in scope where [`CURSOR`] is one.
    pub at_cursor: Vec<(String, Type)>,
}
