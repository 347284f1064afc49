//! The order of seats in each game of a line-up. It is part of what a seed stands for, so a
//! change here is a new format of shards.
//!
//! The entrants sit in a ring, which turns by one seat each game, so a whole turn gives each of
//! them each seat once. Then comes another ring, until every order has been played.

use std::sync::OnceLock;

use crate::engine::SEATS;

pub(crate) const MAX_SEATS: usize = *SEATS.end();

/// Places in a line-up, of which a smaller table uses only the first.
type Ring = [usize; MAX_SEATS];

/// For each seat in a line-up's `game`-th game, the place in the line-up of who sits there.
pub(super) fn order(players: usize, game: u64) -> impl Iterator<Item = usize> {
    static RINGS: [OnceLock<Vec<Ring>>; MAX_SEATS + 1] = [const { OnceLock::new() }; _];
    let rings = RINGS[players].get_or_init(|| spread(every_ring(players), players));
    let ring = rings[(game / players as u64 % rings.len() as u64) as usize];
    let turned = (game % players as u64) as usize;
    (turned..players).chain(0..turned).map(move |at| ring[at])
}

/// Sorted. Each begins with 0, so that none is another one turned.
fn every_ring(players: usize) -> Vec<Ring> {
    let mut rings = vec![[0; MAX_SEATS]];
    for at in 1..players {
        let longer = |ring: Ring| {
            (1..players).filter(move |next| !ring.contains(next)).map(move |next| {
                std::array::from_fn(|seat| if seat == at { next } else { ring[seat] })
            })
        };
        rings = rings.into_iter().flat_map(longer).collect();
    }
    rings
}

/// Puts next the ring whose neighbours have met least, so that a run which ends before every
/// order is played favours no pair. A tie goes by who sits two seats apart, and so on.
fn spread(mut rings: Vec<Ring>, players: usize) -> Vec<Ring> {
    let pairs =
        |ring: Ring, apart| (0..players).map(move |at| (ring[at], ring[(at + apart) % players]));
    let mut met = [[[0u32; MAX_SEATS]; MAX_SEATS]; MAX_SEATS];
    for done in 0..rings.len() {
        let wear = |&at: &usize| -> [u32; MAX_SEATS] {
            std::array::from_fn(|apart| {
                pairs(rings[at], apart).map(|(a, b)| met[apart][a][b]).sum()
            })
        };
        let next = (done..rings.len()).min_by_key(wear).unwrap_or(done);
        rings[done..=next].rotate_right(1);
        for (apart, met) in met.iter_mut().enumerate() {
            pairs(rings[done], apart).for_each(|(a, b)| met[a][b] += 1);
        }
    }
    rings
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    fn orders(players: usize) -> impl Iterator<Item = Vec<usize>> {
        (0..).map(move |game| order(players, game).collect())
    }

    #[test]
    fn each_whole_turn_gives_each_entrant_each_seat_once() {
        for players in SEATS {
            let games: Vec<_> = orders(players).take(players * 250).collect();
            for turn in games.chunks(players) {
                for seat in 0..players {
                    let sat: BTreeSet<_> = turn.iter().map(|order| order[seat]).collect();
                    assert!(sat.into_iter().eq(0..players), "seat {seat} in {turn:?}");
                }
            }
        }
    }

    #[test]
    fn every_order_is_played_before_one_comes_again() {
        for players in SEATS {
            let all: usize = (1..=players).product();
            assert_eq!(orders(players).take(all).collect::<BTreeSet<_>>().len(), all);
            assert!(orders(players).skip(all).take(all).eq(orders(players).take(all)));
        }
    }

    #[test]
    fn neighbours_stay_within_two_turns_of_even() {
        for players in SEATS {
            let mut met = vec![0; players * players];
            for ring in orders(players).step_by(players).take(120) {
                (0..players).for_each(|at| met[ring[at] * players + ring[(at + 1) % players]] += 1);
                let pairs = (0..met.len()).filter(|at| at / players != at % players);
                let times = pairs.map(|at| met[at]);
                assert!(times.clone().max().unwrap() - times.min().unwrap() <= 2, "{met:?}");
            }
        }
    }

    #[test]
    fn the_orders_are_those_of_format_2() {
        let spelt = |players, games: &[u64]| {
            let word = |&game| order(players, game).map(|at| at.to_string()).collect::<String>();
            games.iter().map(word).collect::<Vec<_>>().join(" ")
        };
        assert_eq!(spelt(2, &[0, 1, 2, 3]), "01 10 01 10");
        assert_eq!(spelt(3, &[0, 1, 2, 3, 4, 5]), "012 120 201 021 210 102");
        assert_eq!(spelt(4, &[0, 4, 8, 12, 16, 20]), "0123 0321 0132 0231 0213 0312");
        assert_eq!(spelt(5, &[0, 5, 10, 61, 119]), "01234 02413 03142 13420 30421");
        assert_eq!(spelt(6, &[0, 6, 12, 361, 719]), "012345 021354 041532 453120 405132");
    }
}
