//! A position, as plain data.

use std::collections::{BTreeMap, VecDeque};
use std::ops::{Index, IndexMut};
use std::sync::Arc;

use super::agenda::{Frame, NewUnit, Power, Queue, Slot, Task};
use super::copies::clone_in_place;
use super::marks::{Glimpse, Marks};
use super::pieces::{Card, Player, Tick, Unit};
use super::sides::Sides;
use crate::content::{DeckId, HookSet, Library, UnitDef, Zone};
use crate::engine::model::{
    Answer, Area, Attack, CardId, Cause, Chance, Choice, Holder, Prompt, Seat, Seats, Standing,
    UnitId, Until,
};

/// All of a game that the rules can tell apart. Outside the engine it shows only what everyone at
/// the table knows: a [`View`](crate::engine::View) adds what one seat knows.
#[derive(Debug)]
pub(crate) struct Position {
    pub(in crate::engine) lib: Arc<Library>,
    pub(in crate::engine) players: Sides,
    pub(in crate::engine) units: Vec<Unit>,
    pub(in crate::engine) cards: Vec<Card>,
    /// The first is always blank.
    pub(in crate::engine) marks: Vec<Marks>,
    /// The game's own, as an index into `marks`.
    pub(in crate::engine) house_marks: u32,
    pub(in crate::engine) glimpses: Vec<Glimpse>,
    /// Whether a card has ever changed owner.
    pub(in crate::engine) mingled: bool,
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
    /// The hooks of the house rules, or all if a Unit or card is watched.
    pub(in crate::engine) house: HookSet,
    /// Whether any script of the project could ask in a replacement.
    pub(in crate::engine) replacement_may_ask: bool,
    /// The shortest span for which anything was ever given.
    pub(in crate::engine) briefest: Until,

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
    /// At a `use` prompt, every power on offer, those of holders that are alike too.
    pub(in crate::engine) powers: Vec<Power>,
    /// The powers that have been used in this turn.
    pub(in crate::engine) used: Vec<(Holder, Slot)>,
    pub(in crate::engine) answered: Answered,

    pub(in crate::engine) seed: u64,
    pub(in crate::engine) rolls: Chance,
    pub(in crate::engine) pinned_rolls: VecDeque<i64>,
    pub(in crate::engine) events: u32,
    pub(in crate::engine) cause: Cause,
}

clone_in_place!(Position {
    shared: lib;
    lists: units, cards, marks, glimpses, made, names, spare_units, spare_cards, destroyed,
        hill, order, standings, stack, deploying, attacks, attack_kills, answers, prices, powers,
        used, pinned_rolls;
    others: players, house_marks, mingled, removed, clock, hooks, house, replacement_may_ask,
        briefest,
        round, active, turns_ended, winners, queue, prompt, question, answered, seed, rolls, events,
        cause;
});

/// How many answers a game has taken.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::engine) struct Answered {
    pub all: u64,
    pub this_round: u32,
    /// Those to prompts that some seat does not know of.
    pub asides: u64,
    /// The asides that bots' streams leave out, and how many of those have come in a row.
    pub uncounted: u64,
    pub in_a_row: u32,
}

/// The hidden things that a task has met on the way to its question.
#[derive(Clone, Debug, Default)]
pub(in crate::engine) struct Seen {
    /// Each hidden zone that it read.
    pub areas: Vec<Area>,
    pub shuffles: Seats,
    pub rolls: Vec<i64>,
}

impl Seen {
    pub fn note(&mut self, area: Area) {
        if area.zone.is_hidden() && !self.areas.contains(&area) {
            self.areas.push(area);
        }
    }

    /// Whether it read that zone. A Reserve and the Units drawn from it count as one, and so do a
    /// Battle deck and its hand.
    pub fn bears_on(&self, area: Area) -> bool {
        let whole = |area: Area| match area.zone {
            Zone::Drawn => Area { zone: Zone::Reserve, ..area },
            Zone::Hand if area.deck == DeckId::BATTLE => Area { zone: Zone::Deck, ..area },
            _ => area,
        };
        self.areas.iter().any(|&read| whole(read) == whole(area))
    }
}

#[derive(Clone, Debug)]
pub(in crate::engine) struct Question {
    pub seat: Seat,
    pub text: String,
    pub options: Vec<Choice>,
    /// What holds the hook that asks.
    pub asker: Option<Holder>,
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
            players: Sides::new(&[], None),
            house_marks: Default::default(),
            glimpses: Default::default(),
            mingled: Default::default(),
            powers: Default::default(),
            used: Default::default(),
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
            briefest: Until::Game,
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
            seed: Default::default(),
            rolls: Default::default(),
            pinned_rolls: Default::default(),
            events: Default::default(),
            cause: Default::default(),
        }
    }

    #[inline]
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
    UnitId => Unit, units;
    CardId => Card, cards;
}

impl Index<Seat> for Position {
    type Output = Player;

    #[inline]
    fn index(&self, seat: Seat) -> &Player {
        &self.players[seat]
    }
}

impl IndexMut<Seat> for Position {
    #[inline]
    fn index_mut(&mut self, seat: Seat) -> &mut Player {
        &mut self.players[seat]
    }
}
