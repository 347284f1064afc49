//! Rules 27 to 29, and 32.

use std::cmp::Reverse;

use crate::content::Ties;
use crate::engine::game::Game;
use crate::engine::model::{EventKind, SEATS, Seat, Standing, Stop};

impl Game {
    #[inline(never)]
    pub(in crate::engine) fn score_round(&mut self) -> Result<(), Stop> {
        let mut table = [(0, Seat(0)); *SEATS.end()];
        let table = &mut table[..self.state.order.len()];
        for (turn, row) in table.iter_mut().enumerate() {
            let seat = self.state.order[turn];
            *row = (self.destruction(seat)?, seat);
        }
        // Stable, so ties stay in turn order.
        table.sort_by_key(|&(destruction, _)| Reverse(destruction));
        for (rank, &(destruction, seat)) in table.iter().enumerate() {
            let rules = &self.state.lib.rules;
            let place = match rules.ties {
                Ties::Initiative => rank,
                Ties::Share => table.iter().filter(|&&(other, _)| other > destruction).count(),
            };
            let player = &mut self.state.players[seat];
            let kills = player.zones.kills.len();
            let prize = match rules.domination.get(place) {
                Some(&prize) if kills > 0 || !rules.needs_kill => prize,
                _ => 0,
            };
            player.domination = player.domination.saturating_add(prize);
            let standing = Standing {
                round: self.state.round,
                seat,
                place: place + 1,
                kills,
                destruction,
                prize,
                domination: player.domination,
                tokens: player.tokens,
            };
            self.state.standings.push(standing);
            self.emit(move |_| EventKind::Ranks(standing));
        }
        Ok(())
    }

    #[inline(never)]
    pub(in crate::engine) fn name_winners(&mut self) -> Result<(), Stop> {
        let mut scores = [0; *SEATS.end()];
        for seat in self.seats() {
            let score = self.score(seat)?;
            scores[seat.index()] = score;
            let (domination, tokens) = (self.domination(seat), self.tokens(seat));
            self.emit(move |_| EventKind::Scores { seat, score, domination, tokens });
        }
        let best = scores.into_iter().max();
        self.state.winners =
            self.seats().filter(|seat| Some(scores[seat.index()]) == best).collect();
        self.emit(move |game| EventKind::Wins(game.state.winners));
        Ok(())
    }
}
