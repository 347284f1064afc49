//! A CSV file or a workbook, read into sheets of cells.

mod delimited;
mod file;
mod merges;
mod quotes;
mod workbook;

pub(super) use file::read;
