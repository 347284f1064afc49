//! Values as text: in a string, and in the log.

use rhai::{Array, Dynamic, Engine, Map, NativeCallContext};

use crate::engine::{CardId, Seat, UnitId, effects};
use crate::script::api::ScriptValue;
use crate::script::run::frames::{with_game, with_game_or_journal};
use crate::script::run::meter;
use crate::script::run::value::{Attempt, Printed, TheAttack, TheGame, written};

pub(in crate::script::run) fn register(engine: &mut Engine) {
    fn add<T: Copy + 'static>(engine: &mut Engine, name: &str) {
        engine.register_type_with_name::<T>(name);
        for function in ["to_string", "to_debug"] {
            engine.register_fn(function, |value: T| {
                let handle = Dynamic::from(value).handle();
                with_game_or_journal(|game| {
                    Ok(handle.map(|it| it.in_string(game)).unwrap_or_default().into())
                })
            });
        }
    }
    add::<UnitId>(engine, "Unit");
    add::<CardId>(engine, "Card");
    add::<Seat>(engine, "Player");
    add::<Printed>(engine, "Printed");
    add::<TheGame>(engine, "Game");
    add::<TheAttack>(engine, "Attack");
    for function in ["to_string", "to_debug", "print", "debug"] {
        engine.register_fn(function, |list: Array| list_text(list.into()));
        engine.register_fn(function, |map: Map| list_text(map.into()));
    }
    engine.register_fn("log", log_value);
    // To Rhai this one is a logarithm.
    engine.register_fn("log", |context: NativeCallContext, n: f64| log_value(context, n.into()));
    // A line that is too long halts the script by itself.
    engine.on_print(|line| _ = log(line)).on_debug(|line, _, _| _ = log(line));
}

fn log(line: &str) -> Attempt<()> {
    with_game(|game| effects::log(game, line))
}

/// The table's `log` takes a string. This one takes anything else.
fn log_value(context: NativeCallContext, value: Dynamic) -> Attempt<()> {
    let line = context.call_native_fn::<String>("to_string", (value,))?;
    with_game_or_journal(|game| effects::log(game, &line).map(Dynamic::from)).map(drop)
}

/// A list or a map in a string. Rhai's own way takes far longer than the steps that it counts.
fn list_text(value: Dynamic) -> Attempt<String> {
    let text = with_game(|game| Ok(written(&value, &|handle| handle.in_string(game))))?;
    meter::charge(text.len() / 2).map(|()| text)
}
