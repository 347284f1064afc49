//! Powers: abilities that the player whose turn it is chooses to use, each once a turn.

use crate::content::{Hook, ScriptId};
use crate::engine::game::Game;
use crate::engine::model::{
    Answer, EventKind, Holder, HookRef, PowerState, PromptKind, Seat, Stop, Value,
};
use crate::engine::state::{BoundHook, Callee, Frame, Item, Power, Slot, Subject, Task};

impl Game {
    fn slot(&self, holder: Holder, at: usize) -> Slot {
        let (all, lent) = (self.abilities_of(holder).count(), &self.marks(holder).lent);
        match (at + lent.len()).checked_sub(all) {
            Some(loan) => Slot::Lent(lent[loan].since),
            None => Slot::Own(at),
        }
    }

    fn is_used(&self, holder: Holder, at: usize) -> bool {
        !self.state.used.is_empty() && self.state.used.contains(&(holder, self.slot(holder, at)))
    }

    /// The `can_use` that keeps a power from being on offer, if one does.
    fn barred_by(&mut self, power: &BoundHook, seat: Seat) -> Result<Option<HookRef>, Stop> {
        let script = power.ability.script;
        let functions = &self.state.lib[script].functions;
        let wanted = (Hook::CanUse, functions[power.hook.function].form);
        let Some(function) = functions.iter().position(|it| (it.hook, it.form) == wanted) else {
            return Ok(None);
        };
        let (held, declared) = ((&power.ability, power.source), (function, &functions[function]));
        let callee = Callee::new(power.holder, power.slot, held, declared);
        let condition = BoundHook { callee, ..power.clone() };
        match self.unnoted(|game| game.call(&condition, Subject::Player(seat), &[]))? {
            Value::Bool(allows) => Ok((!allows).then_some(HookRef { script, function })),
            other => Err(self.wrong_result(&condition, "true or false", other)),
        }
    }

    /// Asks the player, if any power is on offer. Returns whether one is.
    pub(in crate::engine) fn offer_powers(&mut self, seat: Seat) -> Result<bool, Stop> {
        self.state.powers.clear();
        if seat == Seat::NEUTRAL {
            return Ok(false);
        }
        let (mut powers, mut answers) = (Vec::<Power>::new(), Vec::new());
        for bound in self.bind_hooks(Hook::Power, Subject::Player(seat)) {
            self.charge(1 + (answers.len() + self.state.used.len()) as u64 / 8)?;
            // The forms of one ability come together, and share its one use.
            let is_listed = powers
                .last()
                .is_some_and(|it| (it.0.holder, it.0.slot) == (bound.holder, bound.slot));
            if is_listed
                || self.is_used(bound.holder, bound.slot)
                || self.barred_by(&bound, seat)?.is_some()
            {
                continue;
            }
            let is_same = |&at: &usize| {
                powers[at].0.ability.script == bound.ability.script
                    && self.holders_alike(powers[at].0.holder, bound.holder)
            };
            if !answers.iter().any(is_same) {
                answers.push(powers.len());
            }
            powers.push(Power(bound));
        }
        if powers.is_empty() {
            return Ok(false);
        }
        self.state.powers = powers;
        self.state.answers.extend(answers.into_iter().map(|at| Answer::Use(at as u32)));
        self.ask_seat(seat, PromptKind::Use, true);
        Ok(true)
    }

    /// The frame that asked is left as it is, so it asks afresh once the queue is empty.
    pub(in crate::engine) fn use_power(&mut self, seat: Seat, at: u32) -> Result<(), Stop> {
        let Power(bound) = std::mem::take(&mut self.state.powers).swap_remove(at as usize);
        let (holder, script) = (bound.holder, bound.ability.script);
        self.charge_trigger(script)?;
        self.state.answered.this_round += self.state.surcharge();
        self.state.used.push((holder, self.slot(holder, bound.slot)));
        let cause = self.emit(|game| EventKind::Uses { seat, holder: game.who(holder), script });
        self.state.queue.push(Item::Task(Task::Power(seat, bound)), cause);
        Ok(())
    }

    /// It is no event, as that would tell the others of a hidden power.
    pub(in crate::engine) fn pass_powers(&mut self) {
        self.state.powers.clear();
        match self.state.stack.last_mut() {
            Some(Frame::Turn { stage, .. }) => *stage = stage.after_powers(),
            _ => drop(self.state.stack.pop()),
        }
    }

    /// What a holder brings anew is unused.
    pub(in crate::engine) fn renew_powers(&mut self, holder: Holder) {
        self.state.used.retain(|&(user, _)| user != holder);
    }

    /// Whether `seat` could use a holder's power of that script, for each time that it has it.
    pub(in crate::engine) fn power_states(
        &mut self,
        holder: Holder,
        script: ScriptId,
        seat: Seat,
    ) -> Result<Vec<PowerState>, Stop> {
        let all = self.abilities_of(holder).enumerate().filter(|(_, it)| it.0.script == script);
        let held: Vec<_> =
            all.map(|(slot, (ability, source))| (slot, ability.clone(), source)).collect();
        let mut states = Vec::new();
        for (slot, ability, source) in held {
            let off = self.why_off(holder, &ability, source.is_some());
            let used = self.is_used(holder, slot).then_some(PowerState::Used);
            if let Some(state) = off.map(PowerState::Off).or(used) {
                states.push(state);
                continue;
            }
            let mut state = PowerState::ForOthers;
            for function in 0..self.state.lib[script].functions.len() {
                let declared = &self.state.lib[script].functions[function];
                if state != PowerState::Ready
                    && declared.hook == Hook::Power
                    && self.in_scope(holder, declared.form, Subject::Player(seat))
                {
                    let callee =
                        Callee::new(holder, slot, (&ability, source), (function, declared));
                    let power = BoundHook { callee, since: 0, ability: ability.clone() };
                    state =
                        self.barred_by(&power, seat)?.map_or(PowerState::Ready, PowerState::Barred);
                }
            }
            states.push(state);
        }
        Ok(states)
    }
}
