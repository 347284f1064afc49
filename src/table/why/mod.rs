//! `why`: the steps that the engine itself took.

mod abilities;
mod card;
mod explain;
mod power;
mod unit;

pub(crate) use abilities::{AbilityReport, Held, TriggerFate};
pub(crate) use card::CardReport;
pub(super) use explain::explain;
pub(crate) use explain::{Explanation, Ledger};
pub(crate) use power::PowerReport;
pub(crate) use unit::{UnitReport, Verdict};
