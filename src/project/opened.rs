//! A project as it was opened, and the libraries that are loaded from it.

use std::collections::{BTreeMap, VecDeque};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::contents::Contents;
use super::layout::{self, FileKind};
use super::revision::Tree;
use super::store::{InMemory, Store};
use super::{files, folder, starter};
use crate::base::{Diagnostic, Diagnostics, stable_hash, text};
use crate::content::{Documents, Library, Rules, Scripts, packs};

/// How many libraries with overrides are remembered.
const RECENT: usize = 16;

/// A library, and the faults that stop every game.
type Loaded = (Arc<Library>, Diagnostics);

/// A project as it was when it was opened. Cheap to clone.
#[derive(Clone, Debug)]
pub(crate) struct Project {
    pub(super) store: Arc<Store>,
    parsed: Arc<Parsed>,
}

/// The settings, factions and scripts, and what has been worked out from them.
#[derive(Debug)]
struct Parsed {
    contents: Contents,
    documents: Arc<Documents>,
    scripts: Arc<Scripts>,
    /// The project whose factions stand for these, after [`Project::with_mutant`].
    original: Option<Project>,
    plain: OnceLock<Loaded>,
    recent: Mutex<VecDeque<(Vec<String>, Loaded)>>,
}

impl Parsed {
    fn new(contents: Contents, documents: Arc<Documents>, scripts: Arc<Scripts>) -> Parsed {
        let (original, plain, recent) = Default::default();
        Parsed { contents, documents, scripts, original, plain, recent }
    }
}

fn unread_revision(revision: &str, why: String) -> Diagnostics {
    Diagnostic::error(format!("cannot read the project at `{revision}`")).hint(why).into()
}

impl Project {
    /// The project in `dir`, else the nearest above `near`, else the nearest above the working
    /// directory, else the starter set. Faults in its files are left to [`Project::library`].
    pub fn open(dir: Option<&Path>, near: Option<&Path>) -> Result<Project, Diagnostics> {
        Ok(match Project::locate(dir, near)? {
            Some(root) => Project::load(Arc::new(Store::folder(root))),
            None => Project::starter(),
        })
    }

    /// The folder that [`Project::open`] would read.
    pub fn locate(dir: Option<&Path>, near: Option<&Path>) -> Result<Option<PathBuf>, Diagnostics> {
        folder::locate(dir, near)
    }

    /// The folder of the project that `path` belongs to. It need not exist.
    pub fn owner_of(path: &Path) -> Option<PathBuf> {
        folder::owner_of(path)
    }

    pub fn starter() -> Project {
        Project::in_memory(starter::files())
    }

    pub(super) fn in_memory(files: InMemory) -> Project {
        Project::load(Arc::new(Store::memory(files)))
    }

    /// A project held in memory. Paths are from its folder; `kharnage.toml` may be left out.
    pub fn from_files<P: Into<String>, B: Into<Vec<u8>>>(
        files: impl IntoIterator<Item = (P, B)>,
    ) -> Project {
        let files = files.into_iter().map(|(path, bytes)| (path.into(), bytes.into().into()));
        Project::in_memory(files.collect())
    }

    /// This project's cards, scripts and art as they were committed at `revision`.
    pub fn at_revision(&self, revision: &str) -> Result<Project, Diagnostics> {
        let root = self
            .root()
            .ok_or("there is no project here, and the starter set has no history".to_owned());
        let store = root.and_then(|root| Store::revision(Tree::at(root, revision)?));
        Ok(Project::load(Arc::new(store.map_err(|why| unread_revision(revision, why))?)))
    }

    /// For a project at `revision`: fails if git lacked any of the art that has been asked for.
    pub fn check_whole(&self, revision: &str) -> Result<(), Diagnostics> {
        self.store.lacking().map_or(Ok(()), |why| Err(unread_revision(revision, why.clone())))
    }

    fn load(store: Arc<Store>) -> Project {
        let contents = Contents::read(&store);
        let (documents, scripts) = (Arc::new(contents.documents()), Arc::new(contents.declare()));
        Project { store, parsed: Parsed::new(contents, documents, scripts).into() }
    }

    /// The same project, as its files are now. Unsaved files stay over them.
    pub fn reopen(&self) -> Result<Project, Diagnostics> {
        let Some(root) = self.root() else { return Ok(self.clone()) };
        folder::locate(Some(root), None)?;
        Ok(Project::load(self.store.clone()))
    }

    /// The same project, as if those files had been saved, though nothing is written. They may be
    /// new, and of any kind. A path is from the project's folder, in any letter case; one that
    /// leads out of it is left out. The scripts are parsed again only if one of them changes, and
    /// so are the TOML files.
    pub fn with_unsaved<P: AsRef<str>, B: Into<Vec<u8>>>(
        &self,
        files: impl IntoIterator<Item = (P, B)>,
    ) -> Project {
        let mut store = Store::clone(&self.store);
        let overlay = |(path, bytes): (P, B)| store.overlay(path.as_ref(), bytes.into());
        let paths: Vec<String> = files.into_iter().filter_map(overlay).collect();
        let (store, old) = (Arc::new(store), &self.parsed);
        let mut contents = old.contents.clone();
        let stale = contents.reread(&store, &paths);
        if !stale.documents && !stale.scripts {
            return Project { store, parsed: old.clone() };
        }
        let documents =
            if stale.documents { Arc::new(contents.documents()) } else { old.documents.clone() };
        let scripts =
            if stale.scripts { Arc::new(contents.declare()) } else { old.scripts.clone() };
        Project { store, parsed: Parsed::new(contents, documents, scripts).into() }
    }

    /// [`Project::with_unsaved`] for a change to a script or a `_` file that leaves every
    /// parameter as it is, and adds no hook. `scripts` are declared with that change. Nothing is
    /// parsed or loaded again.
    pub fn with_mutant(&self, path: &str, text: &str, scripts: Scripts) -> Project {
        let (mut store, mut contents) = (Store::clone(&self.store), self.parsed.contents.clone());
        let paths = Vec::from_iter(store.overlay(path, text.into()));
        contents.reread(&store, &paths);
        let mut parsed = Parsed::new(contents, self.parsed.documents.clone(), Arc::new(scripts));
        parsed.original = Some(self.clone());
        Project { store: Arc::new(store), parsed: Arc::new(parsed) }
    }

    /// Whether the file at that path was given to [`Project::with_unsaved`].
    pub fn is_unsaved(&self, relative: &str) -> bool {
        self.store.is_unsaved(relative)
    }

    /// The path from the project's folder of a file on the disk, if it is in there.
    pub fn path_of(&self, path: &Path) -> Option<String> {
        folder::path_from(self.root()?, path)
    }

    /// The path that the file of the faction with that key has or would have, and its text if it exists.
    pub fn faction_file(&self, key: &str) -> (String, Option<&str>) {
        let mut sources = self.parsed.contents.factions.iter().map(|file| &file.source);
        match sources.find(|source| packs::key_of(&source.path) == key) {
            Some(source) => (source.path.clone(), Some(&source.text)),
            None => (self.path_for(layout::FACTIONS, key), None),
        }
    }

    /// The texts of the list at `path` in a faction, as its files write them.
    pub fn written(&self, faction: &str, path: &[&str]) -> Vec<&str> {
        self.parsed.documents.written(faction, path)
    }

    /// Its folder, as an absolute path. `None` for the starter set, or any other in memory.
    pub fn root(&self) -> Option<&Path> {
        self.store.root()
    }

    /// Its folder, or an error that ends in what follows from its having none.
    pub fn root_or(&self, so: &str) -> Result<&Path, Diagnostics> {
        self.root().ok_or_else(|| {
            let fault = Diagnostic::error(format!("this is the built-in starter set, so {so}"));
            fault.hint("`kharnage init --starter DIR` copies it into a folder".to_owned()).into()
        })
    }

    /// Its folder, for a command that writes to it.
    pub fn writable(&self) -> Result<&Path, Diagnostics> {
        self.root().ok_or_else(|| {
            let fault =
                Diagnostic::error("there is no project here, and the starter set is read-only");
            fault
                .hint("`kharnage init DIR` starts one; add `--starter` to copy the set".to_owned())
                .into()
        })
    }

    /// The path for a new file, in the folder as this project spells it.
    pub(super) fn path_for(&self, kind: FileKind, stem: &str) -> String {
        let folder = self.root().and_then(|root| files::entry_named(root, kind.folder));
        format!("{}/{stem}.{}", folder.as_deref().unwrap_or(kind.folder), kind.extension)
    }

    pub(super) fn contents(&self) -> &Contents {
        &self.parsed.contents
    }

    pub(super) fn documents(&self) -> &Documents {
        &self.parsed.documents
    }

    pub fn scripts(&self) -> &Arc<Scripts> {
        &self.parsed.scripts
    }

    /// The cards under those `PATH=VALUE` overrides. A faction with faults of its own is no
    /// error here: it is in [`Library::broken`].
    pub fn library(&self, overrides: &[String]) -> Result<Arc<Library>, Diagnostics> {
        let (library, fatal) = self.loaded(overrides);
        if fatal.0.is_empty() { Ok(library) } else { Err(fatal) }
    }

    /// The rules of [`Project::library`], or its faults, for far less work.
    pub fn rules(&self, overrides: &[String]) -> Result<Rules, Diagnostics> {
        let (rules, fatal) = self.parsed.documents.rules(&self.parsed.scripts, overrides);
        if fatal.0.is_empty() { Ok(rules) } else { Err(fatal) }
    }

    /// [`Project::library`], with whatever could be read in spite of the faults.
    pub fn loaded(&self, overrides: &[String]) -> Loaded {
        let load = || {
            let Parsed { documents, scripts, original, plain, .. } = &*self.parsed;
            let (library, fatal) = match original {
                Some(original) => {
                    let (library, fatal) = original.loaded(overrides);
                    let scripts = documents.scripts_under(scripts, overrides);
                    (Library { scripts, ..Library::clone(&library) }, fatal)
                }
                None => documents.load(scripts, overrides, plain.get().map(|plain| &*plain.0)),
            };
            (Arc::new(library), fatal)
        };
        if overrides.is_empty() {
            return self.parsed.plain.get_or_init(load).clone();
        }
        let recent = || self.parsed.recent.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, known)) = recent().iter().find(|(each, _)| each == overrides) {
            return known.clone();
        }
        let loaded = load();
        let mut recent = recent();
        recent.truncate(RECENT - 1);
        recent.push_front((overrides.to_vec(), loaded.clone()));
        loaded
    }

    /// Every loading fault, once each, by file and line.
    pub fn faults(&self) -> Diagnostics {
        self.faults_with(&[])
    }

    /// [`Project::faults`], under overrides.
    pub fn faults_with(&self, overrides: &[String]) -> Diagnostics {
        let (library, Diagnostics(mut all)) = self.loaded(overrides);
        all.extend(library.broken.iter().flat_map(|(_, faults)| &faults.0).cloned());
        all.extend(self.parsed.scripts.list.iter().flat_map(|script| &script.faults).cloned());
        all.extend(self.parsed.scripts.faults.iter().cloned());
        all.extend(self.store.list(layout::SCENARIOS).faults.iter().map(Diagnostic::error));
        Diagnostics(all).tidy()
    }

    /// The settings, factions and scripts whose text on disk is no longer what was loaded.
    pub fn changed(&self) -> Vec<String> {
        match self.root() {
            Some(_) => self.parsed.contents.differences(&Contents::read(&self.store)),
            None => Vec::new(),
        }
    }

    /// A file of the project, as it is now. No `..`, absolute path or link leads out.
    pub fn read(&self, relative: &str) -> Result<Vec<u8>, String> {
        self.store.read(relative)
    }

    /// [`Project::read`], through [`text::decode`].
    pub fn read_text(&self, relative: &str) -> Result<String, String> {
        self.store.read_text(relative)
    }

    /// The path of each picture and font, as the project writes it.
    pub(super) fn art(&self) -> Vec<String> {
        let (library, _) = self.loaded(&[]);
        let drafts = library.drafts.iter();
        let factions = library.factions.iter().chain(drafts.clone().map(|draft| &draft.faction));
        let units = library.units.iter().chain(drafts.clone().flat_map(|draft| &draft.units));
        let cards = library.cards.iter().chain(drafts.flat_map(|draft| &draft.cards));
        let faces = factions.map(|faction| &faction.face).chain(units.map(|unit| &unit.face));
        let faces = faces.chain(cards.map(|card| &card.face));
        let files = faces.filter_map(|face| face.art.as_ref()).chain(library.look.files());
        files.map(|(path, _)| path.replace('\\', "/")).collect()
    }

    /// The text of each file that bears on a game, by path, for [`Project::from_files`].
    pub fn texts(&self) -> BTreeMap<String, String> {
        let files = self.parsed.contents.files().filter(|file| file.unreadable.is_none());
        files.map(|file| (file.source.path.clone(), file.source.text.clone())).collect()
    }

    /// The paths of the project's own settings, factions and scripts.
    pub fn sources(&self) -> impl Iterator<Item = String> {
        let paths = self.parsed.contents.files().map(|file| file.source.path.clone());
        paths.filter(|path| packs::folder_of(path).is_empty())
    }

    /// The path of every file that the project or a pack reads as text, as they are now.
    pub fn text_files(&self) -> Vec<String> {
        self.store.sources()
    }

    /// The path of `kharnage.toml`, as it is spelt.
    pub fn settings_path(&self) -> &str {
        &self.parsed.contents.settings.source.path
    }

    /// The path for a new script of the project's own.
    pub fn script_path(&self, id: &str) -> String {
        self.path_for(layout::SCRIPTS, id)
    }

    /// The path of every scenario, as they are now, sorted.
    pub fn scenarios(&self) -> Vec<String> {
        self.store.list(layout::SCENARIOS).paths
    }

    /// The path of every file among the scenarios, sorted, and why any folder was left out.
    pub fn scenario_folder(&self) -> (Vec<String>, Vec<String>) {
        let listing = self.store.list_folder("", layout::SCENARIOS);
        (listing.paths, listing.faults)
    }

    /// The path of every game under `playtests/`, sorted, and why any folder was left out.
    pub fn playtests(&self) -> (Vec<String>, Vec<String>) {
        let listing = self.store.list(layout::PLAYTESTS);
        (listing.paths, listing.faults)
    }

    /// A hash of the settings, factions and scripts, the same on every platform and release.
    pub fn fingerprint(&self) -> u64 {
        let files = self.parsed.contents.files();
        let mut files: Vec<_> =
            files.map(|f| (text::fold(&f.source.path), &f.source.text)).collect();
        files.sort();
        let bytes = files.iter().flat_map(|(path, text)| {
            path.bytes().chain([0]).chain(text.trim_end().bytes()).chain([0])
        });
        stable_hash(bytes)
    }
}
