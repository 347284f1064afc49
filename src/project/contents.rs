//! The text of a project's settings, factions and scripts at one moment, with its packs'.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::layout::{self, SETTINGS};
use super::starter;
use super::store::Store;
use crate::base::{Diagnostic, Place, Source, text};
use crate::content::{Document, Documents, Scripts, keys, packs};
use crate::script;

#[derive(Clone, Debug)]
pub(super) struct File {
    /// Empty if it cannot be read.
    pub source: Arc<Source>,
    pub unreadable: Option<String>,
}

#[derive(Clone, Debug)]
pub(super) struct Contents {
    pub settings: File,
    /// The settings of each pack.
    pub packs: Vec<File>,
    pub factions: Vec<File>,
    pub scripts: Vec<File>,
    /// Why any folder was left out.
    pub skipped: Vec<String>,
}

impl File {
    fn read(store: &Store, path: String) -> File {
        let read = store.read_text(&path);
        File {
            unreadable: read.as_ref().err().cloned(),
            source: Source::new(path, read.unwrap_or_default()),
        }
    }

    /// Whether it had changed.
    fn reread(&mut self, store: &Store) -> bool {
        let new = File::read(store, self.source.path.clone());
        let has_changed = new.source.text != self.source.text || new.unreadable != self.unreadable;
        if has_changed {
            *self = new;
        }
        has_changed
    }

    fn id(&self) -> String {
        text::file_id(&self.source.path)
    }

    pub fn as_settings(&self) -> Document {
        self.parse(keys::PROJECT, self.unreadable.as_ref().map(Diagnostic::error))
    }

    fn parse(&self, keys: &'static [keys::Key], refusal: Option<Diagnostic>) -> Document {
        match refusal {
            Some(fault) => Document::refused(&self.source.path, fault),
            None => Document::parse(&self.source, keys),
        }
    }
}

/// What has to be parsed again.
#[derive(Default)]
pub(super) struct Stale {
    pub documents: bool,
    pub scripts: bool,
}

/// Reads the file at `path` again, or adds it, and says whether that changed `files`. They are
/// sorted by path.
fn reread(files: &mut Vec<File>, store: &Store, path: &str) -> bool {
    let place = files.binary_search_by(|file| file.source.path.as_str().cmp(path));
    let folded = text::fold(path);
    let alike = || files.iter().position(|file| text::folded(&file.source.path) == folded);
    match place.or_else(|new| alike().ok_or(new)) {
        Ok(at) => files[at].reread(store),
        Err(at) => {
            files.insert(at, File::read(store, path.to_owned()));
            true
        }
    }
}

/// The first file of each key, and why it cannot be used, if it cannot.
fn by_id<'a>(
    what: &str,
    files: impl IntoIterator<Item = &'a File>,
) -> BTreeMap<String, (&'a File, Option<Diagnostic>)> {
    let mut found = BTreeMap::<String, (&File, Option<Diagnostic>)>::new();
    for file in files {
        let (id, path) = (file.id(), &file.source.path);
        let key = packs::key_of(path);
        let fault = |message| Diagnostic::error(message).at(Place::new(&file.source, 0..0));
        if let Some((first, refusal)) = found.get_mut(&key) {
            let message = format!("{} and {path} are both the {what} `{id}`", first.source.path);
            *refusal = Some(fault(message).hint("rename or delete one of them".to_owned()));
        } else if !text::is_id(&id) {
            let message = format!("`{id}` cannot be the id of a {what}, so rename the file");
            found.insert(key, (file, Some(fault(message).hint(text::ID_RULE.to_owned()))));
        } else {
            found.insert(key, (file, file.unreadable.as_ref().map(Diagnostic::error)));
        }
    }
    found
}

impl Contents {
    pub fn read(store: &Store) -> Contents {
        let mut skipped = Vec::new();
        let folders = store.packs();
        let [factions, scripts] = [layout::FACTIONS, layout::SCRIPTS].map(|kind| {
            let mut paths = Vec::new();
            for pack in [""].into_iter().chain(folders.iter().map(String::as_str)) {
                let listing = store.list_in(pack, kind);
                skipped.extend(listing.faults);
                paths.extend(listing.paths);
            }
            paths.sort();
            paths.into_iter().map(|path| File::read(store, path)).collect()
        });
        let packs = folders.iter().enumerate().map(|(earlier, folder)| {
            let file = File::read(store, [folder, SETTINGS].concat());
            File { unreadable: layout::pack_limit(earlier, folder).or(file.unreadable), ..file }
        });
        let packs = packs.collect();
        let settings = match (store.settings(), store.root()) {
            (Some(path), _) => File::read(store, path),
            (None, Some(_)) => File::read(store, SETTINGS.to_owned()),
            (None, None) => File { source: Source::new(SETTINGS, ""), unreadable: None },
        };
        Contents { settings, packs, factions, scripts, skipped }
    }

    /// Reads the files at `paths` again, and no others unless the packs change.
    pub fn reread(&mut self, store: &Store, paths: &[String]) -> Stale {
        let mut stale = Stale::default();
        for path in paths {
            let (folder, inside) = path.split_at(packs::folder_of(path).len());
            let folders = self.packs.iter().map(|pack| packs::folder_of(&pack.source.path));
            if inside.eq_ignore_ascii_case(SETTINGS) {
                if !folder.is_empty() || !folders.eq(store.packs()) {
                    *self = Contents::read(store);
                    return Stale { documents: true, scripts: true };
                }
                stale.documents |= self.settings.reread(store);
            } else if !folders.chain([""]).any(|listed| text::folded(folder) == listed) {
                continue;
            } else if layout::FACTIONS.holds(inside) {
                stale.documents |= reread(&mut self.factions, store, path);
            } else if layout::SCRIPTS.holds(inside) {
                stale.scripts |= reread(&mut self.scripts, store, path);
            }
        }
        stale
    }

    pub fn files(&self) -> impl Iterator<Item = &File> {
        [&self.settings].into_iter().chain(&self.packs).chain(&self.factions).chain(&self.scripts)
    }

    /// The paths that were added, removed or edited, sorted.
    pub fn differences(&self, other: &Contents) -> Vec<String> {
        let [ours, theirs] = [self, other].map(|contents| {
            let files = contents.files();
            files.map(|f| (&f.source.path, &f.source.text, &f.unreadable)).collect::<BTreeSet<_>>()
        });
        let paths: BTreeSet<_> = ours.symmetric_difference(&theirs).map(|file| file.0).collect();
        paths.into_iter().cloned().collect()
    }

    pub fn documents(&self) -> Documents {
        let factions = by_id("faction", &self.factions).into_iter();
        let packs = self.packs.iter();
        Documents::new(
            self.settings.as_settings(),
            packs.map(|pack| (packs::scope_of(&pack.source.path), pack.as_settings())).collect(),
            factions.map(|(id, (f, fault))| (id, f.parse(keys::FACTION, fault))).collect(),
            starter::factions(),
        )
    }

    pub fn declare(&self) -> Scripts {
        let (helpers, named): (Vec<_>, Vec<_>) =
            self.scripts.iter().partition(|file| file.id().starts_with('_'));
        let named = by_id("script", named);
        let files = helpers.iter().chain(named.values().map(|(file, _)| file));
        let mut scripts = script::declare(files.map(|file| file.source.clone()).collect());
        for script in &mut scripts.list {
            if let Some((_, Some(refusal))) = named.get(&script.key) {
                Arc::make_mut(script).faults = vec![refusal.clone()];
            }
        }
        let unread = helpers.iter().filter_map(|file| file.unreadable.as_ref());
        scripts.faults.extend(unread.chain(&self.skipped).map(Diagnostic::error));
        scripts
    }
}
