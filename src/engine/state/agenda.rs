//! What is still to be done: the stack of steps under way, and the queues of triggers.

use std::ops::Deref;
use std::sync::Arc;

use super::callee::Callee;
use super::copies::clone_in_place;
use super::pieces::Tick;
use crate::content::{Ability, Action, Alternative, CardDefId, ScriptId, UnitDefId};
use crate::engine::model::{AttackOrder, CardId, Cause, Holder, Payment, Seat, UnitId, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::engine) enum RoundStage {
    FirstHands,
    Start,
    Pick,
    /// The place in the turn order that is next.
    Turns(u8),
    End,
    Score,
    Winners,
}

#[derive(Clone, Copy, Debug)]
pub(in crate::engine) enum TurnStage {
    Start,
    /// The action that is next.
    Action(u32),
    /// The player is picking one of that action's alternatives.
    Choosing(u32),
    /// Powers are on offer before that action, and that alternative of it.
    Ready(u32, u32),
    Begin(u32, u32),
    /// Powers are on offer after the last action.
    Last,
    End,
    Over,
}

impl TurnStage {
    /// What follows once the player has no more powers to use.
    #[inline]
    pub fn after_powers(self) -> TurnStage {
        match self {
            TurnStage::Ready(at, alternative) => TurnStage::Begin(at, alternative),
            _ => TurnStage::End,
        }
    }
}

/// A step of the game that has begun. A frame that asks is left as it is, so running it again
/// after an edit works the prompt out afresh.
#[derive(Clone, Copy, Debug)]
pub(in crate::engine) enum Frame {
    Muster(Seat),
    Round(RoundStage),
    Turn {
        seat: Seat,
        card: CardDefId,
        stage: TurnStage,
    },
    /// The end of a `do` or `deploy`.
    Interlude,
    /// `do p1 use`.
    Powers(Seat),
    /// Makes and places the Units of `Position::deploying`.
    Deploy(Seat),
    /// Reveals the Units drawn after that tick.
    Reinforce {
        seat: Seat,
        after: Tick,
        cause: Cause,
    },
    /// The end of a placement, unless the Unit has changed zone since.
    Flags {
        unit: UnitId,
        since: Tick,
        cause: Cause,
    },
    BlackFlag(Seat),
    /// The last of `Position::attacks`.
    Attack,
    Shout(Seat, Cause),
    /// Goes back to the queue that was waiting when a step opened its own.
    Resume {
        head: u32,
        floor: u32,
    },
}

/// A Unit to be made.
#[derive(Clone, Debug)]
pub(crate) struct NewUnit {
    pub def: UnitDefId,
    /// Folded. It is taken from any Unit that had it.
    pub name: Option<Arc<str>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub(in crate::engine) enum Subject {
    Unit(UnitId),
    Player(Seat),
    None,
}

/// A [`Callee`] that can wait, as it has its own copy of the ability.
#[derive(Clone, Debug)]
pub(in crate::engine) struct BoundHook {
    pub callee: Callee,
    /// The holder's last change of zone, when this was found.
    pub since: Tick,
    pub ability: Ability,
}

impl Deref for BoundHook {
    type Target = Callee;

    #[inline]
    fn deref(&self) -> &Callee {
        &self.callee
    }
}

/// Which ability of which holder, in a way that outlives the coming and going of others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::engine) enum Slot {
    /// Its place among those printed and given.
    Own(usize),
    /// When it was lent.
    Lent(Tick),
}

/// One holder's power that is on offer.
#[derive(Clone, Debug)]
pub(crate) struct Power(pub(in crate::engine) BoundHook);

impl Power {
    pub fn holder(&self) -> Holder {
        self.0.holder
    }

    pub fn ability(&self) -> &Ability {
        &self.0.ability
    }
}

/// What an action comes from.
#[derive(Clone, Copy, Debug)]
pub(in crate::engine) enum Origin {
    Card(CardId),
    /// `do`.
    Command,
    /// `perform`, with the caller's `me`.
    Script(ScriptId, Value),
}

#[derive(Clone, Debug)]
pub(in crate::engine) struct Trigger {
    pub bound: BoundHook,
    pub subject: Subject,
    pub arg: Option<Value>,
}

/// What waits in the queue.
#[derive(Clone, Debug)]
pub(in crate::engine) enum Item {
    Task(Task),
    Placement { unit: UnitId, since: Tick },
    Reinforce(Seat, i64),
    Attack(AttackOrder),
    Action(Seat, Action, Origin),
    Shout(Seat),
}

/// Work that runs scripts, and so may be stopped by a question and run again.
#[derive(Clone, Debug)]
pub(in crate::engine) enum Task {
    Trigger(Trigger),
    Action(Seat, Ability, Origin),
    Choice(Seat, Arc<[Alternative]>, Origin),
    Power(Seat, BoundHook),
    Kill(UnitId, Payment),
}

impl Task {
    /// The holder whose hook it runs.
    pub fn holder(&self) -> Option<Holder> {
        match self {
            Task::Trigger(Trigger { bound, .. }) | Task::Power(_, bound) => Some(bound.holder),
            Task::Action(..) | Task::Choice(..) | Task::Kill(..) => None,
        }
    }
}

/// Nested queues in one list. The innermost starts at `floor`, and its next item is at `head`.
#[derive(Debug, Default)]
pub(in crate::engine) struct Queue {
    items: Vec<(Item, Cause)>,
    head: usize,
    floor: usize,
}

clone_in_place!(Queue {
    lists: items;
    others: head, floor;
});

impl Queue {
    #[inline]
    pub fn push(&mut self, item: Item, cause: Cause) {
        self.items.push((item, cause));
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.head == self.items.len()
    }

    /// Makes the items now waiting wait until the frame that this returns is reached.
    #[inline]
    pub fn nest(&mut self) -> Option<Frame> {
        let resume = Frame::Resume { head: self.head as u32, floor: self.floor as u32 };
        (!self.is_empty()).then(|| {
            (self.head, self.floor) = (self.items.len(), self.items.len());
            resume
        })
    }

    pub fn resume(&mut self, head: u32, floor: u32) {
        (self.head, self.floor) = (head as usize, floor as usize);
    }

    /// How many items it holds, the outer queues' too.
    #[inline]
    pub fn size(&self) -> usize {
        self.items.len()
    }

    #[inline]
    pub fn pop(&mut self) -> Option<(Item, Cause)> {
        // Any item will do in its place, as nothing before `head` is read again.
        let next =
            std::mem::replace(self.items.get_mut(self.head)?, (Item::Shout(Seat(0)), Cause(0)));
        self.head += 1;
        if self.is_empty() {
            self.items.truncate(self.floor);
            self.head = self.floor;
        }
        Some(next)
    }
}
