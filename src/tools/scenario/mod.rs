//! Finds scenarios, compares them with their snapshots, and writes and reviews those.

mod cause;
mod coverage;
mod diff;
mod find;
mod junit;
mod mutation;
mod report;
mod review;
mod runner;
mod share;
mod snapshot;
mod style;
mod verdict;
mod watch;

pub(crate) use report::Report;
pub(crate) use review::Review;
pub(crate) use watch::Watch;

use crate::base::{Cancel, Diagnostic, Diagnostics};
use crate::project::Project;
use coverage::Coverage;
use find::Found;
use mutation::Mutation;
use runner::Runner;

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

impl Plan {
    /// After Ctrl-C the report holds the scenarios that had ended, and no other's file is touched.
    pub fn run(&self, project: &Project, progress: Progress) -> Result<Report, Diagnostics> {
        if self.update {
            folder_of(project, "there are no snapshots to update")?;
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

/// The project's folder, or what follows from its having none.
fn folder_of<'a>(project: &'a Project, so: &str) -> Result<&'a std::path::Path, Diagnostics> {
    project.root().ok_or_else(|| {
        let fault = Diagnostic::error(format!("this is the built-in starter set, so {so}"));
        fault.hint("`kharnage init --starter DIR` copies it into a folder".to_owned()).into()
    })
}
