//! Runs scenarios on all cores, each at a table of its own.

use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use crate::base::{Cancel, Diagnostic, Diagnostics};
use crate::project::Project;
use crate::project::files::TemporaryFolder;
use crate::script;
use crate::session::{Options, Run, Session};
use crate::table::Usage;

pub(super) struct Runner {
    pool: rayon::ThreadPool,
    pub overrides: Vec<String>,
    /// Takes what scenarios `save` and `pin`, in a subfolder for each run.
    scratch: TemporaryFolder,
    runs: AtomicUsize,
    cancel: Cancel,
}

impl Runner {
    pub fn new(overrides: &[String], cancel: &Cancel) -> Result<Runner, Diagnostics> {
        let pool = script::thread_pool()
            .build()
            .map_err(|error| Diagnostic::error(format!("cannot start threads: {error}")))?;
        let scratch = TemporaryFolder::new().map_err(Diagnostic::error)?;
        Ok(Runner {
            pool,
            overrides: overrides.to_vec(),
            scratch,
            runs: AtomicUsize::new(0),
            cancel: cancel.clone(),
        })
    }

    /// The results of `job`, in the order of `items`. None starts after Ctrl-C.
    pub fn each<T: Sync, R: Send>(
        &self,
        items: &[T],
        job: impl Fn(&T) -> Option<R> + Sync,
    ) -> Vec<R> {
        let job = |item| if self.cancel.is_raised() { None } else { job(item) };
        self.pool.install(|| items.par_iter().filter_map(job).collect())
    }

    /// `None` if Ctrl-C may have cut the run short. The usage is empty without `tally`.
    pub fn run(
        &self,
        project: &Project,
        path: &str,
        text: &str,
        tally: bool,
    ) -> Option<(Run, Usage)> {
        self.run_under(&[], project, (path, text), tally)
    }

    /// [`Runner::run`], with more overrides.
    pub fn run_under(
        &self,
        overrides: &[String],
        project: &Project,
        (path, text): (&str, &str),
        tally: bool,
    ) -> Option<(Run, Usage)> {
        let number = self.runs.fetch_add(1, Ordering::Relaxed);
        let scratch = Some(self.scratch.path().join(number.to_string()));
        let options = Options {
            overrides: [&self.overrides, overrides].concat(),
            scratch,
            tally,
            cancel: self.cancel.clone(),
            ..Options::default()
        };
        let mut session = Session::new(project.clone(), options);
        let run = session.run(path, text);
        (!self.cancel.is_raised()).then(|| (run, session.usage()))
    }
}
