//! The balance lab: many games between bots, and what they show.
//!
//! A game depends on the run's seed and its own number alone, and results are kept as sums of
//! whole numbers. So a report is the same however its games were spread over threads or machines.

mod balance;
mod games;
mod insight;
mod output;
mod search;
mod tune;
mod wording;

pub(crate) use balance::{
    AS_IT_IS, Part, Playtests, Rematch, Report, Variant, Vary, compare, merge, shard, simulate,
};
pub(crate) use games::{Content, Failure, MAX_GAMES, Pairing, Plan, RunError, Threads, record};
pub(crate) use output::Depth;
pub(crate) use search::{find, fuzz, odds};
pub(crate) use tune::{Goal, Tuner};
pub(crate) use wording::Wording;
