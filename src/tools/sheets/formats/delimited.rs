//! CSV and its kin, with whichever separator the file has.

use crate::base::text;
use crate::content::Rules;
use crate::tools::sheets::cell::Cell;
use crate::tools::sheets::header::Header;
use crate::tools::sheets::sheet::{Cells, Sheet};

/// A last record, which is missing if a quote was left open.
const END: &str = "\0";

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
}

pub(super) fn read(text: &str, rules: &Rules) -> Result<Sheet, String> {
    // Excel's own way to name the separator. The line is no row.
    let named =
        text.split_once('\n').filter(|(first, _)| first.trim_matches('"').starts_with("sep="));
    let text = format!("{}\n{END}", named.map_or(text, |(_, rest)| rest));
    let header = |separator| {
        let mut records = records(&text, separator).take(1000);
        records
            .find_map(|record| Some((Header::first(&record.cells(), rules)?.columns.len(), record)))
    };
    let found =
        [b'|', b'\t', b';', b','].into_iter().filter_map(|each| Some((each, header(each)?)));
    let Some((separator, (_, header))) = found.max_by_key(|(_, (known, _))| *known) else {
        return Ok(Sheet::default());
    };
    let text = close_up(&text, separator.into());
    let mut all: Vec<Record> = records(&text, separator).collect();
    if let Some(last) = all.pop().filter(|last| last.fields.as_slice() != END) {
        return Err(format!("row {} opens a quote (\") that is never closed", last.row));
    }
    let mut sheet = Sheet::default();
    sheet
        .rows
        .extend(all.iter().map(|r| (r.row, r.cells())).filter(|(_, cells)| !cells.is_empty()));
    check_widths(&all, &sheet, &header, separator, rules)?;
    Ok(sheet)
}

/// Drops the spaces in `a, "b, c"`, after which the quotes would not count.
fn close_up(text: &str, separator: char) -> String {
    let mut closed = String::with_capacity(text.len());
    let mut quoted = false;
    for c in text.chars() {
        if c == '"' {
            let before = if quoted { &closed } else { closed.trim_end_matches(' ') };
            let opens = before.is_empty() || before.ends_with([separator, '\n']);
            quoted = !quoted && (opens || closed.ends_with('"'));
            if quoted && opens {
                closed.truncate(before.len());
            }
        }
        closed.push(c);
    }
    closed
}

fn records(text: &str, separator: u8) -> impl Iterator<Item = Record> {
    let mut reader = csv::ReaderBuilder::new();
    let reader = reader.has_headers(false).flexible(true).delimiter(separator);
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
    separator: u8,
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
    let separator = char::from(separator).escape_default();
    Err(format!(
        "{rows} {} {have} more cells than the header; a cell that holds `{separator}` needs quotes",
        text::and_list(wide)
    ))
}
