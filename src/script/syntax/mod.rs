//! A script's text, read but not run: its tree, what it declares, and what can be seen in it.

// Each imports only those before it.
pub(super) mod builtins;
pub(super) mod comments;

pub(super) mod tokens;

pub(super) mod file;

pub(super) mod assignments;
pub(super) mod declare;
pub(super) mod tree;

pub(super) mod captures;
pub(super) mod mutants;
