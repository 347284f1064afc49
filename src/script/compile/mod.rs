//! Hooks compiled from Rhai's tree to closures.
//!
//! Rhai stays the reference, so this covers only what is usual. A hook that uses anything else is
//! left to Rhai. So is the rest of a run that meets anything unusual: a wrong type, an overflow, a
//! fault, a large value, or many steps. Rhai then starts that hook afresh, with a journal of what
//! the game has given so far in place of the game. So no effect happens twice, and the words of
//! every fault and every limit are Rhai's.

// Each imports only those before it.
mod value;

mod machine;

mod operators;

mod builtins;

mod compiler;

mod calls;
mod chains;
mod expressions;
mod statements;
mod switch;
mod visits;

mod code;

pub(crate) use code::uncompiled;
pub(super) use code::{Code, Outcome};
