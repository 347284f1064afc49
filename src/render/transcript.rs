//! Events as lines: in the order they happened, or as a tree of cause and effect.

use std::fmt::Write;

use rustc_hash::FxHashMap;

use super::events::sentence;
use crate::base::text;
use crate::command::Reason;
use crate::engine::{Event, EventKind, Position};
use crate::table::{Entry, Logged};

/// A long chain of triggers stays readable.
const MAX_INDENT: usize = 10;

fn write_event(out: &mut String, text: &str, depth: usize) {
    let width = 2 + 2 * depth.min(MAX_INDENT);
    let _ = writeln!(out, "{:width$}{text}", "");
}

/// In the order they happened. An event is indented under its cause, unless others came between.
pub(crate) fn chronicle<'a>(
    position: &Position,
    events: impl IntoIterator<Item = &'a Event>,
) -> String {
    chronicle_with(events, |event| sentence(position, event))
}

pub(super) fn chronicle_with<'a>(
    events: impl IntoIterator<Item = &'a Event>,
    sentence: impl Fn(&EventKind) -> String,
) -> String {
    let mut out = String::new();
    for (depth, event) in nested(events) {
        write_event(&mut out, &sentence(&event.kind), depth);
    }
    out
}

/// Each event of a [`chronicle`], after its depth.
pub(crate) fn nested<'a>(
    events: impl IntoIterator<Item = &'a Event>,
) -> impl Iterator<Item = (usize, &'a Event)> {
    let mut above: Vec<u32> = Vec::new();
    events.into_iter().map(move |event| {
        let cause = above.iter().rposition(|&id| id != 0 && id == event.cause);
        above.truncate(cause.map_or(0, |at| at + 1));
        above.push(event.id);
        (above.len() - 1, event)
    })
}

/// Each event under the one that it follows from. A command's line goes before its events.
pub(crate) fn log(position: &Position, commands: &[Logged]) -> String {
    let mut out = String::new();
    for (Logged { line, .. }, events) in commands.iter().zip(tree(commands)) {
        if let Some(line) = line {
            let _ = writeln!(out, "> {line}");
        }
        for (depth, event) in events {
            write_event(&mut out, &sentence(position, &event.kind), depth);
        }
    }
    out
}

/// For each command of a [`log`], the events that go under it, each after its depth.
pub(crate) fn tree(commands: &[Logged]) -> Vec<Vec<(usize, &Event)>> {
    let all = || commands.iter().flat_map(|command| &command.events);
    let mut effects: FxHashMap<u32, Vec<&Event>> =
        all().filter(|event| event.id != 0).map(|event| (event.id, Vec::new())).collect();
    for event in all() {
        if let Some(list) = effects.get_mut(&event.cause) {
            list.push(event);
        }
    }
    let mut trees = Vec::new();
    for Logged { events, .. } in commands {
        let roots = events.iter().filter(|event| !effects.contains_key(&event.cause));
        let mut waiting: Vec<(usize, &Event)> = roots.rev().map(|event| (0, event)).collect();
        let mut tree = Vec::new();
        while let Some((depth, event)) = waiting.pop() {
            tree.push((depth, event));
            let under = effects.get(&event.id).into_iter().flatten();
            waiting.extend(under.rev().map(|&effect| (depth + 1, effect)));
        }
        trees.push(tree);
    }
    trees
}

pub(crate) fn undone(commands: &[String]) -> String {
    let lines = commands.iter().map(|line| format!("  takes back: {}\n", text::one_line(line)));
    if commands.is_empty() { "  nothing to undo\n".to_owned() } else { lines.collect() }
}

pub(crate) fn redone(position: &Position, entries: &[Entry]) -> String {
    let told = entries.iter().map(|entry| {
        let events = chronicle(position, entry.events());
        format!("  plays again: {}\n{events}", text::one_line(&entry.command))
    });
    if entries.is_empty() { "  nothing to redo\n".to_owned() } else { told.collect() }
}

/// What a `reject` that holds adds to a transcript.
pub(crate) fn rejected(reason: Reason) -> String {
    format!("  refused because {}\n", reason.name())
}

/// What `eval` adds to a transcript.
pub(crate) fn evaluated(value: &str) -> String {
    textwrap::indent(&text::printable(value), "  ") + "\n"
}

/// A whole `.snap` file, in insta's format.
pub(crate) fn snapshot(scenario_path: &str, transcript: &str) -> String {
    let plain = scenario_path.chars().all(|c| c.is_alphanumeric() || "/._-".contains(c));
    let source = match plain {
        true => scenario_path.to_owned(),
        false => serde_json::Value::from(scenario_path).to_string(),
    };
    format!("---\nsource: {source}\n---\n{}\n", transcript.trim_end())
}
