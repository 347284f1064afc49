//! What a spreadsheet would change in a project, and the writing of it.

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;

use serde::Serialize;
use serde_json::Value as Json;

use super::column::{Column, Type};
use super::edit::Editor;
use super::faction::FactionFinder;
use super::formats::read;
use super::piece::{Piece, PieceId, Value};
use super::rows::{Listed, RowReader};
use crate::base::{Diagnostic, Diagnostics, text};
use crate::content::{Library, Rules, packs};
use crate::project::{Project, scaffold};

#[derive(Clone, Copy, Default)]
pub(crate) struct Options<'a> {
    /// The faction of the rows that name none.
    pub faction: Option<&'a str>,
    /// Whether to remove what has no row.
    pub prune: bool,
}

/// A value that changes. A whole card comes from `null`, or goes to it, and its value is its type.
#[derive(Debug, Serialize)]
pub(crate) struct Change {
    path: String,
    from: Json,
    to: Json,
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.from, &self.to) {
            (Json::Null, Json::String(what)) => write!(f, "{} added ({what})", self.path),
            (Json::String(what), Json::Null) => write!(f, "{} removed ({what})", self.path),
            (from, to) => write!(f, "{} {from} → {to}", self.path),
        }
    }
}

/// An import that has been checked, and is not yet written.
#[derive(Debug, Default, Serialize)]
pub(crate) struct Import {
    pub changes: Vec<Change>,
    /// The files that change, from the project's folder.
    pub files: Vec<String>,
    /// What was ignored or guessed, and what follows from the changes.
    pub notes: Vec<String>,
    /// The path and new text of each.
    #[serde(skip)]
    writes: Vec<(String, String)>,
}

impl Import {
    /// Reads `file`, and reports every bad cell at once.
    pub fn plan(project: &Project, file: &Path, options: Options) -> Result<Import, Diagnostics> {
        project.writable()?;
        let library = project.library(&[])?;
        let mut notes = Vec::new();
        let stem = file.file_stem().unwrap_or_default().to_string_lossy();
        let sheets = read(file, &library.rules, &mut notes).map_err(Diagnostic::error)?;
        let mut reader = RowReader {
            project,
            library: &library,
            file: file.display().to_string(),
            finder: FactionFinder { library: &library, stem: &stem, given: options.faction },
            factions: BTreeMap::new(),
            faults: Vec::new(),
            notes: Vec::new(),
        };
        reader.read(&sheets);
        if !reader.faults.is_empty() {
            // A wrong guess at how to read the file may be their cause.
            reader.faults.extend(notes.into_iter().map(Diagnostic::warning));
            return Err(Diagnostics(reader.faults));
        }
        notes.extend(reader.notes);

        // Parents go first, so that a faction is edited against what it will inherit.
        let mut generations = BTreeMap::<usize, Vec<_>>::new();
        for (id, listed) in &reader.factions {
            let parents = std::iter::successors(Some(id.as_str()), |id| parent(&library, id));
            generations.entry(parents.count()).or_default().push((id, listed));
        }
        let mut import = Import { notes, ..Import::default() };
        let mut edited = project.clone();
        for generation in generations.into_values() {
            let mut texts = Vec::new();
            for (id, listed) in generation {
                let (path, old) = project.faction_file(id);
                let new = import.edit(&edited, id, old, listed, options.prune)?;
                if old != Some(&*new) && !packs::is_own(id) {
                    let fault = format!("`{id}` is in a pack, which `import` does not change");
                    let hint = format!(
                        "make a faction with `extends = \"{id}\"`, and name that one in the rows"
                    );
                    return Err(Diagnostic::error(fault).hint(hint).into());
                } else if old != Some(&*new) {
                    import.writes.push((path.clone(), new.clone()));
                    import.files.push(path.clone());
                    texts.push((path, new));
                }
            }
            edited = edited.with_unsaved(texts);
            check(&library, &*edited.library(&[])?, &reader.factions)?;
        }
        Ok(import)
    }

    /// `project` is the one that it was planned on.
    pub fn write(&self, project: &Project) -> Result<(), String> {
        project.edit_factions(&self.writes)
    }

    /// The new text of one faction.
    fn edit(
        &mut self,
        project: &Project,
        id: &str,
        old: Option<&str>,
        listed: &Listed,
        prune: bool,
    ) -> Result<String, Diagnostics> {
        let library = project.library(&[])?;
        let editor = Editor::new(old.unwrap_or(""), &library.rules);
        let parent = parent(&library, id).map(|parent| Piece::by_id(project, &library, parent));
        let mut edit = FactionEdit {
            id,
            rules: &library.rules,
            editor: editor
                .map_err(|error| Diagnostic::error(format!("cannot edit `{id}`: {error}")))?,
            inherited: parent.unwrap_or_default(),
            import: self,
        };
        let changes_before = edit.import.changes.len();
        let now = Piece::by_id(project, &library, id);
        for row in &listed.rows {
            let key = row.piece.key();
            match now.get(&key) {
                Some(now) => edit.update(&row.piece, listed.before.get(&key), now),
                None => edit.add(&row.piece),
            }
        }
        for (key, piece) in now.iter().filter(|(key, _)| prune && listed.before.contains_key(key)) {
            let covered = match piece.other_deck() {
                Some(_) => listed.covers_decks,
                None if key.is_card => listed.covers_cards,
                None => listed.covers_units,
            };
            if covered && !listed.index.contains_key(key) {
                edit.remove(piece);
            }
        }
        Ok(match old {
            Some(old) if edit.import.changes.len() == changes_before => old.to_owned(),
            Some(_) => edit.editor.finish(),
            None => format!("{}\n{}", scaffold::FACTION_HEADER, edit.editor.finish()),
        })
    }
}

fn parent<'a>(library: &'a Library, key: &str) -> Option<&'a str> {
    let faction = &library[library.faction(key).ok()?];
    faction.extends.as_deref().filter(|_| faction.key == key)
}

/// Refuses rows that are each sound, but together break a faction.
fn check(
    before: &Library,
    after: &Library,
    listed: &BTreeMap<String, Listed>,
) -> Result<(), Diagnostics> {
    let mut faults = Vec::new();
    for (id, broken) in after.broken.iter() {
        if before.broken.iter().any(|(was, _)| was == id) {
            continue;
        }
        for fault in &broken.0 {
            let underlined =
                fault.place.as_ref().map(|place| &place.source.text[place.span.clone()]);
            let rows = listed.get(id).into_iter().flat_map(|listed| &listed.rows);
            let rows = rows.filter(|row| {
                underlined == Some(&row.piece.id)
                    || fault.message.contains(&format!("`{}`", row.piece.id))
            });
            let places: Vec<&str> = rows.map(|row| row.place.as_str()).collect();
            let hint = (!places.is_empty()).then(|| format!("see {}", text::and_list(places)));
            let message = format!("the import would break `{id}`: {}", fault.message);
            faults.push(Diagnostic::error(message).hint(hint));
        }
    }
    if faults.is_empty() { Ok(()) } else { Err(Diagnostics(faults)) }
}

struct FactionEdit<'a> {
    id: &'a str,
    rules: &'a Rules,
    editor: Editor<'a>,
    inherited: BTreeMap<PieceId, Piece>,
    import: &'a mut Import,
}

impl FactionEdit<'_> {
    fn record(&mut self, piece: &Piece, key: Option<&str>, from: Json, to: Json) {
        let path: Vec<&str> = [self.id, &piece.id].into_iter().chain(key).collect();
        self.import.changes.push(Change { path: path.join("."), from, to });
    }

    fn set(&mut self, piece: &Piece, column: Column, value: &Value) {
        let inherited =
            self.inherited.get(&piece.key()).and_then(|piece| piece.values.get(&column));
        self.editor.set(piece.of, &piece.id, column, value, inherited);
    }

    fn add(&mut self, row: &Piece) {
        row.values.iter().for_each(|(&column, value)| self.set(row, column, value));
        self.record(row, None, Json::Null, row.of.word().into());
    }

    /// `before` is the card before the import, and `now` is that with its parents' changes.
    fn update(&mut self, row: &Piece, before: Option<&Piece>, now: &Piece) {
        if row.of != now.of && before.is_none_or(|before| before.of != row.of) {
            self.editor.retype(now.of, row.of, &row.id);
            // An inherited card cannot change its type; this table makes the check say so.
            self.editor.piece(row.of, &row.id);
            self.record(row, Some("type"), now.of.word().into(), row.of.word().into());
        } else if row.of != now.of {
            return self.update(&Piece { of: now.of, ..row.clone() }, before, now);
        }
        if row.other_deck().is_some() && now.other_deck().is_none() {
            self.editor.unset(row.of, &row.id, &[Column::Initiative, Column::Actions]);
        }
        for (&column, value) in &row.values {
            let key = column.path(self.rules);
            // A card of another deck has no initiative, which reads as 0.
            let Some(current) = now.values.get(&column) else {
                self.set(row, column, value);
                self.record(row, Some(&key), 0.into(), value.json());
                continue;
            };
            if value.matches(current) {
                continue;
            }
            if before.and_then(|it| it.values.get(&column)).is_some_and(|it| value.matches(it)) {
                let (path, new) = (format!("{}.{}.{key}", self.id, row.id), current.json());
                let note = format!("{path} is inherited, and is now {new}; export again to see it");
                self.import.notes.push(note);
            } else {
                self.set(row, column, value);
                self.record(row, Some(&key), current.json(), value.json());
            }
        }
    }

    fn remove(&mut self, piece: &Piece) {
        let none = Value::Number(0);
        if !self.inherited.contains_key(&piece.key()) {
            self.editor.remove(piece.of, &piece.id);
        } else if piece.values[&Column::Count] != none {
            self.set(piece, Column::Count, &none);
        } else {
            return;
        }
        self.record(piece, None, Type::word(piece.of).into(), Json::Null);
    }
}
