//! Writing commands, so that parsing gives them back.

use std::fmt;

use super::command::{Item, Setup, Spot};
use super::words;
use crate::content::{Zone, text};
use crate::engine::{Answer, Choice, Game, PromptKind};

/// The `new` command that starts this game.
pub(crate) fn new_line(factions: &[&str], seed: u64, empty: bool, overrides: &[String]) -> String {
    let mut line = format!("new {} --seed {seed}", factions.join(" "));
    if empty {
        line.push_str(" --empty");
    }
    for each in overrides {
        let each = text::one_line(each);
        let followed = format!("{each} .");
        let is_one_word = words::first(&words::tidy(&followed)) == (&each, ".");
        line.push_str(" --set ");
        line.push_str(&if is_one_word { each.into_owned() } else { words::quoted(&each) });
    }
    line
}

impl Setup {
    pub(super) fn line(&self) -> String {
        let factions: Vec<&str> = self.factions.iter().map(String::as_str).collect();
        new_line(&factions, self.seed.unwrap_or(0), self.empty, &self.overrides)
    }
}

/// The command for one of [`Game::answers`], or for `pass`.
pub(crate) fn answer_line(game: &Game, answer: Answer) -> String {
    let at = game.answers().iter().position(|&offered| offered == answer);
    at.map_or_else(|| "pass".to_owned(), |at| line_for(game, answer, &game.labels()[at]))
}

/// The command for each of [`Game::answers`].
pub(super) fn answer_lines(game: &Game) -> Vec<String> {
    let labelled = game.answers().iter().zip(game.labels());
    labelled.map(|(&answer, label)| line_for(game, answer, &label)).collect()
}

fn line_for(game: &Game, answer: Answer, label: &str) -> String {
    let kind = game.prompt().map_or(PromptKind::Shout, |prompt| prompt.kind);
    match game.subject_of(answer) {
        None => kind.name().to_owned(),
        // A given name hides an id.
        Some(Choice::Unit(unit)) if matches!(game.exact_unit(label), Ok(Some(_))) => {
            format!("{} {unit}", kind.name())
        }
        Some(_) => format!("{} {}", kind.name(), words::quoted(label)),
    }
}

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Spot(_, Zone::Hill) => f.write_str("hill"),
            Spot(seat, zone) => write!(f, "{seat}.{}", zone.name()),
        }
    }
}

/// `set` or `add`.
pub(super) fn fill_line(verb: &str, spot: Spot, items: &[Item]) -> String {
    items_line(format!("{verb} {spot}"), items)
}

/// `line` and then the items, with runs of one id written as `spear*3`.
pub(super) fn items_line(mut line: String, items: &[Item]) -> String {
    for run in items.chunk_by(|a, b| a.id == b.id && a.name.is_none() && b.name.is_none()) {
        let Item { id, name, .. } = &run[0];
        line += &match (name, run.iter().map(|item| item.count).sum::<usize>()) {
            (Some(name), _) => format!(" {id} as {name}"),
            (None, 1) => format!(" {id}"),
            (None, count) => format!(" {id}*{count}"),
        };
    }
    line
}
