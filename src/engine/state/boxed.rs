//! Tables that have been unpacked before, so that a new game has only to copy one and shuffle.

use rustc_hash::FxHashMap;

use super::position::Position;
use crate::content::FactionId;

/// Enough for every order of five usual factions, in about 2 MB for each thread.
const MAX_PIECES: usize = 50_000;
/// What the rest of a position weighs, in Units.
const OVERHEAD: usize = 100;

/// By the factions in their seats. A copy of a game starts with none.
#[derive(Default)]
pub(in crate::engine) struct Boxed {
    tables: FxHashMap<Vec<FactionId>, Box<Position>>,
    pieces: usize,
    /// Most games are started only once, and have no use for a copy.
    has_started: bool,
}

impl Clone for Boxed {
    fn clone(&self) -> Boxed {
        Boxed::default()
    }
}

impl Boxed {
    pub fn get(&self, factions: &[FactionId]) -> Option<&Position> {
        self.tables.get(factions).map(Box::as_ref)
    }

    pub fn keep(&mut self, factions: &[FactionId], table: &Position) {
        if !std::mem::replace(&mut self.has_started, true) || self.pieces > MAX_PIECES {
            return;
        }
        self.pieces += table.units.len() + table.cards.len() + OVERHEAD;
        self.tables.insert(factions.to_vec(), Box::new(table.clone()));
    }
}
