//! Adds games up: win rates, shards and comparisons, with their intervals.

mod compare;
mod ending;
mod playtests;
mod report;
mod shard;
mod sim;
mod totals;
mod variants;
mod verdict;

pub(crate) use compare::{AS_IT_IS, Variant, compare};
pub(super) use compare::{Comparison, Side};
pub(super) use ending::Ending;
pub(super) use playtests::PeopleAndBots;
pub(crate) use playtests::{Playtests, Rematch};
pub(crate) use report::Report;
pub(super) use report::{CardRow, FactionRow, Matchup, Rate, number};
pub(crate) use shard::{Part, merge, shard};
pub(crate) use sim::simulate;
pub(crate) use variants::Vary;
pub(super) use verdict::{Change, Shift, Verdict};
