//! CSV and its kin, with whichever separator the file has.

use std::cmp::Reverse;

use super::quotes;
use crate::base::text;
use crate::content::Rules;
use crate::tools::sheets::cell::Cell;
use crate::tools::sheets::header::{self, Header, SEPARATORS};
use crate::tools::sheets::sheet::{Cells, Sheet};

struct Record {
    /// As a spreadsheet counts: from 1, with the empty rows.
    row: u32,
    fields: csv::StringRecord,
}

impl Record {
    fn cells(&self) -> Cells {
        let cells = (0..).zip(self.fields.iter().map(Cell::field));
        cells.filter(|(_, cell)| *cell != Cell::Empty).collect()
    }

    /// Whether it would be several full rows but for its quotes, as when two stray ones pair up.
    fn may_hold_rows(&self, separator: char) -> bool {
        if self.fields.len() < 2 || !self.fields.as_slice().contains('\n') {
            return false;
        }
        let bare = self.fields.iter().collect::<Vec<_>>().join(&separator.to_string());
        let mut lines = bare.lines().filter(|line| !line.is_empty());
        lines.all(|line| line.split(separator).count() >= self.fields.len())
    }
}

/// `note` is told of each row that may not be what was meant.
pub(super) fn read(
    text: &str,
    rules: &Rules,
    mut note: impl FnMut(String),
) -> Result<Sheet, String> {
    // Excel's own way to name the separator. The line is no row.
    let named =
        text.split_once('\n').filter(|(first, _)| first.trim_matches('"').starts_with("sep="));
    let text = named.map_or(text, |(_, rest)| rest);
    let separator = separator(text, rules);
    let text = quotes::mend(text, separator)?;
    let all: Vec<Record> = records(&text, separator).collect();
    let mut sheet = Sheet::default();
    for record in &all {
        let cells = record.cells();
        if !cells.is_empty() {
            sheet.rows.insert(record.row, cells);
            sheet.widths.insert(record.row, record.fields.len() as u32);
        }
    }
    let is_header = |cells| Header::first(cells, rules).is_some();
    let Some(header) = all.iter().find(|r| sheet.rows.get(&r.row).is_some_and(is_header)) else {
        return Ok(sheet);
    };
    // A spreadsheet pads each row that it has split to the length of the longest.
    let last = header.fields.iter().next_back().unwrap_or_default().trim_end_matches(' ');
    if let Some(other) = [';', ','].into_iter().find(|&other| last.ends_with(other)) {
        return Err(format!(
            "its header ends in `{other}`, so {}",
            header::split_wrongly(separator)
        ));
    }
    check_widths(&all, &sheet, header, separator, rules)?;
    for record in all.iter().filter(|record| record.may_hold_rows(separator)).take(20) {
        note(format!(
            "row {}: a cell in quotes has lines that look like rows; they were read as its text",
            record.row
        ));
    }
    Ok(sheet)
}

/// The one that gives the first header. With no header, the one that comes nearest to giving one.
fn separator(text: &str, rules: &Rules) -> char {
    let flat = quotes::flatten(text, &SEPARATORS);
    let merit = |&separator: &char| {
        let merits = records(&flat, separator).take(1000).map(|record| {
            let cells = record.cells();
            let header = Header::of(&cells, rules);
            (header.is_enough().then_some(Reverse(record.row)), header.columns.len(), cells.len())
        });
        merits.max()
    };
    SEPARATORS.into_iter().max_by_key(merit).unwrap_or(',')
}

fn records(text: &str, separator: char) -> impl Iterator<Item = Record> {
    let mut reader = csv::ReaderBuilder::new();
    let reader = reader.has_headers(false).flexible(true).delimiter(separator as u8);
    let mut row = 0;
    // With text for its input and any width allowed, the reader cannot fail.
    reader.from_reader(text.as_bytes()).into_records().flatten().map(move |fields| {
        let start = fields.position().map_or(0, |position| position.byte() as usize);
        let skipped = text.as_bytes()[start..].iter().take_while(|&&byte| byte == b'\n').count();
        row += 1 + skipped as u32;
        Record { row, fields }
    })
}

/// A separator in a cell without quotes would move the rest of its row into the wrong columns.
fn check_widths(
    all: &[Record],
    sheet: &Sheet,
    header: &Record,
    separator: char,
    rules: &Rules,
) -> Result<(), String> {
    let body = all.iter().filter_map(|record| Some((record, sheet.rows.get(&record.row)?)));
    let body = body.filter(|(record, _)| record.row > header.row);
    let mut width = header.fields.len();
    let narrowest = body.clone().map(|(record, _)| record.fields.len()).min().unwrap_or(0);
    let wide = body.filter(|(record, cells)| {
        if record.fields.len() != width && Header::first(cells, rules).is_some() {
            width = record.fields.len();
        }
        let spills = cells.keys().any(|&column| column as usize >= width);
        spills || record.fields.len() > width.max(narrowest)
    });
    let wide: Vec<String> = wide.map(|(record, _)| record.row.to_string()).take(20).collect();
    let (rows, have) = match wide.len() {
        0 => return Ok(()),
        1 => ("row", "has"),
        _ => ("rows", "have"),
    };
    let separator = separator.escape_default();
    Err(format!(
        "{rows} {} {have} more cells than the header; a cell that holds `{separator}` needs quotes",
        text::and_list(wide)
    ))
}
