//! Plays in search of one game: where an expression holds, or where a script faults.

mod find;
mod fuzz;
mod random_play;
mod shrink;

pub(crate) use find::find;
pub(crate) use fuzz::fuzz;
