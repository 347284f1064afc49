//! How much the scenarios test: what they exercise, and which mistakes they catch.

mod coverage;
mod mutation;
mod share;

pub(super) use coverage::Coverage;
pub(super) use mutation::Mutation;
