//! Cards for playtests: on paper, as images, in Tabletop Simulator, and in a browser.
//!
//! `cards` says what each card reads and lays it out once, with `draw` and `art`. `output` puts
//! that one drawing where it is wanted.

mod album;
mod art;
mod cards;
mod draw;
mod hash;
mod output;
mod set;

pub(crate) use album::{Album, Emblem, Portrayal, Subject, heading_font};
pub(crate) use output::{Format, Paper};
pub(crate) use set::{CardSet, Request};
