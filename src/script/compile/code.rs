//! A whole script, compiled, and a call of one of its hooks.

use std::cell::Cell;

use super::compiler::{Compiler, Uncovered};
use super::machine::{Function, Machine, Memory};
use super::value::{Heap, Val};
use crate::base::Diagnostic;
use crate::content::{Script, Scripts};
use crate::engine::{Call, Game, Stop, Value};
use crate::script::api::{ScriptValue, hook_value};
use crate::script::syntax::declare::Helpers;
use crate::script::syntax::file::{self, File};

pub(in crate::script) struct Code {
    functions: Vec<Option<Function>>,
    /// For each of the script's hooks, its function, or why it is left to Rhai.
    entries: Vec<Result<usize, Uncovered>>,
    literals: Heap,
    /// The most slots that a hook needs. A stack is that high between runs.
    slots: usize,
    /// A chain, with one for each run that has been under way at once.
    spare: Cell<Option<Box<Memory>>>,
}

pub(in crate::script) enum Outcome<W> {
    Done(Result<Value, Stop>),
    /// With all that the game has given so far, in order.
    GaveUp(Vec<Result<W, Stop>>),
}

impl Code {
    /// The script has no faults.
    pub fn of(script: &Script, helpers: &Helpers) -> Code {
        let file = File::script(&script.source);
        let files = helpers.files_of(&file);
        let mut compiler = Compiler::new(script, &files);
        let mut compiled: Vec<_> = compiler.functions.iter().map(|_| None).collect();
        let entry = |name: String, arity: usize| {
            let is_hook = |it: &file::Function| {
                it.name() == name && it.def.params.len() == arity && it.def.this_type.is_none()
            };
            compiler.functions.iter().position(|(_, it)| is_hook(it)).expect("a hook is a function")
        };
        let hooks: Vec<usize> =
            script.functions.iter().map(|it| entry(it.hook.function(it.form), it.arity)).collect();
        // A hook is covered if all that it may call is.
        let mut reach = |hook: usize| {
            let (mut reached, mut next) = (vec![hook], 0);
            while let Some(&index) = reached.get(next) {
                let (function, callees) = compiled[index].get_or_insert_with(|| {
                    (compiler.whole_function(index), compiler.callees.clone())
                });
                function.as_ref().map_err(Uncovered::clone)?;
                for callee in callees {
                    if !reached.contains(callee) {
                        reached.push(*callee);
                    }
                }
                next += 1;
            }
            Ok(hook)
        };
        let entries = hooks.into_iter().map(&mut reach).collect();
        let functions: Vec<_> = compiled.into_iter().map(|it| it?.0.ok()).collect();
        let slots = functions.iter().flatten().map(|it| it.slots).max().unwrap_or(0);
        Code { functions, entries, literals: compiler.literals, slots, spare: Cell::default() }
    }

    /// Whether one of the script's hooks might ask once it has had an effect.
    pub fn may_ask_late(&self, hook: usize) -> bool {
        self.function_of(hook).is_none_or(|function| function.may_ask_late)
    }

    /// `None` if the hook is left to Rhai.
    #[inline]
    fn function_of(&self, hook: usize) -> Option<&Function> {
        self.functions[*self.entries[hook].as_ref().ok()?].as_ref()
    }

    /// `other` is the heap of whatever will take over, if this gives up.
    #[inline(always)]
    pub fn run<W: ScriptValue>(
        &self,
        game: &mut Game,
        call: &Call<'_>,
        other: &mut W::Heap,
    ) -> Outcome<W> {
        let Some(function) = self.function_of(call.hook().function) else {
            return Outcome::GaveUp(Vec::new());
        };
        let mut memory = self.spare.take().unwrap_or_else(|| self.new_memory());
        self.spare.set(memory.next.take());
        let Memory { heap, stack, .. } = &mut *memory;
        // What an earlier run left in the other slots is never read.
        for (slot, &arg) in stack.iter_mut().zip(call.args) {
            *slot = hook_value(heap, arg, game);
        }
        let mut machine = Machine::new(game, call, &mut memory, &self.functions);
        let result = machine.enter(&function.body);
        let Machine { steps, stop, .. } = machine;
        let outcome = match result {
            // Rhai says where the steps ran out.
            Ok(value) if steps < game.steps_left() => {
                Outcome::Done(game.charge(steps).map(|()| result_of(value)))
            }
            _ => halted(game, &memory, (steps, stop), other),
        };
        memory.heap.text.truncate(self.literals.text.len());
        memory.heap.items.clear();
        memory.stack.truncate(self.slots);
        memory.journal.clear();
        memory.next = self.spare.take();
        self.spare.set(Some(memory));
        outcome
    }

    #[cold]
    fn new_memory(&self) -> Box<Memory> {
        let stack = vec![Val::Nothing; self.slots];
        Box::new(Memory { heap: self.literals.clone(), stack, ..Memory::default() })
    }
}

#[inline(never)]
fn halted<W: ScriptValue>(
    game: &mut Game,
    memory: &Memory,
    (steps, stop): (u64, Option<Stop>),
    other: &mut W::Heap,
) -> Outcome<W> {
    match stop {
        // An inner hook has faulted, and Rhai would have nothing to add.
        Some(Stop::Fault(fault)) if fault.place.is_some() => Outcome::Done(Err(Stop::Fault(fault))),
        Some(Stop::Question) if steps < game.steps_left() => {
            Outcome::Done(game.charge(steps).and(Err(Stop::Question)))
        }
        _ => {
            let given = memory.journal.iter().map(|it| Ok(it.translated(&memory.heap, other)));
            Outcome::GaveUp(given.chain(stop.map(Err)).collect())
        }
    }
}

#[inline]
fn result_of(value: Val) -> Value {
    match value {
        Val::Nothing => Value::Nothing,
        Val::False => Value::Bool(false),
        Val::True => Value::Bool(true),
        Val::Int(number) => Value::Int(number),
        _ => Value::Other(value.describe()),
    }
}

/// A note for each hook that is left to Rhai, at the first thing in it that is not covered.
pub(crate) fn uncompiled(scripts: &Scripts) -> Vec<Diagnostic> {
    let helpers = Helpers::read(&scripts.helpers);
    let sound = scripts.list.iter().filter(|script| script.faults.is_empty());
    let notes = sound.flat_map(|script| {
        let entries = Code::of(script, &helpers).entries.into_iter().zip(&script.functions);
        entries.filter_map(|(entry, hook)| {
            let (Uncovered { what, place }, name) = (entry.err()?, hook.hook.function(hook.form));
            let message = format!("`{name}` of `{}` is not compiled, so it runs slowly", script.id);
            Some(Diagnostic::warning(message).at(place).hint(format!("the cause is {what}")))
        })
    });
    notes.collect()
}
