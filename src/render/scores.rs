//! The score table at the end of a game.

use super::board::number;
use crate::base::columns::{self, Measure};
use crate::engine::{Position, Seat};

/// A column for each player, and a row for each round.
pub(crate) fn score_table(position: &Position, scores: &[Option<i64>]) -> String {
    let seats: Vec<Seat> = position.seats().collect();
    let row = |label: &str, cell: &dyn Fn(Seat) -> String| {
        [label.to_owned()]
            .into_iter()
            .chain(seats.iter().map(|&seat| cell(seat)))
            .collect::<Vec<_>>()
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
    rows.push(row("Score", &|seat| number(scores[seat.index()])));
    rows.push(row("", &|seat| if position.winners().has(seat) { "winner" } else { "" }.to_owned()));

    let table = columns::lines(&rows, &[0], Measure::Characters).join("\n");
    table + "\nA round shows the Domination taken, with the Destruction in brackets.\n"
}
