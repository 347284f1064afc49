//! What each card says, which deck it is in, and where things go on it.

pub(super) mod aid;
mod back;
mod card;
pub(super) mod counters;
mod deck;
pub(super) mod extras;
pub(super) mod face;
mod labels;
mod paragraphs;
mod usage;
mod wording;

pub(super) use aid::{AID, AID_KEY};
pub(super) use card::Card;
pub(super) use deck::{Deck, DeckBuilder, Entry, Pile};
pub(super) use labels::dress;
pub(super) use usage::Usage;
