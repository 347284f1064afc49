//! Tells which format a file is in.

use std::path::Path;

use super::{delimited, workbook};
use crate::base::text;
use crate::content::Rules;
use crate::project::files;
use crate::tools::sheets::sheet::Sheet;

/// Goes by what the file holds, as people rename files. Adds a note for each guess.
pub(crate) fn read(
    path: &Path,
    rules: &Rules,
    notes: &mut Vec<String>,
) -> Result<Vec<Sheet>, String> {
    let bytes = files::read_bytes(path)?;
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    let sheets = if bytes.starts_with(b"PK\x03\x04") {
        workbook::read(&bytes)
    } else if bytes.starts_with(b"\xd0\xcf\x11\xe0") {
        Err(workbook::refusal(&bytes))
    } else if extension == "xlsx" || extension == "ods" {
        Err("it is not a workbook, though its name says so; save it again".to_owned())
    } else {
        let file = path.display();
        if let Some(guess) = text::guessed_encoding(&bytes) {
            notes.push(format!("{file} {}; if that is wrong, save it as UTF-8", guess.message));
        }
        let note = |doubt| notes.push(format!("{file}, {doubt}"));
        let sheet = text::decode(&bytes).and_then(|text| delimited::read(&text, rules, note));
        sheet.map(|one| vec![one])
    };
    sheets.map_err(|why| format!("cannot read {}: {why}", path.display()))
}
