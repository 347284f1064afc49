//! `solve`: the best that a seat can make of an expression in this turn.

mod order;
mod search;
#[cfg(test)]
mod tests;

pub(crate) use search::Solution;
pub(super) use search::solve;
