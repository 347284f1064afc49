//! What the running script can reach from inside Rhai: the game, and its own parameters.
//!
//! Rhai's native functions cannot borrow from their caller. So the game is moved into a slot of
//! this thread for the length of a call, and each native function takes it out and puts it back.
//! That nests: a hook that the game calls from there lends the game on in the same way.

use std::cell::{Cell, RefCell};
use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;
use std::sync::{Arc, Once};

use rhai::{Dynamic, EvalAltResult};

use super::meter::{self, Limit};
use super::program::Program;
use super::sandbox::Attempt;
use super::{Rhai, failure};
use crate::base::Cancel;
use crate::engine::{Game, Stop, Value, Viewer};

/// One running hook or expression.
pub(super) struct Frame {
    pub program: Rc<Program>,
    /// By parameter.
    pub args: Rc<[Dynamic]>,
    pub source: Value,
    /// Whose secrets may be read.
    pub viewer: Viewer,
}

#[derive(Default)]
struct Session {
    game: Cell<Option<Box<Game>>>,
    frames: RefCell<Vec<Frame>>,
    looks: Cell<u64>,
    /// Why scripts must stop. It is kept here since a script could catch an error.
    pending: Cell<Option<Stop>>,
    /// Blank games, to take the place of those that are lent.
    #[expect(clippy::vec_box, reason = "each box goes into the slot")]
    spares: RefCell<Vec<Box<Game>>>,
}

thread_local! {
    static SESSION: Session = Session::default();
}

/// Puts the game back in its slot, also after a panic.
struct Borrowed<'a>(&'a Session, Option<Box<Game>>);

impl Drop for Borrowed<'_> {
    fn drop(&mut self) {
        self.0.game.set(self.1.take());
    }
}

/// Uses the game from a native function.
#[inline]
pub(super) fn with_game<T>(job: impl FnOnce(&mut Game) -> Result<T, Stop>) -> Attempt<T> {
    SESSION.with(|session| {
        session.looks.set(session.looks.get() + 1);
        let mut borrowed = Borrowed(session, session.game.take());
        let game = borrowed.1.as_mut().ok_or("no game is under way")?;
        job(game).map_err(|stop| raise(session, stop))
    })
}

/// Like [`with_game`], for the one thing that [`super::memo`] tells calls apart by.
pub(super) fn attack_kind<T>(read: impl FnOnce(&str) -> T) -> Attempt<T> {
    let kind =
        with_game(|game| Ok(read(game.attack().map_or("", |it| &game.library()[it.kind].id))));
    SESSION.with(|session| session.looks.set(session.looks.get() - 1));
    kind
}

/// How often scripts on this thread have used the game.
pub(super) fn looks() -> u64 {
    SESSION.with(|session| session.looks.get())
}

/// Whether the game of the running script has been told to stop.
pub(super) fn is_cancelled() -> bool {
    SESSION.with(|session| {
        let borrowed = Borrowed(session, session.game.take());
        borrowed.1.as_ref().is_some_and(|game| game.cancel().is_raised())
    })
}

pub(super) fn is_running() -> bool {
    SESSION.with(|session| !session.frames.borrow().is_empty())
}

#[cold]
fn raise(session: &Session, stop: Stop) -> Box<EvalAltResult> {
    if let Stop::Misuse(fault) = stop {
        return fault.message.into();
    }
    session.pending.set(session.pending.take().or(Some(stop)));
    meter::halt();
    meter::halted()
}

#[inline]
pub(super) fn with_frame<T>(read: impl FnOnce(&Frame) -> T) -> Option<T> {
    SESSION.with(|session| session.frames.borrow().last().map(read))
}

/// Runs `job` with `game` within its reach, and bills the game for its steps.
pub(super) fn run(
    game: &mut Game,
    frame: Frame,
    job: impl FnOnce(&Program) -> Attempt<Dynamic>,
) -> Result<Dynamic, Stop> {
    SESSION.with(|session| {
        let program = frame.program.clone();
        if session.frames.borrow().is_empty() {
            meter::start(game.steps_left());
        }
        let mut spare = session.spares.borrow_mut().pop().unwrap_or_else(new_spare);
        std::mem::swap(game, &mut spare);
        session.game.set(Some(spare));
        session.frames.borrow_mut().push(frame);
        let tariff = meter::swap_tariff(program.tariff);

        let result = panic::catch_unwind(AssertUnwindSafe(|| job(&program)));

        meter::swap_tariff(tariff);
        session.frames.borrow_mut().pop();
        let mut spare = session.game.take().expect("every borrower puts the game back");
        std::mem::swap(game, &mut spare);
        session.spares.borrow_mut().push(spare);

        let billed = game.charge(meter::bill());
        match (result, session.pending.take(), meter::passed()) {
            (Ok(Ok(value)), None, None) => billed.map(|()| value.flatten()),
            (Err(panic), ..) => Err(failure::panicked(&*panic)),
            (Ok(result), pending, limit) => {
                let error = result.err();
                let limit = limit.or_else(|| Limit::behind(error.as_ref()?));
                let stop = match pending {
                    Some(Stop::Question) => billed.err().or(pending),
                    _ => pending.or(limit.map(|limit| Stop::fault(limit.message()))),
                };
                Err(failure::explain(&program, stop, error.as_deref()))
            }
        }
    })
}

#[cold]
fn new_spare() -> Box<Game> {
    quieten_panics();
    Box::new(Game::new(Arc::default(), &Rhai, Cancel::default()))
}

/// Rhai panics on a few odd programs. That is reported as the script's fault, not as a crash.
fn quieten_panics() {
    static QUIET: Once = Once::new();
    QUIET.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            let is_running = |it: &Session| !it.frames.try_borrow().is_ok_and(|it| it.is_empty());
            if !SESSION.try_with(is_running).unwrap_or(false) {
                usual(panic);
            }
        }));
    });
}
