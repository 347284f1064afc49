//! How one game ended.

use crate::base::stats::WIN;
use crate::engine::{Fault, Game};
use crate::tools::lab::games::MAX_SEATS;

/// By seat.
#[derive(Clone, Copy, Default)]
pub(crate) struct Ending {
    pub shares: [u64; MAX_SEATS],
    pub scores: [i64; MAX_SEATS],
    pub kills: [i64; MAX_SEATS],
    pub tokens: [i64; MAX_SEATS],
}

impl Ending {
    pub fn of(game: &mut Game) -> Result<Ending, Fault> {
        let mut ending = Ending::default();
        let winners = game.winners();
        winners.for_each(|seat| ending.shares[seat.index()] = WIN / winners.len() as u64);
        game.inspect(|game| {
            game.seats().try_for_each(|seat| {
                game.score(seat).map(|score| ending.scores[seat.index()] = score)
            })
        })?;
        game.seats().for_each(|seat| ending.tokens[seat.index()] = game.tokens(seat));
        for standing in game.standings() {
            ending.kills[standing.seat.index()] += standing.kills as i64;
        }
        Ok(ending)
    }

    /// A higher score is a win, and an equal one half.
    pub fn against(&self, seat: usize, rival: usize) -> u64 {
        let (mine, theirs) = (self.scores[seat], self.scores[rival]);
        (u64::from(mine > theirs) + u64::from(mine >= theirs)) * WIN / 2
    }
}
