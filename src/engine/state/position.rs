//! A position, as plain data.

use std::collections::{BTreeMap, VecDeque};
use std::ops::{Index, IndexMut};
use std::sync::Arc;

use super::agenda::{Frame, NewUnit, Queue, Task};
use super::marks::Marks;
use super::pieces::{Card, Player, Tick, Unit};
use crate::content::{HookSet, Library, UnitDef, Zone};
use crate::engine::model::{
    Answer, Attack, CardId, Cause, Chance, Choice, Prompt, Seat, Seats, Standing, UnitId,
};

/// All of a game that the rules can tell apart. Outside the engine it shows only what everyone at
/// the table knows: a [`View`](crate::engine::View) adds what one seat knows.
#[derive(Clone, Debug)]
pub(crate) struct Position {
    pub(in crate::engine) lib: Arc<Library>,
    pub(in crate::engine) players: Vec<Player>,
    pub(in crate::engine) units: Vec<Unit>,
    pub(in crate::engine) cards: Vec<Card>,
    /// The first is always blank.
    pub(in crate::engine) marks: Vec<Marks>,
    /// Units from `define`.
    pub(in crate::engine) made: Vec<Arc<UnitDef>>,
    pub(in crate::engine) names: BTreeMap<Arc<str>, UnitId>,
    /// How many of `units` an edit removed, and those of them whose number may be used again.
    pub(in crate::engine) removed: usize,
    pub(in crate::engine) spare_units: Vec<UnitId>,
    pub(in crate::engine) spare_cards: Vec<CardId>,
    pub(in crate::engine) destroyed: Vec<UnitId>,
    pub(in crate::engine) hill: Vec<UnitId>,
    pub(in crate::engine) clock: Tick,
    /// Every hook that has ever been on. The others cost one test.
    pub(in crate::engine) hooks: HookSet,
    /// The hooks of the house rules, or all if a Unit is watched.
    pub(in crate::engine) house: HookSet,
    /// Whether any script of the project could ask as a Unit is destroyed.
    pub(in crate::engine) replacement_may_ask: bool,
    /// Whether anything was ever given until the end of a turn or round.
    pub(in crate::engine) timed: bool,

    /// 0 during set-up.
    pub(in crate::engine) round: u32,
    pub(in crate::engine) order: Vec<Seat>,
    pub(in crate::engine) active: Option<Seat>,
    pub(in crate::engine) turns_ended: u32,
    /// One for each player, for each round scored.
    pub(in crate::engine) standings: Vec<Standing>,
    pub(in crate::engine) winners: Seats,

    pub(in crate::engine) stack: Vec<Frame>,
    pub(in crate::engine) queue: Queue,
    /// The Units that a `deploy` command has yet to make, the next last.
    pub(in crate::engine) deploying: Vec<NewUnit>,
    /// The last is the one under way.
    pub(in crate::engine) attacks: Vec<Attack>,
    /// The kills of `attacks`, each attack's after those of the one that it interrupted.
    pub(in crate::engine) attack_kills: Vec<UnitId>,
    pub(in crate::engine) prompt: Option<Prompt>,
    pub(in crate::engine) answers: Vec<Answer>,
    /// At a `kill` prompt, the price of each of `answers`.
    pub(in crate::engine) prices: Vec<i64>,
    pub(in crate::engine) question: Option<Arc<Question>>,
    pub(in crate::engine) answered: u64,
    pub(in crate::engine) answered_this_round: u32,

    pub(in crate::engine) seed: u64,
    pub(in crate::engine) rolls: Chance,
    pub(in crate::engine) pinned_rolls: VecDeque<i64>,
    pub(in crate::engine) events: u32,
    pub(in crate::engine) cause: Cause,
}

/// The hidden things that a task has met on the way to its question.
#[derive(Clone, Debug, Default)]
pub(in crate::engine) struct Seen {
    /// Each hidden zone that it read, with the seats whose zone that was.
    zones: [Seats; Zone::HIDDEN.len()],
    pub shuffles: Seats,
    pub rolls: Vec<i64>,
}

impl Seen {
    pub fn note(&mut self, seat: Seat, zone: Zone) {
        if let Some(at) = Zone::HIDDEN.iter().position(|&hidden| hidden == zone) {
            self.zones[at] = self.zones[at].with(seat);
        }
    }

    pub fn zones(&self) -> impl Iterator<Item = (Seat, Zone)> {
        self.zones
            .into_iter()
            .zip(Zone::HIDDEN)
            .flat_map(|(seats, zone)| seats.map(move |seat| (seat, zone)))
    }

    /// Whether it read a zone whose order follows from the same shuffle as this one's.
    pub fn bears_on(&self, seat: Seat, zone: Zone) -> bool {
        let of_units = |zone| Zone::OF_UNITS.contains(&zone);
        self.zones().any(|(whose, read)| whose == seat && of_units(read) == of_units(zone))
    }
}

#[derive(Clone, Debug)]
pub(in crate::engine) struct Question {
    pub seat: Seat,
    pub text: String,
    pub options: Vec<Choice>,
    /// The position before the task, unless the task has changed nothing yet.
    pub before: Option<Box<Position>>,
    /// The last event before the task, and the task's cause.
    pub start: (u32, Cause),
    pub seen: Seen,
    pub task: Task,
    /// The earlier answers, each with the seat that gave it. `None` is `pass`.
    pub answers: Vec<(Seat, Option<Choice>)>,
}

impl Position {
    /// With no players yet.
    pub(in crate::engine) fn blank(lib: Arc<Library>) -> Position {
        Position {
            lib,
            players: Default::default(),
            units: Default::default(),
            cards: Default::default(),
            marks: Default::default(),
            made: Default::default(),
            names: Default::default(),
            removed: Default::default(),
            spare_units: Default::default(),
            spare_cards: Default::default(),
            destroyed: Default::default(),
            hill: Default::default(),
            clock: Default::default(),
            hooks: Default::default(),
            house: Default::default(),
            replacement_may_ask: Default::default(),
            timed: Default::default(),
            round: Default::default(),
            order: Default::default(),
            active: Default::default(),
            turns_ended: Default::default(),
            standings: Default::default(),
            winners: Default::default(),
            stack: Default::default(),
            queue: Default::default(),
            deploying: Default::default(),
            attacks: Default::default(),
            attack_kills: Default::default(),
            prompt: Default::default(),
            answers: Default::default(),
            prices: Default::default(),
            question: Default::default(),
            answered: Default::default(),
            answered_this_round: Default::default(),
            seed: Default::default(),
            rolls: Default::default(),
            pinned_rolls: Default::default(),
            events: Default::default(),
            cause: Default::default(),
        }
    }

    pub(in crate::engine) fn tick(&mut self) -> Tick {
        self.clock = self.clock.wrapping_add(1);
        self.clock
    }
}

macro_rules! index {
    ($($id:ty => $output:ty, $field:ident;)*) => {$(
        impl Index<$id> for Position {
            type Output = $output;

            #[inline]
            fn index(&self, id: $id) -> &$output {
                &self.$field[id.0 as usize]
            }
        }

        impl IndexMut<$id> for Position {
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
