//! The stack of steps under way, the queue of triggers, and the loop that runs them.

use super::attack::AttackOrder;
use super::events::Cause;
use super::hooks::Trigger;
use super::round::{RoundStage, TurnStage};
use super::state::Tick;
use super::{Fault, Game, Payment, Seat, Stop, UnitId};
use crate::content::{Ability, CardDefId};

/// A step of the game that has begun. A frame that asks is left as it is, so running it again
/// after an edit works the prompt out afresh.
#[derive(Clone, Copy, Debug)]
pub(super) enum Frame {
    Muster(Seat),
    Round(RoundStage),
    Turn {
        seat: Seat,
        card: CardDefId,
        stage: TurnStage,
    },
    /// The end of a `do` or `deploy`.
    Interlude,
    /// Makes and places the Units of `State::deploying`.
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
    /// The last of `State::attacks`.
    Attack,
    Shout(Seat, Cause),
    /// Goes back to the queue that was waiting when a step opened its own.
    Resume {
        head: u32,
        floor: u32,
    },
}

/// What waits in the queue.
#[derive(Clone, Debug)]
pub(super) enum Item {
    Task(Task),
    Placement { unit: UnitId, since: Tick },
    Reinforce(Seat, i64),
    Attack(AttackOrder),
    Shout(Seat),
}

/// Work that runs scripts, and so may be stopped by a question and run again.
#[derive(Clone, Debug)]
pub(super) enum Task {
    Trigger(Trigger),
    Action(Seat, Ability),
    Kill(UnitId, Payment),
}

/// Nested queues in one list. The innermost starts at `floor`, and its next item is at `head`.
#[derive(Clone, Debug, Default)]
pub(super) struct Queue {
    items: Vec<(Item, Cause)>,
    head: usize,
    floor: usize,
}

impl Queue {
    pub fn emptied(mut self) -> Queue {
        self.items.clear();
        Queue { items: self.items, head: 0, floor: 0 }
    }

    pub fn push(&mut self, item: Item, cause: Cause) {
        self.items.push((item, cause));
    }

    pub fn is_empty(&self) -> bool {
        self.head == self.items.len()
    }

    /// How many items it holds, the outer queues' too.
    pub fn size(&self) -> usize {
        self.items.len()
    }

    #[inline]
    fn pop(&mut self) -> Option<(Item, Cause)> {
        let next = self.items.get(self.head)?.clone();
        self.head += 1;
        if self.is_empty() {
            self.items.truncate(self.floor);
            self.head = self.floor;
        }
        Some(next)
    }
}

impl Game {
    /// Runs until somebody is asked, or the game is over.
    pub(super) fn run(&mut self) -> Result<(), Fault> {
        self.withdraw_prompt();
        Ok(self.run_steps()?)
    }

    #[inline]
    pub(super) fn run_steps(&mut self) -> Result<(), Stop> {
        while self.state.prompt.is_none() {
            if !self.state.queue.is_empty() {
                self.run_next_item()?;
                continue;
            }
            let Some(frame) = self.state.stack.last() else { break };
            if let Frame::Attack = frame {
                self.step_attack()?;
                continue;
            }
            self.state.cause = Cause::default();
            match *frame {
                Frame::Turn { seat, card, stage } => self.step_turn(seat, card, stage)?,
                Frame::Round(stage) => self.step_round(stage)?,
                Frame::Reinforce { seat, after, cause } => {
                    self.state.cause = cause;
                    self.reveal_drawn(seat, after);
                }
                Frame::BlackFlag(seat) => self.offer_generals(seat),
                Frame::Shout(seat, _) => self.offer_shout(seat),
                _ => self.finish_frame()?,
            }
        }
        Ok(())
    }

    /// Whether the frame that was at this height can go straight on: nothing waits, and nothing
    /// has begun above it.
    #[inline]
    pub(super) fn is_clear(&self, height: usize) -> bool {
        self.state.queue.is_empty() && self.state.stack.len() == height
    }

    #[inline(never)]
    fn run_next_item(&mut self) -> Result<(), Stop> {
        let Some((item, cause)) = self.state.queue.pop() else { return Ok(()) };
        self.state.cause = cause;
        if let Item::Task(task) = item {
            return self.attempt(task, Vec::new());
        }
        self.open_queue();
        match item {
            Item::Task(_) => {}
            Item::Placement { unit, since } if self.state[unit].since == since => {
                self.welcome(unit, self.state.cause);
            }
            Item::Placement { unit, .. } => self.tell_others_of(unit, self.state.cause),
            Item::Reinforce(seat, count) => self.reinforce_now(seat, count),
            Item::Attack(order) => self.begin_attack(order)?,
            Item::Shout(seat) => self.reach_shout(seat),
        }
        Ok(())
    }

    /// Makes the items now waiting wait until the frames about to be pushed are done.
    fn open_queue(&mut self) {
        let queue = &mut self.state.queue;
        if !queue.is_empty() {
            self.state
                .stack
                .push(Frame::Resume { head: queue.head as u32, floor: queue.floor as u32 });
            queue.floor = queue.items.len();
            queue.head = queue.floor;
        }
    }

    /// The frames that take one step.
    #[inline(never)]
    fn finish_frame(&mut self) -> Result<(), Stop> {
        match self.state.stack.pop() {
            Some(Frame::Muster(seat)) => self.muster(seat),
            Some(Frame::Interlude) => self.end_activity(),
            Some(Frame::Deploy(seat)) => {
                if let Some(new) = self.state.deploying.pop() {
                    self.state.stack.push(Frame::Deploy(seat));
                    let unit = self.make_named(&new, seat)?;
                    self.place(seat, unit);
                }
            }
            Some(Frame::Flags { unit, since, cause }) => {
                self.state.cause = cause;
                self.raise_flags(unit, since);
            }
            Some(Frame::Resume { head, floor }) => {
                (self.state.queue.head, self.state.queue.floor) = (head as usize, floor as usize);
            }
            _ => {}
        }
        Ok(())
    }

    /// Replaces the top frame with its next stage.
    #[inline]
    pub(super) fn advance(&mut self, frame: Frame) {
        if let Some(top) = self.state.stack.last_mut() {
            *top = frame;
        }
    }
}
