//! The engine's calls of hooks.

use rhai::Dynamic;

use super::frames::{self, Frame};
use super::natives::language::or_exit;
use super::program::Program;
use super::{memo, sandbox, value};
use crate::engine::{Abilities, Call, Game, Stop, Value, Viewer};
use crate::script::api::hook_value;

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
            *value = hook_value(arg, game);
        }
        let args = program.arguments(&call.ability.args);
        let frame = Frame {
            program,
            args,
            holder: call.holder,
            source: call.source,
            viewer: Viewer::Designer,
        };
        let result = frames::run(game, frame, |program| {
            let (name, args) =
                (&program.entries[call.function], &mut values.each_mut()[..call.args.len()]);
            sandbox::with_engine(program, |rhai| {
                or_exit(program.call(rhai, name, sandbox::HOST_LEVEL, args))
            })
        });
        result.map(|result| value::from_rhai(&result))
    }
}
