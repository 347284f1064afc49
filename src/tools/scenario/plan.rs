//! What a run of the tests is asked to do.

use crate::base::Cancel;

/// What to test, and what to measure on the way.
#[derive(Clone, Debug, Default)]
pub(crate) struct Plan {
    pub filters: Vec<String>,
    pub overrides: Vec<String>,
    /// Whether a new transcript becomes the snapshot, instead of waiting beside it.
    pub update: bool,
    pub coverage: bool,
    pub mutate: bool,
    /// The percentage below which coverage, or the share of mistakes caught, fails the run.
    pub fail_under: Option<f64>,
    pub cancel: Cancel,
}

/// Told of each piece of work done: what kind it is, and how many of that kind there are.
pub(crate) type Progress<'a> = &'a (dyn Fn(&'static str, usize) + Sync);
