//! `reload`: this game again, on the content as it is now.

use std::fmt::Write;

use similar::{ChangeTag, TextDiff};

use super::failure::Failure;
use super::history::{Entry, History};
use super::{View, board};
use crate::content::text;
use crate::project::Project;

/// The game on `project`, and what differs. Content that is broken is a failure.
pub(super) fn replay(
    old: &mut History,
    project: &Project,
    tally: bool,
) -> Result<(History, String), Failure> {
    let mut new = History::start(project, old.setup.clone(), tally)?;
    new.add_checks(old.entries[0].checks.clone());
    new.undone = old.undone.iter().chain(old.entries[1..].iter().rev()).cloned().collect();
    let mut stop = None;
    while new.undone.len() > old.undone.len() {
        match new.redo() {
            Ok(_) => {}
            Err(failure @ (Failure::Refused(_) | Failure::Usage(_))) => {
                if !split_next(&mut new.undone) {
                    stop = Some(failure);
                    break;
                }
            }
            Err(failure) => return Err(failure),
        }
    }

    let mut out = first_difference(old, &new).unwrap_or_default();
    if let (Some(failure), Some(next)) = (&stop, new.undone.last()) {
        let kept = text::count(new.undone.len(), "command");
        let _ = writeln!(out, "The replay stops at `{}`:", next.command);
        let _ = writeln!(out, "{}", textwrap::indent(&failure.to_string(), "  "));
        let _ = writeln!(out, "`redo` still has {kept}.");
    }
    let (before, after) =
        (board::table(&mut old.game, View::All), board::table(&mut new.game, View::All));
    match (before == after, out.is_empty()) {
        (true, true) => out.push_str("Nothing differs: the events and the board are the same.\n"),
        (true, false) => out.push_str("The board is the same.\n"),
        (false, quiet) => {
            out.push_str(if quiet {
                "The events are the same, but the board differs:\n"
            } else {
                "The board now differs:\n"
            });
            out += &changed_lines(&before, &after);
        }
    }
    Ok((new, out))
}

/// Breaks a run of `auto` into its answers, so that the replay can stop among them.
fn split_next(undone: &mut Vec<Entry>) -> bool {
    let Some(Entry { played, mut checks, .. }) = undone.pop_if(|entry| entry.played.len() > 1)
    else {
        return false;
    };
    for each in played.into_iter().rev() {
        let (command, checks) = (each.line.clone(), std::mem::take(&mut checks));
        undone.push(Entry { command, played: vec![each], checks });
    }
    true
}

fn first_difference(old: &History, new: &History) -> Option<String> {
    old.played().zip(new.played()).find_map(|(was, now)| {
        let longer = was.events.len().max(now.events.len());
        let pairs = (0..longer)
            .map(|at| [was, now].map(|side| side.events.get(at).map(|line| &*line.text)));
        let [before, after] =
            pairs.into_iter().find(|[a, b]| a != b)?.map(|side| side.unwrap_or("(nothing more)"));
        Some(format!(
            "The first event that differs, after `{}`:\n  - {before}\n  + {after}\n",
            was.line
        ))
    })
}

/// The lines that differ, each under the heading of its player.
fn changed_lines(before: &str, after: &str) -> String {
    let mut out = String::new();
    let mut heading = None;
    for change in TextDiff::from_lines(before, after).iter_all_changes() {
        let line = change.value().trim_end();
        let is_heading = !line.starts_with(' ');
        if change.tag() == ChangeTag::Equal {
            heading = if is_heading { line.split(" ·").next() } else { heading };
        } else if !line.is_empty() {
            if let Some(heading) = heading.take().filter(|_| !is_heading) {
                let _ = writeln!(out, "    {heading}");
            }
            let _ = writeln!(out, "  {} {line}", change.tag());
        }
    }
    out
}
