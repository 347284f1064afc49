//! A workbench for people who design cards for the battle game Kharnage.
//!
//! [`main`] is the whole `kharnage` program. [`Workbench`] is its command language, to embed.

mod interrupt;

mod content;
mod engine;
mod script;

mod project;

mod bots;

mod table;

mod check;
mod lab;
mod print;
mod scenario;
mod sheets;

mod repl;

mod cli;
mod workbench;

pub use cli::main;
pub use workbench::{Error, Workbench};
