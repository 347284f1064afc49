//! What `solve` and `odds` found.

use std::fmt::Write;

use crate::base::stats::{Estimate, Spread};
use crate::base::text::{self, thousands};
use crate::table::Solution;

/// The most rows of a histogram, and its longest bar.
const ROWS: i128 = 16;
const BAR: u64 = 30;

fn many(count: u64, noun: &str) -> String {
    match i64::try_from(count) {
        Ok(1) => format!("1 {noun}"),
        Ok(count) => format!("{} {noun}s", thousands(count)),
        Err(_) => format!("more than {} {noun}s", thousands(i64::MAX)),
    }
}

/// What `solve` adds to a transcript.
pub(crate) fn solution(Solution { best, lines, by, is_proved, .. }: &Solution) -> String {
    let best =
        if best.is_condition { (best.value != 0).to_string() } else { best.value.to_string() };
    let doubt = if *is_proved { "" } else { "; not proved, as there are too many to try" };
    let by: Vec<String> = by.iter().map(ToString::to_string).collect();
    let by = by.join("; ");
    format!("  best: {best}, of {}{doubt}\n  by: {}\n", many(*lines, "line"), text::one_line(&by))
}

pub(crate) fn luck(solution: &Solution) -> String {
    let note = "  This line reads a pile or a roll, which a player could not know.\n";
    if solution.meets_chance { note } else { "" }.to_owned()
}

/// A chance, or a mean with a histogram.
pub(crate) fn spread(spread: &Spread) -> String {
    let (Estimate { value, interval: [low, high] }, games) = (spread.mean(), spread.games());
    if spread.is_condition() {
        let [value, low, high] = [value, low, high].map(|rate| rate * 100.0);
        return format!("{value:.1}% ({low:.1} to {high:.1}), in {}\n", many(games, "game"));
    }
    let mut out = format!("mean {value:.2} ({low:.2} to {high:.2}), in {}\n", many(games, "game"));
    let rows = histogram(spread);
    let width = rows.iter().map(|(label, _)| label.len()).max().unwrap_or(0);
    let most = rows.iter().map(|&(_, times)| times).max().unwrap_or(1);
    for (label, times) in rows {
        let share = times as f64 * 100.0 / games as f64;
        let bar = "#".repeat((times * BAR).div_ceil(most) as usize);
        let _ = writeln!(out, "{}", format!("{label:>width$}  {share:5.1}%  {bar}").trim_end());
    }
    out
}

/// A row for each value that came up, or for each of some equal ranges if those are too many.
fn histogram(Spread { games_by_value: all, .. }: &Spread) -> Vec<(String, u64)> {
    let mut values = all.keys().map(|&value| i128::from(value));
    let (Some(least), Some(most), true) =
        (values.next(), values.next_back(), all.len() > ROWS as usize)
    else {
        return all.iter().map(|(value, &games)| (value.to_string(), games)).collect();
    };
    let step = (most - least) / ROWS + 1;
    let row = |from: i128| {
        let to = most.min(from + step - 1);
        let games = all.range(from as i64..=to as i64).map(|(_, games)| games).sum();
        (if from == to { from.to_string() } else { format!("{from} to {to}") }, games)
    };
    (0..ROWS).map(|at| least + at * step).take_while(|&from| from <= most).map(row).collect()
}
