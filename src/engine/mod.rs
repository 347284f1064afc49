//! The rules, as a state machine: [`Game::prompt`], [`Game::answer`], and events out.
//!
//! It does no I/O and knows no card. Scripts reach it through [`Abilities`].

mod abilities;
mod attack;
mod audience;
mod budget;
mod chance;
mod death;
mod edits;
mod effects;
mod events;
mod flow;
mod hooks;
mod marks;
mod names;
mod placement;
mod prompt;
mod questions;
mod round;
mod sample;
mod scoring;
mod setup;
mod state;
mod trace;
mod values;
mod view;
mod zones;

use std::sync::Arc;

use crate::content::Library;

pub(crate) use abilities::{Abilities, Call, Fault, Stop, Value};
pub(crate) use attack::Attack;
pub(crate) use budget::MAX_VALUE;
pub(crate) use chance::Chance;
pub(crate) use edits::NewUnit;
pub(crate) use events::{Event, EventKind, Payment, Tag, Who};
pub(crate) use marks::{Boost, Stat, Until};
pub(crate) use names::Lookup;
pub(crate) use prompt::{Answer, Prompt, PromptKind, Refusal, Rejection};
pub(crate) use questions::Choice;
pub(crate) use scoring::Standing;
pub(crate) use setup::{Deal, SEATS};
pub(crate) use state::{CardId, Holder, Seat, Seats, UnitId};
pub(crate) use trace::{Fate, HookRef, Outcome, Step, StepKind};

/// One game. Cloning it is the way to keep a position.
#[derive(Clone)]
pub(crate) struct Game {
    lib: Arc<Library>,
    abilities: &'static dyn Abilities,
    state: state::State,
    /// What only lives while hooks run.
    running: hooks::Running,
    budget: budget::Budget,
    /// What is being written down for a reader. No rule depends on it.
    notes: trace::Notes,
}

impl Game {
    /// A table with no players yet: [`Game::start`] deals.
    pub fn new(lib: Arc<Library>, abilities: &'static dyn Abilities) -> Game {
        Game {
            lib,
            abilities,
            state: Default::default(),
            running: Default::default(),
            budget: Default::default(),
            notes: Default::default(),
        }
    }

    pub fn library(&self) -> &Arc<Library> {
        &self.lib
    }
}
