//! Plays a plan and adds it up.

use std::ops::Range;

use super::report::Report;
use super::totals::{Scorer, Totals};
use crate::tools::lab::games::{Failure, Plan, RunError, Study, Threads};

/// After Ctrl-C, the report is of the games that had ended.
pub(crate) fn simulate(plan: &Plan, threads: Threads<'_>) -> Result<Report, RunError> {
    let study = Study::of(plan);
    Ok(Report::new(&study, &add_up(plan, &study, 0..plan.total(), threads)?))
}

pub(super) fn add_up(
    plan: &Plan,
    study: &Study,
    numbers: Range<u64>,
    threads: Threads<'_>,
) -> Result<Totals, RunError> {
    let work = threads.run(numbers, || Scorer::new(plan, study), Scorer::play_and_count)?;
    if let Some((number, fault)) = work.stop {
        return Err(Failure::of(plan, number, fault).into());
    }
    let mut totals = Totals::new(study);
    work.workers.iter().for_each(|scorer| totals.add(&scorer.totals()));
    Ok(totals)
}
