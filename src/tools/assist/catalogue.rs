//! What a project's files define and list. It is read from their outlines, because the loader
//! leaves out whatever has a fault, and in an editor something nearly always has.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::base::{Place, Source, text};
use crate::content::outline::{self, Entry, Part};
use crate::content::{HolderKind, Library, Script, packs};
use crate::project::Project;

/// Something that has a name.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Symbol {
    /// By key.
    Faction(String),
    /// By key.
    Script(String),
    /// A Unit or a card, as the faction of that key has it.
    Piece { faction: String, is_card: bool, id: String },
    /// What the scenario at that path makes with `define`, or names with `as`.
    Local { path: String, id: String },
}

/// Where a string lists a script.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Slot {
    Ability(HolderKind),
    Action,
}

impl Slot {
    /// That of the values at `path` in a faction or in the settings.
    pub fn at(path: &[String]) -> Option<Slot> {
        Some(match &path.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            ["house"] => Slot::Ability(HolderKind::House),
            ["abilities"] => Slot::Ability(HolderKind::Player),
            ["units" | "generals", _, "abilities"] => Slot::Ability(HolderKind::Unit),
            ["cards", _, "abilities"] => Slot::Ability(HolderKind::Card),
            ["cards", _, "actions"] => Slot::Action,
            _ => return None,
        })
    }
}

/// Whether a section of a faction holds cards, if it holds Units or cards.
pub(super) fn holds_cards(section: &str) -> Option<bool> {
    matches!(section, "units" | "generals" | "cards").then_some(section == "cards")
}

#[derive(Default)]
struct Roster {
    parent: Option<String>,
    /// By whether it is a card, and by id.
    pieces: BTreeMap<(bool, String), Place>,
}

/// Answers an editor's questions about a project as it is now.
pub(crate) struct Assistant<'a> {
    pub(super) project: &'a Project,
    pub(super) library: Arc<Library>,
    /// By key.
    rosters: BTreeMap<String, Roster>,
    /// By the key of a script: each slot that lists it, with its faction's key.
    uses: BTreeMap<String, Vec<(Slot, Option<String>)>>,
    /// The values of the factions' `tags`, `deck` and `counters`, by that key.
    words: BTreeMap<&'static str, Vec<String>>,
}

impl<'a> Assistant<'a> {
    pub fn new(project: &'a Project) -> Assistant<'a> {
        let (library, _) = project.loaded(&[]);
        let (rosters, uses, words) = Default::default();
        let mut assistant = Assistant { project, library: library.clone(), rosters, uses, words };
        for key in library.faction_keys() {
            let (path, text) = project.faction_file(key);
            let roster = assistant.read(&Source::new(path, text.unwrap_or_default()), Some(key));
            assistant.rosters.insert(key.to_owned(), roster);
        }
        if let Some(settings) = assistant.source(project.settings_path()) {
            assistant.read(&settings, None);
        }
        assistant
    }

    fn read(&mut self, source: &Arc<Source>, faction: Option<&str>) -> Roster {
        let (mut roster, scope) = (Roster::default(), packs::scope_of(&source.path));
        for Entry { part, path, span, .. } in outline::entries(&source.text) {
            let written = source.text[span.clone()].trim();
            match (&path.iter().map(String::as_str).collect::<Vec<_>>()[..], part) {
                (_, Part::Value) if let Some(slot) = Slot::at(&path) => {
                    for call in outline::calls(&source.text, span) {
                        let key = [scope.clone(), text::fold(&source.text[call.head])].concat();
                        self.uses.entry(key).or_default().push((slot, faction.map(str::to_owned)));
                    }
                }
                (["extends"], Part::Value) => {
                    roster.parent = self.library.faction_key(&scope, written).map(str::to_owned);
                }
                ([_, _, "tags"], Part::Value) => self.note("tags", written),
                ([_, _, "deck"], Part::Value) => self.note("deck", written),
                ([_, _, "counters", _], Part::Key) => self.note("counters", written),
                ([section, id], Part::Header | Part::Key)
                    if let Some(is_card) = holds_cards(section) =>
                {
                    roster
                        .pieces
                        .entry((is_card, (*id).to_owned()))
                        .or_insert(Place::new(source, span));
                }
                _ => {}
            }
        }
        roster
    }

    fn note(&mut self, key: &'static str, word: &str) {
        self.words.entry(key).or_default().push(text::fold(word));
    }

    /// Each word that a faction gives as one of its `tags`, its `deck` or one of its `counters`.
    pub(super) fn words(&self, key: &str) -> &[String] {
        self.words.get(key).map_or(&[], Vec::as_slice)
    }

    pub(super) fn source(&self, path: &str) -> Option<Arc<Source>> {
        Some(Source::new(path, self.project.read_text(path).ok()?))
    }

    pub(super) fn script(&self, key: &str) -> Option<&Script> {
        Some(&self.library[self.library.scripts.find(key)?])
    }

    /// The kinds of holder that list the script.
    pub(super) fn holders(&self, script: &str) -> Vec<HolderKind> {
        let holder = |(slot, _): &(Slot, _)| match slot {
            Slot::Ability(holder) => *holder,
            Slot::Action => HolderKind::Card,
        };
        self.uses.get(script).into_iter().flatten().map(holder).collect()
    }

    /// The keys of the factions that list the script.
    pub(super) fn users(&self, script: &str) -> Vec<String> {
        self.uses.get(script).into_iter().flatten().filter_map(|(_, key)| key.clone()).collect()
    }

    /// The keys of the factions that a file of that scope can name.
    pub(super) fn factions(&self, scope: &str) -> Vec<String> {
        self.rosters.keys().filter(|key| key.starts_with(scope)).cloned().collect()
    }

    /// The faction, and then those that it extends.
    pub(super) fn lineage(&self, faction: &str) -> impl Iterator<Item = &str> {
        let own = self.rosters.get_key_value(faction);
        let parent =
            |(_, roster): &(_, &Roster)| self.rosters.get_key_value(roster.parent.as_ref()?);
        std::iter::successors(own, parent).take(self.rosters.len()).map(|(key, _)| key.as_str())
    }

    /// Each Unit and card of the faction, inherited ones too: whether it is a card, and its id.
    pub(super) fn pieces(&self, faction: &str) -> impl Iterator<Item = &(bool, String)> {
        self.lineage(faction).flat_map(|key| self.rosters[key].pieces.keys())
    }

    /// Where the faction and those that it extends write that piece, the nearest first.
    pub(super) fn written(&self, faction: &str, is_card: bool, id: &str) -> Vec<(&str, &Place)> {
        let piece = (is_card, id.to_owned());
        let place = |key| Some((key, self.rosters[key].pieces.get(&piece)?));
        self.lineage(faction).filter_map(place).collect()
    }

    /// An inherited piece is the one that its first faction has.
    pub(super) fn origin(&self, symbol: &Symbol) -> Symbol {
        match symbol {
            Symbol::Piece { faction, is_card, id }
                if let Some((first, _)) = self.written(faction, *is_card, id).pop() =>
            {
                Symbol::Piece { faction: first.to_owned(), is_card: *is_card, id: id.clone() }
            }
            other => other.clone(),
        }
    }
}
