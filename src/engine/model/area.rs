//! One zone of one side.

use super::ids::Seat;
use crate::content::{DeckId, Zone};

/// A zone, whose it is, and for which deck if each deck has its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Area {
    pub seat: Seat,
    pub zone: Zone,
    /// [`DeckId::BATTLE`] for a zone of Units, and for one that all decks share.
    pub deck: DeckId,
}

impl Area {
    #[inline]
    pub fn new(seat: Seat, zone: Zone, deck: DeckId) -> Area {
        let deck = if Zone::OF_EACH_DECK.contains(&zone) { deck } else { DeckId::BATTLE };
        Area { seat, zone, deck }
    }

    /// A zone of Units or Battle cards, or one that all decks share.
    #[inline]
    pub fn plain(seat: Seat, zone: Zone) -> Area {
        Area { seat, zone, deck: DeckId::BATTLE }
    }
}
