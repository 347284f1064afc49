//! The files that a command makes from a project: reports, sheets, cards and saved games.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use super::door::{Door, Target};
use super::ledger;
use super::source::{self, Part, Sources};
use crate::project::{files, folder, portable};

const IS_SOURCE: &str = "it is part of a project's source; choose another name";

/// Writes the outputs of one command. Each replaces only what that command made and nobody has
/// edited. Any other file is kept as `NAME.EXT.old`, or left alone if it is a project's source.
pub(crate) struct Outputs {
    command: String,
    /// Gets a sentence for each file that is kept.
    tell: fn(&str),
    sources: Mutex<Sources>,
}

impl Outputs {
    pub fn new(command: &str, tell: fn(&str)) -> Outputs {
        Outputs { command: command.to_owned(), tell, sources: Mutex::default() }
    }

    /// At a path that the user named, and through any link.
    pub fn write(&self, path: &Path, bytes: &[u8]) -> Result<(), String> {
        self.put(&named(path, None)?, bytes)
    }

    /// Like [`Outputs::write`], but it may add a scenario to a project.
    pub fn write_scenario(&self, path: &Path, text: &str) -> Result<(), String> {
        self.put(&named(path, Some(Part::Scenario))?, text.as_bytes())
    }

    /// In a folder that the user named, under a name that the command chose. A link of that name
    /// is followed only if it stays in the folder, or in the folder's project.
    pub fn write_in(&self, folder: &Path, name: &str, bytes: &[u8]) -> Result<(), String> {
        let path = folder.join(name);
        let target = Target::named(&path)?;
        if path.is_symlink() {
            let home = folder.canonicalize().map_err(|e| target.refusal(&files::reason(&e)))?;
            if !target.real.starts_with(folder::root_above(&home).unwrap_or(home)) {
                return Err(target.refusal("it is a link that leads outside the project"));
            }
        } else if let Some(made) = target.real.parent() {
            Target { real: made.to_owned(), shown: target.shown.clone() }
                .check_new_names(portable::device)?;
        }
        check_part(&target, &target.real, None)?;
        self.put(&target, bytes)
    }

    /// At a path from a project's folder.
    pub fn write_inside(&self, root: &Path, path: &str, bytes: &[u8]) -> Result<(), String> {
        let target = Target::inside(root, path)?;
        check_part(&target, &target.real, None)?;
        self.put(&target, bytes)
    }

    fn put(&self, target: &Target, bytes: &[u8]) -> Result<(), String> {
        let door = Door::open([target])?;
        let staged = door.stage(target, bytes)?;
        if ledger::is_expendable(&self.command, target, bytes) {
            staged.commit()?;
        } else if self.sources.lock().unwrap_or_else(PoisonError::into_inner).has(target) {
            return Err(target.refusal(IS_SOURCE));
        } else {
            (self.tell)(&staged.commit_keeping_old()?);
        }
        ledger::record(&door, &self.command, target, bytes);
        Ok(())
    }
}

/// Refuses a path that a project would read as anything but `allowed`.
fn check_part(target: &Target, path: &Path, allowed: Option<Part>) -> Result<(), String> {
    match source::part_at(path) {
        None => Ok(()),
        part if part == allowed => target.check_new_names(portable::fault),
        Some(_) if target.exists() => Err(target.refusal(IS_SOURCE)),
        Some(_) => Err(target.refusal("a project would read it as source; choose another name")),
    }
}

fn named(path: &Path, allowed: Option<Part>) -> Result<Target, String> {
    let target = Target::named(path)?;
    target.check_new_names(portable::device)?;
    check_part(&target, path, allowed)?;
    check_part(&target, &target.real, allowed)?;
    Ok(target)
}

/// Writes a saved game, over no file but one whose text `is_saved_game`. If that may have been
/// edited it is kept, and the sentence that says so is returned. Messages call the file `name`.
pub(crate) fn save_game(
    path: &Path,
    name: &str,
    text: &str,
    is_saved_game: fn(&str) -> bool,
) -> Result<Option<String>, String> {
    let other = || format!("{name} is not a saved game, so it is left alone; pick another name");
    let old = || path.exists().then(|| files::read_text(path));
    let is_other = |old: &Result<String, String>| {
        !old.as_ref().is_ok_and(|old| old.trim().is_empty() || is_saved_game(old))
    };
    let target = named(path, Some(Part::Scenario))
        .map_err(|why| if old().as_ref().is_some_and(is_other) { other() } else { why })?;
    let target = Target { shown: name.to_owned(), ..target };
    let door = Door::open([&target])?;
    let old = old();
    if old.as_ref().is_some_and(is_other) {
        return Err(other());
    }
    let goes_on = matches!(old, Some(Ok(old)) if text.starts_with(&old));
    let staged = door.stage(&target, text.as_bytes())?;
    let kept = match goes_on || ledger::is_expendable("save", &target, text.as_bytes()) {
        true => staged.commit().map(|()| None)?,
        false => Some(staged.commit_keeping_old()?),
    };
    ledger::record(&door, "save", &target, text.as_bytes());
    Ok(kept)
}

/// Writes `STEM.scenario` in a folder, or `STEM-2.scenario` and so on if another has that name.
pub(crate) fn write_new_scenario(folder: &Path, stem: &str, text: &str) -> Result<PathBuf, String> {
    let stem = if portable::fault(stem).is_some() { "game" } else { stem };
    let mut path = folder.join(format!("{stem}.scenario"));
    let first = Target { real: Path::new(".").join(&path), shown: path.display().to_string() };
    let door = Door::open([&first])?;
    for next in 2u64.. {
        if path.symlink_metadata().is_err() {
            door.stage(&Target::named(&path)?, text.as_bytes())?.commit()?;
            break;
        }
        if files::read_text(&path).is_ok_and(|old| old == text) {
            break;
        }
        path = folder.join(format!("{stem}-{next}.scenario"));
    }
    Ok(path)
}
