//! The ways in: the prompt, the command line, and the library's public face.

mod cli;
mod ctrl_c;
mod lsp;
mod repl;
mod web;
mod workbench;

pub use cli::main;
pub use workbench::{Error, Workbench};
