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

use crate::base::text;
use crate::content::{Ability, Form, Hook, HookKind, Zone};
use crate::engine::game::{Call, Game};
use crate::engine::model::{Cause, EventKind, Holder, HookRef, Outcome, Seat, Stop, UnitId, Value};
use crate::engine::state::{Active, BoundHook, Item, Origin, Subject, Task, Tick, Trigger};

const MAX_DEPTH: usize = 16;

impl Game {
    /// A dying Unit has the last word with the abilities that it had in its army.
    fn why_no_last_word(&self, unit: UnitId, ability: &Ability) -> Option<Outcome> {
        let script = &self.state.lib[ability.script];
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
    fn gather(&self, hook: Hook, subject: Subject, found: &mut Vec<BoundHook>) {
        let own = if let Subject::Unit(unit) = subject { Some(Holder::Unit(unit)) } else { None };
        if let Subject::Unit(unit) = subject
            && (self.state[unit].hooks.has(hook) || hook == Hook::OnDestroyed)
        {
            self.gather_from(Holder::Unit(unit), hook, subject, found);
        }
        let first = self.seat_of(subject).map_or(0, |seat| self.slot_of(seat));
        if !self.state.players[first].heard.has(hook) {
            return;
        }
        let (seated, sides) = (usize::from(self.state.seated), self.state.players.len());
        for at in (first..seated).chain(0..first).chain(seated..sides) {
            for listener in &self.state.players[at].zones.listeners {
                let hooks = if at == first { listener.near } else { listener.far };
                if hooks.has(hook) && Some(listener.holder) != own {
                    self.gather_from(listener.holder, hook, subject, found);
                }
            }
        }
        if self.state.house.has(hook) {
            self.gather_from(Holder::House, hook, subject, found);
        }
    }

    fn gather_from(
        &self,
        holder: Holder,
        hook: Hook,
        subject: Subject,
        found: &mut Vec<BoundHook>,
    ) {
        for (slot, (ability, source)) in self.abilities_of(holder).enumerate() {
            let script = &self.state.lib[ability.script];
            if !script.hooks.has(hook) {
                continue;
            }
            for (function, each) in script.functions.iter().enumerate() {
                if each.hook == hook
                    && self.in_scope(holder, each.form, subject)
                    && self.why_unheard(holder, ability, source.is_some(), hook, subject).is_none()
                {
                    let (since, ability) = (self.since(holder), ability.clone());
                    found.push(BoundHook { holder, since, ability, slot, function, source });
                }
            }
        }
    }

    /// Why an ability does not hear this event, if it does not.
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

    fn since(&self, holder: Holder) -> Tick {
        match holder {
            Holder::Unit(unit) => self.state[unit].since,
            Holder::Card(card) => self.state[card].arrival,
            Holder::Player(_) | Holder::House => 0,
        }
    }

    /// Pushes the listeners onto `Running::found`, and returns where they start.
    pub(in crate::engine) fn find_hooks(&mut self, hook: Hook, subject: Subject) -> usize {
        let mut found = std::mem::take(&mut self.running.found);
        let start = found.len();
        self.gather(hook, subject, &mut found);
        self.running.found = found;
        start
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
        for bound in self.running.found.drain(start..) {
            let trigger = Trigger { bound, subject, arg };
            self.state.queue.push(Item::Task(Task::Trigger(trigger)), cause);
        }
    }

    pub(in crate::engine) fn run_trigger(&mut self, trigger: &Trigger) -> Result<(), Stop> {
        let Trigger { bound, subject, arg } = trigger;
        let hook = self.state.lib[bound.ability.script].functions[bound.function].hook;
        if self.since(bound.holder) != bound.since
            && last_word(bound.holder, hook, *subject).is_none()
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
        let functions = &self.state.lib[ability.script].functions;
        let Some(function) = functions.iter().position(|each| each.hook == Hook::Action) else {
            return Ok(());
        };
        let (holder, ability) = (Holder::Player(seat), ability.clone());
        let action =
            BoundHook { holder, since: 0, ability, slot: usize::MAX, function, source: None };
        let card = if let Origin::Card(card) = origin { Value::Card(card) } else { Value::Nothing };
        self.call_held_by(card, &action, Subject::None, &[]).map(drop)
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
        let start = self.find_hooks(hook, subject);
        for bound in self.running.found.split_off(start) {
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

    /// The string that a [`Value::Text`] stands for.
    pub fn announced(&self, at: u32) -> &str {
        &self.running.announced[at as usize]
    }

    /// Runs one hook. `rest` are its arguments after `me` and the subject.
    #[inline]
    pub(in crate::engine) fn call(
        &mut self,
        bound: &BoundHook,
        subject: Subject,
        rest: &[Value],
    ) -> Result<Value, Stop> {
        let held_by = match bound.holder {
            Holder::Card(card) => Value::Card(card),
            other => self.me(other),
        };
        self.call_held_by(held_by, bound, subject, rest)
    }

    fn call_held_by(
        &mut self,
        held_by: Value,
        bound: &BoundHook,
        subject: Subject,
        rest: &[Value],
    ) -> Result<Value, Stop> {
        let BoundHook { holder, ref ability, slot, function, source, .. } = *bound;
        let declared = &self.state.lib[ability.script].functions[function];
        let (kind, arity) = (declared.hook.kind(), declared.arity);
        let mut args = [self.me(holder); 5];
        let mut count = 1;
        if declared.form != Form::Own {
            args[1] = match subject {
                Subject::Unit(unit) => Value::Unit(unit),
                Subject::Player(seat) => Value::Player(seat),
                Subject::None => Value::Nothing,
            };
            count = 2;
        }
        args[count..count + rest.len()].copy_from_slice(rest);
        if self.running.calls.len() >= MAX_DEPTH {
            let chain = self.scripts_running(0);
            let stop = Stop::fault(format!("hooks ran more than 16 deep, through {chain}"));
            return Err(self.blame(bound, stop));
        }

        let hook = HookRef { script: ability.script, function };
        let from_outside = (ability.author > 0).then(|| Box::new(ability.clone()));
        self.running.calls.push(Active {
            hook,
            holder,
            slot,
            source,
            kind,
            acted: false,
            from_outside,
        });
        let cause = self.state.cause;
        let source = source.map_or(Value::Nothing, |lender| self.me(lender));
        let call = Call { ability, function, args: &args[..arity], holder: held_by, source };
        let result = self.host.abilities.run(self, &call).and_then(|value| {
            if kind == HookKind::Replacement && value == Value::Bool(true) {
                self.report_hook();
            }
            self.charge(1).map(|()| value)
        });
        let acted = self.running.calls.pop().is_some_and(|call| call.acted);
        self.state.cause = cause;

        match result {
            Ok(value) => {
                let fired = match kind {
                    HookKind::Modifier => value != rest[0],
                    HookKind::Condition => value == Value::Bool(true),
                    HookKind::Power => true,
                    HookKind::Replacement | HookKind::Trigger | HookKind::Action => acted,
                };
                self.note_call(bound, fired);
                Ok(value)
            }
            Err(Stop::Question) => {
                self.watch_fate(bound, Outcome::Asking);
                Err(Stop::Question)
            }
            Err(stop) => Err(self.blame(bound, stop)),
        }
    }

    /// Reports the running hook, the first time that it does something.
    pub(in crate::engine) fn report_hook(&mut self) {
        let Some(call) = self.running.calls.last_mut().filter(|call| !call.acted) else { return };
        call.acted = true;
        let Active { hook, holder, kind, .. } = *call;
        if matches!(kind, HookKind::Trigger | HookKind::Replacement) {
            self.state.cause = self.emit(|game| EventKind::Triggers(game.who(holder), hook));
        }
    }

    /// What a holder's hooks get as `me`.
    pub(in crate::engine) fn me(&self, holder: Holder) -> Value {
        match holder {
            Holder::Unit(unit) => Value::Unit(unit),
            Holder::Card(card) => Value::Player(self.state[card].owner),
            Holder::Player(seat) => Value::Player(seat),
            Holder::House => Value::Game,
        }
    }

    /// The scripts of the calls from that depth on, each once, with its place.
    pub(in crate::engine) fn scripts_running(&self, from: usize) -> String {
        let mut named = Vec::new();
        for call in &self.running.calls[from..] {
            let script = &self.state.lib[call.hook.script];
            let name = format!("`{}` ({})", script.id, script.functions[call.hook.function].place);
            if !named.contains(&name) {
                named.push(name);
            }
        }
        text::and_list(named)
    }

    #[cold]
    pub(in crate::engine) fn wrong_result(
        &self,
        bound: &BoundHook,
        wanted: &str,
        got: Value,
    ) -> Stop {
        let hint = match got {
            Value::Nothing => "; does an `if` lack its `else`, or the last line give no value?",
            _ => "",
        };
        let message = format!("the hook must return {wanted}, but gave {}{hint}", got.describe());
        self.blame(bound, Stop::fault(message))
    }

    /// Makes a fault that no script can catch, and names the hook if no inner one is named.
    #[cold]
    pub(in crate::engine) fn blame(&self, bound: &BoundHook, stop: Stop) -> Stop {
        let (Stop::Misuse(mut fault) | Stop::Fault(mut fault)) = stop else { return stop };
        let script = &self.state.lib[bound.ability.script];
        let function = &script.functions[bound.function];
        fault.during.get_or_insert_with(|| {
            let (name, holder) = (function.hook.function(function.form), self.who(bound.holder));
            format!("`{name}` of `{}`, held by {holder}", script.id)
        });
        Stop::Fault(fault).at(&script.source.path, function.place.line())
    }
}

/// The Unit, if this is a holder hearing of its own death.
fn last_word(holder: Holder, hook: Hook, subject: Subject) -> Option<UnitId> {
    match subject {
        Subject::Unit(unit) if hook == Hook::OnDestroyed && holder == Holder::Unit(unit) => {
            Some(unit)
        }
        _ => None,
    }
}
