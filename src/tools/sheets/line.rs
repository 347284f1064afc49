//! One row under its header, and what its cells say.

use std::collections::BTreeSet;

use super::cell::Cell;
use super::column::{Column, Type, bare};
use super::header::Header;
use super::names;
use super::piece::{Item, Value};
use super::sheet::{Cells, Merge, Sheet};
use crate::base::text;
use crate::content::keys::Kind;
use crate::content::{Library, MAX_NUMBER};

const TOTALS: [&str; 5] = ["total", "totals", "totaux", "grandtotal", "subtotal"];

#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub sheet: &'a Sheet,
    pub header: &'a Header,
    pub row: u32,
    pub cells: &'a Cells,
}

impl<'a> Line<'a> {
    pub fn cell(self, column: Column) -> &'a Cell {
        let at = self.header.columns.get(&column);
        at.and_then(|at| self.cells.get(at)).unwrap_or(&Cell::Empty)
    }

    /// Whether the row ends before that column, and so says nothing of it.
    pub fn ends_before(self, column: Column) -> bool {
        let width = self.sheet.widths.get(&self.row);
        self.header.columns.get(&column).zip(width).is_some_and(|(at, width)| at >= width)
    }

    /// The merged cells that its cell in that column is one of.
    pub fn merge(self, column: Column) -> Option<&'a Merge> {
        let at = self.header.columns.get(&column)?;
        self.sheet.merges.get(&self.row)?.iter().find(|merge| merge.columns.contains(at))
    }

    /// The columns whose cell is merged with one to its left, which has the value.
    pub fn covered(self) -> impl Iterator<Item = Column> {
        let covered = self.header.columns.iter().filter(move |&(&column, at)| {
            self.merge(column).is_some_and(|merge| {
                let first = merge.columns.start();
                first != at && self.cells.get(first).is_some_and(|cell| !cell.is_blank())
            })
        });
        covered.map(|(&column, _)| column)
    }

    /// Whether it is one text across the table, such as the title of the rows below.
    pub fn is_heading(self) -> bool {
        self.cells.len() == 1 && self.covered().next().is_some()
    }

    /// Whether it is the word "Total" and then only numbers, and no card is called that.
    pub fn is_total(self, library: &Library) -> bool {
        let mut cells = self.cells.values();
        let label = cells.next().and_then(|cell| cell.text().ok()).map(|label| bare(&label));
        let Some(label) = label.filter(|label| TOTALS.contains(&label.as_str())) else {
            return false;
        };
        let units = library.units.iter().map(|unit| (&unit.id, &unit.face));
        let mut pieces = units.chain(library.cards.iter().map(|card| (&card.id, &card.face)));
        cells
            .all(|cell| cell.is_blank() || cell.number().is_ok() || matches!(cell, Cell::Number(_)))
            && !pieces.any(|(id, face)| bare(id) == label || bare(&face.name) == label)
    }

    /// Whether the sheet has the columns that a new faction needs.
    pub fn has_whole_units(self) -> bool {
        Type::Unit.required().iter().all(|&column| self.header.has(column))
    }

    /// The type that its cells, or else its sheet's name, suggest.
    pub fn likely_type(self) -> Option<Type> {
        let filled = |columns: [Column; 2]| columns.into_iter().any(|c| !self.cell(c).is_blank());
        let by_sheet = self.sheet.name.as_deref().and_then(names::type_in);
        if filled([Column::Line, Column::Defence]) {
            Some(by_sheet.filter(|of| *of == Type::General).unwrap_or(Type::Unit))
        } else if filled([Column::Initiative, Column::Actions])
            || filled([Column::Deck, Column::Counters])
        {
            Some(Type::Card)
        } else {
            by_sheet.filter(|of| *of != Type::Card)
        }
    }

    /// `None` leaves the value as it is.
    pub fn value(
        self,
        column: Column,
        of: Type,
        id: &str,
        library: &Library,
    ) -> Result<Option<Value>, String> {
        let (cell, rules) = (self.cell(column), &library.rules);
        let number = |least, most| match cell.number()? {
            n if (least..=most).contains(&n) => Ok(Value::Number(n)),
            _ => {
                Err(format!("`{}` is not from {least} to {}", cell.text()?, text::thousands(most)))
            }
        };
        let value = match column.kind(of, rules) {
            _ if self.ends_before(column) => return Ok(None),
            None if cell.is_blank() || cell.number() == Ok(0) => return Ok(None),
            None => return Err(format!("a {} has no `{}`", of.word(), column.header(rules))),
            Some(_) if column == Column::Deck && !cell.is_blank() => match cell.word()? {
                name if text::is_id(&name) => Value::Text(text::fold(&name)),
                name => return Err(format!("`{name}` cannot be a deck's name; {}", text::ID_RULE)),
            },
            Some(Kind::Text) if column != Column::Deck && *cell != Cell::Empty => {
                let written = cell.text()?;
                Value::Text(match (column, written.as_str()) {
                    (Column::Text, flavour) => text::printable(flavour).into(),
                    (Column::Art, path) => text::one_line(path).replace('\\', "/"),
                    (_, name) => text::one_line(name).into(),
                })
            }
            Some(_) if cell.is_blank() => {
                return Ok(Value::default(column, id).filter(|_| column != Column::Count));
            }
            Some(_) if column == Column::Line => number(1, rules.lines.into())?,
            Some(Kind::Number(least, most)) => number(least, most)?,
            Some(Kind::Counters) => Value::Counters(cell.counters()?),
            Some(Kind::Icons) => number(0, MAX_NUMBER)?,
            Some(_) => {
                let items =
                    cell.list()?.into_iter().map(|item| Item::parse(&item, column, of, library));
                let mut items: Vec<Item> = items.collect::<Result<_, _>>()?;
                if column == Column::Tags {
                    // A faction holds each tag once, so a repeat would differ at every import.
                    let mut seen = BTreeSet::new();
                    items.retain(|tag| seen.insert(text::fold(&tag.written)));
                }
                Value::List(items)
            }
        };
        Ok(Some(value))
    }
}
