//! Rhai as scripts have it: no files, clock or output, and every step counted.

use std::cell::OnceCell;

use rhai::{Dynamic, Engine, EvalContext};

use super::frames::{self, with_frame, with_game};
use super::natives::compare::{self, Mixing};
use super::natives::{language, lists, members, padding, printing};
use super::program::{Global, Program};
use super::value::{Attempt, TheGame};
use super::{loans, meter};
use crate::engine::{Seat, Stop};
use crate::naming;
use crate::script::api::{hook_value, named_unit};
use crate::script::lint::messages;
use crate::script::syntax::builtins;
use crate::script::syntax::tokens::{MAX_VARIABLES, unqualified};

/// The depth of calls from which a hook is called.
pub(super) const HOST_LEVEL: usize = 1;

/// Rhai limits a string by its bytes, and the meter by its characters, but only once it is read
/// from a variable. So Rhai's limit is kept exact for a program that has no accents.
pub(super) fn with_engine<T>(program: &Program, job: impl FnOnce(&Engine) -> T) -> T {
    thread_local! {
        static ENGINES: [[OnceCell<Engine>; 2]; 2] = Default::default();
    }
    let (is_expression, has_accents) = (program.is_expression(), program.has_accents);
    let make = || {
        let mut engine = build(if is_expression { Mixing::Error } else { Mixing::Unequal });
        if is_expression {
            engine.set_fail_on_invalid_map_property(true).register_fn("unit", |name: &str| {
                with_game(|game| named_unit(game, frames::viewer(), name))
            });
        }
        engine.set_max_string_size(meter::MAX_TEXT * if has_accents { 4 } else { 1 });
        engine
    };
    ENGINES.with(|all| {
        job(all[usize::from(is_expression)][usize::from(has_accents)].get_or_init(make))
    })
}

fn build(mixing: Mixing) -> Engine {
    let mut engine = builtins::language();
    language::register(&mut engine);
    loans::register(&mut engine);
    printing::register(&mut engine);
    compare::register(&mut engine, mixing);
    lists::register(&mut engine, mixing);
    padding::register(&mut engine);
    members::register(&mut engine);
    engine
        .set_max_call_levels(HOST_LEVEL + 1 + meter::MAX_CALLS)
        // The parser counts each `let`; arguments and the variables of loops come on top.
        .set_max_variables(2 * MAX_VARIABLES)
        .set_max_array_size(meter::MAX_ITEMS)
        .set_max_map_size(meter::MAX_ITEMS)
        .on_progress(|_| (!meter::tick()).then_some(Dynamic::UNIT));
    #[expect(deprecated, reason = "Rhai marks its unstable interfaces so")]
    engine.on_var(read_variable);
    engine
}

/// `None` leaves it to Rhai. `depth` counts from the newest variable, or is 0 if the parser did
/// not see it declared.
fn read_variable(name: &str, depth: usize, context: EvalContext) -> Attempt<Option<Dynamic>> {
    if meter::passed().is_some() {
        return Err(meter::halted());
    }
    let scope = context.scope();
    let local = match depth {
        0 => scope.get(name),
        _ => scope.iter_raw().nth(depth - 1).map(|(.., value)| value),
    };
    loans::note_use(local.unwrap_or(&Dynamic::UNIT));
    match local {
        Some(value) => meter::charge_for(value).map(|()| None),
        None => read_global(unqualified(name)),
    }
}

fn read_global(name: &str) -> Attempt<Option<Dynamic>> {
    if name == "game" {
        return Ok(Some(Dynamic::from(TheGame)));
    }
    let found = with_frame(|frame| match frame.program.globals.get(name) {
        Some(Global::Parameter(index)) => Ok(frame.args.get(*index).cloned()),
        Some(Global::Fixed(value)) => Ok(Some(value.clone())),
        None if frame.program.is_expression() => messages::seat_named(name).map(seat).transpose(),
        None if name == "source" => {
            with_game(|game| Ok(Some(hook_value(&mut (), frame.source, game))))
        }
        None if name == "holder" => {
            with_game(|game| Ok(Some(hook_value(&mut (), frame.holder, game))))
        }
        None => Ok(None),
    });
    let found = found.transpose()?.flatten();
    found.iter().try_for_each(meter::charge_for)?;
    Ok(found)
}

fn seat(seat: Seat) -> Attempt<Dynamic> {
    let seat = with_game(|game| naming::seat_named(game, &seat.to_string()).map_err(Stop::misuse));
    seat.map(Dynamic::from)
}
