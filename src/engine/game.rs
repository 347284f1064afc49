//! One game, and the one door between it and whatever runs scripts.

use std::ops::Deref;
use std::sync::Arc;

use super::model::{CardId, HookRef, Stop, Value};
use super::state::{Boxed, Budget, Callee, Notes, Position, Running, clone_in_place};
use crate::base::Cancel;
use crate::content::{Ability, Arg, HookKind, Library};

/// The engine decides which function runs, when, and with what. This converts the values, and
/// calls back with what the script reads and does.
pub(crate) trait Abilities: Sync {
    /// Runs one function of one script. It may be called again from inside, through `game`.
    ///
    /// A [`Stop`] from `game` must end the function and be returned, whatever the script does to
    /// catch it. The exception is [`Stop::Misuse`].
    fn run(&self, game: &mut Game, call: &Call<'_>) -> Result<Value, Stop>;

    /// Whether a hook might ask a question once it has had an effect. `false` must be certain.
    fn may_ask_late(&self, _game: &Game, _hook: HookRef) -> bool {
        true
    }
}

pub(crate) struct Call<'a> {
    /// From `me` on, exactly as many as the function takes.
    pub args: &'a [Value],
    pub(super) callee: &'a Callee,
    /// `None` if it is to be found among the holder's abilities.
    pub(super) ability: Option<&'a Ability>,
    /// The Battle card that an action comes from.
    pub(super) card: Option<CardId>,
}

impl Call<'_> {
    #[inline]
    pub fn hook(&self) -> HookRef {
        self.callee.hook
    }

    /// What holds the ability. For an action it is the Battle card, or [`Value::Nothing`].
    pub fn holder(&self) -> Value {
        match self.callee.kind {
            HookKind::Action => self.card.map_or(Value::Nothing, Value::Card),
            _ => self.callee.holder.into(),
        }
    }

    /// The lender, or [`Value::Nothing`].
    pub fn source(&self) -> Value {
        self.callee.source.map_or(Value::Nothing, Value::from)
    }

    /// One for each parameter of the script.
    #[inline]
    pub fn parameters<'a>(&'a self, game: &'a Game) -> &'a Arc<[Arg]> {
        let Callee { holder, slot, .. } = *self.callee;
        &self.ability.unwrap_or_else(|| game.ability_at(holder, slot)).args
    }
}

/// The true game, secrets and all. Cloning it is the way to keep a position.
pub(crate) struct Game {
    pub(super) state: Position,
    pub(super) host: Arc<Host>,
    pub(super) running: Running,
    pub(super) budget: Budget,
    pub(super) notes: Notes,
    pub(super) boxed: Boxed,
}

clone_in_place!(Game {
    shared: host;
    others: state, running, budget, notes, boxed;
});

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
        let (running, budget, notes, boxed) = Default::default();
        Game { state, host, running, budget, notes, boxed }
    }

    /// A table with no players.
    pub(super) fn spare(&self) -> Game {
        Game::at(Position::blank(self.state.lib.clone()), self.host.clone())
    }

    /// Like [`Game::at`] with a copy of another game's position, in this game's memory.
    pub(super) fn take_position_of(&mut self, other: &Game) {
        self.state.clone_from(&other.state);
        if !Arc::ptr_eq(&self.host, &other.host) {
            self.host = other.host.clone();
        }
        self.running.clone_from(&Running::default());
        (self.budget, self.notes, self.boxed) = Default::default();
    }

    /// Once it is raised, this game's scripts fault, and bots stop thinking about it.
    #[inline]
    pub fn cancel(&self) -> &Cancel {
        &self.host.cancel
    }
}
