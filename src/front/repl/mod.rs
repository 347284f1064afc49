//! The prompt, on rustyline: the designer's workbench, and a game for people.

mod console;
mod designer;
mod keeper;
mod play;

pub(crate) use designer::open;
pub(crate) use play::{Seating, play};
