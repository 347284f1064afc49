//! What only lives while hooks run.

use rustc_hash::FxHashSet;

use super::agenda::Subject;
use super::callee::Callee;
use super::copies::clone_in_place;
use super::pieces::Listener;
use super::position::{Position, Seen};
use crate::content::{Ability, CardDefId, Hook, HookKind, ScriptId};
use crate::engine::model::{Choice, Holder, HookRef, Seat, Seats, Value};

/// A hook that has been called, and has not returned.
#[derive(Clone, Debug)]
pub(in crate::engine) struct Active {
    pub hook: HookRef,
    pub holder: Holder,
    pub slot: usize,
    pub source: Option<Holder>,
    pub kind: HookKind,
    /// Whether it has had an effect, asked or logged.
    pub acted: bool,
    /// Its ability, if that has a parameter from outside the script's pack.
    pub from_outside: Option<Box<Ability>>,
}

/// A value whose modifiers are running: the hook, its subject, and its other argument.
pub(in crate::engine) type Reading = (Hook, Subject, Value);

#[derive(Debug, Default)]
pub(in crate::engine) struct Running {
    pub calls: Vec<Active>,
    /// Each with the number of `calls` when it began.
    pub readings: Vec<(Reading, usize)>,
    /// The listeners of the dispatches under way, the innermost last.
    pub found: Vec<Callee>,
    /// Room for the listeners of one holder, while it is being indexed.
    pub listeners: Vec<Listener>,
    pub attempt: Attempt,
    /// The strings of the announcements under way.
    pub announced: Vec<String>,
    /// The Units and cards that scripts have looked at or moved, if anyone wants to know.
    pub inspected: Option<FxHashSet<Holder>>,
}

clone_in_place!(Running {
    lists: calls, listeners, readings, found, announced;
    others: attempt, inspected;
});

/// The task that is running.
#[derive(Clone, Debug, Default)]
pub(in crate::engine) struct Attempt {
    pub answers: Vec<(Seat, Option<Choice>)>,
    pub used: usize,
    /// Whether its first effect must copy the position first.
    pub may_ask: bool,
    pub changed: bool,
    pub before: Option<Box<Position>>,
    pub asked: Option<Asked>,
    pub seen: Seen,
    /// The cards whose `actions` it has read.
    pub quoted: Vec<CardDefId>,
}

#[derive(Clone, Debug)]
pub(in crate::engine) struct Asked {
    pub seat: Seat,
    pub text: String,
    pub options: Vec<Choice>,
    pub asker: Option<Holder>,
    pub may_pass: bool,
}

impl Attempt {
    /// Starts afresh, in the same memory.
    #[inline(always)]
    pub fn begin(&mut self, answers: Vec<(Seat, Option<Choice>)>, may_ask: bool) {
        if !(self.answers.is_empty() && answers.is_empty()) {
            self.answers = answers;
        }
        (self.used, self.may_ask, self.changed) = (0, may_ask, false);
        if self.before.is_some() || self.asked.is_some() {
            (self.before, self.asked) = (None, None);
        }
        self.seen.areas.clear();
        self.seen.rolls.clear();
        self.seen.shuffles = Seats::default();
        self.quoted.clear();
    }

    /// Whether the task is still going over what it did before its last question.
    #[inline]
    pub fn is_replaying(&self) -> bool {
        self.used < self.answers.len()
    }
}

/// What has been spent since the last prompt.
#[derive(Clone, Debug, Default)]
pub(in crate::engine) struct Budget {
    pub steps: u64,
    pub triggers: u32,
    /// The steps of the earlier answers in this turn.
    pub turn_steps: u64,
    /// The scripts that were still running as a limit drew near.
    pub suspects: Vec<ScriptId>,
}
