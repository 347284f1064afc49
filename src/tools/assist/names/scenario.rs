//! The names in a scenario. It is not played: who sits where is followed from its commands.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::finder::Finder;
use crate::base::text;
use crate::command::{Verb, words};
use crate::content::{HolderKind, Zone};
use crate::engine::Seat;
use crate::script::outline::{Literal, Role};
use crate::tools::assist::catalogue::{Slot, Symbol};

type Span = Range<usize>;

/// A line of a scenario. Its places are in the file.
pub(in crate::tools::assist) struct Line {
    pub span: Span,
    pub words: Vec<Span>,
    /// Where its comment starts.
    pub comment: Option<usize>,
}

pub(in crate::tools::assist) fn lines(text: &str) -> impl Iterator<Item = Line> {
    text.split('\n').scan(0, |next, line| {
        let start = std::mem::replace(next, *next + line.len() + 1);
        let (words, comment) = words::spans(line);
        let words = words.into_iter().map(|word| start + word.start..start + word.end).collect();
        Some(Line { span: start..start + line.len(), words, comment: comment.map(|at| start + at) })
    })
}

/// What is known of the game under way.
#[derive(Default)]
struct Table {
    /// The key of each side's faction.
    sides: BTreeMap<Seat, String>,
    /// By id: the faction of each piece that a command has put on the table, and whose it is.
    placed: BTreeMap<String, Vec<(Option<Seat>, String)>>,
    /// What `define` and `as` have named.
    locals: BTreeSet<String>,
    target: Option<Seat>,
    actor: Option<Seat>,
    /// The Battle cards that were picked. Seats pick in turn.
    plays: usize,
}

struct Reader<'f, 'a> {
    finder: &'f mut Finder<'a>,
    all: Vec<String>,
    table: Table,
}

pub(super) fn read(finder: &mut Finder) {
    let (source, all) = (finder.source, finder.assistant.factions(""));
    let mut reader = Reader { finder, all, table: Table::default() };
    lines(&source.text).for_each(|line| reader.command(&line.words, false));
}

impl Reader<'_, '_> {
    fn seat(&self, span: &Span) -> Option<Seat> {
        Seat::side_named(self.finder.word(span).split('.').next()?)
    }

    /// `is_asked` is for the command inside `reject` or `why`, which changes nothing.
    fn command(&mut self, words: &[Span], is_asked: bool) {
        let Some((first, args)) = words.split_first() else { return };
        let Some(verb) = Verb::named(&self.finder.word(first)) else { return };
        let from = |word: &Span| word.start..words[words.len() - 1].end;
        let seated: Vec<_> = self.table.sides.values().cloned().collect();
        match (verb, args) {
            (Verb::New, _) => self.new_game(args),
            (Verb::Load, _) => self.table = Table::default(),
            (Verb::Define, [id, ..]) => self.local(id.clone()),
            (Verb::Set, [what, ..])
                if let Some(at) = self.finder.source.text[what.clone()]
                    .to_ascii_lowercase()
                    .find(".counter.") =>
            {
                self.piece(what.start..what.start + at, None, None);
            }
            (Verb::Set | Verb::Add | Verb::Remove | Verb::Deploy, [spot, items @ ..]) => {
                let zone = self.finder.word(spot).rsplit('.').next().and_then(Zone::named);
                if zone.is_some() || verb == Verb::Deploy {
                    let is_card = zone.is_some_and(|zone| Zone::OF_CARDS.contains(&zone));
                    self.items(items, self.seat(spot), is_card, verb == Verb::Remove);
                }
            }
            (Verb::Give, [holder, rest @ ..]) => {
                let kind =
                    if self.seat(holder).is_some() { HolderKind::Player } else { HolderKind::Unit };
                self.piece(holder.clone(), Some(false), None);
                rest.iter().take(1).for_each(|head| {
                    self.finder.phrase(from(head), Slot::Ability(kind), &[&seated, &self.all]);
                });
            }
            (Verb::Do, [who, head, ..]) => {
                self.table.actor = self.seat(who);
                let own = Vec::from_iter(
                    self.seat(who).and_then(|it| self.table.sides.get(&it).cloned()),
                );
                self.finder.phrase(from(head), Slot::Action, &[&own, &seated, &self.all]);
            }
            (Verb::Target, [who, ..]) if !is_asked => self.table.target = self.seat(who),
            (Verb::End, _) => self.table.plays = 0,
            (Verb::Play, _) => {
                let seats = self.table.sides.keys().filter(|&&seat| seat != Seat::NEUTRAL).count();
                for card in args {
                    let seat = Seat((self.table.plays % seats.max(1)) as u8);
                    self.piece(card.clone(), Some(true), Some(seat));
                    self.table.plays += usize::from(!is_asked);
                }
                self.table.actor = None;
            }
            (Verb::Kill | Verb::General, _) => {
                let seat = if verb == Verb::Kill { self.table.target } else { self.table.actor };
                args.iter().for_each(|unit| drop(self.piece(unit.clone(), Some(false), seat)));
            }
            (Verb::Use, [script, holder @ ..]) => {
                self.finder.script_id(script.clone());
                holder.iter().for_each(|holder| drop(self.piece(holder.clone(), None, None)));
            }
            (Verb::Reject, _) | (Verb::Why, [_, _, ..]) if !is_asked => self.command(args, true),
            (Verb::Choose | Verb::Show | Verb::Why | Verb::Help, _) => {
                args.iter().for_each(|word| self.answer(self.finder.unquoted(word), &seated));
            }
            (Verb::Expect | Verb::Eval | Verb::Solve | Verb::Odds, [start, ..]) => {
                self.expression(from(start), &seated);
            }
            _ => {}
        }
    }

    fn local(&mut self, span: Span) {
        let (path, id) = (self.finder.source.path.clone(), self.finder.word(&span));
        self.table.locals.insert(id.clone());
        self.finder.note(span, vec![Symbol::Local { path, id }], true);
    }

    /// An id, a given name, `p2.spear` or `red.spear`. `seat` is the likeliest to have it. Returns
    /// the factions that it may be of, or `None` if it is nothing's name.
    fn piece(
        &mut self,
        span: Span,
        is_card: Option<bool>,
        seat: Option<Seat>,
    ) -> Option<Vec<String>> {
        let span = self.finder.unquoted(&span);
        let (span, seat) = match (self.finder.split(&span, '.'), self.seat(&span)) {
            (Some((_, id)), Some(owner)) => (id, Some(owner)),
            _ => (span, seat),
        };
        let id = self.finder.word(&span);
        if self.table.locals.contains(&id) {
            let path = self.finder.source.path.clone();
            self.finder.note(span, vec![Symbol::Local { path, id }], false);
            return Some(Vec::new());
        }
        let placed = |wanted: Option<Seat>| -> Vec<String> {
            let all = self.table.placed.get(&id).into_iter().flatten();
            all.filter(|it| wanted.is_none() || it.0 == wanted).map(|it| it.1.clone()).collect()
        };
        let (theirs, anyones) = (placed(seat), placed(None));
        let own = Vec::from_iter(seat.and_then(|seat| self.table.sides.get(&seat).cloned()));
        let seated: Vec<_> = self.table.sides.values().cloned().collect();
        let homes: &[&[String]] = &[&theirs, &own, &anyones, &seated, &self.all];
        Some(self.finder.piece(span, is_card, homes)).filter(|factions| !factions.is_empty())
    }

    fn items(&mut self, mut items: &[Span], seat: Option<Seat>, is_card: bool, are_there: bool) {
        while let [item, rest @ ..] = items {
            items = rest;
            let span = self.finder.split(item, '*').map_or(item.clone(), |(id, _)| id);
            let word = self.finder.word(&span);
            if let ("as", [name, rest @ ..]) = (&*word, rest) {
                self.local(name.clone());
                items = rest;
                continue;
            }
            // A new copy is of the seat's own faction, whatever else has been put there.
            let id = word.rsplit('.').next().unwrap_or_default().to_owned();
            let earlier = if are_there { None } else { self.table.placed.remove(&id) };
            let factions = self.piece(span, Some(is_card), seat).unwrap_or_default();
            let placed = self.table.placed.entry(id).or_default();
            for each in
                earlier.into_iter().flatten().chain(factions.into_iter().map(|it| (seat, it)))
            {
                placed.extend((!placed.contains(&each)).then_some(each));
            }
        }
    }

    /// A word that may be the name of anything.
    fn answer(&mut self, span: Span, seated: &[String]) {
        let before = self.finder.found.occurrences.len();
        self.piece(span.clone(), None, None);
        if self.finder.found.occurrences.len() == before
            && self.finder.faction(span.clone()).is_none()
        {
            self.finder.phrase(span, Slot::Action, &[seated, &self.all]);
        }
    }

    fn expression(&mut self, span: Span, seated: &[String]) {
        let ids = text::ids_in(&self.finder.source.text[span.clone()]);
        let seats: Vec<_> =
            ids.filter_map(|(at, word)| Some((span.start + at, Seat::side_named(word)?))).collect();
        // What a player has destroyed is another's.
        let is_of_others =
            ["kills", "enemies"].iter().any(|it| self.finder.word(&span).contains(it));
        for Literal { span, role, .. } in
            self.finder.literals(span).into_iter().filter(|it| !it.is_cut)
        {
            let seat =
                seats.iter().rfind(|(at, _)| *at < span.start).or(seats.first()).map(|it| it.1);
            match role {
                Role::Piece => drop(self.piece(span, None, seat.filter(|_| !is_of_others))),
                Role::Answer => self.answer(span, seated),
                _ => self.finder.string(span, role, &[seated, &self.all]),
            }
        }
    }

    fn new_game(&mut self, args: &[Span]) {
        let library = &self.finder.assistant.library;
        self.table = Table::default();
        self.table.sides.extend(library.neutral.map(|it| (Seat::NEUTRAL, library[it].key.clone())));
        let (mut args, mut seats) = (args.iter(), (0..Seat::NEUTRAL.0).map(Seat));
        while let Some(arg) = args.next() {
            let word = self.finder.word(arg);
            let mut value =
                || self.finder.split(arg, '=').map(|it| it.1).or_else(|| args.next().cloned());
            match word.split('=').next() {
                Some("--seed") => drop(value()),
                Some("--set") if let Some(value) = value() => {
                    let neutral = self.finder.overriding(&value);
                    self.table.sides.extend(neutral.map(|key| (Seat::NEUTRAL, key)));
                }
                _ if word.starts_with("--") => {}
                _ => self.table.sides.extend(seats.next().zip(self.finder.faction(arg.clone()))),
            }
        }
    }
}
