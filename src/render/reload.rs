//! `reload`: what differs between a game and its replay on other content.

use std::fmt::Write;

use similar::ChangeTag;

use super::board::{Drawing, draw};
use super::events::sentence;
use crate::base::{diff, text};
use crate::table::{Board, Failure, History};

/// A game's history, and its whole board.
pub(crate) type Version<'a> = (&'a History, &'a Board);

/// `stop` is why the replay did not reach the end.
pub(crate) fn reloaded(old: Version<'_>, new: Version<'_>, stop: Option<&Failure>) -> String {
    let mut out = first_difference(old.0, new.0).unwrap_or_default();
    if let (Some(failure), Some(next)) = (stop, new.0.undone.last()) {
        let kept = text::count(new.0.undone.len(), "command");
        let _ = writeln!(out, "The replay stops at `{}`:", next.command);
        let _ = writeln!(out, "{}", textwrap::indent(&failure.to_string(), "  "));
        let _ = writeln!(out, "`redo` still has {kept}.");
    }
    let [before, after] = [old, new].map(|(history, board)| draw(&history.game, board));
    let verdict = match (before.text == after.text, out.is_empty()) {
        (true, true) => "Nothing differs: the events and the board are the same.",
        (true, false) => "The board is the same.",
        (false, true) => "The events are the same, but the board differs:",
        (false, false) => "The board now differs:",
    };
    format!("{out}{verdict}\n{}", changed_lines(&before, &after))
}

/// The ids in the events are of two libraries, so it is their words that are compared.
fn first_difference(old: &History, new: &History) -> Option<String> {
    old.played().zip(new.played()).find_map(|(was, now)| {
        let told = |at: usize| {
            let sides = [(old, was), (new, now)];
            sides.map(|(history, played)| {
                Some(sentence(&history.game, &played.events.get(at)?.kind))
            })
        };
        let mut pairs = (0..was.events.len().max(now.events.len())).map(told);
        let [before, after] =
            pairs.find(|[a, b]| a != b)?.map(|side| side.unwrap_or("(nothing more)".into()));
        Some(format!(
            "The first event that differs, after `{}`:\n  - {before}\n  + {after}\n",
            was.line
        ))
    })
}

/// The lines that differ, each under the name of its player.
fn changed_lines(before: &Drawing, after: &Drawing) -> String {
    let mut out = String::new();
    let mut unnamed = None;
    let [old, new] = [before, after].map(|drawing| Vec::from_iter(drawing.text.lines()));
    for change in diff::lines(&old, &new).iter().flat_map(|op| op.iter_changes(&old, &new)) {
        let line = change.value().trim_end();
        if line.is_empty() {
            unnamed = None;
        } else if change.tag() == ChangeTag::Equal {
            let begins = before.players.iter().find(|(at, _)| Some(*at) == change.old_index());
            unnamed = begins.map(|(_, player)| player).or(unnamed);
        } else {
            if let Some(player) = unnamed.take() {
                let _ = writeln!(out, "    {player}");
            }
            let _ = writeln!(out, "  {} {line}", change.tag());
        }
    }
    out
}
