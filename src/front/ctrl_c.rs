//! Ctrl-C, as a [`Cancel`] to hand to a job.

use crate::base::Cancel;

/// From now on Ctrl-C raises `cancel` instead of ending the program.
pub(super) fn catch(cancel: &Cancel) {
    let cancel = cancel.clone();
    // Without a handler Ctrl-C still stops the job, with the rest of the program.
    let _ = ctrlc::set_handler(move || cancel.raise());
}
