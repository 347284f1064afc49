//! A report as one web page, with no script and nothing to fetch.

mod charts;
mod legend;
mod sections;
mod why;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::figures::{percent, points, points_span, signed};
use crate::base::text::{and_list, one_line};
use crate::tools::lab::balance::{Comparison, Report, Side, Verdict};
use crate::tools::lab::games::Pairing;
use charts::Scale;
use legend::Legend;

const STYLE: &str = include_str!("report.css");
/// Even a flaw in the escaping could not make the page run or fetch anything.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'";

fn page(title: &str, summary: &str, command: &str, report: &Report, body: Markup) -> String {
    let study = &report.study;
    let page = html! {
        (DOCTYPE)
        html lang="en-GB" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                title { (title) " · Kharnage balance report" }
                style { (PreEscaped(STYLE)) }
            }
            body {
                header {
                    p.kicker { "Kharnage · balance report" }
                    h1 { (title) }
                    p { (summary) }
                }
                main {
                    (body)
                    section {
                        h2 { "To reproduce this report" }
                        pre { code { (command) } }
                        p.note {
                            "Made by kharnage " (study.release) " from content " (study.content)
                            ". "
                            @if report.caveat.is_none() {
                                "The same command on the same content gives the same figures. "
                            }
                            "Bots are not people: take this as a guide to what to test at the table."
                        }
                    }
                }
            }
        }
    };
    page.into_string() + "\n"
}

fn title(report: &Report) -> String {
    let names = Legend::of(report).names;
    match report.study.field {
        Pairing::Matrix => format!("{} factions, every duel", names.len()),
        Pairing::Tables { players } => {
            format!("{} factions, every table of {players}", names.len())
        }
        Pairing::Field { named, players: 2 } => {
            format!("{} against every other faction", and_list(&names[..named]))
        }
        Pairing::Field { named, players } => {
            format!("{} at every table of {players}", and_list(&names[..named]))
        }
        Pairing::Table | Pairing::AsListed if names.len() == 2 => names.join(" against "),
        Pairing::Table | Pairing::AsListed => and_list(names),
    }
}

fn lead(report: &Report) -> Markup {
    html! {
        @for finding in report.findings(&Legend::of(report).names) { p.lead { (one_line(&finding)) } }
        @if let Some(caveat) = report.caveat { p.warning { (caveat) } }
    }
}

impl Report {
    pub fn html(&self) -> String {
        let body = html! { (lead(self)) (sections::all(self)) };
        page(&title(self), &self.summary(), &self.command, self, body)
    }
}

impl Comparison {
    pub fn html(&self) -> String {
        let baseline = &self.baseline;
        let changes = self.variants.iter().flat_map(|side| &side.factions).filter_map(|r| r.change);
        let scale = Scale::around(0.0, changes.flat_map(|change| change.difference_ci));
        let body = html! {
            p.note { "Baseline: " (self.baseline_label()) ". Both sides play the same seeds. " (self.reading()) }
            @for variant in &self.variants { (differences(baseline, variant, scale)) }
            h2 { "Each variant in full" }
            details {
                summary { "Baseline: " (self.baseline_label()) }
                (sections::all(&baseline.report))
            }
            @for (at, variant) in self.variants.iter().enumerate() {
                details open[at + 1 == self.variants.len()] {
                    summary { (variant.label) }
                    (sections::all(&variant.report))
                }
            }
        };
        page(&title(&baseline.report), &self.summary(), &self.command, &baseline.report, body)
    }
}

fn differences(baseline: &Side, variant: &Side, scale: Scale) -> Markup {
    let legend = Legend::of(&variant.report);
    let rows = baseline.factions.iter().zip(&variant.factions).enumerate();
    let rows = rows.filter_map(|(at, (before, after))| Some((at, before, after, after.change?)));
    html! {
        section {
            h2 { (variant.label) }
            p.lead { (variant.verdict.as_deref().unwrap_or_default()) }
            div.wide { table {
                thead { tr {
                    th { "Faction" } th.n { "Was" } th.n { "Wins" } th.n { "Change" }
                    th.plot { (scale.axis(points)) }
                    th.n { "95% interval" } th.n { "Score" } th { "Verdict" }
                } }
                tbody { @for (at, before, after, change) in rows {
                    tr.faint[change.verdict != Verdict::Real] {
                        th scope="row" { (legend.badge(at)) }
                        td.n { (percent(before.rate.win_rate)) }
                        td.n { (percent(after.rate.win_rate)) }
                        td.n { b { (points(change.difference)) } }
                        td.plot { (scale.bar(change.difference, change.difference_ci, &legend.colours[at])) }
                        td.n { (points_span(change.difference_ci)) }
                        td.n { (signed(change.score_difference, 2)) }
                        td { (change.words()) }
                    }
                } }
            } }
        }
    }
}
