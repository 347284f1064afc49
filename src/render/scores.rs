//! The score table at the end of a game.

use std::fmt::Write;

use super::board::number;
use crate::engine::{Position, Seat};

/// A column for each player, and a row for each round.
pub(crate) fn score_table(position: &Position, scores: &[Option<i64>]) -> String {
    let seats: Vec<Seat> = position.seats().collect();
    let scores: Vec<String> = scores.iter().map(|&score| number(score)).collect();
    let row = |label: &str, cell: &dyn Fn(Seat) -> String| {
        (label.to_owned(), seats.iter().map(|&seat| cell(seat)).collect::<Vec<_>>())
    };
    let mut rows =
        vec![row("", &|seat| seat.to_string()), row("", &|seat| position.faction(seat).id.clone())];
    for round in position.standings().chunks(seats.len()) {
        rows.push(row(&format!("Round {}", round[0].round), &|seat| {
            let own = round.iter().find(|standing| standing.seat == seat);
            own.map(|own| format!("{} ({})", own.prize, own.destruction)).unwrap_or_default()
        }));
    }
    rows.push(row("Domination", &|seat| position.domination(seat).to_string()));
    rows.push(row("Tokens", &|seat| position.tokens(seat).to_string()));
    rows.push(("Score".to_owned(), scores));
    rows.push(row("", &|seat| if position.winners().has(seat) { "winner" } else { "" }.to_owned()));

    let width =
        |at: usize| rows.iter().map(|(_, cells)| cells[at].chars().count()).max().unwrap_or(0);
    let mut out = String::new();
    for (label, cells) in &rows {
        let cells = cells.iter().enumerate().map(|(at, cell)| format!("  {cell:>0$}", width(at)));
        let _ = writeln!(out, "{}", format!("{label:10}{}", cells.collect::<String>()).trim_end());
    }
    out + "A round shows the Domination taken, with the Destruction in brackets.\n"
}
