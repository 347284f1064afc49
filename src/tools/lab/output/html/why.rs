//! The parts of the page that say why a faction wins, and whether its games are close.

use maud::{Markup, html};

use super::legend::Legend;
use crate::base::text::one_line;
use crate::language::say;
use crate::tools::lab::balance::Report;
use crate::tools::lab::output::findings::Meeting;
use crate::tools::lab::wording::Wording;

pub(super) fn all(report: &Report, legend: &Legend, w: Wording<'_>) -> Markup {
    let meetings = report.meetings();
    html! {
        @if !meetings.is_empty() { section {
            h2 { (say!(w, "lab-inside")) }
            p.note { (say!(w, "lab-most-uneven")) " " (say!(w, "lab-about-kills")) }
            @for (at, each) in meetings.iter().enumerate() {
                details open[at == 0] { summary { bdi { (each.title(&legend.names, w)) } } (meeting(report, each, legend, w)) }
            }
        } }
        @if !report.choices.is_empty() { (choices(report, legend, w)) }
        @if let Some(pace) = report.pace_words(w) { section { h2 { (say!(w, "lab-close")) } p { (pace) } } }
    }
}

fn meeting(report: &Report, meeting: &Meeting<'_>, legend: &Legend, w: Wording<'_>) -> Markup {
    html! { div.sides { @for (at, detail) in meeting.sides { div {
        p { b { (legend.badge(at)) } (one_line(&say!(w, "labelled", label = "", text = detail.words(w)))) }
        table.cards {
            thead { tr { th { (say!(w, "rank-unit")) } th.n { (say!(w, "lab-kills")) } th.n { (say!(w, "lab-deaths")) } } }
            tbody { @for [id, kills, deaths] in detail.cells(&report.factions[at].id, usize::MAX, w) { tr {
                th scope="row" { bdi { (one_line(&id)) } } td.n { (kills) } td.n { (deaths) }
            } } }
        }
    } } } }
}

fn choices(report: &Report, legend: &Legend, w: Wording<'_>) -> Markup {
    html! { section {
        h2 { (say!(w, "lab-choices")) }
        p.note { (say!(w, "lab-about-choices")) }
        @for (at, faction) in report.factions.iter().enumerate() {
            @let rows: Vec<_> = report.choices.iter().filter(|row| row.faction == faction.label).collect();
            @if !rows.is_empty() {
                h3 { (legend.badge(at)) }
                table.cards.choices { @for row in rows { tr {
                    th scope="row" { bdi { (one_line(&w.ability(&row.id))) } }
                    td {
                        bdi { (one_line(&row.words(usize::MAX, w))) }
                        @if let Some(doubt) = row.doubt(w) { " " span.never { (doubt) } }
                    }
                } } }
            }
        }
    } }
}
