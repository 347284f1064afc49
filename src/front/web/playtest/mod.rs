//! A game for people and bots, in which each link has one seat.

mod bot;
mod course;
mod game;
mod home;
mod record;
mod sight;

pub(super) use game::{Order, Playtest, Refusal};
pub(super) use home::Home;
pub(super) use record::sitters_of;
