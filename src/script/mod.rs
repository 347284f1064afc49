//! Scripts in Rhai, behind the engine's one trait for abilities. It decides no rule.

// Each imports only those before it.
mod api;

mod syntax;

mod lint;

pub(crate) mod outline;

mod compile;

mod run;
mod threads;

#[cfg(test)]
mod tests;

pub(crate) use api::{API, Member, Origin, Use, Word};
pub(crate) use compile::uncompiled;
pub(crate) use lint::findings::{Mention, Route, Said};
pub(crate) use lint::inspection::{Inspection, inspect};
pub(crate) use run::expression::{Expr, ExprError, evaluate, expect};
pub(crate) use run::hooks::{Compiled, Rhai};
pub(crate) use syntax::declare::declare;
pub(crate) use syntax::mutants::{Mutant, helper_mutants, mutants};
pub(crate) use threads::{STACK, on_large_stack, thread_pool};
