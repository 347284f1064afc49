//! `packs = […]` in a `kharnage.toml`, read and added to.

use super::fields::{Fields, Reader};
use super::node::{Document, Node, Value};
use super::syntax::line_around;
use crate::base::{Diagnostic, Place, text};
use crate::content::model::{Scripts, packs};

impl Document {
    /// The packs that these settings list, each folded and once.
    pub fn packs(&self) -> Vec<String> {
        self.listing().0
    }

    /// [`Document::packs`], and the faults of that list.
    pub(super) fn listing(&self) -> (Vec<String>, Vec<Diagnostic>) {
        let mut reader = Reader { scripts: &Scripts::default(), faults: Vec::new() };
        let project = Fields::unchecked(&self.table, super::keys::PROJECT);
        (reader.words(project, packs::FOLDER, "the name of a pack"), reader.faults)
    }

    /// Where it lists that pack.
    pub(super) fn place_of_pack(&self, name: &str) -> Option<&Place> {
        let Value::List(items) = &self.table.get(packs::FOLDER)?.node.value else { return None };
        let is_it =
            |item: &&Node| matches!(&item.value, Value::Text(it) if text::fold(it.trim()) == name);
        Some(&items.iter().find(is_it)?.place)
    }

    /// Its text with that pack listed, and all else as it is. `name` is a folded id.
    pub fn with_pack(&self, name: &str) -> Result<String, Vec<Diagnostic>> {
        let (listed, faults) = self.listing();
        if !self.faults.is_empty() || !faults.is_empty() {
            return Err([&self.faults[..], &faults].concat());
        }
        let mut new = self.source.text.clone();
        match self.table.get(packs::FOLDER).map(|entry| &entry.node) {
            _ if listed.iter().any(|each| each == name) => {}
            Some(Node { value: Value::List(items), place }) => {
                add_item(&mut new, items, place, &format!("\"{name}\""));
            }
            _ => {
                let line = format!("{} = [\"{name}\"]", packs::FOLDER);
                let format = self.table.get("format").map(|entry| entry.node.place.span.end);
                // An editor looks for the schema on the first line.
                match format.or(new.starts_with("#:").then_some(0)) {
                    Some(at) => new.insert_str(line_around(&new, at).end, &format!("\n{line}")),
                    None => new.insert_str(0, &format!("{line}\n")),
                }
            }
        }
        Ok(new)
    }
}

/// A list of one item a line stays so, and each comment stays beside its item.
fn add_item(text: &mut String, items: &[Node], list: &Place, item: &str) {
    let Some(last) = items.last().map(|last| last.place.span.clone()) else {
        return text.insert_str(list.span.start + 1, item);
    };
    let line = line_around(text, last.start);
    let indent = text[line.start..last.start].to_owned();
    if !indent.trim().is_empty() || !(last.end..list.span.end).contains(&line.end) {
        return text.insert_str(last.end, &format!(", {item}"));
    }
    if text[last.end..line.end].trim_start().starts_with(',') {
        return text.insert_str(line.end, &format!("\n{indent}{item},"));
    }
    text.insert_str(line.end, &format!("\n{indent}{item}"));
    text.insert(last.end, ',');
}

#[test]
fn a_pack_is_added_in_the_manner_of_the_file() {
    for (before, after) in [
        ("", "packs = [\"b\"]\n"),
        ("[rules]\nlines = 2\n", "packs = [\"b\"]\n[rules]\nlines = 2\n"),
        ("#:schema s\n# Ours\n", "#:schema s\npacks = [\"b\"]\n# Ours\n"),
        ("format = 1 # one", "format = 1 # one\npacks = [\"b\"]"),
        ("Packs = [] # none\n", "Packs = [\"b\"] # none\n"),
        ("packs = ['a',] # a\n", "packs = ['a', \"b\",] # a\n"),
        ("packs = [\n  'a', # a\n]\n", "packs = [\n  'a', # a\n  \"b\",\n]\n"),
        ("packs = [\n  'a' # a\n]\n", "packs = [\n  'a', # a\n  \"b\"\n]\n"),
        ("packs = [\n  'a']\n", "packs = [\n  'a', \"b\"]\n"),
        ("packs = ['B']\n", "packs = ['B']\n"),
    ] {
        let source = crate::base::Source::new("kharnage.toml", before);
        let document = Document::parse(&source, super::keys::PROJECT);
        assert_eq!(document.with_pack("b").unwrap(), after);
    }
}
