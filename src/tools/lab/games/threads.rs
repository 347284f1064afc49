//! Spreads numbered games over threads.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::failure::RunError;
use crate::base::Cancel;
use crate::script;

/// The most games that a thread takes at once.
const BATCH: u64 = 128;

/// The threads to use, and who to tell how many more games are done.
#[derive(Clone, Copy)]
pub(crate) struct Threads<'a> {
    pub count: usize,
    pub cancel: &'a Cancel,
    pub progress: &'a (dyn Fn(u64) + Sync),
}

pub(crate) struct Work<W, S> {
    /// What each thread gathered.
    pub workers: Vec<W>,
    /// The game with the lowest number that stopped the run, and why it did.
    pub stop: Option<(u64, S)>,
}

impl Threads<'_> {
    /// Calls `play` for each number, until Ctrl-C or until one returns an error. Every game before
    /// that one is still played, so the same game stops the run whatever the number of threads.
    pub fn run<W: Send, S: Send>(
        &self,
        numbers: Range<u64>,
        worker: impl Fn() -> W + Sync,
        play: impl Fn(&mut W, u64) -> Result<(), S> + Sync,
    ) -> Result<Work<W, S>, RunError> {
        let games = numbers.end - numbers.start;
        let threads = (self.count as u64).min(games).max(1);
        let pool = script::thread_pool().num_threads(threads as usize);
        let pool = pool.build().map_err(|error| {
            RunError::Usage(format!("cannot start {threads} threads: {error}; try fewer --threads"))
        })?;
        let batch = (games / threads / 100).clamp(1, BATCH);
        let (next, end) = (AtomicU64::new(numbers.start), AtomicU64::new(numbers.end));
        let results = pool.broadcast(|_| {
            let mut worker = worker();
            loop {
                let first = next.fetch_add(batch, Relaxed);
                for number in first..first + batch {
                    if number >= end.load(Relaxed) || self.cancel.is_raised() {
                        return (worker, None);
                    }
                    if let Err(why) = play(&mut worker, number) {
                        end.fetch_min(number, Relaxed);
                        return (worker, Some((number, why)));
                    }
                }
                (self.progress)(batch);
            }
        });
        let (workers, stops): (Vec<_>, Vec<_>) = results.into_iter().unzip();
        Ok(Work { workers, stop: stops.into_iter().flatten().min_by_key(|stop| stop.0) })
    }
}
