//! `.xlsx` and `.ods` workbooks, read within bounds: a small one can unpack to gigabytes.

use std::io::{self, Cursor, Read};

use calamine::{Data, DataRef, Ods, Reader, SheetType, SheetVisible, Xlsx, XlsxError};
use quick_xml::events::{BytesStart, Event};

use super::merges;
use crate::tools::sheets::cell::Cell;
use crate::tools::sheets::sheet::{Merge, Sheet};

/// The most bytes that a workbook's parts, or its cells' text, may come to.
const MAX_UNPACKED: u64 = 64 << 20;
const MAX_CELLS: u64 = 1_000_000;

fn too_large() -> String {
    format!("it unpacks to more than the limit of {} MiB or 1,000,000 cells", MAX_UNPACKED >> 20)
}

fn damaged(error: impl std::fmt::Display) -> String {
    format!("it is damaged, or is no .xlsx or .ods workbook ({error})")
}

const PASSWORD: &str = "it has a password; save a copy with none";

/// Why a file in the container of the old Office formats is not read.
pub(super) fn refusal(bytes: &[u8]) -> String {
    match Xlsx::new(Cursor::new(bytes)) {
        Err(XlsxError::Password) => PASSWORD.to_owned(),
        _ => "it is an old .xls workbook; save it as .xlsx".to_owned(),
    }
}

/// What has been read of a workbook so far.
#[derive(Default)]
struct Budget {
    visited: u64,
    filled: u64,
    size: u64,
}

impl Budget {
    fn spend(&mut self, cell: &Cell) -> Result<(), String> {
        self.visited += 1;
        self.filled += u64::from(*cell != Cell::Empty);
        self.size += if let Cell::Text(text) = cell { text.len() as u64 } else { 0 };
        if self.visited > 10 * MAX_CELLS || self.filled > MAX_CELLS || self.size > MAX_UNPACKED {
            return Err(too_large());
        }
        Ok(())
    }
}

pub(super) fn read(bytes: &[u8]) -> Result<Vec<Sheet>, String> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    // The sizes that an archive declares may be false, so its parts are counted as they unpack.
    let mut left = MAX_UNPACKED;
    for at in 0..archive.len() {
        if archive.by_index_raw(at).is_ok_and(|part| part.encrypted()) {
            return Err(PASSWORD.to_owned());
        }
        let mut part = archive.by_index(at).map_err(damaged)?.take(left + 1);
        let size = io::copy(&mut part, &mut io::sink()).map_err(damaged)?;
        left = left.checked_sub(size).ok_or_else(too_large)?;
    }
    let mut part = |name| {
        let mut content = Vec::new();
        archive.by_name(name).ok()?.read_to_end(&mut content).ok().map(|_| content)
    };
    let manifest = part("META-INF/manifest.xml").unwrap_or_default();
    if String::from_utf8_lossy(&manifest).contains(":encryption-data") {
        return Err(PASSWORD.to_owned());
    } else if part("Index/Document.iwa").is_some() {
        return Err("it is a Numbers document; export it from there as .xlsx".to_owned());
    }
    let Some(xml) = part("content.xml") else { return xlsx(bytes) };
    check_repeats(&xml)?;
    ods(bytes, merges::of_ods(&xml).map_err(damaged)?)
}

fn cell(data: Data) -> Cell {
    match data {
        Data::Empty => Cell::Empty,
        Data::Int(n) => Cell::Number(n as f64),
        Data::Float(n) => Cell::Number(n),
        Data::String(text) => Cell::of(&text),
        Data::Bool(b) => Cell::Text(b.to_string()),
        Data::Error(error) => Cell::Bad(format!("its formula gives {error}")),
        Data::DateTime(_) | Data::DateTimeIso(_) | Data::DurationIso(_) => {
            Cell::Bad("the spreadsheet has made it a date or a time; reset its format".to_owned())
        }
    }
}

/// An empty [`Sheet`] for each sheet of cells, with its name.
fn sheets(all: &[calamine::Sheet]) -> Vec<(String, Sheet)> {
    let of_cells = all.iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
    let empty = |sheet: &calamine::Sheet| Sheet {
        name: Some(sheet.name.clone()),
        hidden: sheet.visible != SheetVisible::Visible,
        ..Sheet::default()
    };
    of_cells.map(|sheet| (sheet.name.clone(), empty(sheet))).collect()
}

/// Cell by cell, as one stray cell far away would make a dense range huge.
fn xlsx(bytes: &[u8]) -> Result<Vec<Sheet>, String> {
    let mut book = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let all = sheets(book.sheets_metadata());
    let mut budget = Budget::default();
    let read = |(name, mut sheet): (String, Sheet)| {
        let merged = book.merge_cells_by_sheet_name(&name).map_err(damaged)?;
        let merged = merged.iter().map(|area| Merge {
            rows: area.start.0.saturating_add(1)..=area.end.0.saturating_add(1),
            columns: area.start.1..=area.end.1,
        });
        let mut reader = book.worksheet_cells_reader(&name).map_err(damaged)?;
        while let Some(next) = reader.next_cell_with_formula_metadata().map_err(damaged)? {
            let (row, column) = next.pos;
            let value = match next.value {
                DataRef::Empty if next.formula.is_some() => Cell::Bad(
                    "its formula has no stored value; open and save the workbook".to_owned(),
                ),
                value => cell(value.into()),
            };
            budget.spend(&value)?;
            sheet.put(row.saturating_add(1), column, value);
        }
        merges::spread(&mut sheet, &merged.collect::<Vec<_>>(), |cell| budget.spend(cell))?;
        Ok(sheet)
    };
    all.into_iter().map(read).collect()
}

fn ods(bytes: &[u8], merged: Vec<Vec<Merge>>) -> Result<Vec<Sheet>, String> {
    let mut book = Ods::new(Cursor::new(bytes)).map_err(damaged)?;
    let all = sheets(book.sheets_metadata());
    let (mut budget, mut merged) = (Budget::default(), merged.into_iter());
    let read = |(name, mut sheet): (String, Sheet)| {
        let range = book.worksheet_range(&name).map_err(damaged)?;
        let (top, left) = range.start().unwrap_or_default();
        for (row, column, data) in range.used_cells() {
            sheet.put(top + row as u32 + 1, left + column as u32, cell(data.clone()));
        }
        merges::spread(&mut sheet, &merged.next().unwrap_or_default(), |cell| budget.spend(cell))?;
        Ok(sheet)
    };
    all.into_iter().map(read).collect()
}

/// An `.ods` row or cell can say that it repeats, and the reader would make every copy.
fn check_repeats(xml: &[u8]) -> Result<(), String> {
    let number = |tag: &BytesStart, name| u64::from(merges::count(tag, name));
    let mut reader = quick_xml::Reader::from_reader(xml);
    reader.config_mut().check_end_names = false;
    // Of all sheets together: the rows so far, the widest, and the bytes of the cells' copies.
    let (mut rows, mut width, mut size) = (0, 0, 0u64);
    let (mut rows_before, mut row_copies, mut columns, mut copies) = (0, 1, 0, 1);
    loop {
        let start = reader.buffer_position();
        let event = reader.read_event().map_err(damaged)?;
        let mut bytes = reader.buffer_position() - start;
        match &event {
            Event::Start(tag) | Event::Empty(tag) => match tag.name().0 {
                "table:table" => rows = rows_before,
                "table:table-row" => {
                    row_copies = number(tag, "table:number-rows-repeated");
                    (rows, columns, copies) = (rows + row_copies, 0, 0);
                }
                "table:table-cell" | "table:covered-table-cell" => {
                    let repeats = number(tag, "table:number-columns-repeated");
                    (columns, copies) = (columns + repeats, 0);
                    if merges::has_value(tag) {
                        (rows_before, width) = (rows, columns.max(width));
                        copies = repeats * row_copies;
                    }
                }
                "text:s" => bytes += number(tag, "text:c"),
                _ => {}
            },
            Event::End(tag) if tag.name().0 == "table:table-row" => copies = 0,
            Event::Eof => return Ok(()),
            _ => {}
        }
        size = size.saturating_add(bytes.saturating_mul(copies));
        if size > MAX_UNPACKED || rows_before.saturating_mul(width) > MAX_CELLS {
            return Err(too_large());
        }
    }
}
