//! One call of one hook, and who is to blame if it faults.

use crate::base::text;
use crate::content::{Ability, HookKind};
use crate::engine::game::{Call, Game};
use crate::engine::model::{CardId, EventKind, Holder, Outcome, Stop, Value};
use crate::engine::state::{Active, BoundHook, Callee, Subject};

const MAX_DEPTH: usize = 16;

/// What every hook of one event is given, whatever its form.
pub(super) struct Arguments {
    subject: Value,
    /// Room for `me` and the subject, and then the rest.
    all: [Value; 5],
}

impl Arguments {
    #[inline(always)]
    pub fn new(subject: Subject, rest: &[Value]) -> Arguments {
        let subject = match subject {
            Subject::Unit(unit) => Value::Unit(unit),
            Subject::Player(seat) => Value::Player(seat),
            Subject::None => Value::Nothing,
        };
        let at = |at: usize| *rest.get(at).unwrap_or(&Value::Nothing);
        Arguments { subject, all: [Value::Nothing, Value::Nothing, at(0), at(1), at(2)] }
    }

    #[inline(always)]
    pub fn of_modifier(subject: Subject, value: Value, rest: &[Value]) -> Arguments {
        let at = |at: usize| *rest.get(at).unwrap_or(&Value::Nothing);
        Arguments::new(subject, &[value, at(0), at(1)])
    }

    /// What follows a modifier's `value`.
    #[inline]
    pub fn about(&self) -> Value {
        self.all[3]
    }

    /// A modifier's `value`.
    #[inline]
    pub fn value(&self) -> Value {
        self.all[2]
    }

    #[inline]
    pub fn set_value(&mut self, value: Value) {
        self.all[2] = value;
    }
}

impl Game {
    /// The string that a [`Value::Text`] stands for.
    pub fn announced(&self, at: u32) -> &str {
        &self.running.announced[at as usize]
    }

    /// Runs one hook. `rest` are its arguments after `me` and the subject.
    #[inline(never)]
    pub(in crate::engine) fn call(
        &mut self,
        bound: &BoundHook,
        subject: Subject,
        rest: &[Value],
    ) -> Result<Value, Stop> {
        let args = &mut Arguments::new(subject, rest);
        self.invoke(bound, bound.kind, Some(&bound.ability), None, args)
    }

    /// `kind` is the callee's, which a caller may know beforehand. `ability` may be left out for a
    /// hook that only reads, as its holder cannot then change. `card` is that of an action.
    #[inline(always)]
    pub(super) fn invoke(
        &mut self,
        callee: &Callee,
        kind: HookKind,
        ability: Option<&Ability>,
        card: Option<CardId>,
        args: &mut Arguments,
    ) -> Result<Value, Stop> {
        let Callee { holder, slot, hook, source, .. } = *callee;
        if self.running.calls.len() >= MAX_DEPTH {
            return Err(self.too_deep(callee));
        }
        let from_outside = callee.is_from_outside.then(|| self.copy_ability(callee, ability));
        let active = Active { hook, holder, slot, source, kind, acted: false, from_outside };
        self.running.calls.push(active);

        let (cause, first) = (self.state.cause, usize::from(callee.is_plain));
        args.all[1] = args.subject;
        args.all[first] = self.me(holder);
        let given = &args.all[first..first + usize::from(callee.arity)];
        let result = self.host.abilities.run(self, &Call { args: given, callee, ability, card });
        let result = result.and_then(|value| {
            if kind == HookKind::Replacement && matches!(value, Value::Bool(true)) {
                self.report_hook();
            }
            self.charge(1).map(|()| value)
        });
        let acted = self.running.calls.pop().is_some_and(|call| call.acted);
        self.state.cause = cause;

        let value = result.map_err(|stop| self.stopped(callee, stop))?;
        if self.is_tracing() {
            let fired = match (kind, args.value(), value) {
                (HookKind::Modifier, Value::Int(old), Value::Int(new)) => old != new,
                (HookKind::Modifier, Value::Bool(old), Value::Bool(new)) => old != new,
                (HookKind::Modifier | HookKind::Power, ..) => true,
                (HookKind::Condition, ..) => matches!(value, Value::Bool(true)),
                (HookKind::Replacement | HookKind::Trigger | HookKind::Action, ..) => acted,
            };
            self.note_call(callee, fired);
        }
        Ok(value)
    }

    #[cold]
    fn too_deep(&self, callee: &Callee) -> Stop {
        let chain = self.scripts_running(0);
        self.blame(callee, Stop::fault(format!("hooks ran more than 16 deep, through {chain}")))
    }

    #[cold]
    fn copy_ability(&self, callee: &Callee, ability: Option<&Ability>) -> Box<Ability> {
        Box::new(ability.unwrap_or_else(|| self.ability_at(callee.holder, callee.slot)).clone())
    }

    #[cold]
    fn stopped(&mut self, callee: &Callee, stop: Stop) -> Stop {
        if let Stop::Question = stop {
            self.watch_fate(callee, Outcome::Asking);
        }
        self.blame(callee, stop)
    }

    /// Reports the running hook, the first time that it does something.
    #[inline]
    pub(in crate::engine) fn report_hook(&mut self) {
        let Some(call) = self.running.calls.last_mut().filter(|call| !call.acted) else { return };
        call.acted = true;
        let Active { hook, holder, kind, .. } = *call;
        if matches!(kind, HookKind::Trigger | HookKind::Replacement) {
            self.state.cause = self.emit(|game| EventKind::Triggers(game.who(holder), hook));
        }
    }

    /// What a holder's hooks get as `me`.
    #[inline]
    pub(in crate::engine) fn me(&self, holder: Holder) -> Value {
        match holder {
            Holder::Unit(unit) => Value::Unit(unit),
            Holder::Card(card) => Value::Player(self.state[card].owner),
            Holder::Player(_) | Holder::House => holder.into(),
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
    pub(in crate::engine) fn wrong_result(&self, bound: &Callee, wanted: &str, got: Value) -> Stop {
        let hint = match got {
            Value::Nothing => "; does an `if` lack its `else`, or the last line give no value?",
            _ => "",
        };
        let message = format!("the hook must return {wanted}, but gave {}{hint}", got.describe());
        self.blame(bound, Stop::fault(message))
    }

    /// Makes a fault that no script can catch, and names the hook if no inner one is named.
    #[cold]
    pub(in crate::engine) fn blame(&self, bound: &Callee, stop: Stop) -> Stop {
        let (Stop::Misuse(mut fault) | Stop::Fault(mut fault)) = stop else { return stop };
        let script = &self.state.lib[bound.hook.script];
        let function = &script.functions[bound.hook.function];
        fault.during.get_or_insert_with(|| {
            let (name, holder) = (function.hook.function(function.form), self.who(bound.holder));
            format!("`{name}` of `{}`, held by {holder}", script.id)
        });
        Stop::Fault(fault).at(&script.source.path, function.place.line())
    }
}
