//! Ctrl-C, as a flag that long jobs look at between their steps.

use std::sync::atomic::{AtomicBool, Ordering};

static RAISED: AtomicBool = AtomicBool::new(false);

/// From now on Ctrl-C raises the flag instead of ending the program.
pub(crate) fn catch() {
    // The only failure that matters is a handler already in place, which is this one.
    let _ = ctrlc::set_handler(|| RAISED.store(true, Ordering::Relaxed));
}

pub(crate) fn raised() -> bool {
    RAISED.load(Ordering::Relaxed)
}

pub(crate) fn clear() {
    RAISED.store(false, Ordering::Relaxed);
}
