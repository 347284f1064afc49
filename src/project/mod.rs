//! Finds and loads a folder or the starter set, and links its cards to its scripts.

mod contents;
pub(crate) mod files;
mod revision;
pub(crate) mod scaffold;
mod starter;
mod store;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use crate::base::{Diagnostic, Diagnostics, Source, stable_hash, text};
use crate::content::{Documents, Library, Scripts};
use contents::Contents;
use store::Store;

/// How many libraries with overrides are remembered.
const RECENT: usize = 16;

/// A library, and the faults that stop every game.
type Loaded = (Arc<Library>, Diagnostics);

/// A project as it was when it was opened. Cheap to clone.
#[derive(Clone, Debug)]
pub(crate) struct Project(Arc<Inner>);

#[derive(Debug)]
struct Inner {
    store: Arc<Store>,
    contents: Contents,
    documents: Arc<Documents>,
    scripts: Arc<Scripts>,
    plain: OnceLock<Loaded>,
    recent: Mutex<VecDeque<(Vec<String>, Loaded)>>,
}

impl Project {
    /// The project in `dir`, else the nearest above `near`, else the nearest above the working
    /// directory, else the starter set. Faults in its files are left to [`Project::library`].
    pub fn open(dir: Option<&Path>, near: Option<&Path>) -> Result<Project, Diagnostics> {
        Ok(match Project::locate(dir, near)? {
            Some(root) => Project::load(Arc::new(Store::Folder(root))),
            None => Project::starter(),
        })
    }

    /// The folder that [`Project::open`] would read.
    pub fn locate(dir: Option<&Path>, near: Option<&Path>) -> Result<Option<PathBuf>, Diagnostics> {
        let is_project = |folder: &Path| store::entry_named(folder, store::SETTINGS).is_some();
        let Some(dir) = dir else {
            let above = |path: &Path| {
                absolute(path)?.ancestors().find(|folder| is_project(folder)).map(Path::to_owned)
            };
            return Ok(near.and_then(above).or_else(|| above(Path::new("."))));
        };
        if let Some(root) = absolute(dir).filter(|root| is_project(root)) {
            return Ok(Some(root));
        }
        let why = if dir.is_dir() { "it has no kharnage.toml" } else { "there is no such folder" };
        let fault = Diagnostic::error(format!("{} is not a project: {why}", dir.display()));
        Err(fault.hint("`kharnage init DIR` starts one".to_owned()).into())
    }

    pub fn starter() -> Project {
        Project::load(Arc::new(Store::Memory(starter::files())))
    }

    /// A project held in memory. Paths are from its folder; `kharnage.toml` may be left out.
    pub fn from_files<P: Into<String>, B: Into<Vec<u8>>>(
        files: impl IntoIterator<Item = (P, B)>,
    ) -> Project {
        let files = files.into_iter().map(|(path, bytes)| (path.into(), bytes.into().into()));
        Project::load(Arc::new(Store::Memory(files.collect())))
    }

    fn load(store: Arc<Store>) -> Project {
        let contents = Contents::read(&store);
        let (documents, scripts) = (Arc::new(contents.documents()), Arc::new(contents.declare()));
        Project::new(store, contents, documents, scripts)
    }

    fn new(
        store: Arc<Store>,
        contents: Contents,
        documents: Arc<Documents>,
        scripts: Arc<Scripts>,
    ) -> Project {
        let (plain, recent) = Default::default();
        Project(Arc::new(Inner { store, contents, documents, scripts, plain, recent }))
    }

    /// The same project, as its files are now.
    pub fn reopen(&self) -> Result<Project, Diagnostics> {
        match self.root() {
            Some(root) => Project::open(Some(root), None),
            None => Ok(self.clone()),
        }
    }

    /// The same project, but for the text of the script at `path`. No file is written.
    pub fn with_script(&self, path: &str, new_text: impl Into<String>) -> Project {
        let mut contents = self.0.contents.clone();
        contents::put(&mut contents.scripts, Source::new(path, new_text));
        let scripts = Arc::new(contents.declare());
        Project::new(self.0.store.clone(), contents, self.0.documents.clone(), scripts)
    }

    /// The same project, but for the texts of those factions' files, by path.
    pub fn with_factions(&self, files: Vec<(String, String)>) -> Project {
        let mut contents = self.0.contents.clone();
        for (path, text) in files {
            contents::put(&mut contents.factions, Source::new(path, text));
        }
        let documents = Arc::new(contents.documents());
        Project::new(self.0.store.clone(), contents, documents, self.0.scripts.clone())
    }

    /// The path that the file of faction `id` has or would have, and its text if it exists.
    pub fn faction_file(&self, id: &str) -> (String, Option<&str>) {
        let mut sources = self.0.contents.factions.iter().map(|file| &file.source);
        match sources.find(|source| text::file_id(&source.path) == id) {
            Some(source) => (source.path.clone(), Some(&source.text)),
            None => (self.path_on(store::FACTIONS, id), None),
        }
    }

    /// The texts of the list at `path` in a faction, as its files write them.
    pub fn written(&self, faction: &str, path: &[&str]) -> Vec<&str> {
        self.0.documents.written(faction, path)
    }

    /// Its folder, as an absolute path. `None` for the starter set, or any other in memory.
    pub fn root(&self) -> Option<&Path> {
        match &*self.0.store {
            Store::Folder(root) => Some(root),
            Store::Memory(_) => None,
        }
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
    fn path_on(&self, shelf: store::Shelf, stem: &str) -> String {
        let folder = self.root().and_then(|root| store::entry_named(root, shelf.folder));
        format!("{}/{stem}.{}", folder.as_deref().unwrap_or(shelf.folder), shelf.extension)
    }

    pub fn scripts(&self) -> &Arc<Scripts> {
        &self.0.scripts
    }

    /// The cards under those `PATH=VALUE` overrides. A faction with faults of its own is no
    /// error here: it is in [`Library::broken`].
    pub fn library(&self, overrides: &[String]) -> Result<Arc<Library>, Diagnostics> {
        let (library, fatal) = self.loaded(overrides);
        if fatal.0.is_empty() { Ok(library) } else { Err(fatal) }
    }

    /// [`Project::library`], with whatever could be read in spite of the faults.
    pub fn loaded(&self, overrides: &[String]) -> Loaded {
        let load = || {
            let (library, fatal) = self.0.documents.load(&self.0.scripts, overrides);
            (Arc::new(library), fatal)
        };
        if overrides.is_empty() {
            return self.0.plain.get_or_init(load).clone();
        }
        let recent = || self.0.recent.lock().unwrap_or_else(PoisonError::into_inner);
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
        all.extend(self.0.scripts.list.iter().flat_map(|script| &script.faults).cloned());
        all.extend(self.0.scripts.faults.iter().cloned());
        all.extend(self.0.store.list(store::SCENARIOS).faults.iter().map(Diagnostic::error));
        Diagnostics(all).tidy()
    }

    /// The settings, factions and scripts whose text on disk is no longer what was loaded.
    pub fn changed(&self) -> Vec<String> {
        match self.root() {
            Some(_) => self.0.contents.differences(&Contents::read(&self.0.store)),
            None => Vec::new(),
        }
    }

    /// A file of the project, as it is now. No `..`, absolute path or link leads out.
    pub fn read(&self, relative: &str) -> Result<Vec<u8>, String> {
        self.0.store.read(relative)
    }

    /// The path of every scenario, as they are now, sorted.
    pub fn scenarios(&self) -> Vec<String> {
        self.0.store.list(store::SCENARIOS).paths
    }

    /// The path of every file among the scenarios, sorted, and why any folder was left out.
    pub fn scenario_folder(&self) -> (Vec<String>, Vec<String>) {
        let listing = self.0.store.list_folder(store::SCENARIOS);
        (listing.paths, listing.faults)
    }

    /// A hash of the settings, factions and scripts, the same on every platform and release.
    pub fn fingerprint(&self) -> u64 {
        let files = self.0.contents.files();
        let mut files: Vec<_> =
            files.map(|f| (text::fold(&f.source.path), &f.source.text)).collect();
        files.sort();
        let bytes = files.iter().flat_map(|(path, text)| {
            path.bytes().chain([0]).chain(text.trim_end().bytes()).chain([0])
        });
        stable_hash(bytes)
    }
}

/// `path` from the root, with no `..`. A last part that is a link is left as it is.
fn absolute(path: &Path) -> Option<PathBuf> {
    let path = std::path::absolute(path).ok()?;
    let climbs = path.components().any(|part| part == std::path::Component::ParentDir);
    if !climbs {
        return Some(path.components().collect());
    }
    let real = |above: &Path| Some(above.canonicalize().ok()?.join(path.strip_prefix(above).ok()?));
    let folder = if path.is_dir() { path.as_path() } else { path.parent()? };
    Some(folder.ancestors().find_map(real)?.components().collect())
}
