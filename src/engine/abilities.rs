//! The one door between the engine and whatever runs scripts.
//!
//! The engine decides which function runs, when, and with what. The runner converts values, and
//! calls back into [`Game`]: its properties are in `view.rs` and `values.rs`, its effects in
//! `effects.rs`, its questions in `questions.rs`, and its budget in `budget.rs`.

use std::fmt;

use super::{Game, Seat, UnitId};
use crate::content::{Ability, IconId};

pub(crate) trait Abilities: Sync {
    /// Runs one function of one script. It may be called again from inside, through `game`.
    ///
    /// A [`Stop`] from `game` must end the function and be returned, whatever the script does to
    /// catch it. The exception is [`Stop::Misuse`].
    fn run(&self, game: &mut Game, call: &Call<'_>) -> Result<Value, Stop>;
}

pub(crate) struct Call<'a> {
    pub ability: &'a Ability,
    /// An index into the script's `functions`.
    pub function: usize,
    /// From `me` on, exactly as many as the function takes.
    pub args: &'a [Value],
    /// The lender, or [`Value::Nothing`].
    pub source: Value,
}

/// What a hook takes or returns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Value {
    Nothing,
    Bool(bool),
    Int(i64),
    /// A script sees its id.
    Icon(IconId),
    Unit(UnitId),
    Player(Seat),
    Game,
    /// Always [`Game::attack`]: the innermost attack under way, or none.
    Attack,
    /// A result that the engine has no use for, described as in "a string".
    Other(&'static str),
}

impl Value {
    pub(super) fn describe(self) -> &'static str {
        match self {
            Value::Nothing => "nothing",
            Value::Bool(_) => "true or false",
            Value::Int(_) => "a whole number",
            Value::Icon(_) => "a string",
            Value::Unit(_) => "a Unit",
            Value::Player(_) => "a Player",
            Value::Game => "the game",
            Value::Attack => "an attack",
            Value::Other(what) => what,
        }
    }
}

impl From<Option<Seat>> for Value {
    fn from(seat: Option<Seat>) -> Value {
        seat.map_or(Value::Nothing, Value::Player)
    }
}

/// Why a script cannot go on.
#[derive(Clone, Debug)]
pub(crate) enum Stop {
    /// It asked, and will be run again once there is an answer.
    Question,
    /// A bad argument. A script may catch it; if it does not, it is a fault.
    Misuse(Box<Fault>),
    Fault(Box<Fault>),
}

impl Stop {
    #[cold]
    pub fn misuse(message: impl Into<String>) -> Stop {
        Stop::Misuse(Box::new(Fault::new(message)))
    }

    #[cold]
    pub fn fault(message: impl Into<String>) -> Stop {
        Stop::Fault(Box::new(Fault::new(message)))
    }

    /// Says where it happened, unless that is known already.
    pub fn at(mut self, path: &str, line: usize) -> Stop {
        if let Stop::Misuse(fault) | Stop::Fault(fault) = &mut self {
            fault.place.get_or_insert_with(|| (path.to_owned(), line));
        }
        self
    }
}

/// A script went wrong, or the game outgrew a limit. The game that gave it must be thrown away,
/// unless it was only being read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Fault {
    pub message: String,
    /// The script's path and line.
    pub place: Option<(String, usize)>,
    /// The hook that was running, and its holder.
    pub during: Option<String>,
}

impl Fault {
    pub fn new(message: impl Into<String>) -> Fault {
        Fault { message: message.into(), place: None, during: None }
    }
}

impl From<Stop> for Fault {
    fn from(stop: Stop) -> Fault {
        match stop {
            Stop::Question => Fault::new("a script asked a question where none can be answered"),
            Stop::Misuse(fault) | Stop::Fault(fault) => *fault,
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((path, line)) = &self.place {
            write!(f, "{path}:{line}: ")?;
        }
        f.write_str(&self.message)?;
        self.during.iter().try_for_each(|during| write!(f, "\n  in {during}"))
    }
}
