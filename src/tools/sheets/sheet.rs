//! A file as sheets of cells, whatever its format.

use std::collections::BTreeMap;
use std::path::Path;

use super::cell::Cell;
use super::{delimited, workbook};
use crate::base::text;
use crate::content::Rules;
use crate::project::files;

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

/// Goes by what the file holds, as people rename files.
pub(super) fn read(path: &Path, rules: &Rules) -> Result<Vec<Sheet>, String> {
    let bytes = files::read_bytes(path)?;
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    let sheets = if bytes.starts_with(b"PK\x03\x04") {
        workbook::read(&bytes)
    } else if bytes.starts_with(b"\xd0\xcf\x11\xe0") {
        Err("it is an old .xls workbook, or has a password; save it as a plain .xlsx".to_owned())
    } else if extension == "xlsx" || extension == "ods" {
        Err("it is not a workbook, though its name says so; save it again".to_owned())
    } else {
        text::decode(&bytes).and_then(|text| delimited::read(&text, rules)).map(|one| vec![one])
    };
    sheets.map_err(|why| format!("cannot read {}: {why}", path.display()))
}
