//! The mistakes that can be found in a script or an expression without running it.

// Each imports only those before it.
pub(super) mod context;
pub(super) mod findings;
pub(super) mod messages;

mod values;

mod results;
mod warnings;

mod walker;

mod calls;
pub(super) mod inference;
mod mentions;

pub(super) mod inspection;

pub(super) mod probe;
