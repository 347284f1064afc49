//! The one way out for files. No write destroys what a user has made.
//!
//! An [`Outputs`] writes what a command makes from a project, and never changes the project's
//! source. The methods in `edits` are for the commands that are meant to change it. Both go
//! through `door`, which is all that replaces a file.

mod autosave;
mod door;
mod edits;
mod ledger;
mod outputs;
mod pack;
mod source;
pub(crate) mod toml_text;
mod vault;

pub(crate) use autosave::Autosave;
pub(crate) use door::{stop_writing, write_own};
pub(super) use edits::create;
pub(crate) use outputs::{Outputs, save_game, write_new_scenario};
pub(super) use pack::PackWriter;
pub(crate) use vault::Vault;
