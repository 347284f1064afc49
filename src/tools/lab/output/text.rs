//! Reports for a terminal.

use anstyle::Style;

use super::figures::{percent, points, points_span, signed, span};
use super::findings::Meeting;
use crate::base::columns::{self, Measure};
use crate::base::text::one_line;
use crate::language::say;
use crate::tools::lab::balance::{Comparison, FactionRow, Rate, Report, number};
use crate::tools::lab::wording::Wording;

pub(super) const BOLD: Style = Style::new().bold();
pub(super) const WIDTH: usize = 80;

pub(super) fn paragraph(text: &str) -> String {
    textwrap::fill(&one_line(text), WIDTH)
}

/// Lines up rows under a bold head. The columns in `left` are words, and the rest are numbers.
pub(super) fn columns<H: AsRef<str>>(
    head: &[H],
    left: &[usize],
    rows: impl IntoIterator<Item = Vec<String>>,
) -> String {
    let head = head.iter().map(|title| title.as_ref().to_owned()).collect();
    let clean = |row: Vec<String>| row.iter().map(|cell| one_line(cell).into_owned()).collect();
    let rows: Vec<Vec<String>> = [head].into_iter().chain(rows).map(clean).collect();
    let mut lines = columns::lines(&rows, left, Measure::Screen).into_iter();
    let head = format!("{BOLD}{}{BOLD:#}", lines.next().unwrap_or_default());
    lines.fold(head, |table, line| table + "\n" + line.as_str())
}

/// How much of a report to show.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Depth {
    Brief,
    Usual,
    /// With every matchup, question and power.
    Why,
}

/// The Units of a side, the questions, and the options of each, that a usual report shows.
const FEW: usize = 4;

impl Report {
    /// The win rates come last, where a long report leaves them on the screen.
    pub fn text(&self, depth: Depth) -> String {
        let mut parts = vec![one_line(&self.summary(Wording::english())).into_owned()];
        if self.games == 0 {
            return parts.concat();
        }
        let names: Vec<String> = self.factions.iter().map(|row| row.label.clone()).collect();
        let findings: Vec<String> =
            self.findings(&names, Wording::english()).iter().map(|it| paragraph(it)).collect();
        parts.push(findings.join("\n"));
        if depth != Depth::Brief {
            parts.extend(self.factions.iter().map(cards));
            parts.push(paragraph(&format!(
                "Impact is the win rate with it, less the win rate without. {}",
                say!(Wording::english(), "lab-correlation")
            )));
            parts.extend(self.about_other_decks(Wording::english()).as_deref().map(paragraph));
            parts.extend((!self.abilities.is_empty()).then(|| self.abilities_text()));
            parts.extend(self.why_text(&names, depth == Depth::Why));
        }
        let seats = self.seats.iter().map(|row| {
            let Rate { win_rate, win_rate_ci, .. } = row.rate;
            let advantage = points(win_rate - self.fair_share());
            vec![row.seat.clone(), percent(win_rate), span(win_rate_ci), advantage]
        });
        parts.push(columns(&["Seat", "Wins", "95% interval", "Advantage"], &[0], seats));
        if self.factions.len() > 2 {
            parts.push(self.matchups_text());
        }
        parts.push(self.factions_text());
        parts.extend(self.about_rivals(Wording::english()).as_deref().map(paragraph));
        parts.join("\n\n")
    }

    /// Unless `in_full`, only the most uneven matchup, and a few choices: those that are made by
    /// chance, and then the most frequent.
    pub(super) fn why_text(&self, names: &[String], in_full: bool) -> Vec<String> {
        let (meetings, most) = (self.meetings(), if in_full { usize::MAX } else { FEW });
        let shown = meetings.iter().take(if in_full { usize::MAX } else { 1 });
        let mut parts: Vec<String> = shown.map(|it| meeting(it, names, most)).collect();
        let more =
            if in_full { "" } else { " --why shows every Unit, matchup, question and power." };
        parts.extend(
            (!meetings.is_empty())
                .then(|| paragraph(&(say!(Wording::english(), "lab-about-kills") + more))),
        );
        let mut choices: Vec<_> = self.choices.iter().collect();
        if !in_full {
            choices.sort_by_key(|row| (row.better_bot.is_none(), std::cmp::Reverse(row.asked)));
            choices.truncate(FEW);
        }
        if !choices.is_empty() {
            let wrapping = textwrap::Options::new(WIDTH).subsequent_indent("  ");
            let rows = choices.iter().map(|row| {
                let said =
                    [Some(row.words(most, Wording::english())), row.doubt(Wording::english())]
                        .into_iter()
                        .flatten();
                let source = [&*row.faction, &row.id].join(" ");
                let line = format!("{}: {}", source.trim_end(), said.collect::<Vec<_>>().join(" "));
                textwrap::fill(&one_line(&line), &wrapping)
            });
            parts.push(rows.fold(format!("{BOLD}Questions and powers{BOLD:#}"), |all, row| {
                all + "\n" + row.as_str()
            }));
        }
        parts.extend(self.pace_words(Wording::english()).as_deref().map(paragraph));
        parts
    }

    fn abilities_text(&self) -> String {
        let rows = self.abilities.iter().map(|row| {
            let never = if row.fired == 0 { "never fired" } else { "" };
            let each = format!("{:.2}", row.per_game);
            vec![row.id.clone(), number(row.fired), each, percent(row.rate), never.to_owned()]
        });
        columns(&["Ability", "Fired", "A game", "In games", ""], &[0, 4], rows)
    }

    fn matchups_text(&self) -> String {
        let labels = self.factions.iter().map(|faction| &*faction.label);
        let head: Vec<&str> = [""].into_iter().chain(labels.clone()).collect();
        let rows = labels.enumerate().map(|(row, label)| {
            let cells = (0..self.factions.len()).map(|column| self.matchup(row, column));
            let cells = cells.map(|rate| rate.map_or("-".to_owned(), |r| percent(r.rate.win_rate)));
            [label.to_owned()].into_iter().chain(cells).collect()
        });
        let reaches = self.matchups.iter().map(|m| m.rate.win_rate_ci[1] - m.rate.win_rate);
        let reach = reaches.fold(0.0, f64::max) * 100.0;
        let table = columns(&head, &[0], rows);
        format!(
            "{}, give or take {reach:.1} points:\n{table}",
            self.matchup_meaning(Wording::english())
        )
    }

    fn factions_text(&self) -> String {
        let rows = self.factions.iter().map(|row| {
            let means = [row.mean_score, row.mean_kills, row.mean_tokens];
            let mut cells = vec![row.label.clone(), row.bot.clone()];
            cells.extend([percent(row.rate.win_rate), span(row.rate.win_rate_ci)]);
            cells.extend(means.map(|mean| format!("{mean:.2}")));
            cells
        });
        let head = ["Faction", "Bot", "Wins", "95% interval", "Score", "Kills", "Kharnages"];
        columns(&head, &[0, 1], rows)
    }
}

impl Comparison {
    pub fn text(&self) -> String {
        let head = format!(
            "{}\n{}",
            one_line(&self.summary(Wording::english())),
            one_line(&self.baseline_label(Wording::english()))
        );
        let mut parts = vec![head, paragraph(&self.reading(Wording::english()))];
        for variant in &self.variants {
            let pairs = self.baseline.factions.iter().zip(&variant.factions);
            let rows = pairs.filter_map(|(before, after)| {
                let change = after.change?;
                Some(vec![
                    after.label.clone(),
                    percent(before.rate.win_rate),
                    percent(after.rate.win_rate),
                    points(change.difference),
                    points_span(change.difference_ci),
                    signed(change.score_difference, 2),
                    change.words(Wording::english()),
                ])
            });
            let head = ["Faction", "Was", "Wins", "Change", "95% interval", "Score", "Verdict"];
            let (label, table) = (one_line(&variant.label), columns(&head, &[0, 6], rows));
            let verdict = paragraph(variant.verdict.as_deref().unwrap_or_default());
            parts.push(format!("{BOLD}{label}{BOLD:#}\n{table}\n{verdict}"));
        }
        parts.join("\n\n")
    }
}

fn cards(faction: &FactionRow) -> String {
    let or_dash = |cell: Option<String>| cell.unwrap_or_else(|| "-".to_owned());
    let rows = faction.cards.iter().map(|card| {
        let direction = match card.impact.filter(|_| card.stands_out) {
            Some(impact) if impact > 0.0 => "wins more",
            Some(_) => "wins less",
            None if card.times == 0 && card.deck.is_some() => "never drawn",
            None if card.times == 0 => "never used",
            None => "",
        };
        vec![
            card.id.clone(),
            card.what(Wording::english()),
            format!("{:.2}", card.per_game),
            or_dash(card.with.map(|rate| percent(rate.win_rate))),
            or_dash(card.without.map(|rate| percent(rate.win_rate))),
            or_dash(card.impact.map(points)),
            or_dash(card.impact_ci.map(points_span)),
            direction.to_owned(),
        ]
    });
    let head = [&faction.label, "", "A game", "With", "Without", "Impact", "95% interval", ""];
    columns(&head, &[0, 1, 7], rows)
}

fn meeting(meeting: &Meeting<'_>, names: &[String], most: usize) -> String {
    let [left, right] = meeting.sides.map(|(_, detail)| detail.cells("", most, Wording::english()));
    let rows = (0..left.len().max(right.len())).map(|row| {
        [&left, &right].iter().flat_map(|side| side.get(row).cloned().unwrap_or_default()).collect()
    });
    let head = meeting.sides.map(|(at, _)| [&*names[at], "Kills", "Deaths"]).concat();
    let [one, other] = meeting
        .sides
        .map(|(at, it)| paragraph(&format!("{}: {}", names[at], it.words(Wording::english()))));
    format!(
        "{}\n{}\n{one}\n{other}",
        one_line(&meeting.title(names, Wording::english())),
        columns(&head, &[0, 3], rows)
    )
}
