//! The parts of the page that say why a faction wins, and whether its games are close.

use maud::{Markup, html};

use super::legend::Legend;
use crate::base::text::one_line;
use crate::tools::lab::balance::Report;
use crate::tools::lab::output::findings::{ABOUT_KILLS, Meeting};

pub(super) fn all(report: &Report, legend: &Legend) -> Markup {
    let meetings = report.meetings();
    html! {
        @if !meetings.is_empty() { section {
            h2 { "Inside each matchup" }
            p.note { "The most uneven is first. " (ABOUT_KILLS) }
            @for (at, each) in meetings.iter().enumerate() {
                details open[at == 0] { summary { bdi { (each.title(&legend.names)) } } (meeting(each, legend)) }
            }
        } }
        @if !report.choices.is_empty() { (choices(report, legend)) }
        @if let Some(pace) = report.pace_words() { section { h2 { "Are the games close?" } p { (pace) } } }
    }
}

fn meeting(meeting: &Meeting<'_>, legend: &Legend) -> Markup {
    html! { div.sides { @for (at, detail) in meeting.sides { div {
        p { b { (legend.badge(at)) } ": " (one_line(&detail.words())) }
        table.cards {
            thead { tr { th { "Unit" } th.n { "Kills" } th.n { "Deaths" } } }
            tbody { @for [id, kills, deaths] in detail.cells(usize::MAX) { tr {
                th scope="row" { bdi { (one_line(&id)) } } td.n { (kills) } td.n { (deaths) }
            } } }
        }
    } } } }
}

fn choices(report: &Report, legend: &Legend) -> Markup {
    html! { section {
        h2 { "Questions and powers" }
        p.note { "An option that is always taken, or never, may be no real choice." }
        @for (at, faction) in report.factions.iter().enumerate() {
            @let rows: Vec<_> = report.choices.iter().filter(|row| row.faction == faction.label).collect();
            @if !rows.is_empty() {
                h3 { (legend.badge(at)) }
                table.cards.choices { @for row in rows { tr {
                    th scope="row" { bdi { (one_line(&row.id)) } }
                    td {
                        bdi { (one_line(&row.words(usize::MAX))) }
                        @if let Some(doubt) = row.doubt() { " " span.never { (doubt) } }
                    }
                } } }
            }
        }
    } }
}
