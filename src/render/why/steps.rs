//! A value, one step to a line.

use crate::content::Library;
use crate::engine::{HookRef, Position, Step, StepKind, Value, Who, Worked};
use crate::render::layout::{hang, indented};
use crate::render::terms::span;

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

/// A value under its title, and then its steps. `start` says what the rules start from.
pub(super) fn write_value(
    out: &mut String,
    position: &Position,
    title: &str,
    start: &str,
    worked: &Worked,
) {
    let last = worked.steps.last().map_or(worked.value, |step| step.value);
    indented(out, 0, format!("{title}: {}", shown(last)));
    write_steps(out, position, 2, &worked.steps, start);
}

pub(super) fn write_steps(
    out: &mut String,
    position: &Position,
    indent: usize,
    steps: &[Step],
    start: &str,
) {
    let mut before = Value::Int(0);
    for step in steps {
        let inner = if let StepKind::Icons(.., inner) = &step.kind { Some(inner) } else { None };
        if inner.is_some_and(|inner| !is_ever_nonzero(inner)) {
            continue;
        }
        let added = match (before, step.value) {
            (Value::Int(a), Value::Int(b)) => format!("{:+}", b.saturating_sub(a)),
            (a, b) => if a == b { "same" } else { "changed" }.to_owned(),
        };
        let what = describe(position.library(), &step.kind, &added, start);
        hang(out, &format!("{:indent$}{:>3}  ", "", shown(step.value)), &what);
        if let Some(inner) = inner.filter(|inner| is_modified(inner)) {
            write_steps(out, position, indent + 5, inner, "");
        }
        before = step.value;
    }
}

fn describe(lib: &Library, step: &StepKind, added: &str, start: &str) -> String {
    let credit = |name: &str, who: &Who, hook: &HookRef| {
        format!("{added}, {name} of {who}, {}", lib[hook.script].functions[hook.function].place)
    };
    match step {
        StepKind::Printed => "printed".to_owned(),
        StepKind::Start => start.to_owned(),
        StepKind::Given => "given by the ability that started the attack".to_owned(),
        StepKind::LastStood => "as it last stood".to_owned(),
        StepKind::Boost(boost) => format!("{added}, a boost {}", span(boost.until)),
        StepKind::Hook(who, hook, ability) => credit(&ability.spell(&lib.scripts), who, hook),
        StepKind::Floor => "the least that it can be".to_owned(),
        StepKind::Cover(None) => "no Unit in a nearer line blocks (rule 19)".to_owned(),
        StepKind::Cover(Some((unit, line))) => format!("{unit} blocks from line {line} (rule 19)"),
        StepKind::Icons(unit, kind, _) => format!("{added}, {} of {unit} {}", lib[*kind], unit.id),
        StepKind::Bonus => format!("{added}, the action's bonus"),
        StepKind::Added(who, hook) => credit(&lib[hook.script].id, who, hook),
        StepKind::Paid(unit) => format!("{added}, spent on {}'s {unit}", unit.owner),
        StepKind::Hidden => format!("{added}, {}", Who::Hidden),
    }
}
