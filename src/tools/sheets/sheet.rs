//! A file as sheets of cells, whatever its format.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::RangeInclusive;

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
    /// How many cells each row of a CSV file has, with the empty ones.
    pub widths: BTreeMap<u32, u32>,
    /// The merged cells that hold a value, under each row that they cross. Each such row has the
    /// value in the first of the columns.
    pub merges: BTreeMap<u32, Vec<Merge>>,
}

/// Cells that a workbook shows as one.
#[derive(Clone)]
pub(super) struct Merge {
    pub rows: RangeInclusive<u32>,
    pub columns: RangeInclusive<u32>,
}

/// As in `B2:C3`.
impl fmt::Display for Merge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (left, right) = (letters(*self.columns.start()), letters(*self.columns.end()));
        write!(f, "{left}{}:{right}{}", self.rows.start(), self.rows.end())
    }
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
