//! The parts of the page that show one run.

use maud::{Markup, html};

use super::charts::{self, Line, Scale};
use super::legend::Legend;
use super::why;
use crate::base::text::one_line;
use crate::tools::lab::balance::{CORRELATION, FactionRow, Report, number};
use crate::tools::lab::output::figures::{percent, points, points_span, span};

const INK: &str = "#5c5148";

pub(super) fn all(report: &Report) -> Markup {
    let legend = Legend::of(report);
    let scale = impact_scale(report);
    html! {
        (win_rates(report, &legend))
        (matchups(report, &legend))
        (why::all(report, &legend))
        (rounds(report, &legend))
        section {
            h2 { "Card impact" }
            p.note {
                "The win rate in games where a card was played or a Unit deployed, less the win "
                "rate in the others, in percentage points. Faint rows may be chance: among so many "
                "rows, a few intervals leave out 0 by luck alone."
                @if let Some(note) = report.about_other_decks() { " " (note) }
            }
            p.warning { (CORRELATION.replace('`', "")) }
            @for (at, faction) in report.factions.iter().enumerate() {
                h3 { (legend.badge(at)) }
                (cards(faction, scale, &legend.colours[at]))
            }
        }
        @if !report.abilities.is_empty() { (abilities(report)) }
    }
}

/// A card that is almost always used has a vast interval, which must not flatten the rest.
fn impact_scale(report: &Report) -> Scale {
    let cards = report.factions.iter().flat_map(|faction| &faction.cards);
    let mut intervals: Vec<[f64; 2]> = cards.clone().filter_map(|card| card.impact_ci).collect();
    let width = |[low, high]: &[f64; 2]| high - low;
    intervals.sort_by(|a, b| width(a).total_cmp(&width(b)));
    let usual = intervals.get(intervals.len() / 2).map_or(0.0, width);
    intervals.retain(|interval| width(interval) <= 3.0 * usual);
    intervals.extend(cards.filter(|card| card.stands_out).filter_map(|card| card.impact_ci));
    Scale::around(0.0, intervals.into_iter().flatten())
}

fn win_rates(report: &Report, legend: &Legend) -> Markup {
    let fair = report.fair_share();
    let rates = report.factions.iter().map(|row| row.rate);
    let rates = rates.chain(report.seats.iter().map(|row| row.rate));
    let scale = Scale::around(fair, rates.flat_map(|rate| rate.win_rate_ci));
    html! { section {
        h2 { "Win rates" }
        p.note {
            "A shared win counts as a share. The bar is the 95% interval, and the upright line "
            "an equal share. Score, kills and Kharnages are means for one game."
            @if let Some(note) = report.about_rivals() { " " (note) }
        }
        div.wide { table {
            thead { tr {
                th { "Faction" } th.n { "Wins" } th.plot { (scale.axis(percent)) }
                th.n { "95% interval" } th.n { "Score" } th.n { "Kills" } th.n { "Kharnages" }
            } }
            tbody { @for (at, row) in report.factions.iter().enumerate() { tr {
                th scope="row" { (legend.badge(at)) }
                td.n { b { (percent(row.rate.win_rate)) } }
                td.plot { (scale.bar(row.rate.win_rate, row.rate.win_rate_ci, &legend.colours[at])) }
                td.n { (span(row.rate.win_rate_ci)) }
                @for mean in [row.mean_score, row.mean_kills, row.mean_tokens] {
                    td.n { (format!("{mean:.2}")) }
                }
            } } }
            tbody.seats { @for row in &report.seats { tr {
                th scope="row" { "Seat " (row.seat) }
                td.n { (percent(row.rate.win_rate)) }
                td.plot { (scale.bar(row.rate.win_rate, row.rate.win_rate_ci, INK)) }
                td.n { (span(row.rate.win_rate_ci)) }
                td colspan="3" {}
            } } }
        } }
    } }
}

fn matchups(report: &Report, legend: &Legend) -> Markup {
    let entrants = 0..report.factions.len();
    html! { section {
        h2 { "Matchups" }
        p.note { (report.matchup_meaning()) ", with the 95% interval. A draw counts half." }
        div.wide { table.heat {
            thead { tr { td {} @for name in &legend.names { th scope="col" { bdi { (name) } } } } }
            tbody { @for row in entrants.clone() { tr {
                th scope="row" { (legend.badge(row)) }
                @for column in entrants.clone() {
                    @if let Some(rate) = report.matchup(row, column).map(|it| it.rate) {
                        td style=(charts::heat(rate.win_rate)) {
                            b { (percent(rate.win_rate)) } small { (span(rate.win_rate_ci)) }
                        }
                    } @else { td.blank {} }
                }
            } } }
        } }
    } }
}

fn rounds(report: &Report, legend: &Legend) -> Markup {
    let lines = report.factions.iter().enumerate().map(|(at, row)| Line {
        name: &legend.names[at],
        colour: &legend.colours[at],
        values: &row.score_by_round,
    });
    let lines: Vec<Line<'_>> = lines.collect();
    let shown = || charts::shown_rounds(report.study.rounds);
    html! { section {
        h2 { "Scores by round" }
        p.note { "The mean points from Domination and Kharnage tokens, after each round. What abilities add to the final score is left out." }
        div.pair {
            (charts::rounds(&lines))
            div.wide { table {
                thead { tr { th { "Round" } @for round in shown() { th.n { (round) } } } }
                tbody { @for (at, line) in lines.iter().enumerate() { tr {
                    th scope="row" { (legend.badge(at)) }
                    @for round in shown() { td.n { (format!("{:.1}", line.values[round - 1])) } }
                } } }
            } }
        }
    } }
}

fn cards(faction: &FactionRow, scale: Scale, colour: &str) -> Markup {
    let mut cards: Vec<_> = faction.cards.iter().collect();
    cards.sort_by(|a, b| b.impact.unwrap_or(-2.0).total_cmp(&a.impact.unwrap_or(-2.0)));
    let or_dash = |cell: Option<String>| cell.unwrap_or_else(|| "–".to_owned());
    html! { div.wide { table.cards {
        thead { tr {
            th { "Card" } th.n { "A game" } th.n { "With" } th.n { "Without" } th.n { "Impact" }
            th.plot { (scale.axis(points)) } th.n { "95% interval" }
        } }
        tbody { @for card in cards {
            tr.faint[!card.stands_out] {
                th scope="row" { bdi { (one_line(&card.name)) } " " small { (card.what()) } }
                td.n { (format!("{:.2}", card.per_game)) }
                td.n { (or_dash(card.with.map(|rate| percent(rate.win_rate)))) }
                td.n { (or_dash(card.without.map(|rate| percent(rate.win_rate)))) }
                td.n { b { (or_dash(card.impact.map(points))) } }
                td.plot { @if let Some((impact, interval)) = card.impact.zip(card.impact_ci) {
                    (scale.bar(impact, interval, colour))
                } }
                td.n { (or_dash(card.impact_ci.map(points_span))) }
            }
        } }
    } } }
}

fn abilities(report: &Report) -> Markup {
    html! { section {
        h2 { "Abilities" }
        p.note {
            "An ability fires when it has an effect or changes a value. Each shows the share of "
            "its factions' games in which it did, and how many times it fired in all."
        }
        ul.abilities { @for row in &report.abilities {
            li.never[row.fired == 0] {
                bdi { (row.id) }
                span { @if row.fired == 0 { "never fired" } @else {
                    b { (percent(row.rate)) }
                    " " small { (number(row.fired)) }
                } }
            }
        } }
    } }
}
