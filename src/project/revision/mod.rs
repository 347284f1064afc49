//! The files of a project's folder at a git revision.

mod git;
mod tree;

pub(super) use tree::Tree;
