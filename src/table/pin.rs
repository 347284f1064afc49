//! `pin`: this round as a scenario that stands on its own.

use super::command::{Command, Edit, Item, Move, Setup, Spot};
use super::failure::Failure;
use super::history::{History, Played, replay};
use super::position::{self, Names};
use super::spelling::fill_line;
use super::{Options, Table, answers, words};
use crate::content::Zone;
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
    let checks =
        |lines: &[String]| lines.iter().map(|line| (line.clone(), Vec::new())).collect::<Vec<_>>();
    let lines = checks(&history.entries[0].checks);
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
            let (made, mut rest) = (game.all_units().count(), vec![whole.line.clone()]);
            for (at, part) in parts.iter().enumerate() {
                let scored = game.standings().len();
                round.played.push(replay(&mut game, part)?);
                if game.standings().len() > scored && !game.is_over() {
                    let (start, defined) = (game.clone(), defined.clone());
                    round = Round { start, defined, lines: Vec::new(), played: Vec::new() };
                    rest = parts[at + 1..].to_vec();
                }
            }
            let made: Vec<UnitId> = game.all_units().skip(made).collect();
            round.lines.extend(rest.into_iter().map(|line| (line, made.clone())));
        }
        round.lines.extend(checks(&entry.checks));
    }
    Ok(round)
}

/// The pieces of a line, with each `@12` apart.
fn pieces(line: &str) -> impl Iterator<Item = &str> {
    let mut rest = line;
    std::iter::from_fn(move || {
        let end = match rest.strip_prefix('@') {
            Some(digits) => 1 + digits.find(|c: char| !c.is_ascii_digit()).unwrap_or(digits.len()),
            None => rest.find('@').unwrap_or(rest.len()),
        };
        let piece;
        (piece, rest) = rest.split_at(end);
        (!piece.is_empty()).then_some(piece)
    })
}

fn from_position(
    history: &History,
    project: &Project,
    round: &Round,
    names: &mut Names,
) -> Result<String, Failure> {
    let (start, end) = (&round.start, &history.game);
    let numbered = |piece: &str| {
        piece.starts_with('@').then(|| end.exact_unit(piece).ok().flatten()).flatten()
    };
    let setup = Setup { empty: true, ..history.setup.clone() };
    let fresh = History::start(project, setup.clone(), false)?.game;

    // A Unit's number follows from the counts, so each that is used gets a name instead.
    let filled = |line: &str| match Command::parse_tidy(line) {
        Ok(Command::Move(Move::Edit(Edit::Fill { spot, items, replace }))) => {
            Some((spot, items, replace))
        }
        _ => None,
    };
    let nameable = |unit: UnitId| {
        start.all_units().any(|each| each == unit)
            || round.lines.iter().any(|(line, made)| made.contains(&unit) && filled(line).is_some())
    };
    for unit in round.lines.iter().flat_map(|(line, _)| pieces(line)).filter_map(numbered) {
        if nameable(unit) {
            position::christen(end, names, unit);
        }
    }

    // A zone that the first commands replace need not be set twice.
    let opening =
        round.lines.iter().take_while(|(line, _)| filled(line).is_some() || is_define(line));
    let replaced = opening
        .filter_map(|(line, _)| filled(line))
        .filter(|(spot, items, replace)| *replace && (spot.1 != Zone::Hand || !items.is_empty()));
    let skipped: Vec<Spot> = replaced.map(|(spot, ..)| spot).collect();

    let mut lines = vec![setup.line()];
    lines.extend(round.defined.iter().cloned());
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
        let name_of =
            |unit| end.given_name(unit).map(str::to_owned).or_else(|| names.get(&unit).cloned());
        lines.push(
            match filled(line).filter(|_| made.iter().any(|unit| names.contains_key(unit))) {
                Some((spot, items, replace)) => {
                    let copies =
                        items.iter().flat_map(|item| std::iter::repeat_n(item, item.count));
                    let named = |(item, unit): (&Item, _)| Item {
                        count: 1,
                        name: item.name.clone().or(names.get(unit).cloned()),
                        id: item.id.clone(),
                    };
                    fill_line(
                        if replace { "set" } else { "add" },
                        spot,
                        &copies.zip(made).map(named).collect::<Vec<_>>(),
                    )
                }
                None => pieces(line)
                    .map(|piece| match numbered(piece) {
                        Some(unit) => name_of(unit).unwrap_or_else(|| {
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

fn is_define(line: &str) -> bool {
    matches!(Move::parse(line), Ok(Move::Edit(Edit::Define(..))))
}
