//! Threads with room for scripts.

use std::{io, panic, thread};

/// A nested hook takes up to half a megabyte of stack, and far more in a debug build.
const STACK: usize = 256 << 20;

/// Runs `job` on a thread of its own, and waits for it. It fails if the thread cannot start.
pub(crate) fn on_large_stack<T: Send>(job: impl FnOnce() -> T + Send) -> io::Result<T> {
    thread::scope(|scope| {
        let worker = thread::Builder::new().stack_size(STACK).spawn_scoped(scope, job)?;
        Ok(worker.join().unwrap_or_else(|payload| panic::resume_unwind(payload)))
    })
}

pub(crate) fn thread_pool() -> rayon::ThreadPoolBuilder {
    rayon::ThreadPoolBuilder::new().stack_size(STACK)
}
