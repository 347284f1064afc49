//! The values that the engine takes and gives out. None of them knows a game.

mod area;
mod attack;
mod boost;
mod chance;
mod events;
mod fault;
mod ids;
mod prompt;
mod steps;
mod value;
mod who;

pub(crate) use area::Area;
pub(crate) use attack::Attack;
pub(super) use attack::{AttackOrder, Cause, Stage};
pub(crate) use boost::{Boost, Stat, Until};
pub(crate) use chance::Chance;
pub(crate) use events::{Chosen, Event, EventKind, Payment, Standing};
pub(crate) use fault::{Fault, Stop};
pub(crate) use ids::{CardId, Holder, SEATS, Seat, Seats, UnitId};
pub(crate) use prompt::{Answer, Choice, Prompt, PromptKind, Refusal, Rejection};
pub(crate) use steps::{Fate, Outcome, PowerState, Step, StepKind};
pub(crate) use value::{MAX_VALUE, Value};
pub(crate) use who::{HookRef, Tag, Who};
