//! Which row is the header, and which column is which.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::cell::Cell;
use super::column::{Column, Type};
use super::export::PRINTED;
use super::sheet::{Cells, Sheet};
use crate::base::text;
use crate::content::Rules;

/// What may part the cells of a CSV file. In a tie the later one wins.
pub(super) const SEPARATORS: [char; 4] = ['|', '\t', ';', ','];

#[derive(Debug, Default)]
pub(super) struct Header {
    /// Where each known column is.
    pub columns: BTreeMap<Column, u32>,
    /// Each known column that stands a second time, and where.
    pub repeats: Vec<(Column, u32)>,
    /// The other headers, as written.
    pub others: Vec<String>,
    /// Where any header is, known or not.
    pub filled: BTreeSet<u32>,
}

impl Header {
    /// What the row would say if it were a header.
    pub fn of(cells: &Cells, rules: &Rules) -> Header {
        let mut header = Header { filled: cells.keys().copied().collect(), ..Header::default() };
        for (&at, cell) in cells {
            let written = cell.text().unwrap_or_default();
            match Column::named(&written, rules) {
                Some(column) if header.has(column) => header.repeats.push((column, at)),
                Some(column) => drop(header.columns.insert(column, at)),
                None if PRINTED.contains(&&*written) => {}
                None => header.others.push(written),
            }
        }
        header
    }

    /// Whether it has `id` or `name`, and one more known column.
    pub fn is_enough(&self) -> bool {
        self.names_rows() && self.columns.len() >= 2
    }

    fn names_rows(&self) -> bool {
        self.has(Column::Id) || self.has(Column::Name)
    }

    /// The row as a header, if it is enough for one.
    pub fn first(cells: &Cells, rules: &Rules) -> Option<Header> {
        Some(Header::of(cells, rules)).filter(Header::is_enough)
    }

    /// The row as a header further down: this one again, or that of a second table.
    pub fn next(&self, cells: &Cells, rules: &Rules) -> Option<Header> {
        let next = Header::first(cells, rules)?;
        let of = self.columns.get(&Column::Type).and_then(|at| cells.get(at)?.text().ok());
        let has_values = cells.values().any(|cell| cell.number().is_ok())
            || of.is_some_and(|word| Type::named(&word).is_some());
        let is_new = !has_values && next.columns.len() > next.others.len().max(2);
        (is_new || next.columns == self.columns).then_some(next)
    }

    /// The missing column that `other` may misspell.
    pub fn misspelt(&self, other: &str, rules: &Rules) -> Option<String> {
        let missing = Column::all(rules).into_iter().filter(|&column| !self.has(column));
        text::nearest(other, missing.map(|column| column.header(rules)))
            .filter(|near| near.len() > 4)
    }

    /// What keeps it from being enough, with the columns that were not understood.
    pub fn lack(&self, rules: &Rules) -> String {
        let lack = match self.names_rows() {
            true => "has no column of values that is understood",
            false => "has no `id` or `name` column",
        };
        let others = self.others.iter().take(20).map(|other| {
            let near = self.misspelt(other, rules).map(|near| format!(" (did you mean `{near}`?)"));
            format!("`{}`{}", other.chars().take(60).collect::<String>(), near.unwrap_or_default())
        });
        match text::and_list(others) {
            others if others.is_empty() => lack.to_owned(),
            others => format!("{lack}; not understood: {others}"),
        }
    }

    pub fn has(&self, column: Column) -> bool {
        self.columns.contains_key(&column)
    }
}

/// Why a sheet with no header has none, told of the row that is most like one.
pub(super) fn why_none(sheet: &Sheet, rules: &Rules) -> String {
    let rows = || sheet.rows.iter().take(1000);
    for (row, cells) in rows() {
        let first = cells.values().next().and_then(|cell| cell.text().ok()).unwrap_or_default();
        let holds_header = |&separator: &char| {
            let parts = (0..200).zip(first.split(separator).map(Cell::of));
            !first.contains('\n') && Header::first(&parts.collect(), rules).is_some()
        };
        if let Some(separator) = SEPARATORS.into_iter().find(holds_header) {
            return format!(
                "row {row} has the whole header in one cell, so {}",
                split_wrongly(separator)
            );
        }
    }
    let headers = rows().map(|(row, cells)| (row, cells.len(), Header::of(cells, rules)));
    match headers
        .max_by_key(|(row, cells, header)| (header.columns.len(), *cells > 1, Reverse(*row)))
    {
        None => "it is empty".to_owned(),
        Some((row, _, header)) if header.columns.is_empty() => {
            format!("it has no header row: row {row} {}", header.lack(rules))
        }
        Some((row, _, header)) => format!("its header, in row {row}, {}", header.lack(rules)),
    }
}

/// What has happened to a CSV file whose `separator` a spreadsheet did not expect.
pub(super) fn split_wrongly(separator: char) -> String {
    format!(
        "a spreadsheet has opened it with the wrong separator; \
         open the original with `{}` as the separator, or export an .xlsx",
        separator.escape_default()
    )
}
