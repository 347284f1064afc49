//! What the running script can reach from inside Rhai: the game, and its own parameters.
//!
//! Rhai's native functions cannot borrow from their caller. So the game is moved into a slot of
//! this thread for the length of a call, and each native function takes it out and puts it back.
//! That nests: a hook that the game calls from there lends the game on in the same way.

use std::cell::{Cell, RefCell};
use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;
use std::sync::Arc;

use rhai::{Dynamic, EvalAltResult};

use super::meter::{self, Limit};
use super::program::Program;
use super::value::Attempt;
use super::{faults, panics};
use crate::base::Cancel;
use crate::engine::{Abilities, Call, Game, Stop, Value, Viewer};

/// One running hook or expression.
pub(super) struct Frame {
    pub program: Rc<Program>,
    /// By parameter.
    pub args: Rc<[Dynamic]>,
    pub holder: Value,
    pub source: Value,
    /// Whose secrets may be read.
    pub viewer: Viewer,
    /// What the game gave to compiled code that then gave up, with the first last. Rhai goes over
    /// the same ground with these, so that nothing is done twice.
    pub journal: RefCell<Vec<Result<Dynamic, Stop>>>,
}

impl Frame {
    /// With no parameters, no holder and no journal.
    pub fn bare(program: Rc<Program>, viewer: Viewer) -> Frame {
        let (args, journal, nothing) = (Rc::default(), RefCell::default(), Value::Nothing);
        Frame { program, args, holder: nothing, source: nothing, viewer, journal }
    }
}

#[derive(Default)]
struct Lender {
    game: Cell<Option<Box<Game>>>,
    frames: RefCell<Vec<Frame>>,
    /// Why scripts must stop. It is kept here since a script could catch an error.
    pending: Cell<Option<Stop>>,
    /// Blank games, to take the place of those that are lent.
    spares: RefCell<Vec<Box<Game>>>,
}

thread_local! {
    static LENDER: Lender = Lender::default();
}

/// Puts the game back in its slot, also after a panic, which is then the engine's.
struct Borrowed<'a>(&'a Lender, Option<Box<Game>>);

impl Drop for Borrowed<'_> {
    fn drop(&mut self) {
        self.0.game.set(self.1.take());
        if std::thread::panicking() {
            panics::claim();
        }
    }
}

/// Uses the game from a native function.
#[inline]
pub(super) fn with_game<T>(job: impl FnOnce(&mut Game) -> Result<T, Stop>) -> Attempt<T> {
    LENDER.with(|lender| {
        let mut borrowed = Borrowed(lender, lender.game.take());
        let game = borrowed.1.as_mut().ok_or("no game is under way")?;
        job(game).map_err(|stop| raise(lender, stop))
    })
}

/// Like [`with_game`], for what compiled code may have done already.
#[inline]
pub(super) fn with_game_or_journal(
    job: impl FnOnce(&mut Game) -> Result<Dynamic, Stop>,
) -> Attempt<Dynamic> {
    match with_frame(|frame| frame.journal.borrow_mut().pop()).flatten() {
        Some(done) => with_game(|_| done),
        None => with_game(job),
    }
}

#[cold]
fn raise(lender: &Lender, stop: Stop) -> Box<EvalAltResult> {
    if let Stop::Misuse(fault) = stop {
        return fault.message.into();
    }
    lender.pending.set(lender.pending.take().or(Some(stop)));
    meter::halt();
    meter::halted()
}

#[inline]
pub(super) fn with_frame<T>(read: impl FnOnce(&Frame) -> T) -> Option<T> {
    LENDER.with(|lender| lender.frames.borrow().last().map(read))
}

/// Whose secrets the running script may read.
#[inline]
pub(super) fn viewer() -> Viewer {
    with_frame(|frame| frame.viewer).unwrap_or(Viewer::Designer)
}

/// Runs `job` with `game` within its reach, and bills the game for its steps.
pub(super) fn run(
    game: &mut Game,
    frame: Frame,
    job: impl FnOnce(&Program) -> Attempt<Dynamic>,
) -> Result<Dynamic, Stop> {
    LENDER.with(|lender| {
        let program = frame.program.clone();
        if lender.frames.borrow().is_empty() {
            meter::start(game.steps_left(), game.cancel());
        }
        let mut spare = lender.spares.borrow_mut().pop().unwrap_or_else(new_spare);
        std::mem::swap(game, &mut spare);
        lender.game.set(Some(spare));
        lender.frames.borrow_mut().push(frame);
        let tariff = meter::swap_tariff(program.tariff);

        let result = panic::catch_unwind(AssertUnwindSafe(|| job(&program)));

        meter::swap_tariff(tariff);
        lender.frames.borrow_mut().pop();
        let mut spare = lender.game.take().expect("every borrower puts the game back");
        std::mem::swap(game, &mut spare);
        lender.spares.borrow_mut().push(spare);

        let billed = game.charge(meter::bill());
        match (result, lender.pending.take(), meter::passed()) {
            (Ok(Ok(value)), None, None) => billed.map(|()| value.flatten()),
            (Err(panic), ..) => Err(panics::fault_or_resume(panic)),
            (Ok(result), pending, limit) => {
                let error = result.err();
                let limit = limit.or_else(|| Limit::behind(error.as_ref()?));
                let stop = match pending {
                    Some(Stop::Question) => billed.err().or(pending),
                    _ => pending.or(limit.map(|limit| Stop::fault(limit.message()))),
                };
                Err(faults::explain(&program, stop, error.as_deref()))
            }
        }
    })
}

#[cold]
fn new_spare() -> Box<Game> {
    struct NoScripts;
    impl Abilities for NoScripts {
        fn run(&self, _: &mut Game, _: &Call<'_>) -> Result<Value, Stop> {
            unreachable!("a spare game has no abilities")
        }
    }
    panics::watch(is_in_script);
    Box::new(Game::new(Arc::default(), &NoScripts, Cancel::default()))
}

/// The game is in its slot only while a script runs and no native function has borrowed it.
fn is_in_script() -> bool {
    let is_in_slot = |lender: &Lender| {
        let game = lender.game.take();
        let is_there = game.is_some();
        lender.game.set(game);
        is_there
    };
    LENDER.try_with(is_in_slot).unwrap_or(false)
}
