//! The functions that we give Rhai: the members of the API, and better versions of some of its own.

pub(super) mod compare;
pub(super) mod language;
pub(super) mod lists;
pub(super) mod members;
pub(super) mod padding;
pub(super) mod printing;
