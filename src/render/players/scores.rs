//! The score table at the end of a game.

use super::voice::Voice;
use crate::base::columns::{self, Measure};
use crate::engine::Seat;
use crate::language::say;
use crate::render::board::number;
use crate::render::layout::hang;

impl Voice<'_> {
    /// A column for each player, and a row for each round.
    pub fn score_table(self, scores: &[Option<i64>]) -> String {
        let Voice { language, position } = self;
        let seats: Vec<Seat> = position.seats().collect();
        let row = |label: String, cell: &dyn Fn(Seat) -> String| {
            [label].into_iter().chain(seats.iter().map(|&seat| cell(seat))).collect::<Vec<_>>()
        };
        let mut rows = vec![
            row(String::new(), &|seat| self.seat(seat)),
            row(String::new(), &|seat| self.faction(seat)),
        ];
        for round in position.standings().chunks(seats.len()) {
            rows.push(row(say!(language, "scores-round", n = round[0].round), &|seat| {
                let own = round.iter().find(|standing| standing.seat == seat);
                own.map(|own| format!("{} ({})", own.prize, own.destruction)).unwrap_or_default()
            }));
        }
        let winner = |seat| position.winners().has(seat).then(|| say!(language, "scores-winner"));
        rows.extend([
            row(say!(language, "domination-name"), &|seat| position.domination(seat).to_string()),
            row(say!(language, "scores-tokens"), &|seat| position.tokens(seat).to_string()),
            row(say!(language, "scores-score"), &|seat| number(scores[seat.index()])),
            row(String::new(), &|seat| winner(seat).unwrap_or_default()),
        ]);
        let mut out = columns::lines(&rows, &[0], Measure::Characters).join("\n") + "\n";
        hang(&mut out, "", &say!(language, "scores-note"));
        out
    }
}
