//! Units arriving: rules 12 to 14.

use crate::content::{Hook, Zone};
use crate::engine::game::Game;
use crate::engine::model::{Answer, Cause, EventKind, Holder, PromptKind, Seat, UnitId};
use crate::engine::state::{End, Frame, Item, Subject, Task, Tick, Trigger};

impl Game {
    /// Rule 12.
    #[inline]
    pub(in crate::engine) fn reinforce_now(&mut self, seat: Seat, count: i64) {
        self.emit(move |game| EventKind::Reinforces { seat, count, left: game.reserve_size(seat) });
        self.draw_units(seat, count);
    }

    pub(in crate::engine) fn draw_units(&mut self, seat: Seat, count: i64) {
        let after = self.state.clock;
        let zones = &mut self.state[seat].zones;
        let count = usize::try_from(count).unwrap_or(usize::MAX).min(zones.reserve.len());
        let below = zones.drawn.len();
        let left = zones.reserve.len() - count;
        zones.drawn.extend_from_slice(&zones.reserve[left..]);
        zones.reserve.truncate(left);
        for at in (below..below + count).rev() {
            self.rezone_unit(self.state[seat].zones.drawn[at], seat, Zone::Drawn);
        }
        self.state.stack.push(Frame::Reinforce { seat, after, cause: self.state.cause });
        self.reveal_drawn(seat, after);
    }

    /// Places the Units drawn after that tick, until one brings more to do.
    #[inline(never)]
    pub(in crate::engine) fn reveal_drawn(&mut self, seat: Seat, after: Tick) {
        let height = self.state.stack.len();
        while self.is_clear(height) {
            match self.state[seat].zones.drawn.last() {
                Some(&unit) if self.state[unit].since > after => {
                    self.state[seat].zones.drawn.pop();
                    self.place(seat, unit);
                }
                _ => drop(self.state.stack.pop()),
            }
        }
    }

    /// Rule 13, for a Unit that is in no list, when no trigger is waiting.
    #[inline(always)]
    pub(in crate::engine) fn place(&mut self, seat: Seat, unit: UnitId) {
        let cause = self.enter_army(seat, unit, None);
        self.finish_placement(unit, cause);
    }

    /// The Unit is in no list. `from` is told when a script fetched the Unit.
    #[inline(always)]
    pub(in crate::engine) fn enter_army(
        &mut self,
        seat: Seat,
        unit: UnitId,
        from: Option<Zone>,
    ) -> Cause {
        self.settle_unit(unit, seat, Zone::Army, End::Top);
        let def = self.state[unit].def;
        self.count(|tally| tally.fielded.push((seat, def)));
        self.emit(move |game| EventKind::Deploys {
            unit: game.tag(unit),
            line: game.line(unit),
            from,
        })
    }

    /// The rest of rule 13: deploy abilities, then flags.
    #[inline(always)]
    pub(in crate::engine) fn finish_placement(&mut self, unit: UnitId, cause: Cause) {
        self.fire(Hook::OnDeploy, Subject::Unit(unit), None, cause);
        // A trigger may yet transform it into a Unit with flags.
        if self.state[unit].has_flags || !self.state.queue.is_empty() {
            self.state.stack.push(Frame::Flags { unit, since: self.state[unit].since, cause });
        }
    }

    /// What is left of rule 13 for a Unit that departed before the queue reached its placement.
    pub(in crate::engine) fn tell_others_of(&mut self, unit: UnitId, cause: Cause) {
        let subject = Subject::Unit(unit);
        for bound in self.bind_hooks(Hook::OnDeploy, subject) {
            if bound.holder != Holder::Unit(unit) {
                let trigger = Trigger { bound, subject, arg: None };
                self.state.queue.push(Item::Task(Task::Trigger(trigger)), cause);
            }
        }
    }

    pub(in crate::engine) fn raise_flags(&mut self, unit: UnitId, since: Tick) {
        let (seat, count) = (self.state[unit].owner, self.unit(unit).flags);
        if count > 0 && self.state[unit].since == since {
            let left = self.reserve_size(seat);
            self.state.cause =
                self.emit(move |game| EventKind::Flags { unit: game.tag(unit), count, left });
            self.draw_units(seat, count);
        }
    }

    /// Rule 14.
    pub(in crate::engine) fn offer_generals(&mut self, seat: Seat) {
        for at in 0..self.generals(seat).len() {
            let unit = self.generals(seat)[at];
            if !self.is_offered(unit) {
                self.state.answers.push(Answer::General(unit));
            }
        }
        if self.state.answers.is_empty() {
            self.lower_black_flag(seat, None);
        } else {
            self.ask_seat(seat, PromptKind::General, true);
        }
    }

    pub(in crate::engine) fn lower_black_flag(&mut self, seat: Seat, general: Option<UnitId>) {
        self.state.stack.pop();
        let left = self.reserve_size(seat);
        self.emit(move |_| EventKind::BlackFlag { seat, general: general.is_some(), left });
        match general {
            Some(unit) => {
                self.unlist_unit(unit);
                self.place(seat, unit);
            }
            None => self.draw_units(seat, 1),
        }
    }
}
