//! Running hooks and expressions in Rhai, within their limits.

// Each imports only those before it.
mod panics;
mod tariff;
mod value;

pub(super) mod meter;

mod loans;
mod program;

mod faults;

mod frames;

mod kept;

mod natives;

mod sandbox;

pub(super) mod expression;
pub(super) mod hooks;

#[cfg(test)]
mod tests;
