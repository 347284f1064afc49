//! The balance lab: many games between bots, and what they show.
//!
//! A game depends on the run's seed and its own number alone, and results are kept as sums of
//! whole numbers. So a report is the same however its games were spread over threads or machines.

mod compare;
mod find;
mod fuzz;
mod html;
mod plan;
mod record;
mod report;
mod runner;
mod shard;
mod shrink;
mod sim;
mod stats;
mod study;
mod text;
mod totals;
mod variants;
mod walk;

pub(crate) use compare::{Variant, compare};
pub(crate) use find::find;
pub(crate) use fuzz::fuzz;
pub(crate) use plan::{Content, Field, MAX_GAMES, Plan};
pub(crate) use record::{Failure, record, save_new};
pub(crate) use report::Report;
pub(crate) use runner::{Crew, Halt};
pub(crate) use shard::{Part, merge, shard};
pub(crate) use sim::simulate;
pub(crate) use study::quoted;
pub(crate) use variants::Vary;
