//! What a sheet leaves open to doubt, gathered into one note of each kind.

use std::collections::BTreeSet;

use super::line::Line;
use super::sheet::letters;
use crate::base::text;

/// The most rows or columns that one note lists.
const SHOWN: usize = 10;

#[derive(Default)]
pub(super) struct Unclear {
    /// Rows of several cells above the first header.
    pub above: Vec<u32>,
    /// Rows that start another table with no empty row before them.
    pub headers: Vec<u32>,
    /// Rows that are one merged text.
    pub headings: Vec<u32>,
    /// Rows that add up the others.
    pub totals: Vec<u32>,
    /// The factions that were told from a part of a name.
    pub factions: BTreeSet<String>,
    short: Vec<u32>,
    unheaded: BTreeSet<u32>,
}

impl Unclear {
    /// Takes note of the cells that a row of values lacks, or has under no header.
    pub fn look_at(&mut self, line: Line) {
        if line.header.columns.keys().any(|&column| line.ends_before(column)) {
            self.short.push(line.row);
        }
        self.unheaded.extend(line.cells.keys().filter(|at| !line.header.filled.contains(at)));
    }

    /// Each follows the name of the sheet.
    pub fn notes(self) -> impl Iterator<Item = String> {
        let rows = |rows: Vec<u32>| list("row", rows.iter().map(u32::to_string));
        let notes = [
            (rows(self.above), "ignored, above the header"),
            (rows(self.headers), "read as the header of another table"),
            (rows(self.totals), "ignored, as totals"),
            (rows(self.headings), "ignored, as a heading in merged cells"),
            (
                rows(self.short),
                "fewer cells than the header; the columns past the last cell are left alone",
            ),
            (list("column", self.unheaded.into_iter().map(letters)), "ignored, with no header"),
        ];
        let names = self.factions.into_iter().map(|faction| {
            format!(
                "by its name: read as the faction `{faction}`; if another is meant, give --faction"
            )
        });
        names.chain(
            notes.into_iter().filter_map(|(which, what)| Some(format!("{}: {what}", which?))),
        )
    }
}

/// "row 2", or "rows 2, 3 and 5".
fn list(noun: &str, items: impl ExactSizeIterator<Item = String>) -> Option<String> {
    let count = items.len();
    let more = (count > SHOWN).then(|| format!("{} more", count - SHOWN));
    let plural = if count == 1 { "" } else { "s" };
    (count > 0).then(|| format!("{noun}{plural} {}", text::and_list(items.take(SHOWN).chain(more))))
}
