//! What a script can do to the game, one function for each effect. All but [`log`] come after
//! [`Game::begin_effect`](super::Game::begin_effect).

mod cards;
mod common;
mod marks;
mod players;
mod table;
mod units;

pub(crate) use cards::*;
pub(crate) use common::{ability_owner, running_holder, running_scope, running_script};
pub(crate) use marks::*;
pub(crate) use players::*;
pub(crate) use table::*;
pub(crate) use units::*;
