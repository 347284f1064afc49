//! A game from the first prompt of its last round on.

use super::numbers;
use crate::base::text;
use crate::command::{Edit, Item, Move, Written};
use crate::content::Zone;
use crate::engine::{Area, Event, EventKind, Game, UnitId, Viewer};
use crate::table::{Failure, History, Names, Played, moves};

pub(super) struct Round {
    pub start: Game,
    /// The `define` lines that came before.
    pub defined: Vec<String>,
    pub lines: Vec<Line>,
    pub events: Vec<Event>,
}

pub(super) struct Line {
    pub text: String,
    /// `None` for an `expect` or a `reject`.
    pub played: Option<Move>,
    /// The Units that it made.
    pub made: Vec<UnitId>,
}

impl Line {
    /// Its items, if it makes new copies.
    pub fn items(&self) -> Option<&[Item]> {
        match self.played.as_ref()? {
            Move::Edit(Edit::Fill { items, .. }) | Move::Deploy(_, items) => Some(items),
            _ => None,
        }
    }
}

/// The move for the present prompt, and the rest of `whole` if that answers several.
fn first_answer(game: &Game, whole: Written, is_whole_line: bool) -> (Written, Option<Written>) {
    match &whole.played {
        Move::Answer(kind, words) if words.len() > 1 => {
            let (word, rest) =
                moves::next_answer(game.view(Viewer::Designer), *kind, words, is_whole_line);
            let rest = (!rest.is_empty()).then(|| Move::Answer(*kind, rest.to_vec()).into());
            (Move::Answer(*kind, vec![word]).into(), rest)
        }
        _ => (whole, None),
    }
}

impl Round {
    fn at(game: &Game, defined: &[String]) -> Round {
        Round {
            start: game.clone(),
            defined: defined.to_vec(),
            lines: Vec::new(),
            events: Vec::new(),
        }
    }

    /// Replays the game one answer at a time, as one command may run into the next round.
    pub fn last_of(history: &History) -> Result<Round, Failure> {
        let (mut game, mut defined) = (history.position(0)?, Vec::new());
        let mut round = Round::at(&game, &defined);
        for entry in &history.entries {
            for whole in entry.played.iter().filter_map(Played::written) {
                if let Move::Edit(Edit::Define(..)) = whole.played {
                    defined.push(whole.line.clone());
                }
                round.add(&mut game, whole, &defined)?;
            }
            let check = |line: &String| Line {
                text: numbers::check(&game, line),
                played: None,
                made: Vec::new(),
            };
            round.lines.extend(entry.checks.iter().map(check));
        }
        Ok(round)
    }

    /// Plays one command, and starts afresh wherever it begins a round.
    fn add(&mut self, game: &mut Game, whole: Written, defined: &[String]) -> Result<(), Failure> {
        let (made, mut rest, mut is_as_typed) = (game.all_units().count(), Vec::new(), true);
        let (mut left, mut is_whole_line) = (Some(whole.clone()), true);
        while let Some(words) = left {
            let part;
            (part, left) = first_answer(game, words, std::mem::take(&mut is_whole_line));
            let (scored, respelt) = (game.standings().len(), numbers::played(game, &part)?);
            is_as_typed &= respelt.line == part.line;
            rest.push(respelt);
            self.events.extend(Played::new(game, part)?.events);
            if game.standings().len() > scored && !game.is_over() {
                (*self, rest, is_as_typed) = (Round::at(game, defined), Vec::new(), false);
            }
        }
        let made: Vec<UnitId> = game.all_units().skip(made).collect();
        let line = |Written { line, played }| Line {
            text: line,
            played: Some(played),
            made: made.clone(),
        };
        self.lines.extend(if is_as_typed { vec![whole] } else { rest }.into_iter().map(line));
        Ok(())
    }

    /// The Units that its lines call by number.
    pub fn numbered_units(&self, end: &Game) -> impl Iterator<Item = UnitId> {
        let pieces = self.lines.iter().flat_map(|line| numbers::pieces(&line.text));
        pieces.filter_map(|piece| numbers::numbered_unit(end, piece))
    }

    /// Whether a line of the scenario makes this Unit, and so can name it.
    pub fn can_name(&self, unit: UnitId) -> bool {
        self.start.all_units().any(|each| each == unit)
            || self.lines.iter().any(|line| line.made.contains(&unit) && line.items().is_some())
    }

    /// The Units of its first position that its lines refer to.
    pub fn mentioned_units(&self, names: &Names) -> Vec<UnitId> {
        let is_used = |name| self.lines.iter().any(|line| text::fold(&line.text).contains(name));
        let is_mentioned = |unit: &UnitId| {
            names.contains_key(unit) || self.start.given_name(*unit).is_some_and(is_used)
        };
        self.start.all_units().filter(is_mentioned).collect()
    }

    /// The zones that its first commands replace, which need not be set twice.
    pub fn replaced_areas(&self, mentioned: &[UnitId]) -> Vec<Area> {
        let mut areas = Vec::new();
        for line in &self.lines {
            match &line.played {
                Some(Move::Edit(Edit::Fill { spot, items, replace })) => {
                    let held = self.start.units_in(spot.seat, spot.zone);
                    let is_needed = held.iter().any(|unit| mentioned.contains(unit));
                    let empties_hand = spot.zone == Zone::Hand && items.is_empty();
                    if *replace && !empties_hand && !is_needed {
                        areas.extend(moves::find_area(&self.start, spot));
                    }
                }
                Some(Move::Edit(Edit::Define(..))) => {}
                _ => break,
            }
        }
        areas
    }

    /// Pins what was rolled, and keeps the pinned rolls that are still to come.
    pub fn rolls(&self) -> Option<Edit> {
        let rolled = self.events.iter().filter_map(|event| match event.kind {
            EventKind::Rolls { result, .. } => Some(result),
            _ => None,
        });
        let mut rolls: Vec<i64> = rolled.collect();
        rolls.extend(self.start.pinned_rolls().skip(rolls.len()));
        (!rolls.is_empty()).then_some(Edit::Rolls(rolls))
    }
}
