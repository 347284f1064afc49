//! Tells which format a file is in.

use std::path::Path;

use super::{delimited, workbook};
use crate::base::text;
use crate::content::Rules;
use crate::project::files;
use crate::tools::sheets::sheet::Sheet;

/// Goes by what the file holds, as people rename files.
pub(crate) fn read(path: &Path, rules: &Rules) -> Result<Vec<Sheet>, String> {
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
