//! What a server keeps between its runs: its keys, and the games under way.
//!
//! It lies in the user's data folder, so no key goes into git or into a shared copy of the project,
//! and a stranger's project cannot bring a key of its own.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::autosave::folder_name;
use super::door::{Door, rename};
use crate::project::files::{self, reason};

/// One project's folder, which one process has at a time. Only its user can read the files.
pub(crate) struct Vault {
    folder: PathBuf,
    lock: File,
}

impl Vault {
    /// That of the project at `root`.
    pub fn open(root: &Path) -> Result<Vault, String> {
        let data = files::data_folder().ok_or("there is no home folder to keep games in")?;
        let folder = data.join("served").join(folder_name(root));
        let open =
            |()| File::options().create(true).truncate(false).write(true).open(folder.join("lock"));
        let lock = fs::create_dir_all(&folder).and_then(open);
        let lock = lock.map_err(|error| fault("write", &folder, &error))?;
        Ok(Vault { folder, lock })
    }

    /// Returns `false` if another process has it. A file system with no locks cannot tell.
    pub fn claim(&self) -> bool {
        !matches!(self.lock.try_lock(), Err(TryLockError::WouldBlock))
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.join(name)
    }

    /// The names of the files that end so, without that ending, sorted.
    pub fn stems(&self, ending: &str) -> Vec<String> {
        let entries = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let names = entries.filter_map(|entry| entry.file_name().into_string().ok());
        let mut stems: Vec<_> =
            names.filter_map(|name| Some(name.strip_suffix(ending)?.to_owned())).collect();
        stems.sort();
        stems
    }

    /// `None` if there is no such file.
    pub fn read(&self, name: &str) -> Result<Option<Vec<u8>>, String> {
        match fs::read(self.path(name)) {
            Ok(bytes) => Ok(Some(bytes)),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            Err(error) => Err(fault("read", &self.path(name), &error)),
        }
    }

    /// The file is on the disk, whole, when this returns.
    pub fn write(&self, name: &str, bytes: &[u8]) -> Result<(), String> {
        let (path, _door) = (self.path(name), Door::unlocked());
        let write = || {
            let mut file = tempfile::NamedTempFile::new_in(&self.folder)?;
            file.write_all(bytes)?;
            file.as_file().sync_data()?;
            let staged = file.into_temp_path().keep()?;
            rename(&staged, &path).inspect_err(|_| drop(fs::remove_file(&staged)))?;
            // Not every system can open a folder to flush the new name.
            let _ = File::open(&self.folder).and_then(|folder| folder.sync_all());
            Ok(())
        };
        write().map_err(|error| fault("write", &path, &error))
    }

    pub fn remove(&self, name: &str) -> Result<(), String> {
        fs::remove_file(self.path(name)).map_err(|error| fault("remove", &self.path(name), &error))
    }
}

fn fault(verb: &str, path: &Path, error: &io::Error) -> String {
    format!("cannot {verb} {}: {}", path.display(), reason(error))
}
