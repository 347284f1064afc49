//! Tests that run the real binary. They share one crate, so that it links once.

mod architecture;
#[cfg(unix)]
mod authoring;
mod check;
mod check_decks;
mod check_values;
mod conformance;
#[cfg(unix)]
mod docs;
mod files;
mod fine_points;
mod lab;
mod lab_claims;
mod lab_neutral;
mod lab_playtests;
mod lab_tables;
mod lab_why;
mod languages;
mod limits;
mod lsp;
mod mechanics;
mod packs;
mod pin;
mod piped;
mod play;
mod print;
mod print_art;
mod print_mechanics;
mod print_shop;
mod projects;
#[cfg(unix)]
mod prompt;
mod questions;
mod released;
#[cfg(unix)]
mod revisions;
mod secrets;
#[cfg(unix)]
mod serve;
mod sheets;
mod sheets_decks;
mod sheets_doubts;
mod sheets_files;
mod starter;
mod starting;
#[cfg(unix)]
mod strangers;
mod support;
#[cfg(unix)]
mod terminal;
mod testing;
mod testing_decks;
mod tune;
mod why;
#[cfg(unix)]
mod writing;
