//! Rhai behind the engine's one trait for abilities. It decides no rule.
//!
//! Reading a file: `scan`, `parse`, `declare`. Judging it unplayed: `infer`, `inspect`, `slips`,
//! `mutants`.
//! Running it: `program` links it, `session` lends it the game, `sandbox` is the Rhai that it
//! runs in, `properties` and `effects` are what it can call, `meter` counts its steps, and `memo`
//! spares it the calls whose result is known.

mod api;
mod arguments;
mod compare;
mod declare;
mod effects;
mod explain;
mod expr;
mod failure;
mod growth;
mod infer;
mod inspect;
mod lists;
mod memo;
mod meter;
mod mutants;
mod parse;
mod program;
mod properties;
mod sandbox;
mod scan;
mod session;
mod slips;
mod survey;
#[cfg(test)]
mod tests;
mod threads;
mod value;

use rhai::Dynamic;

use crate::engine::{Abilities, Call, Game, Stop, Value, Viewer};
use program::Program;
use session::Frame;

pub(crate) use api::{API, Member, Type, Use, Word};
pub(crate) use declare::declare;
pub(crate) use expr::{Expr, ExprError, evaluate, expect};
pub(crate) use infer::{Mention, Said};
pub(crate) use inspect::{Inspection, inspect};
pub(crate) use mutants::{Mutant, helper_mutants, mutants};
pub(crate) use threads::{on_large_stack, thread_pool};

/// Runs scripts for a game: `Game::new(library, &Rhai, cancel)`. All its state belongs to the thread.
pub(crate) struct Rhai;

impl Abilities for Rhai {
    fn run(&self, game: &mut Game, call: &Call<'_>) -> Result<Value, Stop> {
        memo::recall_or(game, call, |game| Rhai::call(game, call))
    }
}

impl Rhai {
    fn call(game: &mut Game, call: &Call<'_>) -> Result<Value, Stop> {
        let program = Program::of(&game.library().scripts, call.ability.script);
        let mut values = [Dynamic::UNIT; 5];
        for (value, &arg) in values.iter_mut().zip(call.args) {
            *value = value::to_rhai(arg, game);
        }
        let args = program.arguments(&call.ability.args);
        let frame = Frame { program, args, source: call.source, viewer: Viewer::Designer };
        let result = session::run(game, frame, |program| {
            let (name, args) =
                (&program.entries[call.function], &mut values.each_mut()[..call.args.len()]);
            sandbox::with_engine(program, |rhai| {
                program.call(rhai, name, sandbox::HOST_LEVEL, args)
            })
        });
        result.map(|result| value::from_rhai(&result))
    }
}
