//! A TOML tree that remembers where each part was written, so that merged files still point there.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry::{Occupied, Vacant};
use std::ops::Range;
use std::sync::Arc;

use toml::de::{DeTable, DeValue};

use super::keys::{Key, Kind};
use super::syntax;
use crate::base::{Diagnostic, Diagnostics, Place, Source, text};

/// A longer file is read only as far as its first syntax error, as it might have millions.
const MAX_RECOVERED: usize = 256 << 10;

#[derive(Clone, Debug)]
pub(super) struct Node {
    pub value: Value,
    pub place: Place,
}

#[derive(Clone, Debug)]
pub(super) enum Value {
    /// One too large for 64 bits is held as the largest, which no key allows.
    Number(i64),
    Bool(bool),
    Text(String),
    List(Vec<Node>),
    Table(Table),
    /// What no key takes, by its description.
    Other(&'static str),
}

impl Value {
    pub fn describe(&self) -> &'static str {
        match self {
            Value::Number(_) => "a number",
            Value::Bool(_) => "`true` or `false`",
            Value::Text(_) => "text",
            Value::List(_) => "a list",
            Value::Table(_) => "a table",
            Value::Other(what) => what,
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub key: Place,
    pub node: Node,
}

/// By folded key, so the order of a file counts for nothing.
pub(super) type Table = BTreeMap<String, Entry>;

/// Merges tables at every depth, and replaces all else.
pub(super) fn merge(base: &mut Table, over: Table) {
    for (name, entry) in over {
        match (base.get_mut(&name).map(|old| &mut old.node.value), entry.node.value) {
            (Some(Value::Table(old)), Value::Table(new)) => merge(old, new),
            (_, value) => {
                let node = Node { value, place: entry.node.place };
                base.insert(name, Entry { key: entry.key, node });
            }
        }
    }
}

/// Gives each key its main spelling, at every depth.
pub(super) fn normalise_keys(
    table: &mut Table,
    keys: &'static [Key],
    faults: &mut Vec<Diagnostic>,
) {
    for key in keys {
        if let Some(entry) = key.alias.and_then(|alias| table.remove(alias)) {
            insert(table, key.name.to_owned(), entry, faults);
        }
        match (key.kind, table.get_mut(key.name).map(|entry| &mut entry.node.value)) {
            (Kind::Table(keys), Some(Value::Table(inner))) => normalise_keys(inner, keys, faults),
            (Kind::Tables(keys), Some(Value::Table(all))) => {
                for each in all.values_mut() {
                    if let Value::Table(inner) = &mut each.node.value {
                        normalise_keys(inner, keys, faults);
                    }
                }
            }
            _ => {}
        }
    }
}

fn insert(table: &mut Table, name: String, entry: Entry, faults: &mut Vec<Diagnostic>) {
    match table.entry(name) {
        Vacant(slot) => drop(slot.insert(entry)),
        Occupied(_) if faults.len() > Diagnostics::MOST => {}
        Occupied(other) => {
            let mut places = [&other.get().key, &entry.key];
            places.sort_by_key(|place| place.span.start);
            let fault = Diagnostic::error(format!("`{}` is given twice", other.key()));
            let hint = format!("it is also on line {}, spelt another way", places[0].line());
            faults.push(fault.at(places[1].clone()).hint(hint));
        }
    }
}

/// Turns the parser's tree into ours.
pub(super) struct Builder<'a> {
    pub source: &'a Arc<Source>,
    /// Where the parsed text starts in the source.
    pub offset: usize,
    pub faults: &'a mut Vec<Diagnostic>,
}

impl Builder<'_> {
    fn place(&self, span: Range<usize>) -> Place {
        Place::new(self.source, self.offset + span.start..self.offset + span.end)
    }

    pub fn node(&mut self, parsed: &toml::Spanned<DeValue>) -> Node {
        let value = match parsed.get_ref() {
            DeValue::String(string) => Value::Text(text::composed(string)),
            DeValue::Integer(n) => {
                Value::Number(i64::from_str_radix(n.as_str(), n.radix()).unwrap_or(i64::MAX))
            }
            DeValue::Boolean(b) => Value::Bool(*b),
            DeValue::Float(_) => Value::Other("a decimal number"),
            DeValue::Datetime(_) => Value::Other("a date"),
            DeValue::Array(items) => Value::List(items.iter().map(|i| self.node(i)).collect()),
            DeValue::Table(table) => Value::Table(self.table(table)),
        };
        Node { value, place: self.place(parsed.span()) }
    }

    fn table(&mut self, parsed: &DeTable) -> Table {
        let mut table = Table::new();
        for (key, value) in parsed {
            let entry = Entry { key: self.place(key.span()), node: self.node(value) };
            insert(&mut table, text::fold(key.get_ref()), entry, self.faults);
        }
        table
    }
}

/// One TOML file, as much of it as could be read.
#[derive(Debug)]
pub(crate) struct Document {
    pub(super) source: Arc<Source>,
    pub(super) table: Table,
    pub(super) faults: Vec<Diagnostic>,
    /// The stretches that a syntax error may have garbled.
    garbled: Vec<Range<usize>>,
}

impl Document {
    pub fn parse(source: &Arc<Source>, keys: &'static [Key]) -> Document {
        let source = match syntax::mend(&source.text) {
            mended if mended == source.text => source.clone(),
            mended => Source::mended(source, mended),
        };
        if let Err(fault) = syntax::check_size(&source) {
            return Document::refused(&source.path, fault);
        }
        let (parsed, mut errors) = if source.text.len() < MAX_RECOVERED {
            DeTable::parse_recoverable(&source.text)
        } else {
            match DeTable::parse(&source.text) {
                Ok(parsed) => (parsed, Vec::new()),
                Err(first) => {
                    return Document::refused(&source.path, syntax::explain(&source, &first));
                }
            }
        };
        let start = |error: &toml::de::Error| error.span().map_or(0, |span| span.start);
        errors.sort_by_key(start);
        let mut faults = Vec::new();
        let mut garbled: Vec<Range<usize>> = Vec::new();
        for error in &errors {
            if garbled.last().is_some_and(|last| start(error) <= last.end) {
                continue;
            }
            faults.push(syntax::explain(&source, error));
            let line = syntax::line_around(&source.text, start(error));
            let recovers = faults.len() < Diagnostics::MOST && is_whole(&source.text[line.clone()]);
            garbled.push(line.start..if recovers { line.end } else { usize::MAX });
        }
        let mut builder = Builder { source: &source, offset: 0, faults: &mut faults };
        let mut table = builder.table(parsed.get_ref());
        normalise_keys(&mut table, keys, &mut faults);
        Document { source: source.clone(), table, faults, garbled }
    }

    /// A file that cannot be used at all.
    pub fn refused(path: &str, fault: Diagnostic) -> Document {
        let source = Source::new(path, "");
        let garbled = std::iter::once(0..usize::MAX).collect();
        Document { source, table: Table::new(), faults: vec![fault], garbled }
    }

    /// Whether the tree holds all that the file says.
    pub(super) fn is_complete(&self) -> bool {
        self.garbled.is_empty()
    }

    /// Whether `fault` may be no more than an echo of a syntax error.
    pub(super) fn garbles(&self, fault: &Diagnostic) -> bool {
        let here = fault.place.as_ref().filter(|place| Arc::ptr_eq(&place.source, &self.source));
        here.is_some_and(|place| {
            self.garbled.iter().any(|span| (span.start..=span.end).contains(&place.span.start))
        })
    }
}

/// Whether `line` is one `key = value` whose brackets all close, so that the next starts afresh.
fn is_whole(line: &str) -> bool {
    let closes = |open, close| line.matches(open).count() == line.matches(close).count();
    line.contains('=') && closes('[', ']') && closes('{', '}') && !line.contains("\"\"\"")
}
