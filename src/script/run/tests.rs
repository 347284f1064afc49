mod language;

use std::panic::{self, AssertUnwindSafe};

use rhai::{Dynamic, Engine};

use super::expression::evaluate;
use super::frames::{self, Frame, with_game};
use super::kept;
use super::meter;
use super::value::Attempt;
use crate::content::ScriptId;
use crate::engine::{Fault, Game, Stop, UnitId, Viewer};
use crate::script::tests::game;

/// Runs `job` as if it were a hook.
fn run(game: &mut Game, job: impl FnOnce() -> Attempt<Dynamic>) -> Result<Dynamic, Stop> {
    let program = kept::program(game, ScriptId(0));
    let frame = Frame::bare(program, Viewer::Designer);
    frames::run(game, frame, |_| job())
}

/// Runs a script that calls `native`.
fn call(game: &mut Game, native: fn() -> Attempt<Dynamic>) -> Result<Dynamic, Stop> {
    let mut engine = Engine::new_raw();
    engine.register_fn("native", native);
    run(game, || engine.eval("native()"))
}

/// Rhai loses count of its variables when a case that it skips declares one.
const ODD_PROGRAM: &str = "let a = 1; switch a { 2 => let b = 2, _ => 3 }; a";

fn panic_of_rhai(game: &mut Game) -> String {
    evaluate(game, ODD_PROGRAM, Viewer::Designer).unwrap_err().to_string()
}

fn assert_in_place(game: &mut Game) {
    assert_eq!(evaluate(game, "p1.army.len()", Viewer::Designer).unwrap(), "3");
}

#[test]
fn a_panic_of_rhai_is_the_scripts_fault() {
    let script = format!("fn defence() {{ {ODD_PROGRAM} }}");
    let mut game = game(&[("a.rhai", &script)]);
    assert!(panic_of_rhai(&mut game).starts_with("Rhai could not run this: "));
    // Here the engine is between the expression and the hook.
    let nested = evaluate(&mut game, "p1.army[0].defence", Viewer::Designer).unwrap_err();
    assert!(nested.to_string().starts_with("a.rhai:1: Rhai could not run this: "), "{nested}");
    assert_in_place(&mut game);
}

#[test]
fn a_panic_of_the_engine_or_of_a_native_function_is_ours_and_only_ours_are_printed() {
    let output = std::process::Command::new(std::env::current_exe().unwrap())
        .args(["--ignored", "--nocapture", "three_panics_of_ours_go_on_unwinding"])
        .env("RUST_BACKTRACE", "0")
        .output()
        .unwrap();
    let printed = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{printed}");
    assert_eq!(printed.matches("panicked at").count(), 3, "{printed}");
}

#[test]
#[ignore = "the test above runs it in a process of its own, to read what it prints"]
fn three_panics_of_ours_go_on_unwinding() {
    fn of_engine() -> Attempt<Dynamic> {
        with_game(|game| Ok(i64::from(game.line(UnitId::from_bits(200))).into()))
    }
    fn of_native() -> Attempt<Dynamic> {
        panic!("a bug of ours")
    }
    fn of_nested_native() -> Attempt<Dynamic> {
        with_game(|game| call(game, of_native))
    }
    let mut game = game(&[]);
    for (native, wanted) in [
        (of_engine as fn() -> _, "index out of bounds"),
        (of_native, "a bug of ours"),
        (of_nested_native, "a bug of ours"),
    ] {
        let panic = panic::catch_unwind(AssertUnwindSafe(|| call(&mut game, native))).unwrap_err();
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let text = text.or_else(|| panic.downcast_ref::<&str>().copied()).unwrap();
        assert!(text.contains(wanted), "{text}");
        assert_in_place(&mut game);
        assert!(panic_of_rhai(&mut game).starts_with("Rhai could not run this: "));
    }
}

#[test]
fn a_token_stops_its_own_game_even_while_a_native_function_has_it() {
    let long_job = || with_game(|_| Ok(meter::charge(100_000)))?.map(Dynamic::from);
    let (mut stopped, mut other) = (game(&[]), game(&[]));
    stopped.cancel().raise();
    for _ in 0..2 {
        let stop = run(&mut stopped, long_job).unwrap_err();
        assert_eq!(Fault::from(stop).message, "stopped by Ctrl-C");
        assert!(run(&mut other, long_job).is_ok());
    }
}
