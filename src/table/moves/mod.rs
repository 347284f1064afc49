//! From a move as it was written to the game.

mod answers;
mod apply;
mod find;
mod powers;
mod setup;

pub(super) use answers::check_known;
pub(crate) use answers::next_answer;
pub(crate) use apply::apply;
pub(super) use apply::{carry_out, check_answer};
pub(super) use find::seated;
pub(crate) use find::{find_area, find_unit};
pub(super) use setup::{GAME, hill_owner};
