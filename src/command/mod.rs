//! The command language: what can be said, and how it is read and written. It knows no game.

mod model;
mod occupant;
mod parse;
mod spell;
mod verbs;
pub(crate) mod words;

pub(crate) use model::{
    Command, EDITABLE_ZONES, Edit, Item, Move, Odds, Query, Reason, Setup, Span, Spot, Written,
};
pub(crate) use occupant::Occupant;
pub(crate) use parse::verb_of;
pub(crate) use spell::new_line;
pub(crate) use verbs::{Group, VERBS, Verb};
