//! Which hooks run for an event, and in what order.
//!
//! There is one order, and chance plays no part in it:
//!
//! 1. a subject Unit's own hooks;
//! 2. seat by seat, clockwise from the subject's, or from p1 if there is no subject: the player's
//!    hooks, then the cards', then the Units' by arrival;
//! 3. the neutral side, in the same way. With it as the subject, the seats start from p1;
//! 4. house rules.
//!
//! Within a holder, abilities go as listed, then those lent. Within an ability, the plain form
//! goes first, then `ally_` or `enemy_`, then `any_`.

use super::calls::Arguments;
use crate::content::{Ability, Form, Hook, HookKind, HookSet, Zone};
use crate::engine::game::Game;
use crate::engine::model::{Cause, Holder, Outcome, Seat, Stop, UnitId, Value};
use crate::engine::state::{
    BoundHook, Callee, Item, Origin, Position, Subject, Task, Tick, Trigger,
};

impl Position {
    /// A dying Unit has the last word with the abilities that it had in its army.
    fn why_no_last_word(&self, unit: UnitId, ability: &Ability) -> Option<Outcome> {
        let script = &self.lib[ability.script];
        if !script.is_on_in(Zone::Army) && !script.is_on_in(Zone::Destroyed) {
            return Some(Outcome::WrongZone(Zone::Destroyed));
        }
        self.marks(Holder::Unit(unit)).silenced.map(|_| Outcome::Silenced)
    }

    #[inline]
    pub(in crate::engine) fn seat_of(&self, subject: Subject) -> Option<Seat> {
        match subject {
            Subject::Unit(unit) => Some(self.owner(unit)),
            Subject::Player(seat) => Some(seat),
            Subject::None => None,
        }
    }

    #[inline(always)]
    pub(in crate::engine) fn in_scope(&self, holder: Holder, form: Form, subject: Subject) -> bool {
        let itself = matches!((holder, subject), (Holder::Unit(a), Subject::Unit(b)) if a == b);
        let (mine, theirs) = (self.owner_of(holder), self.seat_of(subject));
        match (form, subject) {
            (Form::Any, _) | (_, Subject::None) => true,
            (Form::Own, Subject::Unit(_)) => itself,
            (Form::Own, _) => mine == theirs,
            (Form::Ally, _) => mine == theirs && !itself,
            (Form::Enemy, _) => mine.is_some() && mine != theirs,
        }
    }

    /// Adds to `found` the hooks that are on for this subject, in order.
    #[inline(always)]
    fn gather(&self, hook: Hook, subject: Subject, found: &mut Vec<Callee>) {
        let own = if let Subject::Unit(unit) = subject { Some(Holder::Unit(unit)) } else { None };
        if let Subject::Unit(unit) = subject
            && (self[unit].hooks.has(hook) || hook == Hook::OnDestroyed)
        {
            self.gather_from(Holder::Unit(unit), hook, subject, found);
        }
        let home = self.seat_of(subject).unwrap_or(Seat(0));
        if !self[home].heard.has(hook) {
            return;
        }
        let sides = if self[home].heard_afar.has(hook) { self.sides() } else { home.into() };
        for seat in sides.clockwise_from(home) {
            let player = &self[seat];
            let hears = |near: HookSet, far| if seat == home { near } else { far }.has(hook);
            if !hears(player.near, player.far) {
                continue;
            }
            for listener in &player.zones.listeners {
                if hears(listener.near, listener.far) && Some(listener.callee.holder) != own {
                    let Callee { holder, slot, hook, .. } = listener.callee;
                    debug_assert_eq!(self.ability_at(holder, slot).script, hook.script);
                    found.push(listener.callee);
                }
            }
        }
        if self.house.has(hook) {
            self.gather_from_house(hook, subject, found);
        }
    }

    #[inline(never)]
    fn gather_from_house(&self, hook: Hook, subject: Subject, found: &mut Vec<Callee>) {
        self.gather_from(Holder::House, hook, subject, found);
    }

    #[inline(always)]
    fn gather_from(&self, holder: Holder, hook: Hook, subject: Subject, found: &mut Vec<Callee>) {
        self.for_each_ability(
            holder,
            #[inline(always)]
            |slot, ability, source| {
                let script = &self.lib[ability.script];
                if !script.hooks.has(hook)
                    || self.why_unheard(holder, ability, source.is_some(), hook, subject).is_some()
                {
                    return;
                }
                for (function, each) in script.functions.iter().enumerate() {
                    if each.hook == hook && self.in_scope(holder, each.form, subject) {
                        found.push(Callee::new(holder, slot, (ability, source), (function, each)));
                    }
                }
            },
        );
    }

    /// Why an ability does not hear this event, if it does not.
    #[inline(always)]
    pub(in crate::engine) fn why_unheard(
        &self,
        holder: Holder,
        ability: &Ability,
        lent: bool,
        hook: Hook,
        subject: Subject,
    ) -> Option<Outcome> {
        match last_word(holder, hook, subject) {
            Some(unit) => self.why_no_last_word(unit, ability),
            None => self.why_off(holder, ability, lent),
        }
    }
}

impl Game {
    #[inline]
    fn since(&self, holder: Holder) -> Tick {
        match holder {
            Holder::Unit(unit) => self.state[unit].since,
            Holder::Card(card) => self.state[card].arrival,
            Holder::Player(_) | Holder::House => 0,
        }
    }

    /// Pushes the listeners onto `Running::found`, and returns where they start.
    pub(in crate::engine) fn find_hooks(&mut self, hook: Hook, subject: Subject) -> usize {
        let start = self.running.found.len();
        self.state.gather(hook, subject, &mut self.running.found);
        start
    }

    #[inline]
    fn bind(&self, callee: Callee) -> BoundHook {
        let ability = self.ability_at(callee.holder, callee.slot).clone();
        BoundHook { callee, since: self.since(callee.holder), ability }
    }

    /// The hooks that are on now, for a caller that may change the game before it has run them all.
    pub(in crate::engine) fn bind_hooks(&mut self, hook: Hook, subject: Subject) -> Vec<BoundHook> {
        let start = self.find_hooks(hook, subject);
        let bound = self.running.found[start..].iter().map(|&callee| self.bind(callee)).collect();
        self.running.found.truncate(start);
        bound
    }

    /// Queues a trigger for each hook that is on now.
    #[inline(always)]
    pub(in crate::engine) fn fire(
        &mut self,
        hook: Hook,
        subject: Subject,
        arg: Option<Value>,
        cause: Cause,
    ) {
        if self.is_heard(hook, subject) {
            self.queue_triggers(hook, subject, arg, cause);
        }
    }

    pub(in crate::engine) fn queue_triggers(
        &mut self,
        hook: Hook,
        subject: Subject,
        arg: Option<Value>,
        cause: Cause,
    ) {
        self.watch_event(hook, subject);
        let start = self.find_hooks(hook, subject);
        for at in start..self.running.found.len() {
            let trigger = Trigger { bound: self.bind(self.running.found[at]), subject, arg };
            self.state.queue.push(Item::Task(Task::Trigger(trigger)), cause);
        }
        self.running.found.truncate(start);
    }

    pub(in crate::engine) fn run_trigger(&mut self, trigger: &Trigger) -> Result<(), Stop> {
        let Trigger { bound, subject, arg } = trigger;
        let hook = || self.state.lib[bound.ability.script].functions[bound.hook.function].hook;
        if self.since(bound.holder) != bound.since
            && last_word(bound.holder, hook(), *subject).is_none()
        {
            self.watch_fate(bound, Outcome::Dropped);
            return Ok(());
        }
        self.charge_trigger(bound.ability.script).map_err(|stop| self.blame(bound, stop))?;
        self.call(bound, *subject, arg.as_slice()).map(drop)
    }

    pub(in crate::engine) fn run_action(
        &mut self,
        seat: Seat,
        ability: &Ability,
        origin: Origin,
    ) -> Result<(), Stop> {
        let script = &self.state.lib[ability.script];
        let Some(at) = script.action() else { return Ok(()) };
        let function = (at, &script.functions[at]);
        let action = Callee::new(Holder::Player(seat), usize::MAX, (ability, None), function);
        let card = if let Origin::Card(card) = origin { Some(card) } else { None };
        let args = &mut Arguments::new(Subject::None, &[]);
        self.invoke(&action, HookKind::Action, Some(ability), card, args).map(drop)
    }

    /// Asks the replacements in turn. Returns whether the Unit is not to be destroyed after all.
    pub(in crate::engine) fn prevented(
        &mut self,
        unit: UnitId,
        by: Option<Seat>,
    ) -> Result<bool, Stop> {
        let since = self.state[unit].since;
        let has_moved = |game: &Game| game.state[unit].since != since;
        self.replaced(Hook::PreventDestroy, Subject::Unit(unit), &[by.into()], has_moved)
    }

    /// Runs replacements until one returns `true`, or one has made the event `void`.
    pub(in crate::engine) fn replaced(
        &mut self,
        hook: Hook,
        subject: Subject,
        args: &[Value],
        void: impl Fn(&Game) -> bool,
    ) -> Result<bool, Stop> {
        self.watch_event(hook, subject);
        for bound in self.bind_hooks(hook, subject) {
            let script = bound.ability.script;
            let is_running = self.running.calls.iter().any(|call| {
                (call.holder, call.slot, call.hook.script) == (bound.holder, bound.slot, script)
                    && self.state.lib[script].functions[call.hook.function].hook == hook
            });
            if is_running || self.since(bound.holder) != bound.since {
                continue;
            }
            match self.call(&bound, subject, args)? {
                _ if void(self) => return Ok(true),
                Value::Bool(true) => return Ok(true),
                Value::Bool(false) | Value::Nothing => {}
                other => return Err(self.wrong_result(&bound, "true or false", other)),
            }
        }
        Ok(false)
    }
}

/// The Unit, if this is a holder hearing of its own death.
#[inline(always)]
fn last_word(holder: Holder, hook: Hook, subject: Subject) -> Option<UnitId> {
    match subject {
        Subject::Unit(unit) if hook == Hook::OnDestroyed && holder == Holder::Unit(unit) => {
            Some(unit)
        }
        _ => None,
    }
}
