//! The rules of the game, each file with the numbers of those that it keeps.

mod answers;
mod attack;
mod death;
mod flow;
mod placement;
mod round;
mod scoring;
mod setup;
mod zones;

pub(crate) use setup::Deal;
