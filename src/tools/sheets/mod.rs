//! Factions as spreadsheets, and back.
//!
//! An import reads a file into sheets of cells, the cells into checked rows, and the rows into
//! edits of the faction files. Nothing is written until the edited project has loaded.

mod cell;
mod column;
mod edit;
mod export;
mod faction;
mod formats;
mod header;
mod import;
mod line;
mod names;
mod piece;
mod rows;
mod sheet;
mod unclear;

pub(crate) use export::export;
pub(crate) use import::{Import, Options};
