//! Running scripts: who hears an event, values, questions, the budget, and the record of it all.

mod budget;
mod calls;
mod dispatch;
mod events;
mod listeners;
mod modifiers;
mod questions;
mod trace;
mod values;

pub(crate) use budget::MAX_TURN_STEPS;
pub(super) use budget::bounded;
pub(super) use values::PLAIN_WORTH;
