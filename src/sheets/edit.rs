//! Edits a faction's TOML in place, so that its comments and its order survive.

use toml_edit::{Array, DocumentMut, InlineTable, Item, Table, TableLike};

use super::column::{Column, Type};
use super::piece::Value;
use crate::content::keys::{self, Key};
use crate::content::{Rules, syntax, text};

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

fn has_comment(decor: &toml_edit::Decor) -> bool {
    let sides = [decor.prefix(), decor.suffix()];
    sides.into_iter().flatten().any(|side| side.as_str().is_some_and(|side| side.contains('#')))
}

/// Sets a key, or with `omit` removes it unless it has a comment.
fn put(table: &mut dyn TableLike, key: &str, mut new: toml_edit::Value, omit: bool) {
    let noted = table.key(key).is_some_and(|key| has_comment(key.leaf_decor()));
    match table.get_mut(key).and_then(Item::as_value_mut) {
        Some(old) if omit && !noted && !has_comment(old.decor()) => drop(table.remove(key)),
        Some(old) => {
            match (&mut *old, &new) {
                (toml_edit::Value::Array(old), toml_edit::Value::Array(new)) => relist(old, new),
                _ => {
                    *new.decor_mut() = old.decor().clone();
                    *old = new;
                }
            };
        }
        None if omit => {}
        None => drop(table.insert(key, Item::Value(new))),
    }
}

/// Keeps the layout of a list, and so the comments of one that runs over several lines.
fn relist(old: &mut Array, new: &Array) {
    let mut at = 0;
    while old.len() > new.len() {
        if at < new.len() && old.get(at).map(|v| v.as_str()) == new.get(at).map(|v| v.as_str()) {
            at += 1;
        } else {
            let gone = old.remove(at);
            // What comes before an item holds the comment on the line of the one before it.
            match old.get_mut(at) {
                Some(next) if at == 0 || has_comment(gone.decor()) => {
                    next.decor_mut().set_prefix(gone.decor().prefix().cloned().unwrap_or_default());
                }
                _ => {}
            }
        }
    }
    let prefix = old.iter().last().and_then(|last| last.decor().prefix()?.as_str());
    let indent = prefix.and_then(|prefix| Some(prefix[prefix.rfind('\n')?..].to_owned()));
    for (at, item) in new.iter().enumerate() {
        match (old.get(at), &indent) {
            (Some(same), _) if same.as_str() == item.as_str() => {}
            (Some(_), _) => drop(old.replace(at, item.clone())),
            (None, Some(indent)) => old.push_formatted(item.clone().decorated(indent, "")),
            (None, None) => {
                old.push_formatted(item.clone().decorated(if at > 0 { " " } else { "" }, ""))
            }
        }
    }
}

/// Evens the spaces of a table on one line, after a key has come or gone.
fn respace(table: &mut dyn TableLike, name: &str) {
    let item = spelling(table, name).and_then(|key| table.get_mut(&key));
    if let Some(inline) = item.and_then(Item::as_inline_table_mut)
        && !inline.is_dotted()
        && !inline.clone().iter().any(|(key, _)| {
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

    /// With `omit`, the value is what the file would mean without the key.
    pub fn set(&mut self, of: Type, id: &str, column: Column, value: &Value, omit: bool) {
        let new = match value {
            Value::Number(n) => toml_edit::Value::from(*n),
            Value::Text(text) => text.into(),
            Value::List(items) => items.iter().map(|item| &item.written).collect(),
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
