//! A workbench for people who design cards for the battle game Kharnage.
//!
//! [`main`] is the whole `kharnage` program. [`Workbench`] is its command language, to embed.

// Each imports only those before it.
mod base;

mod content;

mod language;

mod engine;

mod naming;

mod script;

mod project;

mod bots;

mod command;

mod table;

mod render;

mod session;

mod tools;

mod front;

pub use front::{Error, Workbench, main};
