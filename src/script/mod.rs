//! Rhai behind the engine's one trait for abilities. It decides no rule.

mod declare;
mod parse;
mod scan;

pub(crate) use declare::declare;
