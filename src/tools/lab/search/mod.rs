//! Plays in search of something: where or how often an expression holds, or where a script faults.

mod find;
mod fuzz;
mod odds;
mod random_play;
mod reading;
mod shrink;

pub(crate) use find::find;
pub(crate) use fuzz::fuzz;
pub(crate) use odds::odds;
