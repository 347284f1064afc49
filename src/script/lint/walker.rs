//! The state of one walk through a function, and through the helpers that it calls.

use std::rc::Rc;

use rhai::Position;

use super::context::{Changes, Context};
use super::findings::Findings;
use super::values::{Detail, Value};
use crate::base::{Diagnostic, Place, Severity};
use crate::script::api::{Mistake, Type};
use crate::script::syntax::file::File;

/// The expressions that may be followed inside helpers, for one function.
const FUEL: usize = 5_000;

/// The function that is being followed.
pub(super) struct Frame<'a> {
    pub file: &'a File,
    pub changes: Rc<Changes>,
    pub scope: Vec<(String, Value<'a>)>,
    /// The values of the `return`s so far.
    pub returned: Value<'a>,
    /// How many `return`s, `throw`s and `break`s have been passed.
    pub exits: usize,
    /// How many branches, loops and closures are around this code.
    pub branches: usize,
    /// Whether it has compared a known string, which may be what picks its branch.
    pub picks_by_text: bool,
}

impl<'a> Frame<'a> {
    pub fn new(context: &Context, file: &'a File) -> Frame<'a> {
        let (changes, returned) = (context.changes(file), Value::default());
        let scope = Vec::new();
        Frame { file, changes, scope, returned, exits: 0, branches: 0, picks_by_text: false }
    }
}

pub(super) struct Walker<'a> {
    pub context: &'a Context<'a>,
    pub frame: Frame<'a>,
    /// The helpers that are being followed, the outermost first, each with where it is called.
    pub calls: Vec<(usize, Place)>,
    pub fuel: usize,
    /// How many `try`s are around this code.
    pub tries: usize,
    pub found: Findings,
    /// The last property of the assignment that is being followed.
    pub written: Option<Position>,
}

impl<'a> Walker<'a> {
    pub fn new(context: &'a Context<'a>, file: &'a File) -> Walker<'a> {
        let (frame, found) = (Frame::new(context, file), Findings::default());
        Walker { context, frame, calls: Vec::new(), fuel: FUEL, tries: 0, found, written: None }
    }

    /// Whether this code runs each time that its function is called.
    pub fn always_runs(&self) -> bool {
        self.frame.branches == 0 && self.frame.exits == 0
    }

    pub fn in_branch<T>(&mut self, follow: impl FnOnce(&mut Self) -> T) -> T {
        self.frame.branches += 1;
        let result = follow(self);
        self.frame.branches -= 1;
        result
    }

    pub fn fault(&mut self, mistake: Mistake, at: Position) {
        let fault = Diagnostic::error(mistake.message).hint(mistake.hint);
        self.report(fault.at(self.frame.file.place(at)));
    }

    pub fn warn(&mut self, warnings: impl IntoIterator<Item = Diagnostic>) {
        if !self.context.is_expression {
            warnings.into_iter().for_each(|warning| self.report(warning));
        }
    }

    fn report(&mut self, mut finding: Diagnostic) {
        match self.calls.first() {
            None => self.found.faults.push(finding),
            // A branch of a helper may be meant for other arguments.
            Some(_) if !self.always_runs() => {}
            Some((_, call)) => {
                finding.message += &format!(", in the call at {call}");
                self.found.in_calls.push(Diagnostic { severity: Severity::Warning, ..finding });
            }
        }
    }

    /// `value`, as made at `at` unless it is known to come from elsewhere.
    pub fn made(&self, mut value: Value<'a>, at: Position) -> Value<'a> {
        for case in value.0.iter_mut().filter(|case| case.origin.is_none()) {
            (case.origin, case.depth) = (Some((self.frame.file, at)), self.calls.len());
        }
        value
    }

    pub fn declare(&mut self, name: &str, value: Value<'a>) {
        let changes = &self.frame.changes;
        let value = if value.of().name() == Type::List.name() && changes.edits_lists {
            Value::unknown()
        } else if changes.assigned.contains(name) {
            self.unsettled(value)
        } else {
            value
        };
        self.frame.scope.push((name.to_owned(), value.handed_on().held()));
    }

    /// What is kept of one of the values of a variable that is assigned to: its strings, though
    /// each may only hold the place of a later one.
    pub fn unsettled(&mut self, mut value: Value<'a>) -> Value<'a> {
        self.note_test(&value, None);
        value.0.retain(|case| matches!(case.detail, Detail::Text(_)));
        value.or(Value::unknown())
    }

    pub fn local(&mut self, name: &str) -> Option<&mut Value<'a>> {
        self.frame.scope.iter_mut().rev().find(|(local, _)| local == name).map(|(_, value)| value)
    }
}
