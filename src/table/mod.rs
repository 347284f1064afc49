//! One game and its history: typed moves in, typed replies out.
//!
//! Nothing here touches a file or a terminal, and `render` has the words.

mod board;
mod failure;
mod fair;
mod history;
mod interface;
mod menu;
mod moment;
pub(crate) mod moves;
mod odds;
mod played;
pub(crate) mod position;
mod refusal;
mod solve;
mod usage;
mod why;

pub(crate) use board::{Board, Piles, Row, Side, Subject};
pub(crate) use failure::{Failure, Unmet};
pub(crate) use fair::unfair;
pub(crate) use history::{Entry, History};
pub(crate) use interface::{Hint, Logged, Table};
pub(crate) use menu::{About, Menu, Offer, move_for};
pub(crate) use moment::Moment;
#[cfg(test)]
pub(crate) use played::autoplay;
pub(crate) use played::{Played, check_volume};
pub(crate) use position::Names;
pub(crate) use refusal::{Attempt, Grounds, Refused};
pub(crate) use solve::Solution;
pub(crate) use usage::Usage;
pub(crate) use why::{
    AbilityReport, CardReport, Explanation, Held, Ledger, PowerReport, TriggerFate, UnitReport,
    Verdict,
};
