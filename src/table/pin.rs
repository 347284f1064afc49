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
            let parts = match &parsed {
                Move::Answer(kind, words) if words.len() > 1 => {
                    let words = answers::one_for_each_prompt(&game, *kind, words);
                    words
                        .iter()
                        .map(|word| format!("{} {}", kind.name(), words::quoted(word)))
                        .collect()
                }
                _ => vec![whole.line.clone()],
            };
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

fn from_position(
    history: &History,
    project: &Project,
    round: &Round,
    names: &mut Names,
) -> Result<String, Failure> {
    let (start, end) = (&round.start, &history.game);
    let numbered = |piece: &str| respell::numbered_unit(end, piece);
    let setup = Setup { empty: true, ..history.setup.clone() };
    let fresh = History::start(project, setup.clone(), false)?.game;

    // A Unit's number follows from the counts, so each that is used gets a name instead.
    let nameable = |unit: UnitId| {
        start.all_units().any(|each| each == unit)
            || round.lines.iter().any(|(line, made)| made.contains(&unit) && making(line).is_some())
    };
    for unit in round.lines.iter().flat_map(|(line, _)| pieces(line)).filter_map(numbered) {
        if nameable(unit) {
            position::christen(end, names, unit);
        }
    }

    // A name still finds a Unit that an edit has removed.
    let is_mentioned = |unit: UnitId| {
        let is_used = |name| round.lines.iter().any(|(line, _)| text::fold(line).contains(name));
        names.contains_key(&unit) || start.given_name(unit).is_some_and(is_used)
    };
    let mentioned: Vec<UnitId> = start.all_units().filter(|&unit| is_mentioned(unit)).collect();

    // A zone that the first commands replace need not be set twice.
    let opening = round.lines.iter().map_while(|(line, _)| match Move::parse(line) {
        Ok(Move::Edit(Edit::Fill { spot, items, replace })) => {
            Some((replace && (spot.1 != Zone::Hand || !items.is_empty())).then_some(spot))
        }
        Ok(Move::Edit(Edit::Define(..))) => Some(None),
        _ => None,
    });
    let is_unmentioned =
        |spot: &Spot| !start.units_in(spot.0, spot.1).iter().any(|unit| mentioned.contains(unit));
    let skipped: Vec<Spot> = opening.flatten().filter(is_unmentioned).collect();

    let is_set = |unit| !skipped.iter().any(|it| start.units_in(it.0, it.1).contains(&unit));
    for unit in position::marked(start) {
        if start.given_name(unit).is_none() && is_set(unit) {
            position::christen(end, names, unit);
        }
    }

    let mut lines = vec![setup.line()];
    lines.extend(round.defined.iter().cloned());
    for &unit in mentioned.iter().filter(|&&unit| start.zone(unit) == Zone::Gone) {
        lines.extend(position::removal(start, names, unit));
    }
    lines.extend(position::edits(start, &fresh, names, &skipped));
    let rolled: Vec<i64> = round.played.iter().flat_map(|played| played.rolls.clone()).collect();
    let rolls = rolled.iter().copied().chain(start.pinned_rolls().skip(rolled.len()));
    let rolls: String = rolls.map(|roll| format!(" {roll}")).collect();
    lines.extend((!rolls.is_empty()).then(|| format!("set rolls{rolls}")));
    lines.push(String::new());

    // A Unit that a script makes cannot be named, but is made in the same order.
    let shift = run(project, &lines.join("\n")).map_or(0, |(_, table)| {
        table
            .game()
            .map_or(0, |game| game.all_units().count() as i64 - start.all_units().count() as i64)
    });
    for (line, made) in &round.lines {
        lines.push(
            match making(line).filter(|_| made.iter().any(|unit| names.contains_key(unit))) {
                Some((head, items)) => {
                    let copies =
                        items.iter().flat_map(|item| std::iter::repeat_n(item, item.count));
                    let named = |(item, unit): (&Item, Option<&UnitId>)| Item {
                        count: 1,
                        name: item.name.clone().or_else(|| names.get(unit?).cloned()),
                        id: item.id.clone(),
                    };
                    let units = made.iter().map(Some).chain(std::iter::repeat(None));
                    items_line(head, &copies.zip(units).map(named).collect::<Vec<_>>())
                }
                None => pieces(line)
                    .map(|piece| match numbered(piece) {
                        Some(unit) => names.get(&unit).cloned().unwrap_or_else(|| {
                            format!("@{}", piece[1..].parse().unwrap_or(0) + shift)
                        }),
                        None => piece.to_owned(),
                    })
                    .collect(),
            },
        );
    }
    Ok(lines.join("\n").trim_end().to_owned() + "\n")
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
