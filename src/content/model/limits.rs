//! How large content may be.

/// The most cards in one faction, and the most Units in one game.
pub(crate) const MAX_CARDS: usize = 10_000;

/// The largest number in a faction.
pub(crate) const MAX_NUMBER: i64 = 1_000_000;
