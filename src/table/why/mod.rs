//! `why`: the steps that the engine itself took.

mod explain;
mod power;
mod unit;

pub(super) use explain::explain;
pub(crate) use explain::{Explanation, Ledger};
pub(crate) use power::PowerReport;
pub(crate) use unit::{Held, TriggerFate, UnitReport, Verdict};
