//! Which games a run is made of, how they are played, and how one is written down.

mod failure;
mod holders;
mod pairing;
mod plan;
mod playtest;
mod record;
mod recorder;
mod seats;
mod study;
mod threads;

pub(crate) use failure::{Failure, RunError};
pub(super) use holders::holders;
pub(crate) use pairing::Pairing;
pub(crate) use plan::{Content, MAX_GAMES, Plan};
pub(super) use plan::{Seating, Watcher, fault_of, game_seed};
pub(super) use playtest::{LeftOut, PERSON, Playtest, read_playtests};
pub(crate) use record::record;
pub(super) use recorder::Recorder;
pub(super) use seats::MAX_SEATS;
pub(super) use study::{Entrant, Kind, Neutral, Study};
pub(crate) use threads::Threads;
