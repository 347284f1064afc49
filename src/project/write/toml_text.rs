//! Edits a faction's TOML in place, so that its comments and its order survive.

use toml_edit::{Array, Decor, DocumentMut, Item, RawString, Table, TableLike};

use crate::base::{diff, text};
use crate::content::syntax;

pub(crate) struct TomlText<'a> {
    original: &'a str,
    document: DocumentMut,
}

/// The key that stands for `name`, as the file spells it.
pub(crate) fn spelling(table: &dyn TableLike, name: &str) -> Option<String> {
    table.iter().map(|(key, _)| key).find(|key| text::fold(key) == name).map(str::to_owned)
}

/// The table under `name`, which is `empty` if there was none.
pub(crate) fn inner<'t>(
    table: &'t mut dyn TableLike,
    name: &str,
    empty: Item,
) -> &'t mut dyn TableLike {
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
pub(crate) fn put(table: &mut dyn TableLike, key: &str, mut new: toml_edit::Value, omit: bool) {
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
pub(crate) fn respace(table: &mut dyn TableLike, name: &str) {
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

impl<'a> TomlText<'a> {
    pub fn new(original: &'a str) -> Result<TomlText<'a>, toml_edit::TomlError> {
        Ok(TomlText { original, document: syntax::mend(original).parse()? })
    }

    pub fn top(&mut self) -> &mut dyn TableLike {
        self.document.as_table_mut()
    }

    /// `units`, `generals` or `cards`.
    pub fn section(&mut self, name: &str) -> &mut dyn TableLike {
        let mut empty = Table::new();
        empty.set_implicit(true);
        inner(self.top(), name, Item::Table(empty))
    }

    /// Makes sure that the file has a table for the card.
    pub fn piece(&mut self, section: &str, id: &str) -> &mut dyn TableLike {
        inner(self.section(section), id, Item::Table(Table::new()))
    }

    /// The new text. A line that was not edited is as it was, even if the parser had it mended.
    pub fn finish(self) -> String {
        let (mended, edited) = (syntax::mend(self.original), self.document.to_string());
        let before: Vec<&str> = mended.lines().collect();
        let original: Vec<&str> = self.original.lines().collect();
        let mut lines: Vec<&str> = edited.lines().collect();
        if mended != self.original {
            for op in diff::lines(&before, &lines) {
                if let similar::DiffOp::Equal { old_index, new_index, len } = op {
                    lines[new_index..][..len].copy_from_slice(&original[old_index..][..len]);
                }
            }
        }
        let end = if self.original.ends_with('\n') || self.original.is_empty() { "\n" } else { "" };
        lines.join("\n") + end
    }
}
