//! A project on the disk: finding its folder, and listing the files in it.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use super::files::{self, entry_named};
use super::layout::{FileKind, Listing, SETTINGS};
use crate::base::{Diagnostic, Diagnostics, paths};
use crate::content::packs;

/// `dir`, which must be a project, or else the nearest project above `near` or the working directory.
pub(super) fn locate(
    dir: Option<&Path>,
    near: Option<&Path>,
) -> Result<Option<PathBuf>, Diagnostics> {
    let Some(dir) = dir else {
        return Ok(near.and_then(root_above).or_else(|| root_above(Path::new("."))));
    };
    if let Some(root) = absolute(dir).filter(|root| is_project(root)) {
        return Ok(Some(root));
    }
    let why = if dir.is_dir() { "it has no kharnage.toml" } else { "there is no such folder" };
    let fault = Diagnostic::error(format!("{} is not a project: {why}", dir.display()));
    Err(fault.hint("`kharnage init DIR` starts one".to_owned()).into())
}

fn is_project(folder: &Path) -> bool {
    entry_named(folder, SETTINGS).is_some()
}

/// The nearest project at or above `path`.
pub(super) fn root_above(path: &Path) -> Option<PathBuf> {
    absolute(path)?.ancestors().find(|folder| is_project(folder)).map(Path::to_owned)
}

/// The project that reads the file at `path`. For a pack's file, that is the one which has the pack.
pub(super) fn owner_of(path: &Path) -> Option<PathBuf> {
    let outer = |root: &PathBuf| {
        let folder = root.parent().filter(|folder| {
            folder.file_name().is_some_and(|name| name.eq_ignore_ascii_case(packs::FOLDER))
        });
        folder?.parent().filter(|outer| is_project(outer)).map(Path::to_owned)
    };
    std::iter::successors(root_above(path), outer).last()
}

/// The path from `root` of a file that is in it. The file may be a link: where it stands counts.
pub(super) fn path_from(root: &Path, path: &Path) -> Option<String> {
    let folder = Path::new(".").join(path).parent()?.canonicalize().ok()?;
    let within = folder.strip_prefix(root.canonicalize().ok()?).ok()?.join(path.file_name()?);
    Some(within.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/"))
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
    Some(paths::plain(&folder.ancestors().find_map(real)?).components().collect())
}

/// Follows only the links that stay in the project, and enters each folder once. `pack` is a pack's
/// folder, or empty.
pub(super) fn walk(root: &Path, pack: &str, kind: FileKind) -> Listing {
    let spelt = files::as_spelt(root, pack);
    let top = files::confine(root, &spelt).ok().and_then(|real| entry_named(&real, kind.folder));
    walk_from(root, top.map(|top| [spelt, top].concat()), kind)
}

/// Like [`walk`], in any folder at the top of the project.
pub(super) fn walk_from(root: &Path, top: Option<String>, kind: FileKind) -> Listing {
    let mut listing = Listing::default();
    let mut waiting: Vec<String> = top.into_iter().collect();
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
            let is_link = entry.file_type().is_ok_and(|it| it.is_symlink());
            let is_folder = match is_link {
                // A broken link may have been meant as a folder, so it is reported as one.
                true => !kind.holds_anywhere(&path) && !entry.path().is_file(),
                false => entry.file_type().is_ok_and(|it| it.is_dir()),
            };
            if !is_folder {
                listing.paths.push(path);
            } else if kind.deep && !files::is_ignored(&name) {
                // Links go last, so that a folder is found under its own name.
                waiting.insert(if is_link { 0 } else { waiting.len() }, path);
            }
        }
    }
    listing
}
