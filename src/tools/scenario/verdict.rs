//! One scenario against its snapshot, and the files that follow from the verdict.

use std::time::{Duration, Instant};

use super::find::Case;
use super::plan::Plan;
use super::runner::Runner;
use super::snapshot::{Cause, Diff, Transcript};
use crate::project::{Project, files};
use crate::render;
use crate::session::{Run, Stopped};
use crate::table::{Failure, Usage};

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Status {
    Passed,
    /// Its snapshot was written.
    Updated,
    /// It ran to its end, but not as its snapshot says.
    Changed,
    /// It ran to its end, and has no snapshot.
    Missing,
    /// It stopped at a command.
    Failed,
    /// One of its files cannot be read or written.
    Error,
}

pub(super) struct Outcome {
    pub case: Case,
    pub status: Status,
    /// The exit code that it calls for.
    pub code: u8,
    /// The line of the scenario that it stopped at.
    pub line: Option<usize>,
    /// Why it did not pass, in one line.
    pub message: String,
    /// The whole message of a stop, with the prompt and the board.
    pub details: String,
    pub cause: Option<Cause>,
    pub diff: Diff,
    /// Why its pending snapshot could not be written or removed.
    pub warning: Option<String>,
    pub usage: Usage,
    /// How long it took to play.
    pub time: Duration,
    /// Its text and transcript, kept only for mutation.
    pub baseline: Option<(String, String)>,
}

/// `None` if Ctrl-C came first, and then nothing was written.
pub(super) fn judge(
    project: &Project,
    runner: &Runner,
    case: &Case,
    plan: &Plan,
) -> Option<Outcome> {
    let mut outcome = Outcome::new(case);
    let text = match &case.twin {
        None => project.read_text(&case.path),
        Some(twin) => Err(format!("{twin} and {} would share a snapshot; rename one", case.path)),
    };
    let text = match text {
        Ok(text) => text,
        Err(why) => {
            outcome.error(why);
            return Some(outcome);
        }
    };
    let start = Instant::now();
    let (run, usage) = runner.run(project, &case.path, &text, plan.coverage || plan.mutate)?;
    (outcome.usage, outcome.time) = (usage, start.elapsed());
    outcome.compare(project, &run);
    // The built-in starter set has nowhere to write.
    if project.root().is_some() {
        outcome.write_snapshots(project, &run, plan.update);
    }
    outcome.baseline = plan.mutate.then_some((text, run.transcript));
    Some(outcome)
}

impl Outcome {
    pub fn new(case: &Case) -> Outcome {
        Outcome {
            case: case.clone(),
            status: Status::Passed,
            code: 0,
            line: None,
            message: String::new(),
            details: String::new(),
            cause: None,
            diff: Diff::default(),
            warning: None,
            usage: Usage::default(),
            time: Duration::ZERO,
            baseline: None,
        }
    }

    pub fn is_fine(&self) -> bool {
        self.code == 0
    }

    fn fail(&mut self, status: Status, code: u8, message: impl Into<String>) {
        (self.status, self.code, self.message) = (status, code, message.into());
    }

    fn error(&mut self, why: String) {
        self.fail(Status::Error, 2, why);
        (self.cause, self.diff) = (None, Diff::default());
    }

    pub fn compare(&mut self, project: &Project, run: &Run) {
        let new = Transcript::new(&run.transcript);
        let old = self.case.has_snapshot.then(|| {
            let file = project.read_text(&self.case.snapshot);
            file.map(|file| Transcript::of_snapshot(&file, &new))
        });
        match (&run.stop, old) {
            (Some(stop), old) => self.stopped(stop, old.and_then(Result::ok), &new),
            (None, None) => self.fail(Status::Missing, 1, "it has no snapshot"),
            (None, Some(Err(why))) => self.error(why),
            (None, Some(Ok(old))) if old == new => {}
            (None, Some(Ok(old))) => {
                self.cause = Cause::between(&old, &new);
                let what = if self.cause.is_some() { "events" } else { "commands" };
                self.fail(Status::Changed, 1, format!("its {what} differ from its snapshot"));
                self.diff = Diff::between(&old, &new);
            }
        }
    }

    /// A stop often follows from an earlier change, which the snapshot shows.
    fn stopped(&mut self, stop: &Stopped, old: Option<Transcript>, new: &Transcript) {
        let message = match &stop.failure {
            Failure::Content(faults) => {
                let first = faults.0.first().and_then(|fault| fault.place.as_ref());
                let file = first.map_or("the content", |place| &place.source.path);
                format!("{file} cannot be loaded")
            }
            other => other.to_string().lines().next().unwrap_or_default().to_owned(),
        };
        let code = stop.exit_code();
        self.fail(Status::Failed, code, message);
        (self.line, self.details) = (Some(stop.line), stop.report.clone());
        let Some(old) = old.filter(|_| code == 1) else { return };
        let refusal = matches!(stop.failure, Failure::Refused(_)).then_some(self.message.as_str());
        self.cause = Cause::before_stop(&old, new, refusal);
        self.diff = Diff::before_stop(&old, new);
    }

    /// Leaves the snapshot as it was unless told to update, and a pending one only if it is news.
    fn write_snapshots(&mut self, project: &Project, run: &Run, update: bool) {
        let is_news = run.stop.is_none() && self.status != Status::Passed;
        if is_news {
            let file = render::snapshot(&self.case.path, &run.transcript);
            if file.len() as u64 > files::MAX_FILE {
                let (path, limit) = (&self.case.path, files::MAX_FILE >> 20);
                self.error(format!("the snapshot of {path} would pass {limit} MiB; split it"));
                return;
            }
            let path = if update { self.case.snapshot.clone() } else { self.case.pending_path() };
            match (project.write_snapshot(&path, file.as_bytes()), update) {
                (Ok(()), true) => self.fail(Status::Updated, 0, ""),
                (Ok(()), false) => return self.case.pending = Some(path),
                (Err(why), true) => return self.error(why),
                (Err(why), false) => return self.warning = Some(why),
            }
        }
        if let Some(path) = self.case.pending.take() {
            self.warning = project.remove_pending(&path).err();
        }
    }
}
