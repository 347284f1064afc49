//! The parts of the page that set people's games beside the bots'.

use maud::{Markup, html};

use super::charts::Scale;
use super::legend::Legend;
use super::sections::{self, INK};
use crate::base::text::one_line;
use crate::language::say;
use crate::tools::lab::balance::{FactionRow, PeopleAndBots, Playtests};
use crate::tools::lab::output::playtests::uses;
use crate::tools::lab::wording::Wording;

pub(super) fn all(playtests: &Playtests, w: Wording<'_>) -> Markup {
    html! {
        @if !playtests.left_out.is_empty() { section.warning {
            b { (say!(w, "lab-left-out", n = playtests.left_out.len())) }
            ul lang="en" { @for it in &playtests.left_out {
                li { code { (one_line(&it.file)) ":" (it.line) } ": " bdi { (it.reason) } }
            } }
        } }
        @for table in &playtests.tables { (beside(table, w)) }
    }
}

fn beside(table: &PeopleAndBots, w: Wording<'_>) -> Markup {
    let legend = Legend::of(&table.people, w);
    let rows = table.people.factions.iter().zip(&table.bots.factions).enumerate();
    html! { section {
        h2 { (say!(w, "lab-of-players", players = table.players)) }
        p.note { (table.summary(w)) "." }
        @for finding in table.findings(&legend.names, w) { p.lead { (one_line(&finding)) } }
        (win_rates(table, &legend, w))
        h3 { (say!(w, "lab-uses")) }
        p.note { (say!(w, "lab-about-uses")) }
        div.sides { @for (at, (people, bots)) in rows.filter(|(_, (row, _))| row.is_person()) { div {
            h3 { (legend.badge(at)) }
            table.cards {
                thead { tr { th { (say!(w, "lab-card")) } th.n { (say!(w, "lab-people")) } th.n { (say!(w, "lab-bots-title")) } } }
                tbody { @for (card, per_game) in uses(people, bots) { tr {
                    th scope="row" { (sections::card_name(people, card, w)) }
                    @for mean in per_game { td.n { (w.fixed(mean, 2)) } }
                } } }
            }
        } } }
        h3 { (say!(w, "lab-each-in-full")) }
        details {
            summary { (say!(w, "lab-in-playtests")) }
            p.note { @for file in &table.files { code { (one_line(file)) } " " } }
            (sections::all(&table.people, w))
        }
        details { summary { (say!(w, "lab-by-bots")) } (sections::all(&table.bots, w)) }
    } }
}

/// Each faction has two rows on one axis, so that the widths of their intervals can be compared.
fn win_rates(table: &PeopleAndBots, legend: &Legend, w: Wording<'_>) -> Markup {
    let PeopleAndBots { people, bots, .. } = table;
    let ends = people.factions.iter().chain(&bots.factions).flat_map(|row| row.rate.win_rate_ci);
    let scale = Scale::around(people.fair_share(), ends);
    let figures = |row: &FactionRow, colour: &str| {
        html! {
            td.n { (w.number(row.rate.games)) }
            td.n { b { (w.percent(row.rate.win_rate)) } }
            td.plot { (scale.bar(row.rate.win_rate, row.rate.win_rate_ci, colour)) }
            td.n { (w.span(row.rate.win_rate_ci)) }
            td.n { (w.fixed(row.mean_score, 1)) }
        }
    };
    html! { div.wide { table {
        thead { tr {
            th { (say!(w, "lab-faction")) } th { (say!(w, "lab-played-by")) } th.n { (say!(w, "lab-games-title")) } th.n { (say!(w, "lab-wins")) }
            th.plot { (scale.axis(|it| w.percent(it), w)) } th.n { (say!(w, "lab-interval")) } th.n { (say!(w, "scores-score")) }
        } }
        @for (at, (people, bots)) in people.factions.iter().zip(&bots.factions).enumerate() { tbody {
            tr {
                th scope="rowgroup" rowspan="2" { (legend.badge(at)) }
                td { @if people.is_person() { (say!(w, "lab-people")) } @else { (say!(w, "lab-bot-with-people", bot = &people.bot)) } }
                (figures(people, &legend.colours[at]))
            }
            tr.seats { td { (say!(w, "lab-bots-title")) } (figures(bots, INK)) }
        } }
    } } }
}
