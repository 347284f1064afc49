//! Cards for playtests: on paper, as images, and in Tabletop Simulator.
//!
//! `cards` says what each card reads and lays it out once, with `draw` and `art`. `output` puts
//! that one drawing where it is wanted.

mod art;
mod cards;
mod draw;
mod hash;
mod output;
mod set;

pub(crate) use output::{Format, Paper};
pub(crate) use set::{CardSet, Request};
