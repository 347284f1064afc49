//! A value, one step to a line.

use super::Why;
use crate::engine::{Game, HookRef, Step, StepKind, Stop, Value, Who};
use crate::table::cards::hang;
use crate::table::{Failure, wording};

/// Whether anything came after the value that the rules start from.
pub(super) fn is_modified(steps: &[Step]) -> bool {
    steps.len() > 1
}

pub(super) fn is_ever_nonzero(steps: &[Step]) -> bool {
    steps.iter().any(|step| step.value != Value::Int(0))
}

fn shown(value: Value) -> String {
    match value {
        Value::Int(number) => number.to_string(),
        Value::Bool(true) => "yes".to_owned(),
        _ => "no".to_owned(),
    }
}

impl Why<'_> {
    /// "shield 2 of p1's wall, scripts/shield.rhai:4".
    fn credit(&self, name: &str, who: Who, hook: HookRef) -> String {
        if wording::keeper(who).is_some_and(|keeper| !self.view.sees(keeper)) {
            return "a hidden card".to_owned();
        }
        let place = &self.game.library()[hook.script].functions[hook.function].place;
        format!("{name} of {}, {place}", self.game.describe(who))
    }

    /// `start` says what the rules start from.
    pub(super) fn steps(&mut self, indent: usize, steps: &[Step], start: &str) {
        let mut before = Value::Int(0);
        for step in steps {
            let added = match (before, step.value) {
                (Value::Int(a), Value::Int(b)) => format!("{:+}", b.saturating_sub(a)),
                (a, b) => if a == b { "same" } else { "changed" }.to_owned(),
            };
            let lib = self.game.library().clone();
            let what = match &step.kind {
                StepKind::Icons(_, _, inner) if !is_ever_nonzero(inner) => {
                    continue;
                }
                StepKind::Printed => "printed".to_owned(),
                StepKind::Start => start.to_owned(),
                StepKind::Given => "given by the ability that started the attack".to_owned(),
                StepKind::LastStood => "as it last stood".to_owned(),
                StepKind::Boost(boost) => {
                    format!("{added}, a boost {}", wording::span(boost.until))
                }
                StepKind::Hook(who, hook, ability) => {
                    format!("{added}, {}", self.credit(&ability.spell(&lib.scripts), *who, *hook))
                }
                StepKind::Floor => "the least that it can be".to_owned(),
                StepKind::Cover(None) => "no Unit in a nearer line blocks (rule 19)".to_owned(),
                StepKind::Cover(Some(unit)) => {
                    let line = self.game.line(unit.id);
                    format!("{} blocks from line {line} (rule 19)", self.game.unit_name(*unit))
                }
                StepKind::Icons(unit, kind, _) => {
                    format!("{added}, {} of {} {}", lib[*kind], self.game.unit_name(*unit), unit.id)
                }
                StepKind::Bonus => format!("{added}, the action's bonus"),
                StepKind::Added(who, hook) => {
                    format!("{added}, {}", self.credit(&lib[hook.script].id, *who, *hook))
                }
                StepKind::Paid(unit) => {
                    format!("{added}, spent on {}", self.game.describe(Who::Unit(*unit)))
                }
            };
            hang(&mut self.out, &format!("{:indent$}{:>3}  ", "", shown(step.value)), &what);
            if let StepKind::Icons(_, _, inner) = &step.kind
                && is_modified(inner)
            {
                self.steps(indent + 5, inner, "");
            }
            before = step.value;
        }
    }

    /// Reads a value, and shows its steps under a title, if `worth_showing` says so.
    pub(super) fn value<T: Copy + std::fmt::Display>(
        &mut self,
        title: &str,
        start: &str,
        read: impl FnOnce(&mut Game) -> Result<T, Stop>,
        worth_showing: impl FnOnce(&[Step]) -> bool,
    ) -> Result<T, Failure> {
        let (value, steps) = self.game.explained(read)?;
        if worth_showing(&steps) {
            let last = steps.last().map_or_else(|| value.to_string(), |step| shown(step.value));
            self.say(0, format!("{title}: {last}"));
            self.steps(2, &steps, start);
        }
        Ok(value)
    }
}
