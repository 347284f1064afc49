//! People's games beside the bots': what is said of them, and the tables for a terminal.

use super::figures::{percent, span};
use super::text::{BOLD, Depth, WIDTH, columns, paragraph};
use crate::base::text::{count, one_line};
use crate::language::say;
use crate::tools::lab::balance::{CardRow, FactionRow, PeopleAndBots, Playtests, Rate};
use crate::tools::lab::wording::Wording;

/// An interval that reaches this far from its rate is worth a warning.
const WIDE: f64 = 0.1;

impl PeopleAndBots {
    /// "5 playtests of 2 players, beside 2,000 games of greedy bots in the same seats, seed 0".
    pub(super) fn summary(&self, w: Wording<'_>) -> String {
        let text = say!(
            w,
            "lab-playtests-beside",
            n = self.files.len(),
            players = self.players,
            games = say!(w, "lab-games", count = w.number(self.bots.games), n = self.bots.games),
            bot = &self.bots.study.entrants[0].bot,
            seed = self.bots.seed.to_string()
        );
        self.bots.with_neutral(text, w)
    }

    /// Where people and bots clearly differ, and how far the people's figures can be trusted.
    pub(super) fn findings(&self, names: &[String], w: Wording<'_>) -> Vec<String> {
        let real = self.differences.iter().filter(|it| it.is_real).map(|it| {
            let id = if it.difference > 0.0 { "lab-people-more" } else { "lab-people-less" };
            say!(w, id, name = &names[it.entrant], points = w.fixed(it.difference.abs() * 100.0, 1))
        });
        let mut findings: Vec<String> = real.collect();
        if findings.is_empty() {
            findings.push(say!(w, "lab-people-alike"));
        }
        let reach = |Rate { win_rate, win_rate_ci: [low, high], .. }| {
            f64::max(win_rate - low, high - win_rate)
        };
        let people = self.people.factions.iter().filter(|row| row.is_person());
        let widest = people.map(|row| reach(row.rate)).fold(0.0, f64::max);
        if widest > WIDE {
            findings.push(say!(w, "lab-people-few", points = w.fixed(widest * 100.0, 0)));
        }
        if !self.assumed_people.is_empty() {
            findings.push(say!(w, "lab-people-assumed", n = self.assumed_people.len()));
        }
        findings
    }

    fn text(&self, depth: Depth) -> String {
        let (w, PeopleAndBots { people, bots, .. }) = (Wording::english(), self);
        let names: Vec<String> = people.factions.iter().map(|row| row.label.clone()).collect();
        let findings: Vec<String> =
            self.findings(&names, w).iter().map(|it| paragraph(it)).collect();
        let mut parts = vec![one_line(&self.summary(w)).into_owned(), findings.join("\n")];
        let rows = || people.factions.iter().zip(&bots.factions);
        if depth != Depth::Brief {
            parts.extend(rows().filter(|(row, _)| row.is_person()).map(cards));
            parts.push(paragraph(&say!(w, "lab-about-uses")));
            for (id, report) in [("lab-in-playtests", people), ("lab-by-bots", bots)] {
                let inside = match depth {
                    Depth::Why => report.why_text(&names, true),
                    _ => report.pace_words(w).iter().map(|it| paragraph(it)).collect(),
                };
                parts.push(format!("{BOLD}{}{BOLD:#}\n{}", say!(w, id), inside.join("\n\n")));
            }
        }
        let rate = |rate: Rate| [percent(rate.win_rate), span(rate.win_rate_ci)];
        let seats = people.seats.iter().zip(&bots.seats).map(|(people, bots)| {
            [&[people.seat.clone()][..], &rate(people.rate), &rate(bots.rate)].concat()
        });
        parts.push(columns(&["Seat", "Wins", "95% interval", "Bots", "95% interval"], &[0], seats));
        let figures =
            |row: &FactionRow| rate(row.rate).into_iter().chain([format!("{:.1}", row.mean_score)]);
        let factions = rows().map(|(people, bots)| {
            let label = people.label.replace(&format!(" ({})", people.bot), "");
            let who = [label, people.bot.clone(), people.rate.games.to_string()];
            who.into_iter().chain(figures(people)).chain(figures(bots)).collect()
        });
        let [wins, beside] = ["Wins", "Bots"].map(|title| [title, "95% interval", "Score"]);
        parts.push(columns(
            &[["Faction", "Player", "Games"], wins, beside].concat(),
            &[0, 1],
            factions,
        ));
        parts.join("\n\n")
    }
}

impl Playtests {
    /// The games that were left out come last, where a long report leaves them on the screen.
    pub fn text(&self, depth: Depth) -> String {
        let mut parts: Vec<String> = self.tables.iter().map(|table| table.text(depth)).collect();
        if !self.left_out.is_empty() {
            let wrapping = textwrap::Options::new(WIDTH).subsequent_indent("  ").break_words(false);
            let lines = self.left_out.iter().map(|it| {
                let line = format!("{}:{}: {}", it.file, it.line, it.reason);
                format!("\n{}", textwrap::fill(&one_line(&line), &wrapping))
            });
            let files = count(self.left_out.len(), "file");
            parts.push(format!("{BOLD}Left out: {files}{BOLD:#}{}", lines.collect::<String>()));
        }
        parts.join("\n\n")
    }
}

/// Each card and Unit that either side has a row for, with its uses in a game by people and by bots.
pub(super) fn uses<'a>(
    people: &'a FactionRow,
    bots: &'a FactionRow,
) -> Vec<(&'a CardRow, [f64; 2])> {
    let find = |row: &'a FactionRow, card: &CardRow| {
        row.cards.iter().find(|it| (it.kind, &it.id) == (card.kind, &card.id))
    };
    let cards = bots.cards.iter().chain(people.cards.iter().filter(|it| find(bots, it).is_none()));
    let per_game = |card| [people, bots].map(|row| find(row, card).map_or(0.0, |it| it.per_game));
    cards.map(|card| (card, per_game(card))).collect()
}

fn cards((people, bots): (&FactionRow, &FactionRow)) -> String {
    let rows = uses(people, bots).into_iter().map(|(card, [people, bots])| {
        let what = card.what(Wording::english());
        vec![card.id.clone(), what, format!("{people:.2}"), format!("{bots:.2}")]
    });
    columns(&[&people.label, "", "People", "Bots"], &[0, 1], rows)
}
