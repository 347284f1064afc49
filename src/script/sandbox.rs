//! Rhai as scripts have it: no files, clock or output, and every step counted.

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::OnceLock;

use rhai::packages::{self, Package};
use rhai::{Array, Dynamic, Engine, EvalAltResult, EvalContext, Module};

use super::compare::{self, Mixing};
use super::program::Global;
use super::program::Program;
use super::session::{with_frame, with_game};
use super::value::{self, TheGame};
use super::{effects, explain, growth, lists, meter, parse, properties};
use crate::engine::{Seat, Stop};

pub(super) type Attempt<T> = Result<T, Box<EvalAltResult>>;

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
            engine
                .set_fail_on_invalid_map_property(true)
                .register_fn("unit", properties::named_unit);
        }
        engine.set_max_string_size(meter::MAX_TEXT * if has_accents { 4 } else { 1 });
        engine
    };
    ENGINES.with(|all| {
        job(all[usize::from(is_expression)][usize::from(has_accents)].get_or_init(make))
    })
}

/// Rhai's own library, without `sleep`, bytes and reflection.
fn library() -> Module {
    let mut library = Module::new();
    packages::ArithmeticPackage::init(&mut library);
    packages::LogicPackage::init(&mut library);
    packages::BasicMathPackage::init(&mut library);
    packages::BasicIteratorPackage::init(&mut library);
    packages::BasicFnPackage::init(&mut library);
    packages::BasicStringPackage::init(&mut library);
    packages::MoreStringPackage::init(&mut library);
    packages::BasicArrayPackage::init(&mut library);
    packages::BasicMapPackage::init(&mut library);
    // Otherwise each call of a function searches the packages for it.
    library.register_lazy_functions();
    library
}

fn language() -> Engine {
    thread_local! {
        static LIBRARY: Rc<Module> = library().into();
    }
    let mut engine = Engine::new_raw();
    engine.register_global_module(LIBRARY.with(Rc::clone));
    engine
}

fn build(mixing: Mixing) -> Engine {
    let mut engine = language();
    value::register(&mut engine);
    compare::register(&mut engine, mixing);
    lists::register(&mut engine, mixing);
    growth::register(&mut engine);
    properties::register(&mut engine);
    effects::register(&mut engine);
    // A line that is too long halts the script by itself.
    let log = |line: &str| _ = with_game(|game| crate::engine::effects::log(game, line));
    engine
        .set_max_call_levels(HOST_LEVEL + 1 + meter::MAX_CALLS)
        // The parser counts each `let`; arguments and the variables of loops come on top.
        .set_max_variables(2 * parse::MAX_VARIABLES)
        .set_max_array_size(meter::MAX_ITEMS)
        .set_max_map_size(meter::MAX_ITEMS)
        .on_progress(|_| (!meter::tick()).then_some(Dynamic::UNIT))
        .on_print(log)
        .on_debug(move |line, _, _| log(line));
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
    let Some(value) = local else { return read_global(name) };
    meter::charge_for(value)?;
    // While `me.allies.filter(|u| u != me)` runs, Rhai has `me` locked against the closure.
    let is_fixed = |program: &Program| {
        !program.changed.contains(name)
            || !program.rebound.contains(name) && value::Handle::of(value).is_some()
    };
    let copies = value.is_shared()
        && !value.is_locked()
        && with_frame(|frame| is_fixed(&frame.program)) == Some(true);
    Ok(copies.then(|| value.flatten_clone()))
}

fn read_global(name: &str) -> Attempt<Option<Dynamic>> {
    if name == "game" {
        return Ok(Some(Dynamic::from(TheGame)));
    }
    let found = with_frame(|frame| match frame.program.globals.get(name) {
        Some(Global::Parameter(index)) => Ok(frame.args.get(*index).cloned()),
        Some(Global::Fixed(value)) => Ok(Some(value.clone())),
        None if frame.program.is_expression() => explain::seat_named(name).map(seat).transpose(),
        None if name == "source" => with_game(|game| Ok(Some(value::to_rhai(frame.source, game)))),
        None => Ok(None),
    });
    let found = found.transpose()?.flatten();
    found.iter().try_for_each(meter::charge_for)?;
    Ok(found)
}

fn seat(index: u8) -> Attempt<Dynamic> {
    let seat = with_game(|game| {
        crate::naming::seat_named(game, &Seat(index).to_string()).map_err(Stop::misuse)
    });
    seat.map(Dynamic::from)
}

/// Each of Rhai's own functions: its name, its arity, and whether a list is its first argument.
fn functions() -> &'static BTreeSet<(String, usize, bool)> {
    static FUNCTIONS: OnceLock<BTreeSet<(String, usize, bool)>> = OnceLock::new();
    FUNCTIONS.get_or_init(|| {
        let describe = |function: rhai::FuncInfo| {
            let it = function.metadata;
            let on_list = it.param_types.first() == Some(&std::any::TypeId::of::<Array>());
            Some((it.name.to_string(), it.num_params, on_list))
        };
        language().collect_fn_metadata(None, describe, true).into_iter().collect()
    })
}

/// Whether Rhai has such a function, and if `for_anything`, one that takes a value of any type.
pub(super) fn has_function(name: &str, arity: usize, for_anything: bool) -> bool {
    let keywords = ["call", "curry", "type_of", "is_shared", "is_def_fn", "is_def_var", "Fn"];
    let universal = ["to_string", "to_debug", "print", "debug"];
    let has = |on_list| functions().contains(&(name.to_owned(), arity, on_list));
    keywords.contains(&name)
        || (!for_anything || universal.contains(&name)) && (has(true) || has(false))
}

pub(super) fn has_property(name: &str) -> bool {
    has_function(&format!("get${name}"), 1, false)
}

/// `arity` leaves out the list.
pub(super) fn has_list_method(name: &str, arity: usize) -> bool {
    functions().contains(&(name.to_owned(), arity + 1, true))
}

pub(super) fn function_names() -> Vec<String> {
    let names = functions().iter().map(|(name, ..)| name.clone());
    names.filter(|name| rhai::is_valid_identifier(name)).collect()
}

/// Whether a list's method of that name gives its closure two items.
pub(super) fn compares(name: &str) -> bool {
    matches!(name, "sort" | "sort_by" | "order" | "order_by" | "dedup")
}
