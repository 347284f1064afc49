//! Whose a panic is. Rhai panics on a few odd programs, and that is reported as the script's fault.
//! Any other panic is a bug of ours, and goes on as it would with no script running.

use std::any::Any;
use std::cell::Cell;
use std::panic::{self, Location};
use std::sync::Once;

use crate::base::text::printable;
use crate::engine::Stop;

thread_local! {
    static IS_OURS: Cell<bool> = const { Cell::new(false) };
}

/// Says that the panic which is unwinding this thread is not Rhai's.
#[cold]
pub(super) fn claim() {
    IS_OURS.set(true);
}

/// From now on, Rhai's panics print nothing. `is_in_script` says whether the thread is running a
/// script and not the engine. Even then the panic may be of a function that we gave Rhai.
pub(super) fn watch(is_in_script: fn() -> bool) {
    static WATCHING: Once = Once::new();
    WATCHING.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if !is_in_script() {
                usual(panic);
            } else if panic.location().is_some_and(is_in_our_source) {
                claim();
                usual(panic);
            }
        }));
    });
}

fn is_in_our_source(location: &Location<'_>) -> bool {
    file!().rsplit_once("script").is_some_and(|(source, _)| location.file().starts_with(source))
}

/// The fault for a panic of Rhai's. One of ours goes on unwinding.
#[cold]
pub(super) fn fault_or_resume(panic: Box<dyn Any + Send>) -> Stop {
    if IS_OURS.take() {
        panic::resume_unwind(panic);
    }
    let text = panic.downcast_ref::<String>().map(String::as_str);
    let text = text.or_else(|| panic.downcast_ref::<&str>().copied()).unwrap_or_default();
    Stop::fault(format!("Rhai could not run this: {}", printable(text)))
}
