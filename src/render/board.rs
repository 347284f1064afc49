//! `show`: the table, in 80 columns.

use std::fmt::Write;

use super::cards;
use super::layout::hang;
use super::terms::{area, within};
use crate::base::text;
use crate::content::DeckId;
use crate::engine::{CardId, Contents, Holder, Position, Seat, UnitId};
use crate::naming::{self, Portrait, Printed, Trait};
use crate::table::{Board, Piles, Row, Side, Subject};

/// A board as text.
pub(super) struct Drawing {
    pub text: String,
    /// The number of each line that begins a player's part, and what to call that part.
    pub players: Vec<(usize, String)>,
}

pub(crate) fn board(position: &Position, board: &Board) -> String {
    draw(position, board).text
}

pub(super) fn draw(position: &Position, board: &Board) -> Drawing {
    let mut pen = Writer { position, out: String::new(), changed: false };
    let mut players = Vec::new();
    match &board.subject {
        Subject::Table(sides) => {
            pen.heading();
            for side in sides {
                pen.out.push('\n');
                players.push((pen.out.lines().count(), pen.title(side.seat)));
                pen.player(side, false);
            }
            if !(position.hill().is_empty() && position.destroyed().is_empty()) {
                pen.out.push('\n');
                pen.fallen(false);
            }
        }
        Subject::Player(side) => pen.player(side, true),
        Subject::Fallen => pen.fallen(true),
        Subject::Id { printed, copies } => pen.id(printed, copies),
    }
    if pen.changed {
        pen.out.push_str("\n* differs from the printed value; `why UNIT` shows how\n");
    }
    if let Some(fault) = &board.fault {
        let _ = writeln!(pen.out, "\n? cannot be read: {fault}");
    }
    Drawing { text: pen.out, players }
}

/// A number, or `?` if its modifier faults.
pub(super) fn number(value: Option<i64>) -> String {
    value.map_or("?".to_owned(), |value| value.to_string())
}

fn listed(traits: &[Trait]) -> String {
    traits.iter().map(Trait::to_string).collect::<Vec<_>>().join(", ")
}

fn counted<'a>(counters: impl Iterator<Item = (&'a str, i64)>) -> Vec<String> {
    counters.map(|(name, value)| format!("{name}={value}")).collect()
}

/// "raid (11)" or "net (worth=2)", with the initiative of a Battle card and the counters.
fn card_name<'a>(
    position: &Position,
    card: CardId,
    counters: impl Iterator<Item = (&'a str, i64)>,
) -> String {
    let def = position.card(card);
    let mut notes = counted(counters);
    notes.splice(0..0, (def.deck == DeckId::BATTLE).then(|| def.initiative.to_string()));
    if notes.is_empty() { def.id.clone() } else { format!("{} ({})", def.id, notes.join(", ")) }
}

/// "spear×3, bow", for neighbours that are the same.
pub(super) fn runs(names: impl IntoIterator<Item = String>) -> String {
    let names: Vec<String> = names.into_iter().collect();
    let run = |run: &[String]| match run.len() {
        1 => run[0].clone(),
        count => format!("{}×{count}", run[0]),
    };
    let runs: Vec<String> = names.chunk_by(|a, b| a == b).map(run).collect();
    if runs.is_empty() { "none".to_owned() } else { runs.join(", ") }
}

struct Writer<'a> {
    position: &'a Position,
    out: String,
    /// Whether a value has been marked as differing from the printed one.
    changed: bool,
}

impl Writer<'_> {
    fn heading(&mut self) {
        let position = self.position;
        let mut line = format!("Round {} of {}", position.round(), position.library().rules.rounds);
        if position.is_over() {
            let winners = text::and_list(position.winners().map(|seat| seat.to_string()));
            let _ = write!(line, " · game over: the hill goes to {winners}");
        } else if !position.order().is_empty() {
            let turns = position.order().iter().map(|&seat| match position.initiative(seat) {
                Some(initiative) => format!("{seat} ({initiative})"),
                None => seat.to_string(),
            });
            let _ = write!(line, "\nTurn order: {}", turns.collect::<Vec<_>>().join(", "));
        }
        hang(&mut self.out, "", &line);
        let lib = position.library();
        if !lib.house.is_empty() {
            let rules = lib.house.iter().map(|rule| rule.spell(&lib.scripts));
            hang(&mut self.out, "House rules: ", &rules.collect::<Vec<_>>().join(", "));
        }
        if position.counters(Holder::House).next().is_some() {
            hang(
                &mut self.out,
                "Counters: ",
                &counted(position.counters(Holder::House)).join(", "),
            );
        }
        if let Some(attack) = position.attack() {
            let target = attack.target().map(|seat| format!(" on {seat}")).unwrap_or_default();
            let (kind, left) = (&lib[attack.kind].id, text::count(attack.points, "point"));
            let _ =
                writeln!(self.out, "Attack: {kind} by {}{target}, {left} left", attack.attacker);
        }
    }

    fn title(&self, seat: Seat) -> String {
        let active = if self.position.active() == Some(seat) { " (active)" } else { "" };
        format!("{seat} {}{active}", self.position.faction(seat).id)
    }

    fn player(&mut self, side: &Side, in_full: bool) {
        let mut heading = self.title(side.seat);
        if side.seat != Seat::NEUTRAL || [side.score, side.destruction] != [Some(0); 2] {
            let _ = write!(
                heading,
                " · score {}: {} Domination, {} · {} Destruction",
                number(side.score),
                self.position.domination(side.seat),
                text::count(self.position.tokens(side.seat), "token"),
                number(side.destruction),
            );
        }
        hang(&mut self.out, "", &heading);
        if !side.traits.is_empty() {
            self.row("has", &listed(&side.traits));
        }
        self.army(side);
        self.laid(side);
        self.hand(side, in_full);
        self.piles(side, in_full);
        side.decks.iter().for_each(|(deck, piles)| self.other_deck(*deck, piles, in_full));
        self.glimpses(side);
    }

    fn row(&mut self, label: &str, text: &str) {
        hang(&mut self.out, &format!("  {label:7} "), text);
    }

    fn army(&mut self, side: &Side) {
        if side.army.is_empty() {
            self.row("army", "none");
        }
        let mut last = 0;
        for row in &side.army {
            let Portrait { unit, line, traits, .. } = &row.first;
            let label = if *line == last { String::new() } else { format!("line {line}") };
            last = *line;
            let name =
                if row.copies > 1 { format!("{unit}×{}", row.copies) } else { unit.to_string() };
            let first = format!("  {label:8}{:<5}{name:<17} ", unit.id.to_string());
            let stats = self.stats(row);
            let rest =
                if traits.is_empty() { stats } else { format!("{stats} · {}", listed(traits)) };
            hang(&mut self.out, &first, &rest);
        }
        if side.unlisted > 0 {
            self.row("", &format!("and {} more", side.unlisted));
        }
    }

    /// "Defence 5*, assault 1".
    fn stats(&mut self, row: &Row) -> String {
        let (def, kinds) =
            (self.position.unit_def(row.first.unit.def), &self.position.library().rules.icons);
        let mut parts = vec![format!("Defence {}", self.marked(row.defence, def.defence))];
        for ((kind, &icons), &printed) in kinds.iter().zip(&row.icons).zip(&def.icons) {
            if printed != 0 || icons != Some(0) {
                parts.push(format!("{kind} {}", self.marked(icons, printed)));
            }
        }
        parts.join(", ")
    }

    fn marked(&mut self, value: Option<i64>, printed: i64) -> String {
        let differs = value.is_some_and(|value| value != printed);
        self.changed |= differs;
        number(value) + if differs { "*" } else { "" }
    }

    fn card_names(&self, cards: &[CardId]) -> String {
        let position = self.position;
        runs(
            cards
                .iter()
                .map(|&card| card_name(position, card, position.counters(Holder::Card(card)))),
        )
    }

    fn laid(&mut self, side: &Side) {
        let (position, mut label) = (self.position, "laid");
        for (how, cards) in [("face up", &side.face_up), ("face down", &side.face_down)] {
            let names = match cards {
                _ if cards.len() == 0 => continue,
                Contents::Seen(cards) => self.card_names(cards),
                Contents::Hidden(_) => {
                    let backs =
                        position.library().decks.iter().zip(0..).filter_map(|(name, at)| {
                            let count = position.face_down_of(side.seat, DeckId(at));
                            (count > 0).then(|| format!("{} of {name}", text::count(count, "card")))
                        });
                    backs.collect::<Vec<_>>().join(", ")
                }
            };
            self.row(std::mem::take(&mut label), &format!("{how}: {names}"));
        }
    }

    fn other_deck(&mut self, deck: DeckId, piles: &Piles, in_full: bool) {
        let zones = [
            ("hand", &piles.hand, true),
            ("pile", &piles.deck, in_full),
            ("spent", &piles.spent, in_full),
        ];
        let told =
            zones.into_iter().filter(|(_, cards, _)| cards.len() > 0).map(|zone| match zone {
                (name, Contents::Seen(cards), true) => {
                    format!("{name}: {}", self.card_names(cards))
                }
                (name, cards, _) => format!("{name} {}", cards.len()),
            });
        let told = told.collect::<Vec<_>>().join(" · ");
        self.row(&self.position.library()[deck], &told);
    }

    fn glimpses(&mut self, side: &Side) {
        let (position, mut label) = (self.position, "seen");
        let mut zones = Vec::new();
        for zone in side.glimpses.iter().filter_map(|it| position.area_of(it.piece)) {
            if !zones.contains(&zone) {
                zones.push(zone);
            }
        }
        for zone in zones {
            let there = side.glimpses.iter().filter(|it| position.area_of(it.piece) == Some(zone));
            let names = runs(there.map(|glimpse| match glimpse.piece {
                Holder::Card(card) => card_name(
                    position,
                    card,
                    glimpse.counters.iter().map(|(name, n)| (&**name, *n)),
                ),
                unit => naming::holder_word(position, unit),
            }));
            self.row(
                std::mem::take(&mut label),
                &format!("in {}: {names}", area(position.library(), zone)),
            );
        }
    }

    fn unit_names(&self, units: &[UnitId]) -> String {
        runs(units.iter().map(|&unit| self.position.tag(unit).to_string()))
    }

    fn hand(&mut self, side: &Side, in_full: bool) {
        let (position, seat) = (self.position, side.seat);
        let summary = |card| {
            let def = position.card(card);
            format!("{}, {}", def.id, cards::card_summary(position.library(), def))
        };
        let mut rows = Vec::new();
        rows.extend(position.played(seat).map(|card| ("plays", summary(card))));
        if position.has_picked(seat) {
            let id = side.pick.map_or("a card", |card| &position.card(card).id);
            rows.push(("picked", format!("{id}, face down")));
        }
        match &side.battle.hand {
            hand if seat == Seat::NEUTRAL && hand.len() == 0 => {}
            Contents::Hidden(count) => rows.push(("hand", text::count(*count, "Battle card"))),
            Contents::Seen(hand) if in_full && !hand.is_empty() => {
                let labels = ["hand"].into_iter().chain(std::iter::repeat(""));
                rows.extend(labels.zip(hand.iter().map(|&card| summary(card))));
            }
            Contents::Seen(hand) => rows.push(("hand", self.card_names(hand))),
        }
        if let generals @ [_, others @ ..] = position.generals(seat) {
            let label = if others.is_empty() { "General" } else { "Generals" };
            if let Some((_, last)) = rows.last_mut().filter(|_| !in_full) {
                let _ = write!(last, " · {label}: {}", self.unit_names(generals));
            } else {
                rows.push(("", format!("{label}: {}", self.unit_names(generals))));
            }
        }
        rows.iter().for_each(|(label, text)| self.row(label, text));
    }

    fn piles(&mut self, side: &Side, in_full: bool) {
        let Side { reserve, drawn, battle: Piles { deck, spent, .. }, .. } = side;
        match (drawn, reserve, deck) {
            (Contents::Seen(drawn), Contents::Seen(reserve), Contents::Seen(deck)) if in_full => {
                if !drawn.is_empty() {
                    self.row("drawn", &self.unit_names(drawn));
                }
                self.row("Reserve", &self.unit_names(reserve));
                self.row("deck", &self.card_names(deck));
            }
            _ => {
                let mut sizes = format!(
                    "Reserve {}, deck {}, spent {}",
                    reserve.len(),
                    deck.len(),
                    spent.len()
                );
                if drawn.len() > 0 {
                    let _ = write!(sizes, ", {} face down", text::count(drawn.len(), "Unit"));
                }
                self.row("piles", &sizes);
            }
        }
        if let (Contents::Seen(spent), true) = (spent, in_full) {
            self.row("spent", &self.card_names(spent));
        }
    }

    fn fallen(&mut self, in_full: bool) {
        let position = self.position;
        let piles =
            [("Destroyed: ", position.destroyed(), false), ("Hill: ", position.hill(), in_full)];
        for (label, units, even_if_empty) in piles {
            let owned = |&unit: &UnitId| position.who(Holder::Unit(unit)).to_string();
            let list = match units.len() {
                0 if !even_if_empty => continue,
                _ if in_full => runs(units.iter().map(|unit| format!("{unit} {}", owned(unit)))),
                count if count > 12 => format!("{count} Units; `show hill` lists them"),
                _ => runs(units.iter().map(owned)),
            };
            hang(&mut self.out, label, &list);
        }
    }

    fn id(&mut self, printed: &[Printed], copies: &[Row]) {
        let lib = self.position.library();
        for &each in printed {
            match each {
                Printed::Unit(def) => cards::unit(&mut self.out, lib, self.position.unit_def(def)),
                _ => cards::printed(&mut self.out, lib, each),
            }
        }
        for row in copies {
            let unit = &row.first.unit;
            let line = format!("{}; {}; {}", row.first, within(unit.zone), self.stats(row));
            hang(&mut self.out, &format!("  {:<5}", unit.id.to_string()), &line);
        }
    }
}
