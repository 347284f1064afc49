//! Looks for the fewest and smallest edits that bring factions to a win rate.

mod arena;
mod knobs;
mod model;
mod outcome;
mod search;
mod tuner;
mod write;

pub(super) use outcome::{Effect, Tuning};
pub(crate) use tuner::{Goal, Tuner};
