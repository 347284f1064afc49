//! The names in factions, settings, translations and scripts.

use super::finder::Finder;
use crate::base::text;
use crate::content::outline::{self, Entry, Part};
use crate::content::packs;
use crate::script::Word;
use crate::script::outline::Role;
use crate::tools::assist::catalogue::{Slot, Symbol, holds_cards};

impl Finder<'_> {
    /// A faction, or the settings.
    pub fn content(&mut self) {
        let key = packs::key_of(&self.source.path);
        let (own, all) = ([key.clone()], self.assistant.factions(&self.scope));
        for Entry { part, path, span, is_quoted } in outline::entries(&self.source.text) {
            match (&path.iter().map(String::as_str).collect::<Vec<_>>()[..], part) {
                (_, Part::Value) if let Some(slot) = Slot::at(&path) => {
                    self.phrase(span, slot, &[&own, &all])
                }
                (["extends" | "neutral"], Part::Value) if is_quoted => drop(self.faction(span)),
                ([section, id], Part::Header | Part::Key)
                    if let Some(is_card) = holds_cards(section) =>
                {
                    let first = self.assistant.written(&key, is_card, id).pop();
                    let is_first =
                        first.is_some_and(|(home, place)| home == key && place.span == span);
                    let piece =
                        Symbol::Piece { faction: key.clone(), is_card, id: (*id).to_owned() };
                    self.note(span, vec![piece], is_first);
                }
                _ => {}
            }
        }
    }

    pub fn translation(&mut self) {
        let entries = outline::entries(&self.source.text).into_iter();
        for Entry { path, span, .. } in entries.filter(|entry| entry.part != Part::Value) {
            match &path.iter().map(String::as_str).collect::<Vec<_>>()[..] {
                ["scripts", _] => drop(self.script_id(span)),
                ["factions", _] => drop(self.faction(span)),
                ["factions", faction, section, _] if let Some(is_card) = holds_cards(section) => {
                    self.piece(span, Some(is_card), &[&[[&self.scope, *faction].concat()]]);
                }
                _ => {}
            }
        }
    }

    pub fn script(&mut self) {
        let (script, all) = (&self.source.text, self.assistant.factions(&self.scope));
        let users = self.assistant.users(&packs::key_of(&self.source.path));
        let literals = self.literals(0..script.len());
        // As in `mercenaries.${hired}`.
        let starts =
            literals.iter().filter(|it| it.is_cut).map(|it| text::fold(&script[it.span.clone()]));
        let named =
            starts.filter_map(|start| Some([&self.scope, start.strip_suffix('.')?].concat()));
        let named: Vec<_> = named.collect();
        for literal in &literals {
            let span = literal.span.clone();
            match literal.role {
                role if literal.is_cut => self.start_of_string(span, role),
                // An id that is only compared may be that of anyone's Unit.
                Role::Piece => self.string_like(span, literal, &[&all]),
                Role::Names(Word::UnitId) => {
                    self.string_like(span, literal, &[&named, &users, &all])
                }
                _ => self.string_like(span, literal, &[&users, &all]),
            }
        }
    }
}
