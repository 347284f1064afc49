//! The rules, as a state machine: [`Position::prompt`], [`Game::answer`], and events out.
//!
//! It does no I/O, takes no words and knows no card. Scripts reach it through [`Abilities`].

// Each imports only those before it.
mod model;

mod state;

mod game;

mod hooks;

mod rules;

pub(crate) mod edits;
pub(crate) mod effects;
mod sight;

pub(crate) use game::{Abilities, Call, Game};
pub(crate) use hooks::MAX_TURN_STEPS;
pub(crate) use model::{
    Answer, Area, Attack, CardId, Chance, Choice, Chosen, Event, EventKind, Fate, Fault, Holder,
    HookRef, MAX_VALUE, Outcome, Payment, PowerState, Prompt, PromptKind, Refusal, Rejection,
    SEATS, Seat, Seats, Standing, Stat, Step, StepKind, Stop, Tag, UnitId, Until, Value, Who,
};
pub(crate) use rules::Deal;
pub(crate) use sight::{Contents, Quantity, Reader, View, Viewer, Worked};
pub(crate) use state::{Deaths, Deed, End, Glimpse, NewUnit, Position, Power};
