//! Tests that run the real binary. They share one crate, so that it links once.

#[cfg(unix)]
mod authoring;
mod check;
mod conformance;
mod print;
mod sheets;
mod sheets_files;
mod support;
#[cfg(unix)]
mod terminal;
mod testing;
