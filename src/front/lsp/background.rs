//! The threads that wait or take long, so that the server's own never does. Each sends it events.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::Duration;
use std::{io, slice, thread};

use lsp_server::Message;

use super::transport;
use crate::base::Cancel;
use crate::project::{Project, Watch};
use crate::script;
use crate::tools::scenario::{Trial, Verdict};

/// The longest that one scenario may hold up the others.
const PATIENCE: Duration = Duration::from_secs(10);

pub(super) enum Event {
    Message(Message),
    InputEnded,
    /// A file has changed on the disk, in the project at that folder.
    Saved(PathBuf),
    Played(Job, Verdict),
}

/// A scenario to play.
pub(super) struct Job {
    pub project: Project,
    pub path: String,
    /// Raised once its verdict would be out of date.
    pub cancel: Cancel,
}

pub(super) struct Background {
    events: Sender<Event>,
    jobs: Sender<Job>,
    pub overrides: Vec<String>,
}

/// Runs `job`, and raises `cancel` if it takes longer than `limit`.
pub(super) fn within<T>(limit: Duration, cancel: &Cancel, job: impl FnOnce() -> T) -> T {
    thread::scope(|scope| {
        let (_running, ended) = mpsc::channel::<()>();
        scope.spawn(move || {
            if ended.recv_timeout(limit) == Err(RecvTimeoutError::Timeout) {
                cancel.raise();
            }
        });
        job()
    })
}

impl Background {
    /// A send fails only as the program ends.
    pub fn start(events: Sender<Event>, overrides: &[String]) -> Background {
        let (jobs, waiting) = mpsc::channel::<Job>();
        let background = Background { events, jobs, overrides: overrides.to_vec() };

        let events = background.events.clone();
        thread::spawn(move || {
            while let Some(message) = transport::receive(&mut io::stdin().lock()) {
                let _ = events.send(Event::Message(message));
            }
            let _ = events.send(Event::InputEnded);
        });

        let (events, overrides) = (background.events.clone(), overrides.to_vec());
        let work = move || {
            for job in waiting.into_iter().filter(|job| !job.cancel.is_raised()) {
                let verdict = play(&job, &overrides);
                let _ = events.send(Event::Played(job, verdict));
            }
        };
        thread::spawn(move || script::on_large_stack(work));
        background
    }

    pub fn play(&self, job: Job) {
        let _ = self.jobs.send(job);
    }

    pub fn watch(&self, project: &Project) {
        let (Some(root), Ok(mut watch)) = (project.root(), Watch::new(project, true)) else {
            return;
        };
        let (root, events) = (root.to_owned(), self.events.clone());
        thread::spawn(move || {
            while watch.wait(&Cancel::default()).is_some()
                && events.send(Event::Saved(root.clone())).is_ok()
            {}
        });
    }
}

fn play(Job { project, path, cancel }: &Job, overrides: &[String]) -> Verdict {
    let trial = || Trial::of_each(project, slice::from_ref(path), overrides, cancel).next();
    match catch_unwind(AssertUnwindSafe(|| within(PATIENCE, cancel, trial))) {
        Ok(Some((_, trial))) => trial.verdict,
        Ok(None) => Verdict::Unplayed(format!(
            "it takes over {} seconds; run `kharnage test`",
            PATIENCE.as_secs()
        )),
        Err(_) => Verdict::Unplayed("it met a bug in kharnage".to_owned()),
    }
}
