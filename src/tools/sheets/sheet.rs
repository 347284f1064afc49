//! A file as sheets of cells, whatever its format.

use std::collections::BTreeMap;

use super::cell::Cell;

/// Cells that are not empty, by column, from 0.
pub(super) type Cells = BTreeMap<u32, Cell>;

#[derive(Default)]
pub(super) struct Sheet {
    /// `None` for a CSV file.
    pub name: Option<String>,
    pub hidden: bool,
    /// By row, from 1.
    pub rows: BTreeMap<u32, Cells>,
}

impl Sheet {
    pub fn put(&mut self, row: u32, column: u32, cell: Cell) {
        if cell != Cell::Empty {
            self.rows.entry(row).or_default().insert(column, cell);
        }
    }
}

/// A column's name in a spreadsheet: A, B, … AA.
pub(super) fn letters(column: u32) -> String {
    let last = char::from(b'A' + (column % 26) as u8);
    (column / 26).checked_sub(1).map_or(last.to_string(), |rest| format!("{}{last}", letters(rest)))
}
