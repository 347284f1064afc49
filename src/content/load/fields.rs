//! Typed values out of a table, with a fault for each one that is wrong.

use super::keys::{Key, Kind};
use super::node::{Entry, Node, Table, Value};
use crate::base::{Diagnostic, Diagnostics, Place, text};
use crate::content::model::{Ability, HolderKind, MAX_NUMBER, Scripts};

/// A table, and the keys that it may have.
#[derive(Clone, Copy)]
pub(super) struct Fields<'a> {
    table: &'a Table,
    keys: &'static [Key],
}

impl<'a> Fields<'a> {
    /// For reading one key, whatever the others are.
    pub fn unchecked(table: &'a Table, keys: &'static [Key]) -> Fields<'a> {
        Fields { table, keys }
    }

    pub fn get(self, name: &str) -> Option<&'a Node> {
        self.table.get(name).map(|entry| &entry.node)
    }

    /// Whether the key is there, if only misspelt.
    pub fn mentions(self, name: &str) -> bool {
        self.table.contains_key(name) || self.mentions_wrongly(name)
    }

    pub fn mentions_wrongly(self, name: &str) -> bool {
        let misspells = |word: &String| {
            Key::find(self.keys, word).is_none() && text::nearest(word, [name]).is_some()
        };
        self.table.keys().any(misspells)
    }

    fn kind(self, name: &str) -> Kind {
        Key::find(self.keys, name).expect("the loader reads only the keys in its tables").kind
    }

    fn range(self, name: &str) -> (i64, i64) {
        match self.kind(name) {
            Kind::Number(least, most) | Kind::Numbers(least, most) => (least, most),
            _ => (0, MAX_NUMBER),
        }
    }
}

/// Collects faults. A value that is wrong reads as absent, so that the reading goes on.
pub(super) struct Reader<'a> {
    pub scripts: &'a Scripts,
    pub faults: Vec<Diagnostic>,
}

/// The kind of value that a key takes.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Wanted<'a> {
    Number,
    Bool,
    Text,
    List,
    Table { like: &'a str },
}

impl std::fmt::Display for Wanted<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Wanted::Number => f.write_str("a whole number"),
            Wanted::Bool => f.write_str("`true` or `false`"),
            Wanted::Text => f.write_str("text"),
            Wanted::List => f.write_str("a list"),
            Wanted::Table { like } => write!(f, "a table, as in {like}"),
        }
    }
}

impl Reader<'_> {
    pub fn fault(&mut self, place: &Place, message: String, hint: impl Into<Option<String>>) {
        if !self.is_full() {
            self.faults.push(Diagnostic::error(message).at(place.clone()).hint(hint));
        }
    }

    /// Whether there are more faults than would be shown, so that looking for others is no use.
    pub fn is_full(&self) -> bool {
        self.faults.len() > Diagnostics::MOST
    }

    fn mismatch<T>(&mut self, name: &str, node: &Node, wanted: Wanted<'_>) -> Option<T> {
        let written = &node.place.source.text[node.place.span.clone()];
        let hint = match &node.value {
            _ if written.len() > 60 => None,
            Value::Text(_) | Value::Number(_) if wanted == Wanted::List => {
                Some(format!("write it in brackets: [{written}]"))
            }
            Value::Text(word)
                if (wanted == Wanted::Number && word.parse::<i64>().is_ok())
                    || (wanted == Wanted::Bool && word.parse::<bool>().is_ok()) =>
            {
                Some("remove the quotes".to_owned())
            }
            Value::Number(_) | Value::Bool(_) if wanted == Wanted::Text => {
                Some(format!("write it in quotes: \"{written}\""))
            }
            Value::List(_) if written.starts_with("[[") => Some("use single brackets".to_owned()),
            _ => None,
        };
        let found = node.value.describe();
        self.fault(&node.place, format!("`{name}` must be {wanted}, not {found}"), hint);
        None
    }

    pub fn fields<'t>(&mut self, table: &'t Table, keys: &'static [Key]) -> Fields<'t> {
        for (name, entry) in table {
            if Key::find(keys, name).is_none() && !self.is_full() {
                let hint = misplaced(name, keys)
                    .or_else(|| text::suggestion(name, keys.iter().map(|key| key.name)));
                self.fault(&entry.key, format!("unknown key `{name}`"), hint);
            }
        }
        Fields { table, keys }
    }

    pub fn table<'t>(&mut self, name: &str, node: &'t Node, like: &str) -> Option<&'t Table> {
        match &node.value {
            Value::Table(table) => Some(table),
            _ => self.mismatch(name, node, Wanted::Table { like }),
        }
    }

    /// The tables `[name.ID]`, by id.
    pub fn tables<'t>(
        &mut self,
        of: Fields<'t>,
        name: &str,
    ) -> Vec<(&'t str, &'t Place, &'t Table)> {
        let like = format!("`[{name}.ID]`");
        let all = of.get(name).and_then(|node| self.table(name, node, &like));
        let each = |(id, Entry { key, node }): (&'t String, &'t Entry)| {
            let table = self.table(id, node, &like)?;
            self.id(id, key, "an id").then_some((id.as_str(), key, table))
        };
        all.into_iter().flatten().filter_map(each).collect()
    }

    /// Whether `word` can be an id.
    pub fn id(&mut self, word: &str, place: &Place, what: &str) -> bool {
        let sound = text::is_id(word) && word.contains(char::is_alphanumeric);
        if !sound {
            self.fault(place, format!("`{word}` cannot be {what}"), text::ID_RULE.to_owned());
        }
        sound
    }

    pub fn within(&mut self, name: &str, node: &Node, (least, most): (i64, i64)) -> Option<i64> {
        match node.value {
            Value::Number(n) if (least..=most).contains(&n) => Some(n),
            Value::Number(_) => {
                let (least, most) = (text::thousands(least), text::thousands(most));
                self.fault(&node.place, format!("`{name}` must be from {least} to {most}"), None);
                None
            }
            _ => self.mismatch(name, node, Wanted::Number),
        }
    }

    pub fn number(&mut self, of: Fields, name: &str) -> Option<i64> {
        self.within(name, of.get(name)?, of.range(name))
    }

    pub fn numbers(&mut self, of: Fields, name: &str) -> Option<Vec<i64>> {
        let items = self.list(of, name)?;
        Some(items.iter().filter_map(|item| self.within(name, item, of.range(name))).collect())
    }

    pub fn boolean(&mut self, of: Fields, name: &str) -> Option<bool> {
        let node = of.get(name)?;
        match node.value {
            Value::Bool(b) => Some(b),
            _ => self.mismatch(name, node, Wanted::Bool),
        }
    }

    fn string<'t>(&mut self, name: &str, node: &'t Node) -> Option<(&'t str, &'t Place)> {
        match &node.value {
            Value::Text(string) => Some((string, &node.place)),
            _ => self.mismatch(name, node, Wanted::Text),
        }
    }

    pub fn text<'t>(&mut self, of: Fields<'t>, name: &str) -> Option<(&'t str, &'t Place)> {
        self.string(name, of.get(name)?)
    }

    pub fn one_of(&mut self, of: Fields, name: &str) -> Option<&'static str> {
        let (word, place) = self.text(of, name)?;
        let Kind::OneOf(words) = of.kind(name) else { return None };
        let found = words.iter().copied().find(|each| *each == text::fold(word));
        if found.is_none() {
            self.fault(
                place,
                format!("`{name}` cannot be `{word}`"),
                text::suggestion(word, words),
            );
        }
        found
    }

    fn list<'t>(&mut self, of: Fields<'t>, name: &str) -> Option<&'t [Node]> {
        let node = of.get(name)?;
        match &node.value {
            Value::List(items) => Some(items),
            _ => self.mismatch(name, node, Wanted::List),
        }
    }

    pub fn texts<'t>(&mut self, of: Fields<'t>, name: &str) -> Vec<(&'t str, &'t Place)> {
        let items = self.list(of, name).unwrap_or_default();
        items.iter().filter_map(|item| self.string(name, item)).collect()
    }

    /// A list of ids, folded, each once.
    pub fn words(&mut self, of: Fields, name: &str, what: &str) -> Vec<String> {
        let mut seen = std::collections::HashSet::new();
        let mut words = self.texts(of, name);
        words.retain(|(word, place)| self.id(word.trim(), place, what));
        let words = words.into_iter().map(|(word, _)| text::fold(word.trim()));
        words.filter(|word| seen.insert(word.clone())).collect()
    }

    /// Each text of a list, through `parse`.
    pub fn parsed<T>(
        &mut self,
        of: Fields,
        name: &str,
        parse: impl Fn(&str, &Place) -> Result<T, Diagnostics>,
    ) -> Vec<T> {
        let mut all = Vec::new();
        for (written, place) in self.texts(of, name) {
            if self.is_full() {
                break;
            }
            match parse(written, place) {
                Ok(one) => all.push(one),
                Err(Diagnostics(faults)) => {
                    let new: Vec<_> =
                        faults.into_iter().filter(|f| !self.faults.contains(f)).collect();
                    self.faults.extend(new);
                }
            }
        }
        all
    }

    pub fn abilities(&mut self, of: Fields, name: &str, holder: HolderKind) -> Vec<Ability> {
        let scripts = self.scripts;
        self.parsed(of, name, |text, place| Ability::parse_at(text, Some(place), scripts, holder))
    }
}

/// Advice for a key that is sound, but in the wrong table.
fn misplaced(name: &str, keys: &'static [Key]) -> Option<String> {
    let has = |name| Key::find(keys, name).is_some();
    match name {
        "assault" | "shoot" | "magic" if has("defence") => {
            Some(format!("icons go in a table: icons = {{ {name} = 1 }}"))
        }
        "house" | "format" | "packs" | "neutral" | "language" if has("rounds") => {
            Some("move it above `[rules]`".to_owned())
        }
        "extends" | "colour" | "neutral" if has("count") => {
            Some("move it above the first table".to_owned())
        }
        _ if has("house") && Key::find(super::keys::RULES, name).is_some() => {
            Some("move it under `[rules]`".to_owned())
        }
        _ => None,
    }
}
