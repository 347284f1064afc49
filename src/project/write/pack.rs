//! Puts a pack's folder in place whole, and lists it in `kharnage.toml`: both or neither.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use super::door::{Door, Target, rename};
use super::ledger;
use crate::base::{stable_hash, text};
use crate::project::files;
use crate::project::layout::SETTINGS;
use crate::project::store::InMemory;

const COMMAND: &str = "add";

/// While it is open, no other `kharnage` writes the project's settings.
pub(in crate::project) struct PackWriter {
    door: Door,
    settings: Target,
    /// If it is a link, this is the link itself, so that nothing is replaced through one.
    pack: Target,
}

impl PackWriter {
    /// `folder` is the pack's, from `root`.
    pub fn open(root: &Path, folder: &str) -> Result<PackWriter, String> {
        let settings = Target::inside(root, SETTINGS)?;
        let spelt = files::as_spelt(root, folder);
        let (above, name) = spelt.rsplit_once('/').unwrap_or_default();
        let pack = Target { real: files::confine(root, above)?.join(name), shown: spelt.clone() };
        Ok(PackWriter { door: Door::open([&settings])?, settings, pack })
    }

    pub fn is_taken(&self) -> bool {
        self.pack.exists()
    }

    /// Either may be left as it is. A folder that is there and is not as `add` left it is kept, and
    /// the sentence that says so is returned.
    pub fn write(
        &self,
        files: Option<&InMemory>,
        settings: Option<&String>,
    ) -> Result<Option<String>, String> {
        let stage = |new: &String| {
            let old = files::read_bytes(&self.settings.real)?;
            self.door.stage(&self.settings, &text::encode_like(&old, new))
        };
        let settings = settings.map(stage).transpose()?;
        let list = || settings.map_or(Ok(()), |staged| staged.commit());
        let Some(files) = files else { return list().map(|()| None) };

        let (pack, fault) = (&self.pack, |error| self.pack.fault(&error));
        let near =
            pack.folder().ancestors().find(|folder| folder.is_dir()).unwrap_or(pack.folder());
        let scratch =
            tempfile::Builder::new().prefix(".kharnage-").tempdir_in(near).map_err(fault)?;
        let (new, old) = (scratch.path().join("new"), scratch.path().join("old"));
        fill(&new, files).map_err(fault)?;
        let written = digest(&new).unwrap_or_default();
        fs::create_dir_all(pack.folder()).map_err(fault)?;
        let kept = match digest(&pack.real) {
            _ if !pack.exists() => None,
            Some(now) if now == written || ledger::has(COMMAND, pack, &now) => {
                rename(&pack.real, &old).map(|()| None).map_err(fault)?
            }
            _ => Some(pack.keep_old()?),
        };
        if let Err(why) = rename(&new, &pack.real).map_err(fault).and_then(|()| list()) {
            // Each of these fails only where it has nothing to take back.
            let _ = rename(&pack.real, &new);
            let _ = rename(&old, &pack.real);
            return Err([why].into_iter().chain(kept).collect::<Vec<_>>().join(". "));
        }
        ledger::record(&self.door, COMMAND, pack, &written);
        Ok(kept)
    }
}

fn fill(folder: &Path, files: &InMemory) -> io::Result<()> {
    for (path, bytes) in files {
        let path = folder.join(path);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        File::create_new(path)?.write_all(bytes)?;
    }
    Ok(())
}

/// The path and a hash of every file below a folder. `None` if it holds what `add` never writes.
fn digest(top: &Path) -> Option<Vec<u8>> {
    let (mut waiting, mut lines) = (vec![top.to_owned()], BTreeSet::new());
    while let Some(path) = waiting.pop() {
        if path.is_symlink() {
            return None;
        } else if path.is_dir() {
            for entry in fs::read_dir(&path).ok()? {
                waiting.push(entry.ok()?.path());
            }
        } else if !path.ends_with(".DS_Store") {
            let hash = stable_hash(files::bytes_of(&path).ok()?);
            lines.insert(format!("{:?} {hash:016x}\n", path.strip_prefix(top).ok()?));
        }
    }
    Some(lines.into_iter().flat_map(String::into_bytes).collect())
}
