//! Ctrl-C, as a [`Cancel`] to hand to a job, or else as the end of the program.

use std::sync::OnceLock;

use crate::base::Cancel;
use crate::project::write;

static CAUGHT: OnceLock<Cancel> = OnceLock::new();

/// From now on Ctrl-C ends the program between two writes, so that it leaves no file half made.
pub(super) fn install() {
    // Without a handler Ctrl-C still ends the program.
    let _ = ctrlc::set_handler(|| match CAUGHT.get() {
        Some(cancel) => cancel.raise(),
        None => {
            let _stopped = write::stop_writing();
            std::process::exit(130);
        }
    });
}

/// From now on Ctrl-C raises `cancel` instead of ending the program.
pub(super) fn catch(cancel: &Cancel) {
    CAUGHT.get_or_init(|| cancel.clone());
}
