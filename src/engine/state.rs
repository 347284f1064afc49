//! A position, as plain data.

use std::collections::{BTreeMap, VecDeque};
use std::fmt;
use std::ops::{Index, IndexMut};
use std::sync::Arc;

use super::events::Cause;
use super::flow::{Frame, Queue};
use super::marks::Marks;
use super::questions::Question;
use super::{Answer, Attack, Chance, NewUnit, Prompt, Standing, Step};
use crate::content::{CardDefId, FactionId, HookSet, UnitDef, UnitDefId, Zone};

/// A place at the table. It prints as `p1` to `p6`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Seat(pub u8);

impl Seat {
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// The seat that `p3` or `P3` would be, in any game.
    pub fn named(word: &str) -> Option<Seat> {
        let digits = word.strip_prefix(['p', 'P']).filter(|rest| !rest.starts_with(['+', '0']))?;
        digits.parse::<u8>().ok()?.checked_sub(1).map(Seat)
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "p{}", self.index() + 1)
    }
}

/// A set of seats. It iterates from p1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Seats(u8);

impl Seats {
    pub(super) fn first(count: usize) -> Seats {
        Seats((1 << count) - 1)
    }

    pub fn has(self, seat: Seat) -> bool {
        self.0 >> seat.0 & 1 == 1
    }

    pub fn with(self, seat: Seat) -> Seats {
        Seats(self.0 | 1 << seat.0)
    }

    pub fn without(self, seat: Seat) -> Seats {
        Seats(self.0 & !(1 << seat.0))
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }
}

impl Iterator for Seats {
    type Item = Seat;

    fn next(&mut self) -> Option<Seat> {
        let seat = (self.0 != 0).then(|| Seat(self.0.trailing_zeros() as u8))?;
        self.0 &= self.0 - 1;
        Some(seat)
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
pub(crate) struct UnitId(pub(super) u32);

impl fmt::Display for UnitId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "@{}", self.0 + 1)
    }
}

/// One copy of a Battle card. Its printed number is beyond any Unit's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct CardId(pub(super) u32);

impl CardId {
    pub(super) const FIRST: u32 = 100_001;
}

impl fmt::Display for CardId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "@{}", self.0 + CardId::FIRST)
    }
}

/// What has abilities or counters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Holder {
    Unit(UnitId),
    Card(CardId),
    Player(Seat),
    House,
}

/// A reading of the game's clock, which ticks at each arrival.
pub(super) type Tick = u32;

#[derive(Clone, Copy, Debug)]
pub(super) struct Unit {
    /// Beyond the library's Units, it is an index into [`State::made`].
    pub def: UnitDefId,
    pub owner: Seat,
    pub zone: Zone,
    pub line: u16,
    /// Whether it has no printed hook, so that it can change zone without telling anyone.
    pub quiet: bool,
    /// What every move or kill needs of the printed card.
    pub has_flags: bool,
    pub printed_line: u16,
    pub printed_defence: i32,
    /// The hooks that are on.
    pub hooks: HookSet,
    /// An index into [`State::marks`], or 0: most Units never have any.
    pub marks: u32,
    pub arrival: Tick,
    /// Its last change of zone. Only `take` makes this differ from `arrival`.
    pub since: Tick,
}

impl Unit {
    /// Whether its values are the printed ones, as far as its own boosts and hooks go.
    #[inline]
    pub fn is_untouched(&self, hooks: HookSet) -> bool {
        (self.marks == 0) & !self.hooks.meets(hooks)
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Card {
    pub def: CardDefId,
    /// As printed.
    pub initiative: i64,
    /// Whether it has no hook.
    pub quiet: bool,
    pub owner: Seat,
    pub zone: Zone,
    pub marks: u32,
    pub arrival: Tick,
}

/// A holder with hooks on that are about more than itself.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ear {
    pub holder: Holder,
    /// Those that could hear of a subject of the holder's own seat, and of another seat.
    pub near: HookSet,
    pub far: HookSet,
    pub arrival: Tick,
}

/// Piles have their top last.
#[derive(Clone, Debug, Default)]
pub(super) struct Zones {
    pub reserve: Vec<UnitId>,
    pub drawn: Vec<UnitId>,
    pub generals: Vec<UnitId>,
    /// By line, then by arrival.
    pub army: Vec<UnitId>,
    pub deck: Vec<CardId>,
    /// By initiative, then by id.
    pub hand: Vec<CardId>,
    pub spent: Vec<CardId>,
    /// The player, then cards, then Units, each by arrival.
    pub ears: Vec<Ear>,
    pub kills: Vec<UnitId>,
}

#[derive(Clone, Debug)]
pub(super) struct Player {
    pub faction: FactionId,
    pub zones: Zones,
    pub marks: u32,
    /// The hooks that any ear or house rule has on for a subject of this seat. It is empty
    /// during set-up (rule 7).
    pub audience: HookSet,
    pub pick: Option<CardId>,
    pub card: Option<CardId>,
    pub initiative: i64,
    /// How `initiative` came about, if anyone is reading.
    pub initiative_steps: Vec<Step>,
    pub skips_actions: bool,
    /// The sum of what `kills` were worth as they died.
    pub worth: i64,
    pub domination: i64,
    pub tokens: i64,
    pub chance: Chance,
}

#[derive(Clone, Debug, Default)]
pub(super) struct State {
    pub players: Vec<Player>,
    pub units: Vec<Unit>,
    pub cards: Vec<Card>,
    /// The first is always blank.
    pub marks: Vec<Marks>,
    /// Units from `define`.
    pub made: Vec<Arc<UnitDef>>,
    pub names: BTreeMap<Arc<str>, UnitId>,
    /// How many of `units` an edit removed, and those of them whose number may be used again.
    pub removed: usize,
    pub spare_units: Vec<UnitId>,
    pub spare_cards: Vec<CardId>,
    pub destroyed: Vec<UnitId>,
    pub hill: Vec<UnitId>,
    pub clock: Tick,
    /// Every hook that has ever been on. The others cost one test.
    pub hooks: HookSet,
    /// The hooks of the house rules, or all if a Unit is watched.
    pub house: HookSet,
    /// Whether any script of the project could ask as a Unit is destroyed.
    pub replacement_may_ask: bool,
    /// Whether anything was ever given until the end of a turn or round.
    pub timed: bool,

    /// 0 during set-up.
    pub round: u32,
    pub order: Vec<Seat>,
    pub active: Option<Seat>,
    pub turns_ended: u32,
    /// One for each player, for each round scored.
    pub standings: Vec<Standing>,
    pub winners: Seats,

    pub stack: Vec<Frame>,
    pub queue: Queue,
    /// The Units that a `deploy` command has yet to make, the next last.
    pub deploying: Vec<NewUnit>,
    /// The last is the one under way.
    pub attacks: Vec<Attack>,
    /// The kills of `attacks`, each attack's after those of the one that it interrupted.
    pub attack_kills: Vec<UnitId>,
    pub prompt: Option<Prompt>,
    pub answers: Vec<Answer>,
    /// At a `kill` prompt, the price of each of `answers`.
    pub prices: Vec<i64>,
    pub question: Option<Arc<Question>>,
    pub answered: u64,
    pub answered_this_round: u32,

    pub seed: u64,
    pub rolls: Chance,
    pub pinned_rolls: VecDeque<i64>,
    pub events: u32,
    pub cause: Cause,
}

impl State {
    pub fn tick(&mut self) -> Tick {
        self.clock = self.clock.wrapping_add(1);
        self.clock
    }
}

macro_rules! index {
    ($($id:ty => $output:ty, $field:ident;)*) => {$(
        impl Index<$id> for State {
            type Output = $output;

            #[inline]
            fn index(&self, id: $id) -> &$output {
                &self.$field[id.0 as usize]
            }
        }

        impl IndexMut<$id> for State {
            #[inline]
            fn index_mut(&mut self, id: $id) -> &mut $output {
                &mut self.$field[id.0 as usize]
            }
        }
    )*};
}

index! {
    Seat => Player, players;
    UnitId => Unit, units;
    CardId => Card, cards;
}
