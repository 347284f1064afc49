//! What is wrong with a project's folder and would otherwise pass without a word: files that look
//! meant and are never read, and names that Windows refuses.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use super::layout::{FACTIONS, FileKind, SCENARIOS, SCRIPTS, SETTINGS};
use super::{Project, files, folder, portable};
use crate::base::{Diagnostic, Place, Source, text};
use crate::content::packs;

const KINDS: [(FileKind, &str); 3] =
    [(FACTIONS, "faction"), (SCRIPTS, "script"), (SCENARIOS, "scenario")];
/// What an editor or a browser adds to a name that has its extension already.
const ADDED: [&str; 7] = ["txt", "text", "rtf", "doc", "docx", "md", "html"];

impl Project {
    /// A warning for each.
    pub fn oversights(&self) -> Vec<Diagnostic> {
        let Some(root) = self.root() else { return Vec::new() };
        let mut paths = nearby_files(root);
        let mut used: BTreeSet<_> = self.store.sources().into_iter().chain(self.art()).collect();
        let mut found = unportable(paths.iter().chain(&used));
        paths.retain(|path| !used.contains(path));
        let mut ignored: Vec<_> =
            paths.iter().filter_map(|path| Some((path, self.why_ignored(root, path)?))).collect();
        if !ignored.is_empty() {
            // A link or a `load` may bring in a file that is not found by its name.
            used.extend(self.loaded_files());
            let real = |path: &str| files::place_in(root, path).ok();
            let used: BTreeSet<_> = used.iter().filter_map(|path| real(path)).collect();
            ignored.retain(|(path, _)| real(path).is_none_or(|real| !used.contains(&real)));
        }
        found.extend(ignored.into_iter().map(|(path, (why, remedy))| {
            warning(path, format!("{path} is ignored, as {why}"), remedy)
        }));
        found.extend(self.unlisted_packs(root));
        found
    }

    fn unlisted_packs(&self, root: &Path) -> impl Iterator<Item = Diagnostic> {
        let (top, listed) = (files::as_spelt(root, packs::FOLDER), self.store.packs());
        let names: Vec<_> = files::confine(root, &top).iter().flat_map(|it| entries(it)).collect();
        names.into_iter().filter(|name| text::is_id(name)).filter_map(move |name| {
            let folder = format!("{top}/{name}");
            let is_meant = self.read(&format!("{folder}/{SETTINGS}")).is_ok();
            (is_meant && !listed.contains(&(text::fold(&folder) + "/"))).then(|| {
                let message = format!("{folder} is ignored, as {SETTINGS} does not list it");
                warning(&folder, message, format!("`kharnage add {folder}` lists it"))
            })
        })
    }

    /// Why a file that looks meant is not read, and what would work.
    fn why_ignored(&self, root: &Path, path: &str) -> Option<(String, String)> {
        let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
        let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
        let extension = extension.to_ascii_lowercase();
        let text = || self.read_text(path).unwrap_or_default();
        if files::is_ignored(name) {
            // A copy that an editor made has no snapshot.
            let is_test = root.join(folder).join(format!("{stem}.snap")).exists();
            let is_hidden_or_lock = name.starts_with('.') || name.starts_with("~$");
            return (extension == SCENARIOS.extension && is_test && !is_hidden_or_lock).then(
                || ("its name is that of a backup".into(), "rename it and its snapshot".into()),
            );
        }
        if let Some((kind, noun)) = KINDS.into_iter().find(|(kind, _)| kind.extension == extension)
        {
            let top = folder.split('/').next().unwrap_or_default();
            let why = match noun {
                // Games are saved beside the project, and other programs have TOML files too.
                "scenario" if folder.is_empty() => return None,
                "faction" if !is_faction(&text()) && !top.eq_ignore_ascii_case(kind.folder) => {
                    return None;
                }
                _ if top.eq_ignore_ascii_case(kind.folder) => "it is in a subfolder".to_owned(),
                _ => format!("a {noun} is read only from {}/", kind.folder),
            };
            return Some((why, format!("move it to {}/{name}", kind.folder)));
        }
        let (kind, _) =
            KINDS.into_iter().find(|(kind, _)| FileKind { deep: true, ..*kind }.covers(path))?;
        let wanted = kind.extension;
        let is_plain = extension.is_empty() || ADDED.contains(&&*extension);
        let doubled = stem.rsplit_once('.').filter(|(_, inner)| inner.eq_ignore_ascii_case(wanted));
        let is_meant = match doubled {
            Some(_) => is_plain,
            None if extension.is_empty() || extension == "txt" => looks_like(kind, &text()),
            None => {
                !is_plain && strsim::damerau_levenshtein(&extension, wanted) <= 1 + wanted.len() / 8
            }
        };
        let stem = doubled.map_or(stem, |(stem, _)| stem);
        is_meant.then(|| {
            (format!("its name does not end in .{wanted}"), format!("rename it to {stem}.{wanted}"))
        })
    }

    /// Each path that a `load` in a scenario may mean.
    fn loaded_files(&self) -> Vec<String> {
        let mut paths = Vec::new();
        for scenario in self.scenarios() {
            for line in self.read_text(&scenario).unwrap_or_default().lines() {
                let Some((verb, rest)) = line.trim().split_once(' ') else { continue };
                let name = rest.split(" #").next().unwrap_or(rest).trim_matches([' ', '"', '\'']);
                if verb.eq_ignore_ascii_case("load") {
                    let names = [name.to_owned(), format!("{name}.{}", SCENARIOS.extension)];
                    let from =
                        |file| names.iter().filter_map(move |name| files::beside(file, name));
                    paths.extend(from(&scenario).chain(from("")));
                }
            }
        }
        paths
    }

    /// Why the working directory is no project, if it seems meant to be one.
    pub fn oversight_here() -> Option<Diagnostic> {
        let is_sign = |name: &String| {
            let name = text::fold(name);
            name == FACTIONS.folder || name.starts_with(SETTINGS)
        };
        let sign = entries(Path::new(".")).find(is_sign)?;
        let message = format!("{sign} is ignored, as this folder has no {SETTINGS}");
        let hint = "this is the built-in starter set; `kharnage init` makes the folder a project";
        Some(Diagnostic::warning(message).hint(hint.to_owned()))
    }
}

fn warning(path: &str, message: String, remedy: String) -> Diagnostic {
    Diagnostic::warning(message).at(Place::new(&Source::new(path, ""), 0..0)).hint(remedy)
}

fn entries(folder: &Path) -> impl Iterator<Item = String> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.map(|entry| entry.file_name().to_string_lossy().into_owned())
}

/// The files at the top of the project, and those in its own folders or in any with nearly their
/// names. The rest may be anything, and vast.
fn nearby_files(root: &Path) -> BTreeSet<String> {
    let mut paths = BTreeSet::new();
    for name in entries(root) {
        let is_near = |(kind, _): &(FileKind, &str)| {
            strsim::damerau_levenshtein(&text::fold(&name), kind.folder) <= 2
        };
        if !root.join(&name).is_dir() {
            paths.insert(name);
        } else if KINDS.iter().any(is_near) && !files::is_ignored(&name) {
            paths.extend(
                folder::walk_from(root, Some(name), FileKind { deep: true, ..FACTIONS }).paths,
            );
        }
    }
    paths
}

/// One warning for each file or folder on those paths whose name Windows refuses.
fn unportable<'a>(paths: impl Iterator<Item = &'a String>) -> Vec<Diagnostic> {
    let mut faults = BTreeSet::new();
    for path in paths {
        for end in path.match_indices('/').map(|(end, _)| end).chain([path.len()]) {
            let name = path[..end].rsplit('/').next().unwrap_or_default();
            faults.extend(portable::fault(name).map(|why| (&path[..end], why)));
        }
    }
    let faults = faults.into_iter();
    faults
        .map(|(path, why)| {
            warning(
                path,
                format!("{path} cannot be copied to Windows"),
                format!("{why}; rename it"),
            )
        })
        .collect()
}

fn is_faction(text: &str) -> bool {
    let starts = ["[units", "[cards", "[generals", "units.", "cards.", "extends ", "extends="];
    text.lines().any(|line| starts.iter().any(|start| line.trim_start().starts_with(start)))
}

fn looks_like(kind: FileKind, text: &str) -> bool {
    let mut lines = text.lines().map(str::trim).filter(|l| !l.is_empty() && !l.starts_with('#'));
    match kind.extension {
        "toml" => is_faction(text),
        "rhai" => lines.any(|line| line.starts_with("fn ") && line.contains('(')),
        _ => lines.next().is_some_and(|line| line.starts_with("new ")),
    }
}
