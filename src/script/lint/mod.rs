//! The mistakes that can be found in a script or an expression without running it.

// Each imports only those before it.
pub(super) mod context;
pub(super) mod findings;
pub(super) mod messages;
mod warnings;

pub(super) mod inference;

pub(super) mod inspection;
