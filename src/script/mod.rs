//! Rhai behind the engine's one trait for abilities. It decides no rule.
//!
//! Reading a file: `scan`, `parse`, `declare`. Judging it unplayed: `infer`, `inspect`, `mutants`.
//! Running it: `program` links it, `session` lends it the game, `sandbox` is the Rhai that it
//! runs in, `properties` and `effects` are what it can call, and `meter` counts its steps.

mod api;
mod compare;
mod declare;
mod effects;
mod explain;
mod expr;
mod failure;
mod infer;
mod inspect;
mod lists;
mod meter;
mod mutants;
mod parse;
mod program;
mod properties;
mod sandbox;
mod scan;
mod session;
mod survey;
#[cfg(test)]
mod tests;
mod value;

use rhai::{CallFnOptions, Dynamic, FuncArgs};

use crate::engine::{Abilities, Call, Game, Stop, Value};
use program::Program;
use session::Frame;

pub(crate) use api::{API, Member, Type, Use, Word};
pub(crate) use declare::declare;
pub(crate) use expr::{Expr, ExprError, evaluate, evaluate_as, expect, expect_as};
pub(crate) use infer::{Mention, Said};
pub(crate) use inspect::{Inspection, inspect};
pub(crate) use mutants::{Mutant, mutants};

/// Runs scripts for a game: `Game::new(library, &Rhai)`. All its state belongs to the thread.
pub(crate) struct Rhai;

impl Abilities for Rhai {
    fn run(&self, game: &mut Game, call: &Call<'_>) -> Result<Value, Stop> {
        let program = Program::of(&game.library().scripts, call.ability.script);
        let convert = |at| call.args.get(at).map(|&arg| value::to_rhai(arg, game));
        let values = Arguments(std::array::from_fn(convert));
        let args = program.arguments(&call.ability.args);
        let frame = Frame { program, args, source: call.source, viewer: None };
        let result = session::run(game, frame, |program, scope| {
            let (options, name) =
                (CallFnOptions::new().eval_ast(false), &program.entries[call.function]);
            sandbox::FOR_SCRIPTS
                .with(|rhai| rhai.call_fn_with_options(options, scope, &program.ast, name, values))
        });
        result.map(|result| value::from_rhai(&result))
    }
}

/// As many as a hook can take, without a list on the heap.
struct Arguments([Option<Dynamic>; 5]);

impl FuncArgs for Arguments {
    fn parse<A: Extend<Dynamic>>(self, args: &mut A) {
        args.extend(self.0.into_iter().flatten());
    }
}
