//! What `tune` found. Its fields are the JSON report.

use serde::{Serialize, Serializer};

use super::knobs::{Edits, Knob};
use crate::tools::lab::balance::{Change, Report};
use crate::tools::lab::wording::Wording;

/// A win rate this near its target needs no edit.
pub(super) const FAIR: f64 = 0.025;

#[derive(Serialize)]
pub(crate) struct Tuning {
    pub target: f64,
    pub changes: Vec<Edit>,
    /// The factions that are to be tuned come first in each report.
    #[serde(serialize_with = "factions")]
    pub before: Option<Report>,
    /// On seeds that the search never saw. `None` after Ctrl-C.
    #[serde(serialize_with = "factions")]
    pub after: Option<Report>,
    /// The factions that have a change, under the `search` bot.
    #[serde(serialize_with = "factions")]
    pub second_opinion: Option<Report>,
    /// The largest first.
    pub effects: Vec<Effect>,
    /// The factions that `after` clearly leaves away from the target, and those that it may.
    pub out_of_reach: Vec<String>,
    pub unsure: Vec<String>,
    /// Those for which `second_opinion` clearly differs from `after`.
    pub disputed: Vec<String>,
    /// Whether Ctrl-C came first.
    pub stopped: bool,
    #[serde(skip)]
    pub ids: Vec<String>,
    #[serde(skip)]
    pub(super) edits: Edits,
}

fn factions<S: Serializer>(report: &Option<Report>, serializer: S) -> Result<S::Ok, S::Error> {
    report.as_ref().map(|report| &report.factions).serialize(serializer)
}

#[derive(Serialize)]
pub(crate) struct Edit {
    pub path: String,
    pub from: i64,
    pub to: i64,
}

impl Edit {
    pub(super) fn of(knob: &Knob, to: i64) -> Edit {
        Edit { path: knob.path.clone(), from: knob.from, to }
    }
}

/// What one step does to its faction's win rate.
#[derive(Serialize)]
pub(crate) struct Effect {
    #[serde(flatten)]
    pub edit: Edit,
    pub change: f64,
    pub change_ci: [f64; 2],
    pub games: usize,
    #[serde(skip)]
    pub verdict: String,
    /// Whether it was never dropped.
    #[serde(skip)]
    pub is_finalist: bool,
}

impl Effect {
    pub(super) fn new(edit: Edit, change: Change, games: usize, is_finalist: bool) -> Effect {
        let (change_ci, verdict) = (change.difference_ci, change.words(Wording::english()));
        Effect { edit, change: change.difference, change_ci, games, verdict, is_finalist }
    }
}
