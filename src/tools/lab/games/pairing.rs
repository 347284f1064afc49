//! Who meets whom.

use serde::{Deserialize, Serialize};

pub(super) const MAX_TABLES: u64 = 100_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Pairing {
    /// All at one table, in every order of seats in turn.
    Table,
    /// All at one table, seated as listed.
    AsListed,
    /// A duel for every pair.
    Matrix,
    /// Every table of three or more.
    Tables { players: usize },
    /// Every table that holds one of the first `named`.
    Field { named: usize, players: usize },
    /// So many tables, each seated as its plan lists it. No shard holds one.
    #[serde(skip)]
    Listed { tables: u64, players: usize },
}

/// The ways to pick `some` of `all`.
fn ways(all: usize, some: usize) -> u64 {
    (0..some)
        .fold(1u64, |ways, at| ways.saturating_mul(all.saturating_sub(at) as u64) / (at as u64 + 1))
}

impl Pairing {
    /// Every table of that size.
    pub fn every(players: usize) -> Pairing {
        if players == 2 { Pairing::Matrix } else { Pairing::Tables { players } }
    }

    pub fn is_one_table(self) -> bool {
        matches!(self, Pairing::Table | Pairing::AsListed)
    }

    pub fn keeps_seats(self) -> bool {
        matches!(self, Pairing::AsListed | Pairing::Listed { .. })
    }

    /// At each table.
    pub fn players(self, entrants: usize) -> usize {
        match self {
            Pairing::Table | Pairing::AsListed => entrants,
            Pairing::Matrix => 2,
            Pairing::Tables { players }
            | Pairing::Field { players, .. }
            | Pairing::Listed { players, .. } => players,
        }
    }

    /// How many entrants, from the first, play at every table that they could. The win rates of
    /// the others say only how they do beside those.
    pub fn named(self, entrants: usize) -> usize {
        match self {
            Pairing::Field { named, players } if named + players <= entrants => named,
            _ => entrants,
        }
    }

    pub fn tables(self, entrants: usize) -> u64 {
        if let Pairing::Listed { tables, .. } = self {
            return tables;
        }
        let players = self.players(entrants);
        ways(entrants, players) - ways(entrants - self.named(entrants), players)
    }

    /// The entrants of each table, sorted.
    pub(super) fn lineups(self, entrants: usize) -> Vec<Vec<usize>> {
        let players = self.players(entrants);
        let mut tables: Vec<Vec<usize>> =
            (0..self.named(entrants)).map(|first| vec![first]).collect();
        for seat in 1..players {
            let longer = |table: Vec<usize>| {
                let next = table[seat - 1] + 1..=entrants - (players - seat);
                next.map(move |next| [&table[..], &[next]].concat())
            };
            tables = tables.into_iter().flat_map(longer).collect();
        }
        tables
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_field_is_each_table_that_holds_a_named_entrant_once() {
        for (players, entrants) in
            (2..=6).flat_map(|players| (players..=8).map(move |n| (players, n)))
        {
            for named in 1..=entrants {
                let sets = (0..1u32 << entrants).filter(|set| set.count_ones() as usize == players);
                let sets = sets.filter(|set| (set.trailing_zeros() as usize) < named);
                let mut wanted: Vec<Vec<usize>> = sets
                    .map(|set| (0..entrants).filter(|at| set >> at & 1 == 1).collect())
                    .collect();
                wanted.sort();
                let field = Pairing::Field { named, players };
                assert_eq!(field.lineups(entrants), wanted);
                assert_eq!(field.tables(entrants), wanted.len() as u64);
            }
        }
    }
}
