//! One run of the tests, from finding the scenarios to the report.

use super::find::Found;
use super::measure::{Coverage, Mutation};
use super::plan::{Plan, Progress};
use super::report::Report;
use super::runner::Runner;
use super::verdict;
use crate::base::Diagnostics;
use crate::project::Project;

impl Plan {
    /// After Ctrl-C the report holds the scenarios that had ended, and no other's file is touched.
    pub fn run(&self, project: &Project, progress: Progress) -> Result<Report, Diagnostics> {
        if self.update {
            project.root_or("there are no snapshots to update")?;
        }
        let library = project.library(&self.overrides)?;
        let found = Found::among(project, &self.filters)?;
        let runner = Runner::new(&self.overrides, &self.cancel)?;
        let outcomes = runner.each(&found.cases, |case| {
            let outcome = verdict::judge(project, &runner, case, self);
            progress("scenarios", found.cases.len());
            outcome
        });
        let mut report = Report::new(project, self, found, outcomes);
        if self.coverage && !report.interrupted {
            report.coverage = Some(Coverage::of(&library, &report.outcomes));
        }
        if self.mutate && report.is_green() {
            let whole = self.filters.is_empty();
            let mutation = Mutation::of(project, &runner, &report.outcomes, whole, progress);
            report.interrupted = self.cancel.is_raised();
            report.mutation = Some(mutation).filter(|_| !report.interrupted);
        }
        Ok(report)
    }
}
