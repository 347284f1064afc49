//! From a move as it was written to the game.

mod answers;
mod apply;
mod find;
mod setup;

pub(super) use answers::check_known;
pub(crate) use answers::one_for_each_prompt;
pub(crate) use apply::apply;
pub(super) use apply::check_answer;
pub(crate) use find::find_unit;
pub(super) use find::seated;
pub(super) use setup::hill_owner;
