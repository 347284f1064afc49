//! Intervals, heat and lines, drawn with styles and inline SVG.

use maud::{Markup, html};

use crate::language::say;
use crate::tools::lab::wording::Wording;

/// The smallest of 1, 2, 5, 10, 20 and so on that is at least `size`.
fn round_up(size: f64) -> f64 {
    let steps = (0..20).flat_map(|power| [1.0, 2.0, 5.0].map(|step| step * 10f64.powi(power)));
    steps.into_iter().find(|&step| step >= size).unwrap_or(size)
}

/// A horizontal axis of rates, with the value that means "no difference" in its middle.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    middle: f64,
    reach: f64,
}

impl Scale {
    pub fn around(middle: f64, values: impl IntoIterator<Item = f64>) -> Scale {
        let furthest = values.into_iter().map(|value| (value - middle).abs()).fold(0.0, f64::max);
        Scale { middle, reach: (furthest * 20.0).ceil().max(1.0) / 20.0 }
    }

    /// A rate is never below 0, so its axis may stop short on the left.
    fn ends(self) -> [f64; 2] {
        let [low, high] = [self.middle - self.reach, self.middle + self.reach];
        if self.middle > 0.0 { [low.max(0.0), high.min(1.0)] } else { [low, high] }
    }

    /// In percent of the width.
    fn place(self, value: f64) -> f64 {
        let [low, high] = self.ends();
        ((value - low) / (high - low) * 100.0).clamp(0.0, 100.0)
    }

    pub fn axis(self, label: impl Fn(f64) -> String, w: Wording<'_>) -> Markup {
        let [low, high] = self.ends();
        html! { div.track.axis { @for tick in [low, self.middle, high] {
            span style={ "left:" (format!("{:.1}%", self.place(tick))) } {
                (label(tick).replace(&(say!(w, "decimal-mark") + "0"), ""))
            }
        } } }
    }

    pub fn bar(self, value: f64, [low, high]: [f64; 2], colour: &str) -> Markup {
        let [middle, value, low, high] = [self.middle, value, low, high].map(|x| self.place(x));
        html! {
            div.track style={ "color:" (colour) } aria-hidden="true" {
                i.middle style=(format!("left:{middle:.1}%")) {}
                i.interval style=(format!("left:{low:.1}%;width:{:.1}%", high - low)) {}
                i.dot style=(format!("left:{value:.1}%")) {}
            }
        }
    }
}

/// Blue for a good matchup and orange for a bad one, which colour-blind readers can tell apart.
pub(super) fn heat(rate: f64) -> String {
    let strength = ((rate - 0.5).abs() / 0.25).min(1.0);
    let full = if rate > 0.5 { [96.0, 158.0, 214.0] } else { [233.0, 136.0, 74.0] };
    let [red, green, blue] = [(246.0, full[0]), (243.0, full[1]), (236.0, full[2])]
        .map(|(even, full): (f64, f64)| (even + (full - even) * strength).round());
    format!("background:rgb({red},{green},{blue})")
}

pub(super) struct Line<'a> {
    pub name: &'a str,
    pub colour: &'a str,
    /// After each round.
    pub values: &'a [f64],
}

/// Every line starts from 0, before the first round.
pub(super) fn rounds(lines: &[Line<'_>], w: Wording<'_>) -> Markup {
    const LEFT: f64 = 44.0;
    const RIGHT: f64 = 500.0;
    const TOP: f64 = 12.0;
    const BOTTOM: f64 = 250.0;
    let rounds = lines.iter().map(|line| line.values.len()).max().unwrap_or(0).max(1);
    let highest = lines.iter().flat_map(|line| line.values).fold(1.0, |a: f64, &b| a.max(b));
    let step = round_up(highest / 5.0);
    let steps = (highest / step).ceil().min(5.0);
    let x = |round: usize| format!("{:.1}", LEFT + (RIGHT - LEFT) * round as f64 / rounds as f64);
    let y = |value: f64| format!("{:.1}", BOTTOM - (BOTTOM - TOP) * value / (steps * step));
    let points = |line: &Line<'_>| {
        let values = [0.0].iter().chain(line.values).enumerate();
        values.map(|(round, &value)| format!("{},{} ", x(round), y(value))).collect::<String>()
    };
    html! {
        svg viewBox="0 0 520 280" role="img" aria-label=(say!(w, "lab-chart")) {
            @for value in (0..=steps as u32).map(|at| f64::from(at) * step) {
                line.grid x1=(LEFT) x2=(RIGHT) y1=(y(value)) y2=(y(value)) {}
                text x=(LEFT - 8.0) y=(y(value)) dy="4" text-anchor="end" { (value) }
            }
            text x=(x(0)) y="272" text-anchor="middle" { (say!(w, "lab-axis-round")) }
            @for round in shown_rounds(rounds) {
                text x=(x(round)) y="272" text-anchor="middle" { (round) }
            }
            @for line in lines {
                g stroke=(line.colour) fill=(line.colour) {
                    title { (line.name) }
                    polyline points=(points(line)) {}
                    @for round in shown_rounds(line.values.len()) {
                        circle cx=(x(round)) cy=(y(line.values[round - 1])) r="3" {}
                    }
                }
            }
        }
    }
}

/// At most eight, evenly spread, and the last among them. They count from 1.
pub(super) fn shown_rounds(rounds: usize) -> impl Iterator<Item = usize> {
    let step = rounds.div_ceil(8).max(1);
    (1..=rounds).filter(move |round| (rounds - round).is_multiple_of(step))
}
