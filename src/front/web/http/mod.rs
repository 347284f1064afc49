//! Browsers in, scenes out.
//!
//! Every path begins with a key. `gate` checks a request and finds whose key it has, and then it
//! goes to the routes of `seat` or to those of `designer`: a seat's link has no route that edits.

mod common;
mod connections;
mod designer;
mod gate;
mod seat;

pub(super) use connections::serve;
