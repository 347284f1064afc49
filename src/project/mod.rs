//! Finds and loads a folder or the starter set, and links its cards to its scripts.
//!
//! Every read of a project's files goes through `store`, which can lay unsaved text over them.
//! Every write of any file goes through `write`.

mod add;
mod contents;
pub(crate) mod files;
mod folder;
mod languages;
mod layout;
mod opened;
mod oversights;
pub(crate) mod portable;
mod revision;
pub(crate) mod scaffold;
mod starter;
mod store;
#[cfg(test)]
mod tests;
mod watch;
pub(crate) mod write;

pub(crate) use add::{Added, Pack};
pub(crate) use layout::Purpose;
pub(crate) use opened::Project;
pub(crate) use watch::Watch;
