//! `show`: the table, in 80 columns.

use std::fmt::Write;

use super::cards::{self, hang};
use super::failure::Failure;
use super::{View, wording};
use crate::content::{IconId, Zone, text};
use crate::engine::{CardId, Fault, Game, Holder, Seat, Stop, UnitId, Who};

/// The rows that one army may take.
const MAX_ROWS: usize = 60;

/// Draws a game. A value whose modifier faults is a `?`, so that the board can always be shown.
struct Board<'a> {
    game: &'a mut Game,
    view: View,
    out: String,
    changed: bool,
    fault: Option<Fault>,
}

pub(super) fn table(game: &mut Game, view: View) -> String {
    Board::draw(game, view, |board| {
        board.heading();
        for seat in board.game.seats() {
            board.out.push('\n');
            board.player(seat, false);
        }
        if !(board.game.hill().is_empty() && board.game.destroyed().is_empty()) {
            board.out.push('\n');
            board.fallen(false);
        }
    })
}

/// `show p1`, `show hill` or `show ID`.
pub(super) fn one(game: &mut Game, view: View, word: &str) -> Result<String, Failure> {
    if Seat::named(word).is_some() {
        let seat = game.seat_named(word)?;
        return Ok(Board::draw(game, view, |board| board.player(seat, true)));
    }
    if word == "hill" {
        return Ok(Board::draw(game, view, |board| board.fallen(true)));
    }
    let copies = match game.exact_unit(word)? {
        Some(unit) => vec![visible(game, view, unit)?],
        None => game.copies(word, game.units()).unwrap_or_default(),
    };
    let mut defs: Vec<_> = copies.iter().map(|&unit| game.tag(unit).def).collect();
    defs.extend(game.made().filter(|(_, def)| def.id == word).map(|(id, _)| id));
    if copies.is_empty() {
        defs.extend(
            game.seats().filter_map(|seat| game.library().unit(game.faction_id(seat), word)),
        );
    }
    defs.sort();
    defs.dedup();
    let lib = game.library().clone();
    let mut out = if defs.is_empty() { cards::lookup(&lib, word) } else { String::new() };
    defs.iter().for_each(|&def| cards::unit(&mut out, &lib, game.unit_def(def)));
    if out.is_empty() {
        return Err(text::unknown("id", word, cards::ids(&lib).chain(["hill"])).into());
    }
    Ok(out + Board::draw(game, view, |board| board.copies(&copies)).as_str())
}

/// Refuses a Unit that the viewer may not see.
pub(super) fn visible(game: &Game, view: View, unit: UnitId) -> Result<UnitId, Failure> {
    match wording::keeper(Who::Unit(game.tag(unit))) {
        Some(keeper) if !view.sees(keeper) => Err("that card is face down".into()),
        _ => Ok(unit),
    }
}

/// "spear×3, bow", for neighbours that are the same.
fn runs(names: impl IntoIterator<Item = String>) -> String {
    let names: Vec<String> = names.into_iter().collect();
    let run = |run: &[String]| match run.len() {
        1 => run[0].clone(),
        count => format!("{}×{count}", run[0]),
    };
    let runs: Vec<String> = names.chunk_by(|a, b| a == b).map(run).collect();
    if runs.is_empty() { "none".to_owned() } else { runs.join(", ") }
}

impl Board<'_> {
    fn draw(game: &mut Game, view: View, draw: impl FnOnce(&mut Board<'_>)) -> String {
        game.inspect(|game| {
            let mut board = Board { game, view, out: String::new(), changed: false, fault: None };
            draw(&mut board);
            if board.changed {
                board.out.push_str("\n* differs from the printed value; `why UNIT` shows how\n");
            }
            if let Some(fault) = board.fault {
                let _ = writeln!(board.out, "\n? cannot be read: {fault}");
            }
            board.game.take_events();
            board.out
        })
    }

    fn value(&mut self, value: Result<i64, Stop>, printed: Option<i64>) -> String {
        match value {
            Ok(value) if printed.is_some_and(|printed| printed != value) => {
                self.changed = true;
                format!("{value}*")
            }
            Ok(value) => value.to_string(),
            Err(stop) => {
                self.fault.get_or_insert(stop.into());
                "?".to_owned()
            }
        }
    }

    fn heading(&mut self) {
        let game = &*self.game;
        let mut line = format!("Round {} of {}", game.round(), game.library().rules.rounds);
        if game.is_over() {
            let winners = text::and_list(game.winners().map(|seat| seat.to_string()));
            let _ = write!(line, " · game over: the hill goes to {winners}");
        } else if !game.order().is_empty() {
            let turns = game.order().iter().map(|&seat| match game.initiative(seat) {
                Some((initiative, _)) => format!("{seat} ({initiative})"),
                None => seat.to_string(),
            });
            let _ = write!(line, "\nTurn order: {}", turns.collect::<Vec<_>>().join(", "));
        }
        hang(&mut self.out, "", &line);
        let lib = game.library();
        if !lib.house.is_empty() {
            let rules = lib.house.iter().map(|rule| rule.spell(&lib.scripts));
            hang(&mut self.out, "House rules: ", &rules.collect::<Vec<_>>().join(", "));
        }
        if let Some(attack) = game.attack() {
            let target = attack.target().map(|seat| format!(" on {seat}")).unwrap_or_default();
            let (kind, left) = (&lib[attack.kind].id, text::count(attack.points, "point"));
            let _ =
                writeln!(self.out, "Attack: {kind} by {}{target}, {left} left", attack.attacker);
        }
    }

    fn player(&mut self, seat: Seat, in_full: bool) {
        let (score, destruction) = (self.game.score(seat), self.game.destruction(seat));
        let (score, destruction) = (self.value(score, None), self.value(destruction, None));
        let game = &*self.game;
        let active = if game.active() == Some(seat) { " (active)" } else { "" };
        let heading = format!(
            "{seat} {}{active} · score {score}: {} Domination, {} · {destruction} Destruction",
            game.faction(seat).id,
            game.domination(seat),
            text::count(game.tokens(seat), "token"),
        );
        hang(&mut self.out, "", &heading);
        let holder = Holder::Player(seat);
        let abilities =
            game.abilities_of(holder).map(|(each, _)| each.spell(&game.library().scripts));
        let counters = game.counters(holder).map(|(name, value)| format!("{name}={value}"));
        let traits: Vec<String> = abilities.chain(counters).collect();
        if !traits.is_empty() {
            self.row("has", &traits.join(", "));
        }
        self.army(seat);
        self.hand(seat, in_full);
        self.piles(seat, in_full);
    }

    fn row(&mut self, label: &str, text: &str) {
        hang(&mut self.out, &format!("  {label:8}"), text);
    }

    fn army(&mut self, seat: Seat) {
        let army = self.game.army(seat).to_vec();
        if army.is_empty() {
            self.row("army", "none");
        }
        let mut rows: Vec<(UnitId, String, usize)> = Vec::new();
        for (drawn, &unit) in army.iter().enumerate() {
            let stats = self.stats(unit);
            let game = &*self.game;
            let named = |unit| game.given_name(unit).is_some();
            let same = rows.iter().position(|(first, values, _)| {
                *values == stats && game.alike(*first, unit) && !named(unit) && !named(*first)
            });
            match same {
                Some(at) => rows[at].2 += 1,
                None if rows.len() < MAX_ROWS => rows.push((unit, stats, 1)),
                None => {
                    self.rows(&rows);
                    return self.row("", &format!("and {} more", army.len() - drawn));
                }
            }
        }
        self.rows(&rows);
    }

    fn rows(&mut self, rows: &[(UnitId, String, usize)]) {
        let mut last = 0;
        for (unit, stats, count) in rows {
            let line = self.game.line(*unit);
            let label = if line == last { String::new() } else { format!("line {line}") };
            last = line;
            let copies = if *count > 1 { format!("×{count}") } else { String::new() };
            let name = self.game.unit_name(self.game.tag(*unit)) + copies.as_str();
            let first = format!("  {label:8}{:<5}{name:<17} ", unit.to_string());
            let rest = match self.game.traits(*unit) {
                traits if traits.is_empty() => stats.clone(),
                traits => format!("{stats} · {}", traits.join(", ")),
            };
            hang(&mut self.out, &first, &rest);
        }
    }

    /// "Defence 5*, assault 1".
    fn stats(&mut self, unit: UnitId) -> String {
        let defence = self.game.defence(unit);
        let printed = self.game.unit(unit).defence;
        let mut parts = vec![format!("Defence {}", self.value(defence, Some(printed)))];
        for at in 0..self.game.library().rules.icons.len() {
            let kind = IconId(at as u16);
            let (icons, printed) = (self.game.icons(unit, kind), self.game.unit(unit).icons[at]);
            if printed != 0 || !matches!(icons, Ok(0)) {
                let value = self.value(icons, Some(printed));
                parts.push(format!("{} {value}", self.game.library()[kind]));
            }
        }
        parts.join(", ")
    }

    fn card_names(&self, cards: &[CardId]) -> String {
        let name = |&card: &CardId| {
            let def = self.game.card(card);
            format!("{} ({})", def.id, def.initiative)
        };
        runs(cards.iter().map(name))
    }

    fn unit_names(&self, units: &[UnitId]) -> String {
        runs(units.iter().map(|&unit| self.game.unit_name(self.game.tag(unit))))
    }

    fn hand(&mut self, seat: Seat, in_full: bool) {
        let (game, sees) = (&*self.game, self.view.sees(Some(seat)));
        let summary = |card| {
            let def = game.card(card);
            format!("{}, {}", def.id, cards::card_summary(game.library(), def))
        };
        let hand = game.cards_in(seat, Zone::Hand);
        let mut rows = Vec::new();
        rows.extend(game.played(seat).map(|card| ("plays", summary(card))));
        let pick = game.pick(seat).map(|card| if sees { &*game.card(card).id } else { "a card" });
        rows.extend(pick.map(|id| ("picked", format!("{id}, face down"))));
        if !sees {
            rows.push(("hand", text::count(hand.len(), "Battle card")));
        } else if in_full && !hand.is_empty() {
            let labels = ["hand"].into_iter().chain(std::iter::repeat(""));
            rows.extend(labels.zip(hand.iter().map(|&card| summary(card))));
        } else {
            rows.push(("hand", self.card_names(&hand)));
        }
        if !game.generals(seat).is_empty() {
            let label = if game.generals(seat).len() == 1 { "General" } else { "Generals" };
            if let Some((_, last)) = rows.last_mut().filter(|_| !in_full) {
                let _ = write!(last, " · {label}: {}", self.unit_names(game.generals(seat)));
            } else {
                rows.push(("", format!("{label}: {}", self.unit_names(game.generals(seat)))));
            }
        }
        rows.iter().for_each(|(label, text)| self.row(label, text));
    }

    fn piles(&mut self, seat: Seat, in_full: bool) {
        let game = &*self.game;
        let [reserve, drawn] = [Zone::Reserve, Zone::Drawn].map(|zone| game.units_in(seat, zone));
        let [deck, spent] = [Zone::Deck, Zone::Spent].map(|zone| game.cards_in(seat, zone));
        if in_full && self.view.sees(None) {
            let mut rows =
                vec![("Reserve", self.unit_names(&reserve)), ("deck", self.card_names(&deck))];
            if !drawn.is_empty() {
                rows.insert(0, ("drawn", self.unit_names(&drawn)));
            }
            rows.iter().for_each(|(label, text)| self.row(label, text));
        } else {
            let mut sizes =
                format!("Reserve {}, deck {}, spent {}", reserve.len(), deck.len(), spent.len());
            if !drawn.is_empty() {
                let _ = write!(sizes, ", {} face down", text::count(drawn.len(), "Unit"));
            }
            self.row("piles", &sizes);
        }
        if in_full {
            self.row("spent", &self.card_names(&spent));
        }
    }

    fn fallen(&mut self, in_full: bool) {
        let game = &*self.game;
        let piles = [("Destroyed: ", game.destroyed(), false), ("Hill: ", game.hill(), in_full)];
        for (label, units, even_if_empty) in piles {
            let owned = |&unit: &UnitId| game.describe(Who::Unit(game.tag(unit)));
            let list = match units.len() {
                0 if !even_if_empty => continue,
                _ if in_full => runs(units.iter().map(|unit| format!("{unit} {}", owned(unit)))),
                count if count > 12 => format!("{count} Units; `show hill` lists them"),
                _ => runs(units.iter().map(owned)),
            };
            hang(&mut self.out, label, &list);
        }
    }

    fn copies(&mut self, units: &[UnitId]) {
        for &unit in units.iter().take(MAX_ROWS) {
            let stats = self.stats(unit);
            let zone = wording::within(self.game.zone(unit));
            let line = format!("{}; {zone}; {stats}", self.game.portray(unit));
            hang(&mut self.out, &format!("  {:<5}", unit.to_string()), &line);
        }
    }
}
