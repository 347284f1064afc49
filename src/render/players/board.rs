//! The table as a player sees it, in 80 columns.

use textwrap::core::display_width;

use super::voice::Voice;
use crate::content::DeckId;
use crate::engine::{Attack, CardId, Contents, Holder, Seat, UnitId};
use crate::language::say;
use crate::naming::{Portrait, Trait};
use crate::render::board::{number, runs};
use crate::render::layout::hang;
use crate::table::{Board, Row, Side, Subject};

/// The most of the fallen that the whole table lists.
const MAX_FALLEN: usize = 12;

fn padded(text: &str, width: usize) -> String {
    format!("{text}{} ", " ".repeat(width.saturating_sub(display_width(text))))
}

impl Voice<'_> {
    pub fn board(self, board: &Board) -> String {
        let mut pen = Pen { voice: self, out: String::new(), changed: false };
        match &board.subject {
            Subject::Table(sides) => {
                pen.heading();
                for side in sides {
                    pen.out.push('\n');
                    pen.side(side, false);
                }
                if !(self.position.hill().is_empty() && self.position.destroyed().is_empty()) {
                    pen.out.push('\n');
                    pen.fallen(false);
                }
            }
            Subject::Player(side) => pen.side(side, true),
            Subject::Fallen => pen.fallen(true),
            Subject::Id { printed, copies } => {
                printed.iter().for_each(|&each| self.printed(&mut pen.out, each));
                copies.iter().for_each(|row| pen.unit(&self.seat(row.first.unit.owner), row));
            }
        }
        let changed = pen.changed.then(|| say!(self.language, "board-changed"));
        let fault =
            board.fault.iter().map(|it| say!(self.language, "board-fault", fault = it.to_string()));
        pen.out.extend(changed.into_iter().chain(fault).map(|note| format!("\n{note}\n")));
        self.with_icons(pen.out)
    }

    pub fn attack(self, attack: &Attack) -> String {
        let id = if attack.target().is_some() { "board-attack-on" } else { "board-attack" };
        let target = attack.target().map(|seat| self.seat(seat)).unwrap_or_default();
        let kind = self.language.word(&self.lib()[attack.kind].id);
        let (seat, points) = (self.seat(attack.attacker), self.points(attack.points));
        say!(self.language, id, kind = kind, seat = seat, target = target, points = points)
    }
}

struct Pen<'a> {
    voice: Voice<'a>,
    out: String,
    /// Whether a value has been marked as differing from the printed one.
    changed: bool,
}

impl Pen<'_> {
    fn line(&mut self, text: &str) {
        hang(&mut self.out, "", text);
    }

    /// `label` is a message, or empty.
    fn row(&mut self, label: &str, text: &str) {
        let label = if label.is_empty() { String::new() } else { say!(self.voice.language, label) };
        self.labelled(&label, text);
    }

    fn labelled(&mut self, label: &str, text: &str) {
        hang(&mut self.out, &format!("  {}", padded(label, 8)), text);
    }

    fn heading(&mut self) {
        let voice @ Voice { language, position } = self.voice;
        let lib = voice.lib();
        self.line(&say!(language, "board-round", n = position.round(), total = lib.rules.rounds));
        if position.is_over() {
            self.line(&say!(language, "board-over", seats = voice.seats(position.winners())));
        } else if !position.order().is_empty() {
            let turns = position.order().iter().map(|&seat| match position.initiative(seat) {
                Some(initiative) => format!("{} ({initiative})", voice.seat(seat)),
                None => voice.seat(seat),
            });
            self.line(&say!(language, "board-order", seats = turns.collect::<Vec<_>>().join(", ")));
        }
        for rule in &lib.house {
            self.line(&say!(
                language,
                "board-house",
                rule = language.ability(lib, rule).to_string()
            ));
        }
        let counters = position.counters(Holder::House).map(|(name, n)| voice.counter(name, n));
        if let counters @ [_, ..] = &counters.collect::<Vec<_>>()[..] {
            self.line(&say!(language, "board-counters", counters = counters.join(", ")));
        }
        if let Some(attack) = position.attack() {
            self.line(&voice.attack(attack));
        }
    }

    fn side(&mut self, side: &Side, in_full: bool) {
        let (voice @ Voice { language, position }, seat) = (self.voice, side.seat);
        let mut heading = format!("{} {}", voice.seat(seat), voice.faction(seat));
        if position.active() == Some(seat) {
            heading = say!(language, "board-active", player = heading);
        }
        if seat != Seat::NEUTRAL || [side.score, side.destruction] != [Some(0); 2] {
            heading = say!(
                language,
                "board-score",
                player = heading,
                score = number(side.score),
                domination = position.domination(seat),
                tokens = say!(language, "tokens", n = position.tokens(seat)),
                destruction = number(side.destruction),
            );
        }
        self.line(&heading);
        if !side.traits.is_empty() {
            self.row("board-has", &voice.traits(&side.traits).join(", "));
        }
        if side.army.is_empty() {
            self.row("board-army", &say!(language, "board-empty"));
        }
        let mut last = 0;
        for row @ Row { first: Portrait { line, .. }, .. } in &side.army {
            let is_new = std::mem::replace(&mut last, *line) != *line;
            self.unit(
                &if is_new { say!(language, "board-line", n = *line) } else { String::new() },
                row,
            );
        }
        if side.unlisted > 0 {
            self.row("", &say!(language, "and-more", n = side.unlisted));
        }
        self.cards(side, in_full);
        self.piles(side, in_full);
        self.glimpses(side);
        if in_full {
            self.abilities(side);
        }
    }

    /// The text of each ability that a side has on the table.
    fn abilities(&mut self, side: &Side) {
        let mut told = Vec::new();
        for each in side.traits.iter().chain(side.army.iter().flat_map(|row| &row.first.traits)) {
            if let Trait::Ability { ability, .. } = each
                && !told.contains(&ability)
            {
                let rule = self.voice.language.ability(self.voice.lib(), ability);
                self.row(if told.is_empty() { "board-rules" } else { "" }, &rule.to_string());
                told.push(ability);
            }
        }
    }

    fn unit(&mut self, label: &str, row: &Row) {
        let (voice, Portrait { unit, traits, .. }) = (self.voice, &row.first);
        let def = voice.position.unit_def(unit.def);
        let mut marked = |icon: Option<&str>, value: Option<i64>, printed: i64| {
            let differs = value.is_some_and(|value| value != printed);
            self.changed |= differs;
            format!("{} {}{}", voice.stat(icon), number(value), if differs { "*" } else { "" })
        };
        let mut stats = vec![marked(None, row.defence, def.defence)];
        for ((kind, &icons), &printed) in
            voice.lib().rules.icons.iter().zip(&row.icons).zip(&def.icons)
        {
            stats.extend(
                (printed != 0 || icons != Some(0)).then(|| marked(Some(kind), icons, printed)),
            );
        }
        let parts = [stats, voice.traits(traits)].map(|part| part.join(", "));
        let name = runs(std::iter::repeat_n(voice.unit(unit.def), row.copies));
        let first = format!("  {}{}", padded(label, 8), padded(&name, 22));
        hang(&mut self.out, &first, parts.join(" · ").trim_end_matches([' ', '·']));
    }

    /// "Raid (11)" or "Net (worth 2)", with the initiative of a Battle card and the counters.
    fn card<'a>(&self, card: CardId, counters: impl Iterator<Item = (&'a str, i64)>) -> String {
        let voice = self.voice;
        let def = voice.position.card(card);
        let initiative = (def.deck == DeckId::BATTLE).then(|| def.initiative.to_string());
        let notes = initiative.into_iter().chain(counters.map(|(name, n)| voice.counter(name, n)));
        let name = voice.language.card(voice.lib(), def).name;
        match notes.collect::<Vec<_>>().join(", ") {
            none if none.is_empty() => name,
            notes => format!("{name} ({notes})"),
        }
    }

    fn card_names(&self, cards: &[CardId]) -> String {
        let position = self.voice.position;
        let names =
            cards.iter().map(|&card| self.card(card, position.counters(Holder::Card(card))));
        if cards.is_empty() { say!(self.voice.language, "board-empty") } else { runs(names) }
    }

    fn unit_names(&self, units: &[UnitId]) -> String {
        runs(units.iter().map(|&unit| self.voice.unit(self.voice.position.def_of(unit))))
    }

    fn cards(&mut self, side: &Side, in_full: bool) {
        let (voice @ Voice { language, position }, seat) = (self.voice, side.seat);
        let mut label = "board-laid";
        for (how, cards) in [("board-face-up", &side.face_up), ("board-face-down", &side.face_down)]
        {
            let backs = voice.lib().decks.iter().zip(0..).filter_map(|(deck, at)| {
                let n = position.face_down_of(seat, DeckId(at));
                (n > 0).then(|| match at {
                    0 => say!(language, "battle-cards", n = n),
                    _ => say!(language, "cards-of", n = n, deck = language.word(deck)),
                })
            });
            let names = match cards {
                _ if cards.len() == 0 => continue,
                Contents::Seen(cards) => self.card_names(cards),
                Contents::Hidden(_) => backs.collect::<Vec<_>>().join(", "),
            };
            self.row(std::mem::take(&mut label), &say!(language, how, cards = names));
        }
        if let Some(card) = position.played(seat) {
            self.row("board-plays", &self.card_names(&[card]));
            let rules = language.card_rules(voice.lib(), position.card(card));
            let names: Vec<&str> = rules.iter().map(|rule| &*rule.name).collect();
            match in_full {
                true => rules.iter().for_each(|rule| self.row("", &rule.to_string())),
                false => self.row("", &names.join(", ")),
            }
        }
        if position.has_picked(seat) {
            let card =
                side.pick.map_or_else(|| say!(language, "a-card"), |it| self.card_names(&[it]));
            self.row("board-picked", &say!(language, "board-face-down", cards = card));
        }
        match &side.battle.hand {
            hand if seat == Seat::NEUTRAL && hand.len() == 0 => {}
            Contents::Hidden(n) => self.row("board-hand", &say!(language, "battle-cards", n = *n)),
            Contents::Seen(hand) => self.row("board-hand", &self.card_names(hand)),
        }
        if let generals @ [_, ..] = position.generals(seat) {
            let names = self.unit_names(generals);
            self.row("", &say!(language, "board-generals", n = generals.len(), names = names));
        }
    }

    fn piles(&mut self, side: &Side, in_full: bool) {
        let (voice, Side { reserve, drawn, battle, .. }) = (self.voice, side);
        let language = voice.language;
        let (reserve, deck, spent) = (reserve.len(), battle.deck.len(), battle.spent.len());
        let mut sizes =
            say!(language, "board-sizes", reserve = reserve, deck = deck, spent = spent);
        if drawn.len() > 0 {
            let units = say!(language, "units", n = drawn.len());
            sizes = format!("{sizes}, {}", say!(language, "board-face-down", cards = units));
        }
        self.row("board-piles", &sizes);
        if let (Contents::Seen(spent), true) = (&battle.spent, in_full) {
            self.row("board-spent", &self.card_names(spent));
        }
        for (deck, piles) in &side.decks {
            let zones = [
                ("board-hand", &piles.hand, true),
                ("board-pile", &piles.deck, false),
                ("board-spent", &piles.spent, in_full),
            ];
            let told = zones.into_iter().filter(|zone| zone.1.len() > 0).map(|zone| match zone {
                (id, Contents::Seen(cards), true) => {
                    say!(
                        language,
                        "labelled",
                        label = say!(language, id),
                        text = self.card_names(cards)
                    )
                }
                (id, cards, _) => format!("{} {}", say!(language, id), cards.len()),
            });
            self.labelled(
                &language.word(&voice.lib()[*deck]),
                &told.collect::<Vec<_>>().join(" · "),
            );
        }
    }

    fn glimpses(&mut self, side: &Side) {
        let (voice, mut told) = (self.voice, Vec::new());
        let area_of = |piece| voice.position.area_of(piece);
        for area in side.glimpses.iter().filter_map(|it| area_of(it.piece)) {
            if told.contains(&area) {
                continue;
            }
            let there = side.glimpses.iter().filter(|it| area_of(it.piece) == Some(area));
            let names = runs(there.filter_map(|glimpse| match glimpse.piece {
                Holder::Card(card) => {
                    Some(self.card(card, glimpse.counters.iter().map(|(name, n)| (&**name, *n))))
                }
                Holder::Unit(unit) => Some(self.unit_names(&[unit])),
                _ => None,
            }));
            let seen = say!(
                voice.language,
                "board-seen-in",
                place = voice.area(area, "in"),
                names = names
            );
            self.row(if told.is_empty() { "board-seen" } else { "" }, &seen);
            told.push(area);
        }
    }

    fn fallen(&mut self, in_full: bool) {
        let voice @ Voice { language, position } = self.voice;
        let piles = [
            ("board-destroyed", position.destroyed(), false),
            ("board-hill", position.hill(), in_full),
        ];
        for (id, units, even_if_empty) in piles {
            let names = match units.len() {
                0 if even_if_empty => say!(language, "board-empty"),
                0 => continue,
                n if n > MAX_FALLEN && !in_full => say!(language, "board-many", n = n),
                _ => runs(units.iter().map(|&unit| voice.owned(&position.tag(unit)))),
            };
            self.line(&say!(language, "labelled", label = say!(language, id), text = names));
        }
    }
}
