//! Passing one value through its modifiers.

use super::budget::bounded;
use super::calls::Arguments;
use crate::content::{Hook, HookKind};
use crate::engine::game::Game;
use crate::engine::model::{StepKind, Stop, Value};
use crate::engine::state::Subject;

impl Game {
    #[inline(always)]
    pub(super) fn modify_number(
        &mut self,
        hook: Hook,
        subject: Subject,
        start: i64,
        arg: Option<Value>,
    ) -> Result<i64, Stop> {
        if !self.is_heard(hook, subject) {
            return Ok(start);
        }
        let value = self.modify(
            hook,
            subject,
            &mut Arguments::of_modifier(subject, Value::Int(start), arg.as_slice()),
        )?;
        Ok(if let Value::Int(number) = value { number } else { start })
    }

    #[inline(always)]
    pub(super) fn modify_truth(
        &mut self,
        hook: Hook,
        subject: Subject,
        start: bool,
        args: &[Value],
    ) -> Result<bool, Stop> {
        if !self.is_heard(hook, subject) {
            return Ok(start);
        }
        Ok(self.modify(
            hook,
            subject,
            &mut Arguments::of_modifier(subject, Value::Bool(start), args),
        )? == Value::Bool(true))
    }

    /// Passes a value through its modifiers. The result has the type that it started with.
    fn modify(
        &mut self,
        hook: Hook,
        subject: Subject,
        args: &mut Arguments,
    ) -> Result<Value, Stop> {
        let first = self.find_hooks(hook, subject);
        if first == self.running.found.len() {
            return Ok(args.value());
        }
        let reading = (hook, subject, args.about());
        let result = match self.running.readings.iter().find(|(each, _)| *each == reading) {
            Some(&(_, depth)) => Err(self.cycle(hook, depth)),
            None => {
                self.running.readings.push((reading, self.running.calls.len()));
                let result = self.pass_through(first, args);
                self.running.readings.pop();
                result
            }
        };
        self.running.found.truncate(first);
        result
    }

    #[cold]
    fn cycle(&self, hook: Hook, depth: usize) -> Stop {
        let cycle = self.scripts_running(depth);
        Stop::fault(format!("`{}` depends on itself, through {cycle}", hook.name()))
    }

    #[inline(always)]
    fn pass_through(&mut self, first: usize, args: &mut Arguments) -> Result<Value, Stop> {
        for at in first..self.running.found.len() {
            let bound = self.running.found[at];
            let value = self.unnoted(
                #[inline(always)]
                |game| game.invoke(&bound, HookKind::Modifier, None, None, args),
            )?;
            match (args.value(), value) {
                (Value::Int(_), Value::Int(number)) => {
                    bounded(number).map_err(|stop| self.blame(&bound, stop))?;
                    args.set_value(Value::Int(number));
                }
                (Value::Bool(_), Value::Bool(truth)) => args.set_value(Value::Bool(truth)),
                _ => return Err(self.wrong_result(&bound, args.value().describe(), value)),
            }
            let step = |game: &Game| {
                let ability = game.ability_at(bound.holder, bound.slot).clone();
                StepKind::Hook(game.who(bound.holder), bound.hook, ability)
            };
            self.note(step, args.value());
        }
        Ok(args.value())
    }
}
