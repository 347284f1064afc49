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
    /// Every seat's number leaves another remainder by this, and so does the neutral side's.
    pub(in crate::engine) const CAPACITY: usize = 8;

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

    pub(in crate::engine) fn among(self, others: Seats) -> Seats {
        Seats(self.0 & others.0)
    }

    pub(in crate::engine) fn except(self, others: Seats) -> Seats {
        Seats(self.0 & !others.0)
    }

    /// The seats to the left and right of one. This is a whole table, without the neutral side.
    #[inline]
    pub(in crate::engine) fn beside(self, seat: Seat) -> Seats {
        let (own, last) = (seat.bit(), self.0 ^ (self.0 >> 1));
        let left = if own == last { 1 } else { own << 1 };
        Seats(left | if own == 1 { last } else { own >> 1 })
    }

    /// The seats clockwise from `first`, or from p1 if that is neutral. The neutral side is last.
    #[inline]
    pub(in crate::engine) fn clockwise_from(self, first: Seat) -> impl Iterator<Item = Seat> {
        let onward = self.without(Seat::NEUTRAL).0 & !(first.bit() - 1);
        let mut bits = u16::from_le_bytes([onward, self.0 & !onward]);
        std::iter::from_fn(move || {
            let bit = (bits != 0).then(|| bits.trailing_zeros() % u8::BITS)?;
            bits &= bits - 1;
            Some(Seats::seat_at(bit))
        })
    }

    #[inline]
    fn seat_at(bit: u32) -> Seat {
        if bit as u8 == Seats::NEUTRAL_BIT { Seat::NEUTRAL } else { Seat(bit as u8) }
    }
}

impl Iterator for Seats {
    type Item = Seat;

    #[inline]
    fn next(&mut self) -> Option<Seat> {
        let bit = (self.0 != 0).then(|| self.0.trailing_zeros())?;
        self.0 &= self.0 - 1;
        Some(Seats::seat_at(bit))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let count = self.0.count_ones() as usize;
        (count, Some(count))
    }
}

impl ExactSizeIterator for Seats {}

impl From<Seat> for Seats {
    #[inline]
    fn from(seat: Seat) -> Seats {
        Seats(seat.bit())
    }
}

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

macro_rules! bits {
    ($($id:ident)*) => {$(
        impl $id {
            /// For whatever must pack it into a number.
            #[inline]
            pub fn to_bits(self) -> u32 {
                self.0
            }

            /// `bits` came from `to_bits`, in the same game.
            #[inline]
            pub fn from_bits(bits: u32) -> $id {
                $id(bits)
            }
        }
    )*};
}

bits!(UnitId CardId);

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
