//! Changes to a project's source, by the commands that are meant to make them. Paths are from the
//! project's folder, and a link is followed only while it stays inside.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use super::door::{Door, Target};
use super::ledger;
use crate::base::text;
use crate::project::layout::SCENARIOS;
use crate::project::{Project, files, portable};

/// Writes new files, all or none. `root` is made if need be.
pub(in crate::project) fn create(root: &Path, new: Vec<(String, Vec<u8>)>) -> Result<(), String> {
    let mut writes = Vec::new();
    for (path, bytes) in new {
        let target = match root.is_dir() {
            true => Target::inside(root, &path)?,
            false => Target::named(&root.join(&path))?,
        };
        target.check_new_names(portable::device)?;
        writes.push((target, bytes));
    }
    let door = Door::open(writes.iter().map(|(target, _)| target))?;
    match writes.iter().find(|(target, _)| target.exists()) {
        Some((target, _)) => Err(target.refusal("another program has just made it")),
        None => door.write_all(&writes),
    }
}

impl Project {
    /// Gives factions their new texts, each in its file's encoding, all or none. It refuses if one
    /// of the files is no longer as this project read it.
    pub fn edit_factions(&self, texts: &[(String, String)]) -> Result<(), String> {
        let read = |path| self.faction_file(&text::file_id(path)).1.map(str::to_owned);
        let edits = texts.iter().map(|(path, new)| (path.clone(), read(path), new.clone()));
        self.edit_files(&edits.collect::<Vec<_>>())
    }

    /// [`Project::edit_factions`] for any files, each as its path, the text that was read if it
    /// existed, and its new text.
    pub fn edit_files(&self, texts: &[(String, Option<String>, String)]) -> Result<(), String> {
        let targets = texts.iter().map(|(path, ..)| self.new_target(path));
        let targets = targets.collect::<Result<Vec<_>, _>>()?;
        let door = Door::open(&targets)?;
        let mut writes = Vec::new();
        for (target, (_, read, new)) in targets.into_iter().zip(texts) {
            let old = target.exists().then(|| files::read_bytes(&target.real)).transpose()?;
            let now = old.as_deref().map(text::decode).transpose()?;
            if now != *read {
                return Err(target.refusal("another program has just changed it; try again"));
            }
            writes.push((target, text::encode_like(&old.unwrap_or_default(), new)));
        }
        door.write_all(&writes)
    }

    /// Refuses a path for a new scenario at which `test` would not find it.
    pub fn check_scenario_path(path: &str) -> Result<(), String> {
        match SCENARIOS.holds(path) {
            true => Ok(()),
            false => Err(format!("`test` would skip {path} as a backup; choose another name")),
        }
    }

    /// Writes a scenario and its snapshot, each as a path and a text, both or neither. With `force`
    /// they replace any that are there. A scenario that `pin` did not write is then kept, and the
    /// sentence that says so is returned.
    pub fn pin(
        &self,
        [(path, text), (snapshot_path, snapshot)]: [(&str, &str); 2],
        force: bool,
    ) -> Result<Option<String>, String> {
        let targets = [self.new_target(path)?, self.snapshot_target(snapshot_path)?];
        if !targets[0].real.extension().is_some_and(|e| e.eq_ignore_ascii_case("scenario")) {
            return Err(targets[0].refusal("it is a link to a file that is no scenario"));
        }
        let door = Door::open(&targets)?;
        if let Some(taken) = targets.iter().find(|target| !force && target.exists()) {
            return Err(taken.refusal("another program has just made it"));
        }
        let scenario = door.stage(&targets[0], text.as_bytes())?;
        let snapshot = door.stage(&targets[1], snapshot.as_bytes())?;
        let kept = match ledger::is_expendable("pin", &targets[0], text.as_bytes()) {
            true => scenario.commit().map(|()| None)?,
            false => Some(scenario.commit_keeping_old()?),
        };
        ledger::record(&door, "pin", &targets[0], text.as_bytes());
        snapshot.commit().map(|()| kept)
    }

    /// Writes the whole of a snapshot, or of a pending one, or leaves the old one.
    pub fn write_snapshot(&self, path: &str, bytes: &[u8]) -> Result<(), String> {
        Door::unlocked().stage(&self.snapshot_target(path)?, bytes)?.commit()
    }

    /// Makes a pending snapshot the snapshot, if it still has the text that was `reviewed`.
    pub fn accept_snapshot(&self, pending: &str, reviewed: &str, to: &str) -> Result<(), String> {
        let target = self.snapshot_target(to)?;
        let door = Door::open([&target])?;
        let bytes = self.read(pending)?;
        if text::decode(&bytes)? != reviewed {
            return Err(format!("{pending} has changed since the review began; review it again"));
        }
        door.stage(&target, &bytes)?.commit()?;
        self.remove_pending(pending)
    }

    /// It is no fault if the pending snapshot has gone already. Of a link, only the link goes.
    pub fn remove_pending(&self, path: &str) -> Result<(), String> {
        match fs::remove_file(self.folder()?.join(path)) {
            Err(error) if error.kind() != ErrorKind::NotFound => {
                Err(format!("cannot remove {path}: {}", files::reason(&error)))
            }
            _ => Ok(()),
        }
    }

    fn folder(&self) -> Result<&Path, String> {
        self.writable().map_err(|faults| faults.brief())
    }

    fn new_target(&self, path: &str) -> Result<Target, String> {
        let target = Target::inside(self.folder()?, path)?;
        target.check_new_names(portable::fault).map(|()| target)
    }

    /// A link must not turn the writing of a snapshot into the loss of some other file.
    fn snapshot_target(&self, path: &str) -> Result<Target, String> {
        let target = Target::inside(self.folder()?, path)?;
        let extension = |path: &Path| path.extension().map(|e| e.to_ascii_lowercase());
        match extension(&target.real) == extension(Path::new(path)) {
            true => Ok(target),
            false => Err(target.refusal("it is a link to another kind of file")),
        }
    }
}
