//! A workbench for people who design cards for the battle game Kharnage.

mod interrupt;

mod content;
mod engine;
mod script;

mod project;

mod bots;

mod table;

mod check;
mod print;
mod scenario;
mod sheets;

mod repl;

mod cli;

pub use cli::main;
