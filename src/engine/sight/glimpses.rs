//! What `look` showed a seat. It knows that until the pile is shuffled, or a card leaves the zone unseen.

use super::viewer::Viewer;
use crate::content::Zone;
use crate::engine::game::Game;
use crate::engine::model::{Area, Holder, Seat};
use crate::engine::state::Glimpse;

/// Units that are drawn stay in the order of their Reserve.
fn pile_of(area: Area) -> Area {
    if area.zone == Zone::Drawn { Area { zone: Zone::Reserve, ..area } } else { area }
}

impl Game {
    pub(in crate::engine) fn show_to(&mut self, seat: Seat, piece: Holder) {
        if seat != Seat::NEUTRAL && !self.view(Viewer::Seat(seat)).sees(piece) {
            let counters = self.marks(piece).counters.clone();
            self.state.glimpses.retain(|it| (it.seat, it.piece) != (seat, piece));
            self.state.glimpses.push(Glimpse { seat, piece, counters });
        }
    }

    /// Makes some seats forget what they were shown of a zone.
    pub(in crate::engine) fn forget(&mut self, area: Area, forgets: impl Fn(Seat) -> bool) {
        let mut glimpses = std::mem::take(&mut self.state.glimpses);
        let is_there = |piece| self.area_of(piece).map(pile_of) == Some(pile_of(area));
        glimpses.retain(|it| !(forgets(it.seat) && is_there(it.piece)));
        self.state.glimpses = glimpses;
    }

    /// A Unit or card is about to go to a zone.
    #[inline(always)]
    pub(in crate::engine) fn lose_sight_of(&mut self, piece: Holder, to: Area) {
        if !self.state.glimpses.is_empty() {
            self.forget_on_leaving(piece, to);
        }
    }

    #[cold]
    fn forget_on_leaving(&mut self, piece: Holder, to: Area) {
        let Some(from) = self.hiding_place(piece).filter(|_| to.zone != Zone::Drawn) else {
            return;
        };
        self.state.glimpses.retain(|it| it.piece != piece);
        self.forget(from, |seat| !Viewer::Seat(seat).sees_into(to.seat, to.zone));
    }
}
