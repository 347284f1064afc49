//! Rhai behind the engine's one trait for abilities. It decides no rule.

mod api;
mod declare;
mod mutants;
mod parse;
mod scan;

pub(crate) use api::{API, Member, Type, Use, Word};
pub(crate) use declare::declare;
pub(crate) use mutants::{Mutant, mutants};
