//! Writing commands, so that parsing gives them back.

use std::fmt;

use super::model::{Edit, Item, Move, Setup, Spot, Written};
use super::words;
use crate::base::text;
use crate::content::Zone;
use crate::engine::PromptKind;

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
    pub(crate) fn line(&self) -> String {
        let factions: Vec<&str> = self.factions.iter().map(String::as_str).collect();
        new_line(&factions, self.seed.unwrap_or(0), self.empty, &self.overrides)
    }
}

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Spot { zone: Zone::Hill, .. } => f.write_str("hill"),
            Spot { seat, zone, deck: Some(deck) } => write!(f, "{seat}.{deck}.{}", zone.name()),
            Spot { seat, zone, deck: None } => write!(f, "{seat}.{}", zone.name()),
        }
    }
}

impl From<Move> for Written {
    fn from(played: Move) -> Written {
        Written { line: played.to_string(), played }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.verb().usage().name)?;
        match self {
            Move::Edit(edit) => write_edit(f, edit),
            Move::Do(seat, action) => write!(f, " {seat} {action}"),
            Move::Deploy(seat, items) => write!(f, " {seat}").and_then(|()| write_items(f, items)),
            Move::EndRound => f.write_str(" round"),
            Move::Answer(PromptKind::Shout, _) | Move::Pass => Ok(()),
            Move::Answer(PromptKind::Use, all) => {
                let mut parts = all.iter().flat_map(|word| word.split(' '));
                parts.try_for_each(|word| write!(f, " {}", words::quoted(word)))
            }
            Move::Answer(_, all) => {
                all.iter().try_for_each(|word| write!(f, " {}", words::quoted(word)))
            }
        }
    }
}

fn write_edit(f: &mut fmt::Formatter<'_>, edit: &Edit) -> fmt::Result {
    match edit {
        Edit::Define(id, keys) => {
            write!(f, " {id}")?;
            keys.iter().try_for_each(|(key, value)| write!(f, " {key}={}", words::quoted(value)))
        }
        Edit::Fill { spot, items, .. } => write!(f, " {spot}").and_then(|()| write_items(f, items)),
        Edit::Remove(spot, all) => write!(f, " {spot} {}", all.join(" ")),
        Edit::Tokens(seat, tokens) => write!(f, " {seat}.tokens {tokens}"),
        Edit::Domination(seat, points) => write!(f, " {seat}.domination {points}"),
        Edit::Round(round) => write!(f, " round {round}"),
        Edit::Counter { holder, name, value } => {
            write!(f, " {holder}.counter.{} {value}", words::quoted(name))
        }
        Edit::Rolls(rolls) => {
            f.write_str(" rolls")?;
            rolls.iter().try_for_each(|roll| write!(f, " {roll}"))
        }
        Edit::Give { holder, ability } => write!(f, " {holder} {ability}"),
    }
}

/// A run of one id is written as `spear*3`.
fn write_items(f: &mut fmt::Formatter<'_>, items: &[Item]) -> fmt::Result {
    for run in items.chunk_by(|a, b| a.id == b.id && a.name.is_none() && b.name.is_none()) {
        let Item { id, name, .. } = &run[0];
        match (name, run.iter().map(|item| item.count).sum::<usize>()) {
            (Some(name), _) => write!(f, " {id} as {name}"),
            (None, 1) => write!(f, " {id}"),
            (None, count) => write!(f, " {id}*{count}"),
        }?;
    }
    Ok(())
}
