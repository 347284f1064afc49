//! The engine's calls of hooks. All their state belongs to the thread.

use std::cell::RefCell;

use rhai::Dynamic;

use super::frames::{self, Frame};
use super::natives::language::or_exit;
use super::{kept, sandbox, value};
use crate::engine::{Abilities, Call, Game, HookRef, Stop, Value, Viewer};
use crate::script::api::hook_value;
use crate::script::compile::Outcome;

/// Runs each hook as compiled code, and leaves to Rhai what that cannot do:
/// `Game::new(library, &Compiled, cancel)`.
pub(crate) struct Compiled;

/// Runs every hook in Rhai. It is the reference, to which [`Compiled`] is compared.
pub(crate) struct Rhai;

impl Abilities for Compiled {
    fn run(&self, game: &mut Game, call: &Call<'_>) -> Result<Value, Stop> {
        match kept::with_code(&mut *game, call.hook().script, |game, code| {
            code.run(game, call, &mut ())
        }) {
            Outcome::Done(result) => result,
            Outcome::GaveUp(journal) => in_rhai(game, call, journal),
        }
    }

    fn may_ask_late(&self, game: &Game, hook: HookRef) -> bool {
        kept::with_code(game, hook.script, |_, code| code.may_ask_late(hook.function))
    }
}

impl Abilities for Rhai {
    fn run(&self, game: &mut Game, call: &Call<'_>) -> Result<Value, Stop> {
        in_rhai(game, call, Vec::new())
    }
}

#[inline(never)]
fn in_rhai(
    game: &mut Game,
    call: &Call<'_>,
    mut journal: Vec<Result<Dynamic, Stop>>,
) -> Result<Value, Stop> {
    let program = kept::program(game, call.hook().script);
    let mut values = [Dynamic::UNIT; 5];
    for (value, &arg) in values.iter_mut().zip(call.args) {
        *value = hook_value(&mut (), arg, game);
    }
    journal.reverse();
    let frame = Frame {
        args: program.arguments(call.parameters(game)),
        holder: call.holder(),
        source: call.source(),
        journal: RefCell::new(journal),
        ..Frame::bare(program, Viewer::Designer)
    };
    let result = frames::run(game, frame, |program| {
        let (name, args) =
            (&program.entries[call.hook().function], &mut values.each_mut()[..call.args.len()]);
        sandbox::with_engine(program, |rhai| {
            or_exit(program.call(rhai, name, sandbox::HOST_LEVEL, args))
        })
    });
    result.map(|result| value::from_rhai(&result))
}
