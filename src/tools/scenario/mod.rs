//! Finds scenarios, compares them with their snapshots, and writes and reviews those.

mod find;
mod junit;
mod measure;
mod plan;
mod report;
mod review;
mod run;
mod runner;
mod snapshot;
mod style;
mod verdict;

pub(crate) use plan::Plan;
pub(crate) use report::Report;
pub(crate) use review::Review;
