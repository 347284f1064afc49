//! The words for people at a real game: names in place of ids, in their language.
//!
//! None of it goes into a snapshot, so any sentence may change.

mod board;
mod cards;
mod events;
mod menu;
mod refusal;
mod scores;
mod voice;

pub(crate) use voice::Voice;
