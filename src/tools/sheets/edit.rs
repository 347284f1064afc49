//! Edits a faction's TOML in place, so that its comments and its order survive.

use std::collections::BTreeMap;

use toml_edit::{Array, Decor, DocumentMut, InlineTable, Item, RawString, Table, TableLike};

use super::column::{Column, Type};
use super::piece::Value;
use crate::base::text;
use crate::content::keys::{self, Key};
use crate::content::{Rules, syntax};

pub(super) struct Editor<'a> {
    rules: &'a Rules,
    original: &'a str,
    document: DocumentMut,
}

/// The key that stands for `name`, as the file spells it.
fn spelling(table: &dyn TableLike, name: &str) -> Option<String> {
    table.iter().map(|(key, _)| key).find(|key| text::fold(key) == name).map(str::to_owned)
}

/// The table under `name`, which is `empty` if there was none.
fn inner<'t>(table: &'t mut dyn TableLike, name: &str, empty: Item) -> &'t mut dyn TableLike {
    let key = spelling(table, name).unwrap_or_else(|| name.to_owned());
    if !table.contains_key(&key) {
        table.insert(&key, empty);
    }
    let item = table.get_mut(&key).and_then(Item::as_table_like_mut);
    item.expect("only a faction that has loaded is edited, and this key of it is a table")
}

fn has_comment(decor: &Decor) -> bool {
    let sides = [decor.prefix(), decor.suffix()];
    sides.into_iter().flatten().any(|side| side.as_str().is_some_and(|side| side.contains('#')))
}

/// Sets a key, or with `omit` removes it unless it has a comment.
fn put(table: &mut dyn TableLike, key: &str, mut new: toml_edit::Value, omit: bool) {
    let noted = table.key(key).is_some_and(|key| has_comment(key.leaf_decor()));
    match table.get_mut(key).and_then(Item::as_value_mut) {
        Some(old) if omit && !noted && !has_comment(old.decor()) => drop(table.remove(key)),
        Some(old) => {
            if let (Some(before), Some(after)) = (old.as_array(), new.as_array()) {
                new = relist(before, after.clone()).into();
            }
            *new.decor_mut() = old.decor().clone();
            *old = new;
        }
        None if omit => {}
        None => drop(table.insert(key, Item::Value(new))),
    }
}

/// A list of one item a line stays so, and each comment stays with its item.
fn relist(old: &Array, mut new: Array) -> Array {
    // The comment beside an item is in the gap before the next one.
    let gaps = (0..=old.len()).map(|at| {
        let after = at.checked_sub(1).and_then(|last| old.get(last)?.decor().suffix());
        let before = old.get(at).map_or(Some(old.trailing()), |item| item.decor().prefix());
        [after, before].into_iter().flatten().filter_map(RawString::as_str).collect::<String>()
    });
    let gaps: Vec<String> = gaps.collect();
    if new.is_empty() || old.is_empty() || !gaps.iter().any(|gap| gap.contains('\n')) {
        return new;
    }
    let indent = gaps.iter().find_map(|gap| Some(&gap[gap.rfind('\n')?..])).unwrap_or("\n");
    let beside = |at: usize| gaps[at].split_once('\n').map_or("", |(beside, _)| beside);
    let above = |at: usize| gaps[at].find('\n').map(|end| &gaps[at][end..]);
    fn script(item: &toml_edit::Value) -> Option<&str> {
        item.as_str()?.split_whitespace().next()
    }
    let mut unused: Vec<_> = old.iter().enumerate().collect();
    let mut comment = beside(0);
    for item in new.iter_mut() {
        let same = unused.iter().position(|(_, other)| script(other) == script(item));
        let was = same.map(|found| unused.remove(found).0);
        let gap = format!("{comment}{}", was.and_then(above).unwrap_or(indent));
        *item.decor_mut() = Decor::new(gap, "");
        comment = was.map_or("", |at| beside(at + 1));
    }
    new.set_trailing(format!("{comment}{}", above(old.len()).unwrap_or("\n")));
    new.set_trailing_comma(true);
    new
}

/// Evens the spaces of a table on one line, after a key has come or gone.
fn respace(table: &mut dyn TableLike, name: &str) {
    let item = spelling(table, name).and_then(|key| table.get_mut(&key));
    if let Some(inline) = item.and_then(Item::as_inline_table_mut)
        && !inline.is_dotted()
        && !inline.iter().any(|(key, _)| {
            let prefix = inline.key(key).and_then(|key| key.leaf_decor().prefix()?.as_str());
            prefix.is_some_and(|prefix| prefix.contains('\n'))
        })
    {
        inline.fmt();
    }
}

impl<'a> Editor<'a> {
    pub fn new(original: &'a str, rules: &'a Rules) -> Result<Editor<'a>, toml_edit::TomlError> {
        Ok(Editor { rules, original, document: syntax::mend(original).parse()? })
    }

    fn section(&mut self, of: Type) -> &mut dyn TableLike {
        let mut empty = Table::new();
        empty.set_implicit(true);
        inner(self.document.as_table_mut(), of.section(), Item::Table(empty))
    }

    /// Makes sure that the file has a table for the card.
    pub fn piece(&mut self, of: Type, id: &str) -> &mut dyn TableLike {
        inner(self.section(of), id, Item::Table(Table::new()))
    }

    /// `inherited` is what the faction's parent has there.
    pub fn set(
        &mut self,
        of: Type,
        id: &str,
        column: Column,
        value: &Value,
        inherited: Option<&Value>,
    ) {
        // The file would mean the same without the key.
        let omit = Some(value) == Value::default(column, id).as_ref()
            && inherited.is_none_or(|other| other == value);
        let new = match value {
            Value::Number(n) => toml_edit::Value::from(*n),
            Value::Text(text) => text.into(),
            Value::List(items) => items.iter().map(|item| &item.written).collect(),
            Value::Counters(all) => {
                return match inherited {
                    Some(Value::Counters(inherited)) => self.set_counters(id, all, inherited),
                    _ => self.set_counters(id, all, &BTreeMap::new()),
                };
            }
        };
        let name = column.key(self.rules);
        let piece = self.piece(of, id);
        let keys_before = piece.len();
        if !matches!(column, Column::Icon(_)) {
            let alias = Key::find(keys::UNIT, name).and_then(|key| key.alias);
            let key = spelling(piece, name).or_else(|| spelling(piece, alias?));
            put(piece, key.as_deref().unwrap_or(name), new, omit);
        } else if !omit || spelling(piece, "icons").is_some() {
            let icons = inner(piece, "icons", toml_edit::value(InlineTable::new()));
            let (key, icons_before) = (spelling(icons, name), icons.len());
            put(icons, key.as_deref().unwrap_or(name), new, omit);
            if icons.len() != icons_before {
                respace(piece, "icons");
            }
        }
        if piece.len() != keys_before {
            respace(self.section(of), id);
        }
    }

    /// A card's counters are merged with the `inherited` ones, so only those that differ are written.
    fn set_counters(
        &mut self,
        id: &str,
        counters: &BTreeMap<String, i64>,
        inherited: &BTreeMap<String, i64>,
    ) {
        let name = Column::Counters.key(self.rules);
        let piece = self.piece(Type::Card, id);
        let keys_before = piece.len();
        let table = inner(piece, name, toml_edit::value(InlineTable::new()));
        let mut names: Vec<String> = table.iter().map(|(key, _)| text::fold(key)).collect();
        let counters_before = names.len();
        names.extend(counters.keys().chain(inherited.keys()).cloned());
        for counter in names {
            let [new, parents] = [counters, inherited].map(|all| *all.get(&counter).unwrap_or(&0));
            let key = spelling(table, &counter);
            let omit = new == parents && (new == 0 || key.is_none());
            put(table, &key.unwrap_or(counter), new.into(), omit);
        }
        match table.len() {
            0 => drop(spelling(piece, name).and_then(|key| piece.remove(&key))),
            now if now != counters_before => respace(piece, name),
            _ => {}
        }
        if piece.len() != keys_before {
            respace(self.section(Type::Card), id);
        }
    }

    /// Removes keys that the card may not have at all.
    pub fn unset(&mut self, of: Type, id: &str, columns: &[Column]) {
        let rules = self.rules;
        let piece = self.piece(of, id);
        for column in columns {
            spelling(piece, column.key(rules)).and_then(|key| piece.remove(&key));
        }
        respace(self.section(of), id);
    }

    pub fn remove(&mut self, of: Type, id: &str) -> Option<Item> {
        let section = self.section(of);
        section.remove(&spelling(section, id)?)
    }

    /// Makes a Unit a General, or the other way round.
    pub fn retype(&mut self, from: Type, to: Type, id: &str) {
        if let Some(item) = self.remove(from, id) {
            self.section(to).insert(id, item);
        }
    }

    /// The new text. A line that was not edited is as it was, even if the parser had it mended.
    pub fn finish(self) -> String {
        let (mended, edited) = (syntax::mend(self.original), self.document.to_string());
        let before: Vec<&str> = mended.lines().collect();
        let original: Vec<&str> = self.original.lines().collect();
        let mut lines: Vec<&str> = edited.lines().collect();
        if mended != self.original {
            for op in similar::capture_diff_slices(similar::Algorithm::Myers, &before, &lines) {
                if let similar::DiffOp::Equal { old_index, new_index, len } = op {
                    lines[new_index..][..len].copy_from_slice(&original[old_index..][..len]);
                }
            }
        }
        let end = if self.original.ends_with('\n') || self.original.is_empty() { "\n" } else { "" };
        lines.join("\n") + end
    }
}
