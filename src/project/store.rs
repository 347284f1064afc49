//! Where a project's files are: in a folder, or in memory.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use super::files;
use crate::base::text;

pub(super) const SETTINGS: &str = "kharnage.toml";

/// One kind of file, and the folder that holds it.
#[derive(Clone, Copy)]
pub(super) struct Shelf {
    pub folder: &'static str,
    pub extension: &'static str,
    /// Whether its subfolders count.
    pub deep: bool,
}

pub(super) const FACTIONS: Shelf = Shelf { folder: "factions", extension: "toml", deep: false };
pub(super) const SCRIPTS: Shelf = Shelf { folder: "scripts", extension: "rhai", deep: true };
pub(super) const SCENARIOS: Shelf =
    Shelf { folder: "scenarios", extension: "scenario", deep: true };

impl Shelf {
    fn holds(self, path: &str) -> bool {
        let extension = path.rsplit_once('.').map_or("", |(_, extension)| extension);
        self.covers(path) && extension.eq_ignore_ascii_case(self.extension)
    }

    /// Whether `path` is in its folder, whatever its extension.
    fn covers(self, path: &str) -> bool {
        let Some((folder, rest)) = path.split_once('/') else { return false };
        folder.eq_ignore_ascii_case(self.folder)
            && (self.deep || !rest.contains('/'))
            && !rest.split('/').any(files::is_ignored)
    }
}

/// Paths are from the project's folder, with `/`.
#[derive(Debug)]
pub(super) enum Store {
    Folder(PathBuf),
    Memory(BTreeMap<String, Cow<'static, [u8]>>),
}

/// The files of a [`Shelf`], sorted, and why any folder was left out.
#[derive(Default)]
pub(super) struct Listing {
    pub paths: Vec<String>,
    pub faults: Vec<String>,
}

/// The entry of `folder` called `name`, in any letter case, with accents composed or not.
pub(super) fn entry_named(folder: &Path, name: &str) -> Option<String> {
    if folder.join(name).symlink_metadata().is_ok() {
        return Some(name.to_owned());
    }
    let names =
        fs::read_dir(folder).ok()?.flatten().filter_map(|e| e.file_name().into_string().ok());
    let name = text::fold(name);
    names.filter(|each| text::fold(each) == name).min()
}

/// A path in the project as the disk spells it, so that a project made where letter case and the
/// form of accents do not count works everywhere. Only folders inside the project are looked in.
pub(super) fn as_spelt(root: &Path, path: &str) -> String {
    if root.join(path).symlink_metadata().is_ok() {
        return path.to_owned();
    }
    let mut parts: Vec<String> = Vec::new();
    let mut exists = true;
    for part in path.split('/') {
        let folder = exists.then(|| files::confine(root, parts.join("/")).ok()).flatten();
        let found = folder.and_then(|folder| entry_named(&folder, part));
        exists = found.is_some();
        parts.push(found.unwrap_or_else(|| part.to_owned()));
    }
    parts.join("/")
}

impl Store {
    /// The path of `kharnage.toml`, as it is spelt.
    pub fn settings(&self) -> Option<String> {
        match self {
            Store::Folder(root) => entry_named(root, SETTINGS),
            Store::Memory(all) => all.keys().find(|p| p.eq_ignore_ascii_case(SETTINGS)).cloned(),
        }
    }

    pub fn list(&self, shelf: Shelf) -> Listing {
        let mut listing = self.list_folder(shelf);
        listing.paths.retain(|path| shelf.holds(path));
        listing
    }

    /// The files of every kind in a shelf's folder.
    pub fn list_folder(&self, shelf: Shelf) -> Listing {
        let mut listing = Listing::default();
        match self {
            Store::Memory(all) => listing.paths.extend(all.keys().cloned()),
            Store::Folder(root) => walk(root, shelf, &mut listing),
        }
        listing.paths.retain(|path| shelf.covers(path));
        listing.paths.sort();
        listing.faults.sort();
        listing
    }

    pub fn read(&self, path: &str) -> Result<Vec<u8>, String> {
        let path = path.replace('\\', "/");
        let parts: Vec<&str> = path.split('/').filter(|part| !matches!(*part, "" | ".")).collect();
        let has_drive = path.as_bytes().get(1) == Some(&b':');
        if path.starts_with('/') || has_drive || parts.contains(&"..") {
            return Err(format!("{path} is outside the project"));
        }
        let bytes = match self {
            Store::Folder(root) => files::bytes_of(&files::confine(root, as_spelt(root, &path))?),
            Store::Memory(all) => {
                let path = parts.join("/");
                let alike =
                    || all.iter().find(|(each, _)| text::folded(each) == text::folded(&path));
                let found = all.get(&path).or_else(|| Some(alike()?.1));
                found.map(|bytes| bytes.to_vec()).ok_or_else(|| "there is no such file".to_owned())
            }
        };
        bytes.map_err(|why| format!("cannot read {path}: {why}"))
    }
}

/// Follows only the links that stay in the project, and enters each folder once.
fn walk(root: &Path, shelf: Shelf, listing: &mut Listing) {
    let mut waiting: Vec<String> = entry_named(root, shelf.folder).into_iter().collect();
    let mut entered = HashSet::new();
    while let Some(folder) = waiting.pop() {
        let entries = files::confine(root, &folder).and_then(|real| {
            let above = folder.rsplit_once('/').map_or("", |(above, _)| above);
            if files::confine(root, above)?.starts_with(&real) {
                return Err(format!("{folder} is a link that loops back to a folder above it"));
            }
            if !entered.insert(real.clone()) {
                return Err(format!("{folder} is read twice, because of a link"));
            }
            fs::read_dir(real).map_err(|e| format!("cannot read {folder}: {}", files::reason(&e)))
        });
        let mut entries: Vec<_> = match entries {
            Ok(entries) => entries.flatten().collect(),
            Err(fault) => {
                listing.faults.push(fault);
                continue;
            }
        };
        entries.sort_by_key(fs::DirEntry::file_name);
        for entry in entries {
            let name = entry.file_name().to_string_lossy().into_owned();
            let path = format!("{folder}/{name}");
            let is_link = entry.file_type().is_ok_and(|kind| kind.is_symlink());
            let is_folder = match is_link {
                // A broken link may have been meant as a folder, so it is reported as one.
                true => !shelf.holds(&path) && !entry.path().is_file(),
                false => entry.file_type().is_ok_and(|kind| kind.is_dir()),
            };
            if !is_folder {
                listing.paths.push(path);
            } else if shelf.deep && !files::is_ignored(&name) {
                // Links go last, so that a folder is found under its own name.
                waiting.insert(if is_link { 0 } else { waiting.len() }, path);
            }
        }
    }
}
