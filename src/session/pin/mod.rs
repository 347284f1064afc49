//! `pin`: this round as a scenario that stands on its own.

mod numbers;
mod round;
mod write;

pub(super) use write::write;
