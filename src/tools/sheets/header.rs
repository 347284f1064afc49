//! Which row is the header, and which column is which.

use std::collections::BTreeMap;

use super::cell::Cell;
use super::column::Column;
use super::sheet::Cells;
use crate::content::Rules;

#[derive(Debug)]
pub(super) struct Header {
    /// Where each known column is.
    pub columns: BTreeMap<Column, u32>,
    /// Each known column that stands a second time, and where.
    pub repeats: Vec<(Column, u32)>,
    /// The other headers, as written.
    pub others: Vec<String>,
}

impl Header {
    /// The row as a header, if it has `id` or `name`, and one more known column.
    pub fn first(cells: &Cells, rules: &Rules) -> Option<Header> {
        let mut header = Header { columns: BTreeMap::new(), repeats: vec![], others: vec![] };
        for (&at, cell) in cells {
            let written = cell.text().unwrap_or_default();
            match Column::named(&written, rules) {
                Some(column) if header.has(column) => header.repeats.push((column, at)),
                Some(column) => drop(header.columns.insert(column, at)),
                None => header.others.push(written),
            }
        }
        let names_rows = header.has(Column::Id) || header.has(Column::Name);
        (names_rows && header.columns.len() >= 2).then_some(header)
    }

    /// The row as a header further down: this one again, or that of a second table.
    pub fn next(&self, cells: &Cells, rules: &Rules) -> Option<Header> {
        if cells.values().any(|cell| matches!(cell, Cell::Number(_))) {
            return None;
        }
        Header::first(cells, rules).filter(|next| {
            next.columns == self.columns || next.columns.len() > next.others.len().max(2)
        })
    }

    pub fn has(&self, column: Column) -> bool {
        self.columns.contains_key(&column)
    }
}
