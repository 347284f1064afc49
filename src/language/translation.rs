//! A file of translated content: read, compared with the project, and brought up to date.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use toml_edit::{Document, DocumentMut, Item, Table, TableLike, value};

use super::code::Code;
use super::originals::{self, Key, Original, PHRASES, WORDS};
use super::phrases;
use crate::base::{Diagnostic, Place, Source, text};
use crate::content::{Library, packs, syntax};

const HEAD: &str = "\
    # Write each translation in `to`, or after the `=` of a word or a phrase. Keep what is in {braces}.\n\
    # `from` is the original. When that changes, `was` appears: correct `to`, and delete `was`.\n";
pub(super) const GENDERS: [&str; 3] = ["masculine", "feminine", "neuter"];

pub(super) struct Entry {
    /// Empty until it is translated.
    pub to: String,
    /// The original that it translates. `None` is any.
    from: Option<String>,
    /// Whether it waits to be corrected.
    has_was: bool,
    place: Place,
}

impl Entry {
    fn translates(&self, original: &str) -> bool {
        let is_same = |from: &str| from.split_whitespace().eq(original.split_whitespace());
        !self.to.is_empty() && !self.has_was && self.from.as_deref().is_none_or(is_same)
    }
}

pub(crate) struct Translation {
    source: Arc<Source>,
    entries: BTreeMap<Key, Entry>,
    /// The keys of `entries`, by their [`tail`].
    namesakes: BTreeMap<Key, Vec<Key>>,
}

/// What stays of a key when its text is inherited, or comes in a pack: `units.thane.name`.
fn tail(key: &[String]) -> Key {
    let mut tail = key[key.len().saturating_sub(3)..].to_vec();
    if let [_, id, _] = &mut tail[..] {
        *id = packs::split(id).1.to_owned();
    }
    tail
}

fn spelt(key: &[String]) -> String {
    match key {
        [table, said] if table == PHRASES => format!("\"{said}\""),
        [table, word] if table == WORDS => format!("the word `{word}`"),
        _ => format!("`{}`", key.join(".")),
    }
}

struct Reader<'a> {
    source: &'a Arc<Source>,
    entries: BTreeMap<Key, Entry>,
    faults: Vec<Diagnostic>,
}

impl Reader<'_> {
    /// The keys that the table at `path` may have. Empty if they are ids or phrases.
    fn keys(path: &[String]) -> &'static [&'static str] {
        match (path.first().map(String::as_str), path.len()) {
            (None, _) => &["factions", "scripts", WORDS, PHRASES],
            (Some("factions"), 2) => &["name", "text", "units", "generals", "cards"],
            (Some("factions"), 4) if path[2] != "cards" => &["name", "text", "gender"],
            (Some("factions"), 4) | (Some("scripts"), 2) => &["name", "text"],
            _ => &[],
        }
    }

    fn fault(&mut self, place: &Place, message: String, hint: impl Into<Option<String>>) {
        self.faults.push(Diagnostic::error(message).at(place.clone()).hint(hint));
    }

    fn place(&self, table: &dyn TableLike, name: &str) -> Place {
        Place::new(self.source, table.key(name).and_then(|key| key.span()).unwrap_or_default())
    }

    fn table(&mut self, path: &[String], table: &dyn TableLike) {
        let known = Reader::keys(path);
        for (name, item) in table.iter() {
            let place = self.place(table, name);
            let name = if path == [PHRASES] { name.trim().to_owned() } else { text::fold(name) };
            let key = [path, std::slice::from_ref(&name)].concat();
            let is_text = path == [WORDS]
                || path == [PHRASES]
                || !known.is_empty() && ["name", "text", "gender"].contains(&&*name);
            if !known.is_empty() && !known.contains(&&*name) {
                self.fault(&place, format!("unknown key `{name}`"), text::suggestion(&name, known));
            } else if is_text {
                self.entry(key, item, place);
            } else if let Some(inner) = item.as_table_like() {
                self.table(&key, inner);
            } else {
                self.fault(&place, format!("`{name}` must be a table"), None);
            }
        }
    }

    fn text(&mut self, item: &Item, place: &Place) -> String {
        if item.as_str().is_none() {
            self.fault(place, "this must be text, in quotes".to_owned(), None);
        }
        text::printable(item.as_str().unwrap_or_default().replace("\r\n", "\n").trim()).into_owned()
    }

    fn entry(&mut self, key: Key, item: &Item, place: Place) {
        let mut entry = Entry { to: String::new(), from: None, has_was: false, place };
        let Some(table) = item.as_table_like().filter(|_| key.len() > 2) else {
            entry.to = self.text(item, &entry.place);
            if key.len() == 5 && key[4] == "gender" && !GENDERS.contains(&&*entry.to) {
                let hint = text::suggestion(&entry.to, GENDERS);
                self.fault(&entry.place, format!("unknown gender `{}`", entry.to), hint);
            }
            return drop(self.entries.insert(key, entry));
        };
        for (name, item) in table.iter() {
            let place = self.place(table, name);
            match name {
                "to" => (entry.to, entry.place) = (self.text(item, &place), place),
                "from" => entry.from = Some(self.text(item, &place)),
                "was" => entry.has_was = true,
                _ => {
                    let hint = text::suggestion(name, ["from", "to"]);
                    self.fault(&place, format!("unknown key `{name}`"), hint);
                }
            }
        }
        self.entries.insert(key, entry);
    }
}

impl Translation {
    pub fn parse(written: Arc<Source>) -> Result<Translation, Vec<Diagnostic>> {
        let source = Source::mended(&written, syntax::mend(&written.text));
        let document = Document::parse(&*source.text).map_err(|error| {
            let fault = Diagnostic::error(format!("this is not TOML: {}", error.message()));
            vec![fault.at(Place::new(&source, error.span().unwrap_or_default()))]
        })?;
        let mut reader = Reader { source: &source, entries: BTreeMap::new(), faults: Vec::new() };
        reader.table(&[], document.as_table());
        let Reader { entries, faults, .. } = reader;
        let mut namesakes = BTreeMap::<_, Vec<_>>::new();
        entries.keys().for_each(|key| namesakes.entry(tail(key)).or_default().push(key.clone()));
        let source = source.clone();
        if faults.is_empty() { Ok(Translation { source, entries, namesakes }) } else { Err(faults) }
    }

    /// The key of the entry that translates `original`: its own, or else that of a namesake with
    /// the same original.
    pub(super) fn find(&self, key: &[String], original: &str) -> Option<(&Key, &str)> {
        let own = self.entries.get_key_value(key);
        let others = self.namesakes.get(&tail(key)).into_iter().flatten();
        let others =
            others.map(|key| (key, &self.entries[key])).filter(|(_, it)| it.from.is_some());
        let found = own.into_iter().chain(others).find(|(_, entry)| entry.translates(original));
        found.map(|(key, entry)| (key, &*entry.to))
    }

    /// That of the Unit whose name has that key.
    pub(super) fn gender(&self, name: &[String]) -> Option<&str> {
        let key = [&name[..name.len() - 1], &["gender".to_owned()]].concat();
        self.entries.get(&key).map(|entry| &*entry.to)
    }

    /// Each phrase that is translated, and its translation.
    pub(super) fn phrases(&self) -> impl Iterator<Item = (&str, &str)> {
        let all = self.entries.iter().filter(|(key, it)| key[0] == PHRASES && !it.to.is_empty());
        all.map(|(key, entry)| (&*key[1], &*entry.to))
    }

    /// What is missing, out of date or of no use. `others` also translate, but are not checked.
    pub fn warnings(&self, lib: &Library, code: &Code, others: &[Translation]) -> Vec<Diagnostic> {
        const SHOWN: usize = 3;
        let (originals, mut found) = (originals::all(lib), Vec::new());
        let refresh = format!("`kharnage translate {code}`");
        let mut warn = |place: &Place, message, hint: String| {
            found.push(Diagnostic::warning(message).at(place.clone()).hint(hint));
        };
        let (mut absent, mut seen) = (Vec::new(), BTreeSet::new());
        for Original { key, text, is_own, .. } in &originals {
            let is_done = [self].into_iter().chain(others).any(|it| it.find(key, text).is_some());
            let name = spelt(key);
            match self.entries.get(key) {
                Some(entry) if entry.translates(text) => {
                    let gaps = |text| -> BTreeSet<&str> {
                        let names = phrases::pieces(text).1.into_iter();
                        names.filter_map(|gap| Some(gap.split('|').next()?.trim())).collect()
                    };
                    let (old, new) = (gaps(text), gaps(&entry.to));
                    if let Some(gap) = old.symmetric_difference(&new).next() {
                        let has = if old.contains(gap) { "lacks" } else { "adds" };
                        let message = format!("the translation of {name} {has} `{{{gap}}}`");
                        warn(&entry.place, message, format!("the original is: {text}"));
                    }
                }
                Some(entry) if !entry.to.is_empty() => {
                    let hint = match entry.has_was {
                        true => "correct this, and delete `was`".to_owned(),
                        false => format!("the original has changed; {refresh} shows how"),
                    };
                    warn(&entry.place, format!("the translation of {name} is out of date"), hint);
                }
                _ if is_done || !is_own || !seen.insert((tail(key), text)) => {}
                Some(entry) => {
                    warn(&entry.place, format!("{name} is not translated"), "write it here".into());
                }
                None => absent.push(name),
            }
        }
        let used: BTreeSet<&[String]> = originals.iter().map(|it| &it.key[..]).collect();
        for (key, entry) in &self.entries {
            // A script may work out a word or a phrase as it runs, and a broken faction is unread.
            let is_sure = key.len() > 2 && lib.broken.iter().all(|(id, _)| *id != key[1]);
            if is_sure && key[key.len() - 1] != "gender" && !used.contains(&key[..]) {
                let message = format!("the project has no {} to translate", spelt(key));
                warn(&entry.place, message, "correct its id, or delete it".to_owned());
            }
        }
        if !absent.is_empty() {
            let count = text::count(absent.len(), "text");
            let more = if absent.len() > SHOWN { ", …" } else { "" };
            let list = absent[..absent.len().min(SHOWN)].join(", ");
            let message = format!("{} lacks {count}: {list}{more}", self.source.path);
            warn(&Place::new(&self.source, 0..0), message, format!("{refresh} adds them"));
        }
        found
    }

    /// The file with an entry for every text, and all that it had. `others` fill in what they can.
    pub fn refreshed(&self, lib: &Library, others: &[Translation]) -> Refreshed {
        let mut document: DocumentMut = self.source.text.parse().unwrap_or_default();
        let (mut done, mut seen) = (Refreshed::default(), BTreeSet::new());
        for Original { key, text, is_own, .. } in &originals::all(lib) {
            let known = others.iter().find_map(|it| Some((it, it.find(key, text)?)));
            let (entry, is_first) = (self.entries.get(key), seen.insert((tail(key), text)));
            let is_covered =
                !is_first || self.find(key, text).is_some() || known.is_some() && !is_own;
            if entry.is_none() && is_covered {
                continue;
            }
            let (last, path) = key.split_last().expect("a key is never empty");
            let table = path.iter().fold(document.as_table_mut(), |it, name| open(it, name, false));
            let old = entry.filter(|entry| !entry.to.is_empty());
            let to = old.map(|it| &*it.to).or(known.map(|(_, (_, to))| to)).unwrap_or_default();
            match old {
                Some(old) if !old.translates(text) => done.out_of_date += 1,
                _ if to.is_empty() => done.missing += 1,
                _ => done.translated += 1,
            }
            if key.len() == 2 {
                if old.is_none() {
                    let name = written(table, last);
                    table[&name] = value(to);
                }
                continue;
            }
            let gender = known.and_then(|(it, (key, _))| it.gender(key));
            if let Some(gender) = gender.filter(|_| last == "name" && self.gender(key).is_none()) {
                table["gender"] = value(gender);
            }
            let fields = open(table, last, true);
            if let Some(Entry { from: Some(from), has_was: false, .. }) =
                old.filter(|old| !old.translates(text))
            {
                fields["was"] = value(from);
            }
            for (name, new) in [("from", &**text), ("to", to)] {
                if fields.get(name).and_then(Item::as_str).map(str::trim) != Some(new) {
                    fields[name] = value(new);
                }
            }
        }
        let head = if self.source.text.trim().is_empty() { &format!("{HEAD}\n") } else { "" };
        Refreshed { file: format!("{head}{document}"), ..done }
    }
}

/// A file brought up to date, and the count of its texts.
#[derive(Default)]
pub(crate) struct Refreshed {
    pub file: String,
    pub translated: usize,
    pub missing: usize,
    pub out_of_date: usize,
}

/// The key of `table` that reads as `name`, or else `name`.
fn written(table: &Table, name: &str) -> String {
    let mut keys = table.iter().map(|(key, _)| key);
    keys.find(|key| key.trim() == name || text::fold(key) == name).unwrap_or(name).to_owned()
}

/// The table `name`, made if need be. One that was written as a text has that text as its `to`.
fn open<'t>(table: &'t mut Table, name: &str, is_dotted: bool) -> &'t mut Table {
    let name = written(table, name);
    let item = table.entry(&name).or_insert(Item::None);
    if !item.is_table() {
        let mut inner = std::mem::take(item).into_table().unwrap_or_else(|text| {
            [("to", text)].into_iter().filter(|(_, text)| text.is_value()).collect()
        });
        inner.set_implicit(true);
        inner.set_dotted(is_dotted);
        table.insert(&name, Item::Table(inner));
    }
    table[&name].as_table_mut().expect("it has just been made a table")
}
