//! A game for people and bots, in which each link has one seat.

mod bot;
mod game;
mod progress;
mod record;
mod sight;
mod storage;

pub(super) use game::{NewPlaytest, Playtest, Refusal};
pub(super) use record::sitters_of;
pub(super) use storage::Storage;
