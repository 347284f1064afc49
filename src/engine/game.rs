//! One game, and the one door between it and whatever runs scripts.

use std::ops::Deref;
use std::sync::Arc;

use super::model::{Stop, Value};
use super::state::{Budget, Notes, Position, Running};
use crate::base::Cancel;
use crate::content::{Ability, Library};

/// The engine decides which function runs, when, and with what. This converts the values, and
/// calls back with what the script reads and does.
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
    /// What holds the ability. For an action it is the Battle card, or [`Value::Nothing`].
    pub holder: Value,
    /// The lender, or [`Value::Nothing`].
    pub source: Value,
}

/// The true game, secrets and all. Cloning it is the way to keep a position.
#[derive(Clone)]
pub(crate) struct Game {
    pub(super) state: Position,
    pub(super) host: Arc<Host>,
    pub(super) running: Running,
    pub(super) budget: Budget,
    pub(super) notes: Notes,
}

/// What a game needs from outside. Its copies share it.
pub(super) struct Host {
    pub abilities: &'static dyn Abilities,
    cancel: Cancel,
}

impl Deref for Game {
    type Target = Position;

    #[inline]
    fn deref(&self) -> &Position {
        &self.state
    }
}

impl Game {
    /// A table with no players yet: [`Game::start`] deals.
    pub fn new(lib: Arc<Library>, abilities: &'static dyn Abilities, cancel: Cancel) -> Game {
        Game::at(Position::blank(lib), Arc::new(Host { abilities, cancel }))
    }

    pub(super) fn at(state: Position, host: Arc<Host>) -> Game {
        let (running, budget, notes) = Default::default();
        Game { state, host, running, budget, notes }
    }

    /// Once it is raised, this game's scripts fault, and bots stop thinking about it.
    #[inline]
    pub fn cancel(&self) -> &Cancel {
        &self.host.cancel
    }
}
