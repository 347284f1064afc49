//! Changes to the files in a project's folder. A fault names a file by its path from there.

use std::fs;
use std::io::ErrorKind;
use std::path::PathBuf;

use super::{Project, files};

impl Project {
    /// Writes the whole file, or leaves the old one.
    pub fn write_file(&self, path: &str, bytes: &[u8]) -> Result<(), String> {
        let full = self.on_disk(path)?;
        files::write_atomic(&full, bytes)
            .map_err(|why| why.replacen(&*full.to_string_lossy(), path, 1))
    }

    /// Replaces any file at `to`.
    pub fn rename_file(&self, from: &str, to: &str) -> Result<(), String> {
        fs::rename(self.on_disk(from)?, self.on_disk(to)?)
            .map_err(|error| format!("cannot write {to}: {}", files::reason(&error)))
    }

    /// It is no fault if the file has gone already.
    pub fn remove_file(&self, path: &str) -> Result<(), String> {
        match fs::remove_file(self.on_disk(path)?) {
            Err(error) if error.kind() != ErrorKind::NotFound => {
                Err(format!("cannot remove {path}: {}", files::reason(&error)))
            }
            _ => Ok(()),
        }
    }

    fn on_disk(&self, path: &str) -> Result<PathBuf, String> {
        Ok(self.writable().map_err(|faults| faults.brief())?.join(path))
    }
}
