//! Events as lines: in the order they happened, or as a tree of cause and effect.

use std::fmt::Write;

use rustc_hash::FxHashMap;

use super::{View, wording};
use crate::content::text;
use crate::engine::{Event, Game, Seat};

/// A long chain of triggers stays readable.
const MAX_INDENT: usize = 10;

/// Refuses a scenario, or one `auto`, whose text would go on to fill the memory.
pub(super) fn check_volume(bytes: usize) -> Result<(), &'static str> {
    match bytes > 32 << 20 {
        true => Err("the transcript, with any files loaded, has grown to more than 32 MiB"),
        false => Ok(()),
    }
}

/// An event, put into words while its game was at hand.
#[derive(Clone, Debug)]
pub(super) struct Line {
    id: u32,
    cause: u32,
    pub text: String,
    secret: Option<(Option<Seat>, String)>,
}

impl Line {
    pub fn new(game: &Game, event: &Event) -> Line {
        let text = text::one_line(&wording::sentence(game, &event.kind)).trim_end().to_owned();
        let secret = wording::secret(game, &event.kind);
        Line { id: event.id, cause: event.cause, text, secret }
    }

    fn write(&self, out: &mut String, depth: usize, view: View) {
        let text = match &self.secret {
            Some((keeper, public)) if !view.sees(*keeper) => public,
            _ => &self.text,
        };
        let _ = writeln!(out, "{:width$}{text}", "", width = 2 + 2 * depth.min(MAX_INDENT));
    }
}

/// In the order they happened. An event is indented under its cause, unless others came between.
pub(super) fn chronicle<'a>(lines: impl IntoIterator<Item = &'a Line>, view: View) -> String {
    let mut out = String::new();
    let mut above: Vec<u32> = Vec::new();
    for line in lines {
        let cause = above.iter().rposition(|&id| id != 0 && id == line.cause);
        above.truncate(cause.map_or(0, |at| at + 1));
        line.write(&mut out, above.len(), view);
        above.push(line.id);
    }
    out
}

/// Each event under the one that it follows from. A heading goes before its events.
pub(super) fn tree<'a>(commands: &[(Option<&str>, &'a [Line])], view: View) -> String {
    let all = || commands.iter().flat_map(|(_, lines)| lines.iter());
    let mut effects: FxHashMap<u32, Vec<&'a Line>> =
        all().filter(|line| line.id != 0).map(|line| (line.id, Vec::new())).collect();
    for line in all() {
        if let Some(list) = effects.get_mut(&line.cause) {
            list.push(line);
        }
    }
    let mut out = String::new();
    for (heading, lines) in commands {
        if let Some(heading) = heading {
            let _ = writeln!(out, "> {heading}");
        }
        let roots = lines.iter().filter(|line| !effects.contains_key(&line.cause));
        let mut waiting: Vec<(&Line, usize)> = roots.rev().map(|line| (line, 0)).collect();
        while let Some((line, depth)) = waiting.pop() {
            line.write(&mut out, depth, view);
            let under = effects.get(&line.id).into_iter().flatten();
            waiting.extend(under.rev().map(|&effect| (effect, depth + 1)));
        }
    }
    out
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
