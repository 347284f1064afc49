//! The one way in for a project's files: a folder, a commit or memory, with unsaved files laid over it.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::layout::{
    self, FACTIONS, FileKind, Listing, MESSAGES, SCENARIOS, SCRIPTS, SETTINGS, SNAPSHOTS,
    TRANSLATIONS,
};
use super::revision::Tree;
use super::{files, folder};
use crate::base::text;
use crate::content::packs;

/// By path.
pub(super) type InMemory = BTreeMap<String, Cow<'static, [u8]>>;

/// Paths are from the project's folder, with `/`.
#[derive(Clone, Debug)]
pub(super) struct Store {
    saved: Arc<Saved>,
    /// By folded path. Each hides the saved file of that path, if there is one.
    unsaved: BTreeMap<String, Arc<Unsaved>>,
}

#[derive(Debug)]
enum Saved {
    Folder(PathBuf),
    Memory(InMemory),
    /// The settings, factions and scripts of a commit, and where to read any other file.
    Revision(InMemory, Tree),
}

#[derive(Debug)]
struct Unsaved {
    path: String,
    bytes: Vec<u8>,
}

impl Store {
    pub fn folder(root: PathBuf) -> Store {
        Store { saved: Arc::new(Saved::Folder(root)), unsaved: BTreeMap::new() }
    }

    pub fn memory(files: InMemory) -> Store {
        Store { saved: Arc::new(Saved::Memory(files)), unsaved: BTreeMap::new() }
    }

    pub fn revision(tree: Tree) -> Result<Store, String> {
        let files = tree.content()?.into_iter().map(|(path, bytes)| (path, bytes.into())).collect();
        Ok(Store { saved: Arc::new(Saved::Revision(files, tree)), unsaved: BTreeMap::new() })
    }

    /// [`Tree::lacking`].
    pub fn lacking(&self) -> Option<&String> {
        if let Saved::Revision(_, tree) = &*self.saved { tree.lacking() } else { None }
    }

    /// From now on the file at `path` reads as `bytes`. Returns the path as it is listed if the
    /// file is new, or `None` if it leads out of the project.
    pub fn overlay(&mut self, path: &str, bytes: Vec<u8>) -> Option<String> {
        let path = inside(&path.replace('\\', "/"))?;
        self.unsaved.insert(text::fold(&path), Arc::new(Unsaved { path: path.clone(), bytes }));
        Some(path)
    }

    pub fn is_unsaved(&self, path: &str) -> bool {
        self.unsaved.contains_key(&text::fold(path))
    }

    pub fn root(&self) -> Option<&Path> {
        match &*self.saved {
            Saved::Folder(root) => Some(root),
            Saved::Memory(_) | Saved::Revision(..) => None,
        }
    }

    /// The path of `kharnage.toml`, as it is spelt.
    pub fn settings(&self) -> Option<String> {
        let saved = match &*self.saved {
            Saved::Folder(root) => files::entry_named(root, SETTINGS),
            Saved::Memory(all) | Saved::Revision(all, _) => {
                all.keys().find(|p| p.eq_ignore_ascii_case(SETTINGS)).cloned()
            }
        };
        saved.or_else(|| self.is_unsaved(SETTINGS).then(|| SETTINGS.to_owned()))
    }

    /// [`layout::pack_folders`].
    pub fn packs(&self) -> Vec<String> {
        layout::pack_folders(|folder| self.read_text(&[folder, SETTINGS].concat()).ok())
    }

    pub fn list(&self, kind: FileKind) -> Listing {
        self.list_in("", kind)
    }

    /// `pack` is a pack's folder, or empty for the project's own files.
    pub fn list_in(&self, pack: &str, kind: FileKind) -> Listing {
        let mut listing = self.list_folder(pack, kind);
        listing.paths.retain(|path| kind.holds_anywhere(path));
        listing
    }

    /// The settings, factions, scripts and languages, with the packs'; the scenarios and snapshots.
    pub fn sources(&self) -> Vec<String> {
        let mut paths = self.list_folder("", SCENARIOS).paths;
        paths.retain(|path| SCENARIOS.holds(path) || SNAPSHOTS.holds(path));
        let packs = self.packs();
        for pack in packs.iter().map(String::as_str).chain([""]) {
            paths.extend(
                [FACTIONS, SCRIPTS, TRANSLATIONS, MESSAGES]
                    .into_iter()
                    .flat_map(|it| self.list_in(pack, it).paths),
            );
        }
        paths.extend(packs.into_iter().map(|pack| pack + SETTINGS).chain(self.settings()));
        paths
    }

    /// Every file in the folder of that kind, whatever its extension.
    pub fn list_folder(&self, pack: &str, kind: FileKind) -> Listing {
        let mut listing = match &*self.saved {
            Saved::Folder(root) => folder::walk(root, pack, kind),
            Saved::Memory(all) | Saved::Revision(all, _) => {
                Listing { paths: all.keys().cloned().collect(), faults: vec![] }
            }
        };
        if !self.unsaved.is_empty() {
            let saved: BTreeSet<_> = listing.paths.iter().map(|path| text::fold(path)).collect();
            let new = self.unsaved.iter().filter(|(folded, _)| !saved.contains(*folded));
            listing.paths.extend(new.map(|(_, file)| file.path.clone()));
        }
        listing.paths.retain(|path| {
            let (folder, inside) = path.split_at(packs::folder_of(path).len());
            text::folded(folder) == pack && kind.covers(inside)
        });
        listing.paths.sort();
        listing.faults.sort();
        listing
    }

    pub fn read(&self, path: &str) -> Result<Vec<u8>, String> {
        let path = path.replace('\\', "/");
        let plain = inside(&path).ok_or_else(|| format!("{path} is outside the project"))?;
        let folded = text::fold(&plain);
        if let Some(file) = self.unsaved.get(&folded) {
            return Ok(file.bytes.clone());
        }
        let bytes = match &*self.saved {
            Saved::Folder(root) => files::bytes_of(&files::place_in(root, &path)?),
            Saved::Revision(all, tree) if !all.contains_key(&plain) => return tree.read(&plain),
            Saved::Memory(all) | Saved::Revision(all, _) => {
                let alike = || all.iter().find(|(each, _)| text::folded(each) == folded);
                let found = all.get(&plain).or_else(|| Some(alike()?.1));
                found.map(|bytes| bytes.to_vec()).ok_or_else(|| "there is no such file".to_owned())
            }
        };
        bytes.map_err(|why| format!("cannot read {path}: {why}"))
    }

    pub fn read_text(&self, path: &str) -> Result<String, String> {
        text::decode(&self.read(path)?).map_err(|why| format!("cannot read {path}: {why}"))
    }
}

/// `path` with no `.` or empty part, unless it is absolute or has a `..`.
fn inside(path: &str) -> Option<String> {
    let parts: Vec<&str> = path.split('/').filter(|part| !matches!(*part, "" | ".")).collect();
    let has_drive = path.as_bytes().get(1) == Some(&b':');
    (!path.starts_with('/') && !has_drive && !parts.contains(&"..")).then(|| parts.join("/"))
}
