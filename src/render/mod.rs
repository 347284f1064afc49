//! The words for all that a [`Table`](crate::table::Table) replies. It decides nothing, and keeps no
//! secret: what a viewer may not know has been left out before it comes here.

mod board;
mod cards;
mod events;
mod failure;
mod figures;
mod help;
mod layout;
mod players;
mod prompt;
mod reload;
mod terms;
mod transcript;
mod why;

pub(crate) use board::board;
pub(crate) use cards::{card_summary, unit_summary};
pub(crate) use events::sentence;
pub(crate) use failure::refusal;
pub(crate) use figures::{luck, solution, spread};
pub(crate) use help::{VARIABLES, help, topics};
pub(crate) use players::Voice;
pub(crate) use prompt::{detail, heading, hint, question, summary};
pub(crate) use reload::reloaded;
pub(crate) use transcript::{
    chronicle, evaluated, log, nested, redone, rejected, snapshot, tree, undone,
};
pub(crate) use why::why;
