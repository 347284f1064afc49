//! The loop that runs the steps under way and the queue of triggers.

use crate::engine::game::Game;
use crate::engine::model::{Cause, Fault, Seat, Stop};
use crate::engine::state::{Frame, Item};

impl Game {
    /// Runs until somebody is asked, or the game is over.
    pub(in crate::engine) fn run(&mut self) -> Result<(), Fault> {
        self.withdraw_prompt();
        self.state.powers.clear();
        Ok(self.run_steps()?)
    }

    #[inline]
    pub(in crate::engine) fn run_steps(&mut self) -> Result<(), Stop> {
        loop {
            match self.state.prompt {
                Some(prompt) if prompt.seat == Seat::NEUTRAL => self.answer_for_neutral(prompt)?,
                Some(_) => break,
                None => {}
            }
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
                Frame::Powers(seat) => {
                    if !self.offer_powers(seat)? {
                        self.pass_powers();
                    }
                }
                _ => self.finish_frame()?,
            }
        }
        Ok(())
    }

    /// Whether the frame that was at this height can go straight on: nothing waits, and nothing
    /// has begun above it.
    #[inline]
    pub(in crate::engine) fn is_clear(&self, height: usize) -> bool {
        self.state.queue.is_empty() && self.state.stack.len() == height
    }

    #[inline(never)]
    fn run_next_item(&mut self) -> Result<(), Stop> {
        let Some((item, cause)) = self.state.queue.pop() else { return Ok(()) };
        self.state.cause = cause;
        if let Item::Task(task) = item {
            return self.attempt(task, Vec::new());
        }
        self.state.stack.extend(self.state.queue.nest());
        match item {
            Item::Task(_) => {}
            Item::Placement { unit, since } if self.state[unit].since == since => {
                self.finish_placement(unit, self.state.cause);
            }
            Item::Placement { unit, .. } => self.tell_others_of(unit, self.state.cause),
            Item::Reinforce(seat, count) => self.reinforce_now(seat, count),
            Item::Attack(order) => self.begin_attack(order)?,
            Item::Action(seat, action, origin) => self.begin_queued(seat, action, origin)?,
            Item::Shout(seat) => self.reach_shout(seat),
        }
        Ok(())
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
            Some(Frame::Resume { head, floor }) => self.state.queue.resume(head, floor),
            _ => {}
        }
        Ok(())
    }

    /// Replaces the top frame with its next stage.
    #[inline]
    pub(in crate::engine) fn advance(&mut self, frame: Frame) {
        if let Some(top) = self.state.stack.last_mut() {
            *top = frame;
        }
    }
}
