//! The players and the neutral side, kept so that finding one costs no test.

use std::ops::{Index, IndexMut};

use super::pieces::Player;
use crate::content::FactionId;
use crate::engine::model::{Seat, Seats};

#[derive(Debug)]
pub(in crate::engine) struct Sides {
    /// One for every seat. Those of seats that are not in the game mean nothing.
    places: [Player; Seats::CAPACITY],
    present: Seats,
}

impl Sides {
    pub fn new(seated: &[FactionId], neutral: Option<FactionId>) -> Sides {
        let places = std::array::from_fn(|_| Player::new(FactionId(0)));
        let mut sides = Sides { places, present: Seats::default() };
        let seated = Seats::first(seated.len()).zip(seated.iter().copied());
        for (seat, faction) in seated.chain(neutral.map(|faction| (Seat::NEUTRAL, faction))) {
            sides[seat].faction = faction;
            sides.present = sides.present.with(seat);
        }
        sides
    }

    #[inline]
    pub fn present(&self) -> Seats {
        self.present
    }

    pub fn iter(&self) -> impl Iterator<Item = &Player> {
        self.present.map(|seat| &self[seat])
    }
}

impl Clone for Sides {
    fn clone(&self) -> Sides {
        Sides { places: self.places.clone(), present: self.present }
    }

    #[inline]
    fn clone_from(&mut self, source: &Sides) {
        self.present = source.present;
        for seat in source.present {
            self[seat].clone_from(&source[seat]);
        }
    }
}

impl Index<Seat> for Sides {
    type Output = Player;

    #[inline(always)]
    fn index(&self, seat: Seat) -> &Player {
        &self.places[seat.index() % Seats::CAPACITY]
    }
}

impl IndexMut<Seat> for Sides {
    #[inline(always)]
    fn index_mut(&mut self, seat: Seat) -> &mut Player {
        &mut self.places[seat.index() % Seats::CAPACITY]
    }
}
