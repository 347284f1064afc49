//! The handles of seats, Units and cards.

use std::fmt;
use std::ops::RangeInclusive;

/// A place at the table. It prints as `p1` to `p6`, or `neutral`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Seat(pub u8);

impl Seat {
    /// The side that has no seat. It comes after all that have.
    pub const NEUTRAL: Seat = Seat(u8::MAX);
    pub const NEUTRAL_NAME: &str = "neutral";

    /// From 0. The neutral side has none.
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// The seat that `p3` or `P3` would be, in any game.
    pub fn named(word: &str) -> Option<Seat> {
        let digits = word.strip_prefix(['p', 'P']).filter(|rest| !rest.starts_with(['+', '0']))?;
        digits.parse::<u8>().ok()?.checked_sub(1).map(Seat)
    }

    /// Like [`Seat::named`], where `neutral` can mean nothing of the project's own.
    pub fn side_named(word: &str) -> Option<Seat> {
        let neutral = word.eq_ignore_ascii_case(Seat::NEUTRAL_NAME).then_some(Seat::NEUTRAL);
        Seat::named(word).or(neutral)
    }

    #[inline]
    fn bit(self) -> u8 {
        1 << self.0.min(Seats::NEUTRAL_BIT)
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Seat::NEUTRAL => f.write_str(Seat::NEUTRAL_NAME),
            _ => write!(f, "p{}", self.index() + 1),
        }
    }
}

/// A set of seats. It iterates from p1, and ends with the neutral side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Seats(u8);

impl Seats {
    const NEUTRAL_BIT: u8 = 7;

    pub(in crate::engine) fn first(count: usize) -> Seats {
        Seats((1 << count) - 1)
    }

    pub fn has(self, seat: Seat) -> bool {
        self.0 & seat.bit() != 0
    }

    pub fn with(self, seat: Seat) -> Seats {
        Seats(self.0 | seat.bit())
    }

    pub fn without(self, seat: Seat) -> Seats {
        Seats(self.0 & !seat.bit())
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }
}

impl Iterator for Seats {
    type Item = Seat;

    fn next(&mut self) -> Option<Seat> {
        let bit = (self.0 != 0).then(|| self.0.trailing_zeros() as u8)?;
        self.0 &= self.0 - 1;
        Some(if bit == Seats::NEUTRAL_BIT { Seat::NEUTRAL } else { Seat(bit) })
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let count = self.0.count_ones() as usize;
        (count, Some(count))
    }
}

impl ExactSizeIterator for Seats {}

impl FromIterator<Seat> for Seats {
    fn from_iter<I: IntoIterator<Item = Seat>>(seats: I) -> Seats {
        seats.into_iter().fold(Seats(0), Seats::with)
    }
}

/// One copy of a Unit. It prints as `@12`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct UnitId(pub(in crate::engine) u32);

impl fmt::Display for UnitId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "@{}", self.0 + 1)
    }
}

/// One copy of a card, of any deck. Its printed number is beyond any Unit's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct CardId(pub(in crate::engine) u32);

impl CardId {
    pub(in crate::engine) const FIRST: u32 = 100_001;
}

impl fmt::Display for CardId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "@{}", self.0 + CardId::FIRST)
    }
}

/// What has abilities or counters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u32)]
pub(crate) enum Holder {
    Unit(UnitId),
    Card(CardId),
    Player(Seat),
    House,
}

/// How many may play (rule 1).
pub(crate) const SEATS: RangeInclusive<usize> = 2..=6;
