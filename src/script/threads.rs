//! Threads with room for scripts.

use std::{io, panic, thread};

use super::run::meter::MAX_STACK;

/// Scripts are stopped at [`MAX_STACK`]. The rest is for the work between two of their operations,
/// such as parsing a script that is first needed there. A limit on data counts a whole stack, used
/// or not, and the allocator sets 1 GiB aside, so much more would not let 16 threads start in 2 GB.
pub(crate) const STACK: usize = MAX_STACK + (16 << 20);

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
