//! The commands that play many games between bots.

pub(super) mod compare;
pub(super) mod find;
pub(super) mod fuzz;
pub(super) mod merge;
pub(super) mod odds;
mod shared;
pub(super) mod sim;
pub(super) mod tune;
