//! Puts the values of a sheet into a faction's TOML.

use std::collections::BTreeMap;

use toml_edit::{InlineTable, Item, TableLike};

use super::column::{Column, Type};
use super::piece::Value;
use crate::base::text;
use crate::content::Rules;
use crate::content::keys::{self, Key};
use crate::project::write::toml_text::{TomlText, inner, put, respace, spelling};

pub(super) struct Editor<'a> {
    rules: &'a Rules,
    text: TomlText<'a>,
}

impl<'a> Editor<'a> {
    pub fn new(original: &'a str, rules: &'a Rules) -> Result<Editor<'a>, toml_edit::TomlError> {
        Ok(Editor { rules, text: TomlText::new(original)? })
    }

    fn section(&mut self, of: Type) -> &mut dyn TableLike {
        self.text.section(of.section())
    }

    /// Makes sure that the file has a table for the card.
    pub fn piece(&mut self, of: Type, id: &str) -> &mut dyn TableLike {
        self.text.piece(of.section(), id)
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

    pub fn finish(self) -> String {
        self.text.finish()
    }
}
