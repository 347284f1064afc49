//! What each card says, which deck it is in, and where things go on it.

mod card;
mod deck;
pub(super) mod extras;
pub(super) mod face;

pub(super) use deck::{Deck, DeckBuilder, Entry, Pile};
pub(super) use extras::{AID, AID_KEY};
