//! Factions as one table, in a CSV file or a workbook.

use std::path::Path;

use rust_xlsxwriter::{Format, Workbook, XlsxError};

use super::cell;
use super::column::{Column, Type};
use super::piece::{Piece, Value};
use crate::content::{FactionId, Library};
use crate::language::{Language, Passage};
use crate::project::Project;
use crate::project::write::Outputs;

/// The widest column, in characters.
const MAX_WIDTH: usize = 60;

/// The columns of `--printed`. `import` passes over them.
pub(super) const PRINTED: [&str; 3] = ["printed_name", "printed_rules", "printed_text"];

struct Table {
    headers: Vec<String>,
    rows: Vec<Vec<Option<Value>>>,
}

/// Writes a row for each Unit, General and card, in the format that `file`'s name asks for.
/// Returns how many.
pub(crate) fn export(
    project: &Project,
    library: &Library,
    factions: &[FactionId],
    printed_in: Option<&Language>,
    file: &Path,
    outputs: &Outputs,
) -> Result<usize, String> {
    let mut pieces = Vec::new();
    for (at, &faction) in factions.iter().enumerate() {
        if !factions[..at].contains(&faction) {
            pieces
                .extend(Piece::all(project, library, faction).into_iter().map(|it| (faction, it)));
        }
    }
    let is_used = |column: Column| {
        let default = Value::default(column, "");
        let mut values = pieces.iter().filter_map(|(_, piece)| piece.values.get(&column));
        values.any(|value| Some(value) != default.as_ref())
    };
    let mut columns = Column::all(&library.rules);
    columns.retain(|&column| !column.is_optional() || is_used(column));
    let headers = columns.iter().map(|column| column.header(&library.rules)).collect();
    let mut table = Table { headers, rows: Vec::new() };
    table.headers.extend(PRINTED.iter().filter(|_| printed_in.is_some()).map(|&it| it.to_owned()));
    for (faction, mut piece) in pieces {
        let printed = printed_in.and_then(|language| printed(library, faction, &piece, language));
        let printed = printed.into_iter().flatten().map(|text| Some(Value::Text(text)));
        let row = columns.iter().map(|column| match column {
            Column::Faction => Some(Value::Text(library[faction].key.clone())),
            Column::Type => Some(Value::Text(piece.of.word().to_owned())),
            Column::Id => Some(Value::Text(piece.id.clone())),
            _ => piece.values.remove(column),
        });
        table.rows.push(row.chain(printed).collect());
    }
    let extension = file.extension().unwrap_or_default().to_ascii_lowercase();
    let bytes = match extension.to_str() {
        Some("csv") => table.delimited(b',').map_err(|error| error.to_string()),
        Some("tsv") => table.delimited(b'\t').map_err(|error| error.to_string()),
        Some("xlsx") => table.workbook().map_err(|error| error.to_string()),
        _ => Err("its name must end in .xlsx, .csv or .tsv".to_owned()),
    };
    let bytes = bytes.map_err(|why| format!("cannot write {}: {why}", file.display()))?;
    outputs.write(file, &bytes)?;
    Ok(table.rows.len())
}

/// The cells under [`PRINTED`].
fn printed(
    lib: &Library,
    of: FactionId,
    piece: &Piece,
    language: &Language,
) -> Option<[String; 3]> {
    let (face, rules) = match piece.of {
        Type::Card => {
            let card = &lib[lib.card(of, &piece.id)?];
            (language.card(lib, card), language.card_rules(lib, card))
        }
        _ => {
            let unit = &lib[lib.unit(of, &piece.id)?];
            (language.unit(lib, unit), language.unit_rules(lib, unit))
        }
    };
    let rules: Vec<String> = rules.iter().map(Passage::to_string).collect();
    Some([face.printed_name(&piece.id), rules.join("\n"), face.text])
}

fn shown(value: &Option<Value>) -> String {
    value.as_ref().map(Value::to_string).unwrap_or_default()
}

impl Table {
    fn delimited(&self, separator: u8) -> csv::Result<Vec<u8>> {
        let mut writer = csv::WriterBuilder::new().delimiter(separator).from_writer(Vec::new());
        writer.write_record(self.headers.iter().map(|header| cell::guard(header)))?;
        for row in &self.rows {
            writer.write_record(row.iter().map(|value| cell::guard(&shown(value))))?;
        }
        let bytes = writer.into_inner().map_err(csv::IntoInnerError::into_error)?;
        // Without the mark, Excel would misread accents, and save new ones in an old encoding.
        Ok(["\u{feff}".as_bytes(), &bytes].concat())
    }

    fn workbook(&self) -> Result<Vec<u8>, XlsxError> {
        let mut book = Workbook::new();
        let sheet = book.add_worksheet().set_name("Factions")?;
        let heading = Format::new().set_bold().set_background_color("#E8E2D4");
        // As text, a cell that is typed in again still does not become a formula or a date.
        let text = Format::new().set_num_format("@");
        for (column, header) in (0u16..).zip(&self.headers) {
            sheet.write_string_with_format(0, column, header, &heading)?;
            let cells = self.rows.iter().map(|row| &row[usize::from(column)]);
            let longest = cells.clone().map(|value| shown(value).chars().count()).max();
            // The header also holds the filter's button.
            let width = longest.unwrap_or(0).min(MAX_WIDTH).max(header.chars().count() + 3) + 1;
            sheet.set_column_width(column, width as f64)?;
            for (row, value) in (1..).zip(cells) {
                match value {
                    Some(Value::Number(n)) => sheet.write_number(row, column, *n as f64)?,
                    Some(value) => {
                        sheet.write_string_with_format(row, column, value.to_string(), &text)?
                    }
                    None => continue,
                };
            }
        }
        sheet.set_freeze_panes(1, 3)?;
        sheet.autofilter(0, 0, self.rows.len() as u32, self.headers.len() as u16 - 1)?;
        book.save_to_buffer()
    }
}
