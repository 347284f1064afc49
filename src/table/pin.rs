//! `pin`: this round as a scenario that stands on its own.

use super::command::{Edit, Item, Move, Setup, Spot};
use super::failure::Failure;
use super::history::{History, Played, replay};
use super::position::{self, Names};
use super::respell::{self, pieces};
use super::spelling::items_line;
use super::{Options, Table, answers, words};
use crate::content::{Zone, text};
use crate::engine::{Game, UnitId};
use crate::project::Project;

/// A scenario's text, and its transcript.
pub(super) struct Pinned {
    pub text: String,
    pub transcript: String,
    /// The round whose position it starts from, unless it had to start from `new`.
    pub round: Option<u32>,
}

/// The game from the first prompt of its last round on.
struct Round {
    start: Game,
    /// The `define` lines that came before.
    defined: Vec<String>,
    /// Each line since, with the Units that it made.
    lines: Vec<(String, Vec<UnitId>)>,
    played: Vec<Played>,
}

pub(super) fn write(history: &History, project: &Project, title: &str) -> Result<Pinned, Failure> {
    let round = last_round(history)?;
    let header = format!("# {title}\n");
    let mut names = Names::new();
    let text = header.clone() + from_position(history, project, &round, &mut names)?.as_str();
    if let Ok((transcript, replayed)) = run(project, &text)
        && is_faithful(&replayed, history, &round, &names)
    {
        return Ok(Pinned { text, transcript, round: Some(round.start.round()) });
    }
    let entries = history.entries.iter();
    let lines = entries.flat_map(|entry| entry.played.iter().map(|p| &p.line).chain(&entry.checks));
    let text = lines.fold(header, |text, line| text + line.as_str() + "\n");
    Ok(Pinned { transcript: run(project, &text)?.0, text, round: None })
}

fn run(project: &Project, text: &str) -> Result<(String, Table), Failure> {
    let mut table = Table::new(project.clone(), Options::default());
    let run = table.run("the pinned scenario", text);
    match run.stop {
        None => Ok((run.transcript, table)),
        Some(stop) => {
            let line = text.lines().nth(stop.line - 1).unwrap_or_default();
            Err(format!("nothing is pinned, as `{line}` fails in the replay: {}", stop.failure)
                .into())
        }
    }
}

fn is_faithful(replayed: &Table, history: &History, round: &Round, names: &Names) -> bool {
    let Some(replayed) = &replayed.history else { return false };
    let unnamed = |text: &String| {
        names.iter().fold(text.clone(), |text, (&unit, name)| {
            let id = &history.game.unit(unit).id;
            text.replace(&format!("{name} ({id})"), id)
        })
    };
    let expected: Vec<&String> =
        round.played.iter().flat_map(|p| &p.events).map(|line| &line.text).collect();
    let moves = replayed.entries[1..].iter().flat_map(|entry| entry.events());
    position::digest(&replayed.game) == position::digest(&history.game)
        && moves.map(|line| unnamed(&line.text)).eq(expected.into_iter().cloned())
}

/// Replays the game one answer at a time, as one command may run into the next round.
fn last_round(history: &History) -> Result<Round, Failure> {
    let mut game = history.position(0)?;
    let checks = |game: &Game, lines: &[String]| {
        lines.iter().map(|line| (respell::check(game, line), Vec::new())).collect::<Vec<_>>()
    };
    let lines = checks(&game, &history.entries[0].checks);
    let mut round = Round { start: game.clone(), defined: Vec::new(), lines, played: Vec::new() };
    let mut defined = Vec::new();
    for entry in &history.entries[1..] {
        for whole in &entry.played {
            let parsed = Move::parse(&whole.line)?;
            let parts = single_answers(&game, &parsed).unwrap_or_else(|| vec![whole.line.clone()]);
            if let Move::Edit(Edit::Define(..)) = parsed {
                defined.push(whole.line.clone());
            }
            let (made, mut rest) = (game.all_units().count(), Vec::new());
            let mut is_as_typed = true;
            for part in &parts {
                let scored = game.standings().len();
                rest.push(respell::played(&game, part)?);
                is_as_typed &= rest.last() == Some(part);
                round.played.push(replay(&mut game, part)?);
                if game.standings().len() > scored && !game.is_over() {
                    let (start, defined) = (game.clone(), defined.clone());
                    round = Round { start, defined, lines: Vec::new(), played: Vec::new() };
                    rest.clear();
                }
            }
            if is_as_typed && rest.len() == parts.len() {
                rest = vec![whole.line.clone()];
            }
            let made: Vec<UnitId> = game.all_units().skip(made).collect();
            round.lines.extend(rest.into_iter().map(|line| (line, made.clone())));
        }
        round.lines.extend(checks(&game, &entry.checks));
    }
    Ok(round)
}

/// One line for each prompt, if `played` answers several.
fn single_answers(game: &Game, played: &Move) -> Option<Vec<String>> {
    match played {
        Move::Answer(kind, words) if words.len() > 1 => {
            let line = |word: &String| format!("{} {}", kind.name(), words::quoted(word));
            Some(answers::one_for_each_prompt(game, *kind, words).iter().map(line).collect())
        }
        _ => None,
    }
}

/// Edits that set up the start of the round, then its commands.
fn from_position(
    history: &History,
    project: &Project,
    round: &Round,
    names: &mut Names,
) -> Result<String, Failure> {
    let (start, end) = (&round.start, &history.game);
    let setup = Setup { empty: true, ..history.setup.clone() };
    let fresh = History::start(project, setup.clone(), false)?.game;

    // A Unit's number follows from the counts, so each that is used gets a name instead.
    for unit in round.numbered_units(end).filter(|&unit| round.can_name(unit)) {
        position::christen(end, names, unit);
    }
    let mentioned = round.mentioned_units(names);
    let skipped = round.replaced_spots(&mentioned);
    let is_set = |unit| !skipped.iter().any(|it| start.units_in(it.0, it.1).contains(&unit));
    for unit in position::marked(start) {
        if start.given_name(unit).is_none() && is_set(unit) {
            position::christen(end, names, unit);
        }
    }

    let mut lines = vec![setup.line()];
    lines.extend(round.defined.iter().cloned());
    // A name still finds a Unit that an edit has removed.
    for &unit in mentioned.iter().filter(|&&unit| start.zone(unit) == Zone::Gone) {
        lines.extend(position::removal(start, names, unit));
    }
    lines.extend(position::edits(start, &fresh, names, &skipped));
    lines.extend(round.rolls_line());
    lines.push(String::new());

    let shift = renumbering(project, &lines.join("\n"), start);
    for (line, made) in &round.lines {
        let naming = naming_copies(line, made, names);
        lines.push(naming.unwrap_or_else(|| renamed(line, end, names, shift)));
    }
    Ok(lines.join("\n").trim_end().to_owned() + "\n")
}

impl Round {
    /// The Units that its lines call by number.
    fn numbered_units(&self, end: &Game) -> impl Iterator<Item = UnitId> {
        let pieces = self.lines.iter().flat_map(|(line, _)| pieces(line));
        pieces.filter_map(|piece| respell::numbered_unit(end, piece))
    }

    /// Whether a line of the scenario makes this Unit, and so can name it.
    fn can_name(&self, unit: UnitId) -> bool {
        self.start.all_units().any(|each| each == unit)
            || self.lines.iter().any(|(line, made)| made.contains(&unit) && making(line).is_some())
    }

    /// The Units of its first position that its lines refer to.
    fn mentioned_units(&self, names: &Names) -> Vec<UnitId> {
        let is_used = |name| self.lines.iter().any(|(line, _)| text::fold(line).contains(name));
        let is_mentioned = |unit: &UnitId| {
            names.contains_key(unit) || self.start.given_name(*unit).is_some_and(is_used)
        };
        self.start.all_units().filter(is_mentioned).collect()
    }

    /// The zones that its first commands replace, which need not be set twice.
    fn replaced_spots(&self, mentioned: &[UnitId]) -> Vec<Spot> {
        let mut spots = Vec::new();
        for (line, _) in &self.lines {
            match Move::parse(line) {
                Ok(Move::Edit(Edit::Fill { spot, items, replace })) => {
                    let held = self.start.units_in(spot.0, spot.1);
                    let is_needed = held.iter().any(|unit| mentioned.contains(unit));
                    let empties_hand = spot.1 == Zone::Hand && items.is_empty();
                    if replace && !empties_hand && !is_needed {
                        spots.push(spot);
                    }
                }
                Ok(Move::Edit(Edit::Define(..))) => {}
                _ => break,
            }
        }
        spots
    }

    /// Pins what was rolled, and keeps the pinned rolls that are still to come.
    fn rolls_line(&self) -> Option<String> {
        let rolled: Vec<i64> = self.played.iter().flat_map(|played| played.rolls.clone()).collect();
        let rolls = rolled.iter().copied().chain(self.start.pinned_rolls().skip(rolled.len()));
        let rolls: String = rolls.map(|roll| format!(" {roll}")).collect();
        (!rolls.is_empty()).then(|| format!("set rolls{rolls}"))
    }
}

/// How much higher a new Unit's number is after `edits` than after `start`. A Unit that a script
/// makes cannot be named, but is made in the same order.
fn renumbering(project: &Project, edits: &str, start: &Game) -> i64 {
    let Ok((_, table)) = run(project, edits) else { return 0 };
    let units = |game: &Game| game.all_units().count() as i64;
    table.game().map_or(0, |game| units(game) - units(start))
}

/// `line` with one item for each copy, if it makes a Unit that needs a name.
fn naming_copies(line: &str, made: &[UnitId], names: &Names) -> Option<String> {
    let (head, items) = making(line)?;
    if !made.iter().any(|unit| names.contains_key(unit)) {
        return None;
    }
    let copies = items.iter().flat_map(|item| std::iter::repeat_n(item, item.count));
    let named = |(at, item): (usize, &Item)| Item {
        id: item.id.clone(),
        count: 1,
        name: item.name.clone().or_else(|| names.get(made.get(at)?).cloned()),
    };
    Some(items_line(head, &copies.enumerate().map(named).collect::<Vec<_>>()))
}

/// `line` with each Unit's number replaced by its name, or else by its new number.
fn renamed(line: &str, end: &Game, names: &Names, shift: i64) -> String {
    let rename = |piece: &str| match respell::numbered_unit(end, piece) {
        Some(unit) if names.contains_key(&unit) => names[&unit].clone(),
        Some(_) => format!("@{}", piece[1..].parse().unwrap_or(0) + shift),
        None => piece.to_owned(),
    };
    pieces(line).map(rename).collect()
}

/// The first words and the items of a line that makes new copies.
fn making(line: &str) -> Option<(String, Vec<Item>)> {
    match Move::parse(line).ok()? {
        Move::Edit(Edit::Fill { spot, items, replace }) => {
            Some((format!("{} {spot}", if replace { "set" } else { "add" }), items))
        }
        Move::Deploy(seat, items) => Some((format!("deploy {seat}"), items)),
        _ => None,
    }
}
