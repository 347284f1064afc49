//! The parts of the page that show one run.

use maud::{Markup, html};

use super::charts::{self, Line, Scale};
use super::legend::Legend;
use super::why;
use crate::base::text::one_line;
use crate::language::say;
use crate::tools::lab::balance::{CardRow, FactionRow, Report};
use crate::tools::lab::games::Kind;
use crate::tools::lab::wording::Wording;

pub(super) const INK: &str = "#5c5148";

pub(super) fn all(report: &Report, w: Wording<'_>) -> Markup {
    let legend = Legend::of(report, w);
    let scale = impact_scale(report);
    html! {
        (win_rates(report, &legend, w))
        (matchups(report, &legend, w))
        (why::all(report, &legend, w))
        (rounds(report, &legend, w))
        section {
            h2 { (say!(w, "lab-impact-title")) }
            p.note {
                (say!(w, "lab-about-impact"))
                @if let Some(note) = report.about_other_decks(w) { " " (note) }
            }
            p.warning { (say!(w, "lab-correlation").replace('`', "")) }
            @for (at, faction) in report.factions.iter().enumerate() {
                h3 { (legend.badge(at)) }
                (cards(faction, scale, &legend.colours[at], w))
            }
        }
        @if !report.abilities.is_empty() { (abilities(report, w)) }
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

fn win_rates(report: &Report, legend: &Legend, w: Wording<'_>) -> Markup {
    let fair = report.fair_share();
    let rates = report.factions.iter().map(|row| row.rate);
    let rates = rates.chain(report.seats.iter().map(|row| row.rate));
    let scale = Scale::around(fair, rates.flat_map(|rate| rate.win_rate_ci));
    html! { section {
        h2 { (say!(w, "lab-win-rates")) }
        p.note {
            (say!(w, "lab-about-win-rates"))
            @if let Some(note) = report.about_rivals(w) { " " (note) }
        }
        div.wide { table {
            thead { tr {
                th { (say!(w, "lab-faction")) } th.n { (say!(w, "lab-wins")) } th.plot { (scale.axis(|it| w.percent(it), w)) }
                th.n { (say!(w, "lab-interval")) } th.n { (say!(w, "scores-score")) } th.n { (say!(w, "lab-kills")) } th.n { (say!(w, "lab-kharnages")) }
            } }
            tbody { @for (at, row) in report.factions.iter().enumerate() { tr {
                th scope="row" { (legend.badge(at)) }
                td.n { b { (w.percent(row.rate.win_rate)) } }
                td.plot { (scale.bar(row.rate.win_rate, row.rate.win_rate_ci, &legend.colours[at])) }
                td.n { (w.span(row.rate.win_rate_ci)) }
                @for mean in [row.mean_score, row.mean_kills, row.mean_tokens] {
                    td.n { (w.fixed(mean, 2)) }
                }
            } } }
            tbody.seats { @for (seat, row) in (1..).zip(&report.seats) { tr {
                th scope="row" { (say!(w, "lab-seat", seat = say!(w, "seat", n = seat))) }
                td.n { (w.percent(row.rate.win_rate)) }
                td.plot { (scale.bar(row.rate.win_rate, row.rate.win_rate_ci, INK)) }
                td.n { (w.span(row.rate.win_rate_ci)) }
                td colspan="3" {}
            } } }
        } }
    } }
}

fn matchups(report: &Report, legend: &Legend, w: Wording<'_>) -> Markup {
    let entrants = 0..report.factions.len();
    html! { section {
        h2 { (say!(w, "lab-matchups")) }
        p.note { (say!(w, "lab-about-matchups", text = report.matchup_meaning(w))) }
        div.wide { table.heat {
            thead { tr { td {} @for name in &legend.names { th scope="col" { bdi { (name) } } } } }
            tbody { @for row in entrants.clone() { tr {
                th scope="row" { (legend.badge(row)) }
                @for column in entrants.clone() {
                    @if let Some(rate) = report.matchup(row, column).map(|it| it.rate) {
                        td style=(charts::heat(rate.win_rate)) {
                            b { (w.percent(rate.win_rate)) } small { (w.span(rate.win_rate_ci)) }
                        }
                    } @else { td.blank {} }
                }
            } } }
        } }
    } }
}

fn rounds(report: &Report, legend: &Legend, w: Wording<'_>) -> Markup {
    let lines = report.factions.iter().enumerate().map(|(at, row)| Line {
        name: &legend.names[at],
        colour: &legend.colours[at],
        values: &row.score_by_round,
    });
    let lines: Vec<Line<'_>> = lines.collect();
    let shown = || charts::shown_rounds(report.study.rounds);
    html! { section {
        h2 { (say!(w, "lab-rounds")) }
        p.note { (say!(w, "lab-about-rounds")) }
        div.pair {
            (charts::rounds(&lines, w))
            div.wide { table {
                thead { tr { th { (say!(w, "lab-round")) } @for round in shown() { th.n { (round) } } } }
                tbody { @for (at, line) in lines.iter().enumerate() { tr {
                    th scope="row" { (legend.badge(at)) }
                    @for round in shown() { td.n { (w.fixed(line.values[round - 1], 1)) } }
                } } }
            } }
        }
    } }
}

pub(super) fn card_name(faction: &FactionRow, card: &CardRow, w: Wording<'_>) -> Markup {
    let found = match card.kind {
        Kind::Card => w.card(&faction.id, &card.id),
        _ => w.unit(&faction.id, &card.id),
    };
    html! { bdi { (one_line(found.as_ref().unwrap_or(&card.name))) } " " small { (card.what(w)) } }
}

fn cards(faction: &FactionRow, scale: Scale, colour: &str, w: Wording<'_>) -> Markup {
    let mut cards: Vec<_> = faction.cards.iter().collect();
    cards.sort_by(|a, b| b.impact.unwrap_or(-2.0).total_cmp(&a.impact.unwrap_or(-2.0)));
    let or_dash = |cell: Option<String>| cell.unwrap_or_else(|| "–".to_owned());
    html! { div.wide { table.cards {
        thead { tr {
            th { (say!(w, "lab-card")) } th.n { (say!(w, "lab-a-game")) } th.n { (say!(w, "lab-with")) } th.n { (say!(w, "lab-without")) } th.n { (say!(w, "lab-impact")) }
            th.plot { (scale.axis(|it| w.points(it), w)) } th.n { (say!(w, "lab-interval")) }
        } }
        tbody { @for card in cards {
            tr.faint[!card.stands_out] {
                th scope="row" { (card_name(faction, card, w)) }
                td.n { (w.fixed(card.per_game, 2)) }
                td.n { (or_dash(card.with.map(|rate| w.percent(rate.win_rate)))) }
                td.n { (or_dash(card.without.map(|rate| w.percent(rate.win_rate)))) }
                td.n { b { (or_dash(card.impact.map(|it| w.points(it)))) } }
                td.plot { @if let Some((impact, interval)) = card.impact.zip(card.impact_ci) {
                    (scale.bar(impact, interval, colour))
                } }
                td.n { (or_dash(card.impact_ci.map(|it| w.points_span(it)))) }
            }
        } }
    } } }
}

fn abilities(report: &Report, w: Wording<'_>) -> Markup {
    html! { section {
        h2 { (say!(w, "lab-abilities")) }
        p.note {
            (say!(w, "lab-about-abilities"))
        }
        ul.abilities { @for row in &report.abilities {
            li.never[row.fired == 0] {
                bdi { (w.ability(&row.id)) }
                span { @if row.fired == 0 { (say!(w, "lab-never-fired")) } @else {
                    b { (w.percent(row.rate)) }
                    " " small { (w.number(row.fired)) }
                } }
            }
        } }
    } }
}
