//! `exit`, `take` and `parse_json`, which Rhai offers only together with `sleep`.

use rhai::{Dynamic, Engine, EvalAltResult, FuncRegistration, Position};

use crate::script::run::meter;
use crate::script::run::value::Attempt;

fn exit(value: Dynamic) -> Attempt<()> {
    Err(EvalAltResult::Exit(value, Position::NONE).into())
}

/// The result of a hook, which `exit` may have given.
pub(in crate::script::run) fn or_exit(result: Attempt<Dynamic>) -> Attempt<Dynamic> {
    result.or_else(|error| match error.unwrap_inner() {
        EvalAltResult::Exit(value, _) => Ok(value.clone()),
        _ => Err(error),
    })
}

fn parse_json(text: &str) -> Attempt<Dynamic> {
    meter::charge(text.len())?;
    serde_json::from_str(text).map_err(|why| format!("`parse_json` cannot read this: {why}").into())
}

pub(in crate::script::run) fn register(engine: &mut Engine) {
    engine
        .register_fn("exit", exit)
        .register_fn("exit", || exit(Dynamic::UNIT))
        .register_fn("parse_json", parse_json);
    FuncRegistration::new("take").with_purity(false).register_into_engine(engine, Dynamic::take);
}
