//! Finds scenarios, compares them with their snapshots, and writes and reviews those.

mod carry;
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
mod trial;
mod verdict;

pub(crate) use carry::carry;
pub(crate) use plan::Plan;
pub(crate) use report::Report;
pub(crate) use review::Review;
pub(crate) use trial::{Trial, Verdict};
