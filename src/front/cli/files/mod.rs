//! The commands that make a project's files, or make other files from them.

pub(super) mod add;
pub(super) mod export;
pub(super) mod import;
pub(super) mod init;
pub(super) mod new;
pub(super) mod print;
pub(super) mod schema;
pub(super) mod translate;
