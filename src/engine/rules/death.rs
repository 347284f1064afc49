//! One death, and the Kharnage that it may be: rules 23 and 25.

use super::zones::pull;
use crate::content::{Hook, IconId, Zone};
use crate::engine::game::Game;
use crate::engine::hooks::PLAIN_WORTH;
use crate::engine::model::{
    Answer, EventKind, Holder, Payment, PromptKind, Seat, Stop, UnitId, Value,
};
use crate::engine::state::{Deed, End, Frame, Item, LastStand, Subject};

/// The hooks that [`Game::before_death`] may run.
const BEFORE_DEATH: [Hook; 4] = [Hook::PreventDestroy, Hook::Worth, Hook::Defence, Hook::Icons];

impl Game {
    /// Destroys a Unit that is in an army, unless it is saved. Returns whether it died.
    #[inline(always)]
    pub(in crate::engine) fn strike_down(
        &mut self,
        unit: UnitId,
        by: Option<Seat>,
        paid: Option<Payment>,
    ) -> Result<bool, Stop> {
        let worth = if self.hears_any(BEFORE_DEATH.into_iter().collect(), Subject::Unit(unit)) {
            let Some(worth) = self.before_death(unit, by, paid)? else { return Ok(false) };
            worth
        } else {
            PLAIN_WORTH
        };
        let owner = self.owner(unit);
        let killer = by.filter(|&seat| seat != owner);
        // Its own hooks are off once it has moved, but it has the last word.
        let speaks = self.state[unit].hooks.has(Hook::OnDestroyed);
        pull(&mut self.state[owner].zones.army, unit);
        self.settle_unit(unit, owner, Zone::Destroyed, End::Top);

        let is_paid = paid.is_some();
        self.count_deed(|state| {
            Some(Deed::Destroys { def: state[unit].def, owner, by: by?, is_paid })
        });
        let cause = self.emit(move |game| EventKind::Destroys { unit: game.tag(unit), by, paid });
        if speaks || self.is_heard(Hook::OnDestroyed, Subject::Unit(unit)) {
            self.queue_triggers(Hook::OnDestroyed, Subject::Unit(unit), Some(by.into()), cause);
        }
        let Some(killer) = killer else { return Ok(true) };
        let player = &mut self.state[killer];
        player.zones.kills.push(unit);
        player.worth = player.worth.saturating_add(worth);
        self.fire(Hook::OnKill, Subject::Player(killer), Some(Value::Unit(unit)), cause);

        // Judged at the moment of death, so a Unit that comes back cannot undo it.
        if self.army(owner).is_empty() && ![owner, killer].contains(&Seat::NEUTRAL) {
            let cause = self.emit(move |_| EventKind::Kharnage { seat: killer, victim: owner });
            self.state.queue.push(Item::Shout(killer), cause);
            self.fire(Hook::OnKharnage, Subject::Player(killer), Some(Value::Player(owner)), cause);
        }
        Ok(true)
    }

    /// Runs the hooks that have a say before a Unit dies. Returns what it is worth, unless it is saved.
    #[inline(never)]
    fn before_death(
        &mut self,
        unit: UnitId,
        by: Option<Seat>,
        paid: Option<Payment>,
    ) -> Result<Option<i64>, Stop> {
        if self.is_heard(Hook::PreventDestroy, Subject::Unit(unit)) {
            let tag = self.is_read().then(|| self.tag(unit));
            if self.prevented(unit, by)? {
                // A replacement may itself have destroyed it.
                if let Some(tag) = tag.filter(|_| self.zone(unit) != Zone::Destroyed) {
                    self.emit(|_| EventKind::Survives { unit: tag, paid });
                }
                return Ok(None);
            }
        }
        let is_credited = by.is_some_and(|seat| seat != self.owner(unit));
        let worth = if is_credited { self.worth(unit)? } else { 0 };
        self.remember_last_stand(unit)?;
        Ok(Some(worth))
    }

    /// Boosts stay on the dead, but modifiers do not run for them.
    #[inline(always)]
    fn remember_last_stand(&mut self, unit: UnitId) -> Result<(), Stop> {
        let subject = Subject::Unit(unit);
        if !self.is_heard(Hook::Defence, subject) && !self.is_heard(Hook::Icons, subject) {
            return Ok(());
        }
        let defence = self.defence(unit)?;
        let kinds = (0..self.state.lib.rules.icons.len() as u16).map(IconId);
        let icons = kinds.map(|kind| self.icons(unit, kind)).collect::<Result<_, _>>()?;
        self.state.marks_mut(Holder::Unit(unit)).last_stand = Some(LastStand { defence, icons });
        Ok(())
    }

    pub(in crate::engine) fn reach_shout(&mut self, seat: Seat) {
        if self.state.lib.rules.shout {
            self.state.stack.push(Frame::Shout(seat, self.state.cause));
        } else {
            self.shout(seat, true);
        }
    }

    pub(in crate::engine) fn offer_shout(&mut self, seat: Seat) {
        self.state.answers.push(Answer::Shout);
        self.ask_seat(seat, PromptKind::Shout, true);
    }

    pub(in crate::engine) fn answer_shout(&mut self, seat: Seat, shouts: bool) {
        if let Some(Frame::Shout(_, cause)) = self.state.stack.pop() {
            self.state.cause = cause;
        }
        self.shout(seat, shouts);
    }

    fn shout(&mut self, seat: Seat, shouts: bool) {
        let tokens = self.tokens(seat).saturating_add(shouts.into());
        self.state[seat].tokens = tokens;
        self.emit(move |_| EventKind::Shouts { seat, tokens: shouts.then_some(tokens) });
    }
}
