//! A report as one web page, with no script and nothing to fetch.

mod charts;
mod legend;
mod playtests;
mod sections;
mod why;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::base::text::one_line;
use crate::language::say;
use crate::tools::lab::balance::{Comparison, Playtests, Report, Side, Verdict};
use crate::tools::lab::games::Pairing;
use crate::tools::lab::wording::Wording;
use charts::Scale;
use legend::Legend;

const STYLE: &str = include_str!("report.css");
/// Even a flaw in the escaping could not make the page run or fetch anything.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'";

fn page(
    title: &str,
    summary: &str,
    command: &str,
    report: &Report,
    body: Markup,
    w: Wording<'_>,
) -> String {
    let study = &report.study;
    let code =
        Some(w.language.code().to_string()).filter(|code| code != "en").unwrap_or("en-GB".into());
    let page = html! {
        (DOCTYPE)
        html lang=(code) {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                title { (title) " · " (say!(w, "lab-title")) }
                style { (PreEscaped(STYLE)) }
            }
            body {
                header {
                    p.kicker { (say!(w, "lab-kicker")) }
                    h1 { (title) }
                    p { (summary) }
                }
                main {
                    (body)
                    section {
                        h2 { (say!(w, "lab-reproduce")) }
                        pre { code { (command) } }
                        p.note {
                            (say!(w, "lab-made-by", release = &study.release, content = &study.content)) " "
                            @if report.caveat.is_none() {
                                (say!(w, "lab-same-figures")) " "
                            }
                            (say!(w, "lab-bots"))
                        }
                    }
                }
            }
        }
    };
    page.into_string() + "\n"
}

fn title(report: &Report, w: Wording<'_>) -> String {
    let names = Legend::of(report, w).names;
    let first = |named| w.and_list(names.iter().take(named).cloned());
    match (report.study.field, &names[..]) {
        (Pairing::Matrix, _) => say!(w, "lab-every-duel", n = names.len()),
        (Pairing::Tables { players }, _) => {
            say!(w, "lab-every-table", n = names.len(), players = players)
        }
        (Pairing::Field { named, players: 2 }, _) => say!(w, "lab-field", names = first(named)),
        (Pairing::Field { named, players }, _) => {
            say!(w, "lab-field-tables", names = first(named), players = players)
        }
        (Pairing::Listed { .. }, _) => say!(w, "lab-playtests-title"),
        (Pairing::Table | Pairing::AsListed, [one, other]) => {
            say!(w, "lab-against", one = one, other = other)
        }
        (Pairing::Table | Pairing::AsListed, _) => first(names.len()),
    }
}

fn lead(report: &Report, w: Wording<'_>) -> Markup {
    html! {
        @for finding in report.findings(&Legend::of(report, w).names, w) { p.lead { (one_line(&finding)) } }
        @if let Some(caveat) = report.caveat { p.warning { (caveat) } }
    }
}

impl Report {
    pub fn html(&self, w: Wording<'_>) -> String {
        let body = html! { (lead(self, w)) (sections::all(self, w)) };
        page(&title(self, w), &self.summary(w), &self.command, self, body, w)
    }
}

impl Playtests {
    /// `None` if no game was counted.
    pub fn html(&self, w: Wording<'_>) -> Option<String> {
        let report = &self.tables.first()?.bots;
        let summary = say!(w, "lab-playtests", n = self.games);
        Some(page(&title(report, w), &summary, &self.command, report, playtests::all(self, w), w))
    }
}

impl Comparison {
    pub fn html(&self, w: Wording<'_>) -> String {
        let baseline = &self.baseline;
        let changes = self.variants.iter().flat_map(|side| &side.factions).filter_map(|r| r.change);
        let scale = Scale::around(0.0, changes.flat_map(|change| change.difference_ci));
        let body = html! {
            p.note { (self.baseline_label(w)) ". " (say!(w, "lab-same-seeds")) " " (self.reading(w)) }
            @for variant in &self.variants { (differences(baseline, variant, scale, w)) }
            h2 { (say!(w, "lab-in-full")) }
            details {
                summary { (self.baseline_label(w)) }
                (sections::all(&baseline.report, w))
            }
            @for (at, variant) in self.variants.iter().enumerate() {
                details open[at + 1 == self.variants.len()] {
                    summary { (variant.called(w)) }
                    (sections::all(&variant.report, w))
                }
            }
        };
        page(
            &title(&baseline.report, w),
            &self.summary(w),
            &self.command,
            &baseline.report,
            body,
            w,
        )
    }
}

fn differences(baseline: &Side, variant: &Side, scale: Scale, w: Wording<'_>) -> Markup {
    let legend = Legend::of(&variant.report, w);
    let rows = baseline.factions.iter().zip(&variant.factions).enumerate();
    let rows = rows.filter_map(|(at, (before, after))| Some((at, before, after, after.change?)));
    html! {
        section {
            h2 { (variant.called(w)) }
            p.lead { (variant.headline(w)) }
            div.wide { table {
                thead { tr {
                    th { (say!(w, "lab-faction")) } th.n { (say!(w, "lab-was")) } th.n { (say!(w, "lab-wins")) } th.n { (say!(w, "lab-change")) }
                    th.plot { (scale.axis(|it| w.points(it), w)) }
                    th.n { (say!(w, "lab-interval")) } th.n { (say!(w, "scores-score")) } th { (say!(w, "lab-verdict")) }
                } }
                tbody { @for (at, before, after, change) in rows {
                    tr.faint[change.verdict != Verdict::Real] {
                        th scope="row" { (legend.badge(at)) }
                        td.n { (w.percent(before.rate.win_rate)) }
                        td.n { (w.percent(after.rate.win_rate)) }
                        td.n { b { (w.points(change.difference)) } }
                        td.plot { (scale.bar(change.difference, change.difference_ci, &legend.colours[at])) }
                        td.n { (w.points_span(change.difference_ci)) }
                        td.n { (w.signed(change.score_difference, 2)) }
                        td { (change.words(w)) }
                    }
                } }
            } }
        }
    }
}
