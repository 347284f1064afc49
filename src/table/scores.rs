//! The score table at the end of a game.

use std::fmt::Write;

use crate::engine::{Game, Seat};

/// A column for each player, and a row for each round.
pub(super) fn table(game: &mut Game) -> String {
    let seats: Vec<Seat> = game.seats().collect();
    let scores = seats.iter().map(|&seat| game.inspect(|game| game.score(seat)));
    let scores: Vec<String> =
        scores.map(|score| score.map_or("?".to_owned(), |n| n.to_string())).collect();
    let row = |label: &str, cell: &dyn Fn(Seat) -> String| {
        (label.to_owned(), seats.iter().map(|&seat| cell(seat)).collect::<Vec<_>>())
    };
    let mut rows =
        vec![row("", &|seat| seat.to_string()), row("", &|seat| game.faction(seat).id.clone())];
    for round in game.standings().chunks(seats.len()) {
        rows.push(row(&format!("Round {}", round[0].round), &|seat| {
            let own = round.iter().find(|standing| standing.seat == seat);
            own.map(|own| format!("{} ({})", own.prize, own.destruction)).unwrap_or_default()
        }));
    }
    rows.push(row("Domination", &|seat| game.domination(seat).to_string()));
    rows.push(row("Tokens", &|seat| game.tokens(seat).to_string()));
    rows.push(("Score".to_owned(), scores));
    rows.push(row("", &|seat| if game.winners().has(seat) { "winner" } else { "" }.to_owned()));

    let width =
        |at: usize| rows.iter().map(|(_, cells)| cells[at].chars().count()).max().unwrap_or(0);
    let mut out = String::new();
    for (label, cells) in &rows {
        let cells = cells.iter().enumerate().map(|(at, cell)| format!("  {cell:>0$}", width(at)));
        let _ = writeln!(out, "{}", format!("{label:10}{}", cells.collect::<String>()).trim_end());
    }
    out + "A round shows the Domination taken, with the Destruction in brackets.\n"
}
