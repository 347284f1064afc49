//! The rules of the game, each file with the numbers of those that it keeps.

mod actions;
mod answers;
mod attack;
mod cards;
mod death;
mod flow;
mod placement;
mod powers;
mod round;
mod scoring;
mod setup;
mod turn;
mod zones;

pub(crate) use setup::Deal;
