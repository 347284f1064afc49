//! The text of a pinned scenario.

use super::numbers;
use super::round::{Line, Round};
use crate::command::{Edit, Item, Move, Setup};
use crate::content::Zone;
use crate::engine::{Event, Game};
use crate::render;
use crate::session::state::{Options, Session};
use crate::table::{Entry, Failure, History, Names, Table, position};

/// A scenario's text, and its transcript.
pub(crate) struct Pinned {
    pub text: String,
    pub transcript: String,
    /// The round whose position it starts from, unless it had to start from `new`.
    pub round: Option<u32>,
    /// Whether earlier rounds were played, and nothing since.
    pub misses_all_play: bool,
}

pub(crate) fn write(history: &History, session: &Session, title: &str) -> Result<Pinned, Failure> {
    let round = Round::last_of(history)?;
    let header = format!("# {title}\n");
    let mut names = Names::new();
    let text = header.clone() + from_position(history, session, &round, &mut names)?.as_str();
    if let Ok((transcript, Some(replayed))) = run(session, &text)
        && is_faithful(replayed.history(), history, &round, &names)
    {
        let has_moves = round.lines.iter().any(|line| line.played.is_some());
        let misses_all_play = !has_moves && !round.start.standings().is_empty();
        return Ok(Pinned { text, transcript, round: Some(round.start.round()), misses_all_play });
    }
    let entries = history.entries.iter();
    let lines = entries.flat_map(|entry| entry.played.iter().map(|p| &p.line).chain(&entry.checks));
    let text = lines.fold(header, |text, line| text + line.as_str() + "\n");
    Ok(Pinned { transcript: run(session, &text)?.0, text, round: None, misses_all_play: false })
}

/// Runs a scenario beside the session's own game. Returns its transcript, and its table.
fn run(session: &Session, text: &str) -> Result<(String, Option<Table>), Failure> {
    let options = Options { cancel: session.cancel().clone(), ..Options::default() };
    let mut other = Session::new(session.project.clone(), options);
    let run = other.run("the pinned scenario", text);
    match run.stop {
        None => Ok((run.transcript, other.table)),
        Some(stop) => {
            let line = text.lines().nth(stop.line - 1).unwrap_or_default();
            Err(format!("nothing is pinned, as `{line}` fails in the replay: {}", stop.failure)
                .into())
        }
    }
}

/// Whether it ends in the same position, after the same events but for the names that it gave.
fn is_faithful(replayed: &History, history: &History, round: &Round, names: &Names) -> bool {
    let unnamed = |event: &Event| {
        let mut kind = event.kind.clone();
        for unit in kind.units_mut() {
            unit.name.take_if(|name| names.values().any(|given| **given == **name));
        }
        render::sentence(&replayed.game, &kind)
    };
    let expected = round.events.iter().map(|event| render::sentence(&history.game, &event.kind));
    position::digest(&replayed.game) == position::digest(&history.game)
        && replayed.entries[1..].iter().flat_map(Entry::events).map(unnamed).eq(expected)
}

/// Edits that set up the start of the round, then its commands.
fn from_position(
    history: &History,
    session: &Session,
    round: &Round,
    names: &mut Names,
) -> Result<String, Failure> {
    let (start, end) = (&round.start, &history.game);
    let setup = Setup { empty: true, ..history.setup.clone() };
    let fresh = History::start(session.blank_game(&session.project, &setup)?, setup.clone())?.game;

    // A Unit's number follows from the counts, so each that is used gets a name instead.
    for unit in round.numbered_units(end).filter(|&unit| round.can_name(unit)) {
        position::name_unit(end, names, unit);
    }
    let mentioned = round.mentioned_units(names);
    let skipped = round.replaced_areas(&mentioned);
    let is_set = |unit| !skipped.iter().any(|it| start.units_in(it.seat, it.zone).contains(&unit));
    for unit in position::marked(start) {
        if start.given_name(unit).is_none() && is_set(unit) {
            position::name_unit(end, names, unit);
        }
    }

    // A name still finds a Unit that an edit has removed.
    let removed = mentioned.iter().filter(|&&unit| start.zone(unit) == Zone::Gone);
    let removals = removed.flat_map(|&unit| position::removal(start, names, unit));
    let edits =
        removals.chain(position::edits(start, &fresh, names, &skipped)).chain(round.rolls());
    let mut lines = vec![setup.line()];
    lines.extend(round.defined.iter().cloned());
    lines.extend(edits.map(|edit| Move::Edit(edit).to_string()));
    lines.push(String::new());

    let shift = renumbering(session, &lines.join("\n"), start);
    for line in &round.lines {
        let naming = naming_copies(line, names).map(|played| played.to_string());
        lines.push(naming.unwrap_or_else(|| numbers::renamed(&line.text, end, names, shift)));
    }
    Ok(lines.join("\n").trim_end().to_owned() + "\n")
}

/// How much higher a new Unit's number is after `edits` than after `start`. A Unit that a script
/// makes cannot be named, but is made in the same order.
fn renumbering(session: &Session, edits: &str, start: &Game) -> i64 {
    let Ok((_, Some(table))) = run(session, edits) else { return 0 };
    let units = |game: &Game| game.all_units().count() as i64;
    units(&table.history().game) - units(start)
}

/// A line's move with one item for each copy, if it makes a Unit that needs a name.
fn naming_copies(line: &Line, names: &Names) -> Option<Move> {
    let mut played =
        line.played.clone().filter(|_| line.made.iter().any(|it| names.contains_key(it)))?;
    let (Move::Edit(Edit::Fill { items, .. }) | Move::Deploy(_, items)) = &mut played else {
        return None;
    };
    let copies = items.iter().flat_map(|item| std::iter::repeat_n(item, item.count));
    let named = |(at, item): (usize, &Item)| Item {
        id: item.id.clone(),
        count: 1,
        name: item.name.clone().or_else(|| names.get(line.made.get(at)?).cloned()),
    };
    *items = copies.enumerate().map(named).collect();
    Some(played)
}
