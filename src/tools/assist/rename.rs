//! Gives a Unit, a card or a script another id, in every file that names it.

use std::sync::Arc;

use super::catalogue::{Assistant, Symbol};
use super::change::Change;
use super::hover::word_at;
use crate::base::{Place, Source, text};
use crate::content::outline::{self, Part};
use crate::content::{Action, packs};
use crate::engine::Seat;
use crate::project::{Purpose, portable};

pub(crate) struct Renaming {
    pub old: String,
    pub new: String,
    pub change: Change,
    /// The words that were left as they are, because each could also name something else.
    pub doubtful: Vec<Place>,
    /// Whether the id has another place in the order of its faction's, which decides a seed's deals.
    pub reorders: bool,
}

impl Renaming {
    /// Says where the doubtful words are, if there are any.
    pub fn note(&self) -> Option<String> {
        let mut places: Vec<_> = self.doubtful.iter().map(ToString::to_string).collect();
        places.dedup();
        let (old, list) = (&self.old, text::first_few(&places));
        (!places.is_empty()).then(|| {
            format!("`{old}` could also mean something else, and was left as it is, at {list}.")
        })
    }
}

impl Assistant<'_> {
    /// The word that a rename at byte `at` starts from and the id that it would change, or why
    /// there can be none.
    pub fn renamed_at(&self, path: &str, at: usize) -> Result<(Place, String), String> {
        let (source, symbol) = self.renamable(path, at)?;
        let span = self.name_at(&source, at).map_or(at..at, |name| name.span);
        Ok((Place::new(&source, span), id_of(&symbol).to_owned()))
    }

    fn renamable(&self, path: &str, at: usize) -> Result<(Arc<Source>, Symbol), String> {
        let nothing = || "only the id of a Unit, a card or a script can be renamed".to_owned();
        let source = self.source(path).ok_or_else(nothing)?;
        // Whoever asks on a hook does not mean its whole script.
        if self.name_at(&source, at).is_none() && word_at(&source.text, at).is_some() {
            return Err(nothing());
        }
        let symbol = match &self.subject(&source, at)[..] {
            [] | [Symbol::Faction(_)] => return Err(nothing()),
            [one] => one.clone(),
            [first, ..] => {
                let id = id_of(first);
                return Err(format!(
                    "`{id}` could be several Units or cards here; rename it in its faction's file"
                ));
            }
        };
        match &symbol {
            Symbol::Script(key) | Symbol::Piece { faction: key, .. } if !packs::is_own(key) => {
                let pack = packs::split(key).0.trim_end_matches(':');
                Err(format!(
                    "`{}` belongs to the pack `{pack}`; rename it in that pack's own project",
                    id_of(&symbol)
                ))
            }
            _ => Ok((source, symbol)),
        }
    }

    pub fn rename(&self, path: &str, at: usize, name: &str) -> Result<Renaming, String> {
        let (_, symbol) = self.renamable(path, at)?;
        let (old, new) = (id_of(&symbol), text::fold(name.trim()));
        let (mut change, mut doubtful) = (Change::default(), Vec::new());
        if new == old {
            return Ok(Renaming { old: old.to_owned(), new, change, doubtful, reorders: false });
        }
        if !text::is_id(&new) {
            return Err(format!("`{name}` cannot be an id: {}", text::ID_RULE));
        } else if new.contains('\'') {
            return Err(
                "a rename cannot add an apostrophe, which needs quotes in some files".to_owned()
            );
        }
        let uses = self.occurrences(&symbol, path);
        let mut files: Vec<_> = uses.iter().map(|(source, _)| &*source.path).collect();
        files.dedup();
        if let Some(meaning) = self.meaning_of(&new, &symbol, &files) {
            return Err(format!("`{new}` already means {meaning}; choose another id"));
        }
        for (source, occurrence) in uses {
            let place = Place::new(&source, occurrence.span);
            if occurrence.symbols.len() > 1 || occurrence.is_unsure {
                doubtful.push(place);
                continue;
            }
            if Purpose::of(&source.path) == Some(Purpose::Translation) {
                change.edits.extend(self.original_name(&place, &symbol, &new));
            }
            change.edits.push((place, new.clone()));
        }
        change.edits.sort_by(|a, b| {
            (&a.0.source.path, a.0.span.start).cmp(&(&b.0.source.path, b.0.span.start))
        });
        change.edits.dedup();
        if let Symbol::Script(key) = &symbol
            && let Some(script) = self.script(key)
        {
            let folder = script.source.path.rsplit_once('/').map_or("", |(folder, _)| folder);
            change.moved = Some((script.source.path.clone(), format!("{folder}/{new}.rhai")));
        }
        let reorders = self.heirs(&symbol).iter().any(|faction| {
            self.pieces(faction).any(|(_, id)| id != old && (**id < *old) != (*id < new))
        });
        Ok(Renaming { old: old.to_owned(), new, change, doubtful, reorders })
    }

    /// The keys of the factions that have `symbol`, if it is a Unit or a card.
    fn heirs(&self, symbol: &Symbol) -> Vec<String> {
        let Symbol::Piece { faction, .. } = symbol else { return Vec::new() };
        let mut all = self.factions("");
        all.retain(|key| self.lineage(key).any(|it| it == faction));
        all
    }

    /// What `id` would clash with, as the id of `symbol`, which is named in `files`.
    fn meaning_of(&self, id: &str, symbol: &Symbol, files: &[&str]) -> Option<String> {
        let piece_of = |faction: String| {
            let (is_card, _) = self.pieces(&faction).find(|piece| piece.1 == id)?;
            Some(format!("a {} of {faction}", if *is_card { "card" } else { "Unit" }))
        };
        let is_given_in = |path: &str| {
            let given = Symbol::Local { path: path.to_owned(), id: id.to_owned() };
            !self.occurrences(&given, path).is_empty()
        };
        match symbol {
            Symbol::Script(_) if portable::device(id).is_some() => {
                Some("a device to Windows".to_owned())
            }
            Symbol::Script(_) if id.starts_with('_') => Some("a file of helpers".to_owned()),
            Symbol::Script(_)
                if Action::WORDS.contains(&id) || self.library.rules.attack(id).is_some() =>
            {
                Some("an action of the rules".to_owned())
            }
            Symbol::Script(_) if self.words("tags").iter().any(|tag| tag == id) => {
                Some("a tag".to_owned())
            }
            Symbol::Script(_) => Some(format!("the script {}", self.script(id)?.source.path)),
            _ if Seat::side_named(id).is_some() || id == "as" => {
                Some("something else in a command".to_owned())
            }
            Symbol::Piece { .. } => {
                self.heirs(symbol).into_iter().find_map(piece_of).or_else(|| {
                    Some(format!("a Unit in {}", files.iter().find(|path| is_given_in(path))?))
                })
            }
            Symbol::Local { path, .. } if is_given_in(path) => {
                Some("another Unit of this scenario".to_owned())
            }
            Symbol::Local { path, .. } => {
                let names = self.names_in(&self.source(path)?).occurrences.into_iter();
                names.flat_map(|name| name.symbols).find_map(|named| match named {
                    Symbol::Faction(faction) | Symbol::Piece { faction, .. } => piece_of(faction),
                    _ => None,
                })
            }
            Symbol::Faction(_) => None,
        }
    }

    /// A printed name that is made from the id changes with it. This keeps its translation, whose
    /// key is at `key`, in use.
    fn original_name(&self, key: &Place, symbol: &Symbol, new: &str) -> Option<(Place, String)> {
        let (old, new) = match symbol {
            Symbol::Script(id) if self.script(id)?.title.is_none() => {
                (text::title(id), text::title(new))
            }
            Symbol::Piece { id, .. } => (id.clone(), new.to_owned()),
            _ => return None,
        };
        let entries = outline::entries(&key.source.text);
        let table = &entries.iter().find(|entry| entry.span == key.span)?.path;
        let path = [table, &["name".to_owned(), "from".to_owned()][..]].concat();
        let from = entries.iter().find(|entry| entry.part == Part::Value && entry.path == path)?;
        (key.source.text[from.span.clone()] == old)
            .then(|| (Place::new(&key.source, from.span.clone()), new))
    }
}

fn id_of(symbol: &Symbol) -> &str {
    match symbol {
        Symbol::Faction(key) | Symbol::Script(key) => packs::split(key).1,
        Symbol::Piece { id, .. } | Symbol::Local { id, .. } => id,
    }
}
