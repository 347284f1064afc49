//! Reading and writing files safely: bounded reads, atomic writes, and paths that stay inside.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Component, Path, PathBuf};

use crate::base::text;

/// The largest file that is read, in bytes.
pub(crate) const MAX_FILE: u64 = 4 << 20;

/// Whether a file or folder is hidden, or is an editor's backup or lock.
pub(crate) fn is_ignored(name: &str) -> bool {
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem).to_ascii_lowercase();
    let copy = ["~", ".bak", ".orig", ".old", ".tmp"].iter().any(|end| stem.ends_with(end));
    name.starts_with(['.', '#', '~']) || name.ends_with('~') || copy || name == "__MACOSX"
}

/// The cause of an I/O error, without its number.
pub(crate) fn reason(error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::NotFound => "there is no such file".to_owned(),
        io::ErrorKind::PermissionDenied => "permission is denied".to_owned(),
        _ => {
            let message = error.to_string();
            message.split(" (os error").next().unwrap_or_default().to_lowercase()
        }
    }
}

/// The bytes of a plain file, or why not. The reason does not name the file.
pub(super) fn bytes_of(path: &Path) -> Result<Vec<u8>, String> {
    // Opening a pipe would wait for ever, so this looks first.
    let metadata = fs::metadata(path).map_err(|error| reason(&error))?;
    if !metadata.is_file() {
        let what = if metadata.is_dir() { "a folder" } else { "a pipe or a device" };
        return Err(format!("it is {what}, not a file"));
    }
    let mut bytes = Vec::with_capacity(metadata.len().min(MAX_FILE) as usize);
    let read = File::open(path).and_then(|file| file.take(MAX_FILE + 1).read_to_end(&mut bytes));
    read.map_err(|error| reason(&error))?;
    if bytes.len() as u64 > MAX_FILE {
        return Err(format!("it is larger than the limit of {} MiB", MAX_FILE >> 20));
    }
    Ok(bytes)
}

/// A file of at most [`MAX_FILE`] bytes.
pub(crate) fn read_bytes(path: &Path) -> Result<Vec<u8>, String> {
    bytes_of(path).map_err(|why| format!("cannot read {}: {why}", path.display()))
}

/// A file of at most [`MAX_FILE`] bytes, through [`text::decode`].
pub(crate) fn read_text(path: &Path) -> Result<String, String> {
    text::decode(&read_bytes(path)?).map_err(|why| format!("cannot read {}: {why}", path.display()))
}

/// A file's new bytes, written beside it and ready to take its place.
pub(crate) struct Staged {
    file: tempfile::TempPath,
    path: PathBuf,
}

fn cannot_write(path: &Path, error: &io::Error) -> String {
    let why = match error.kind() {
        io::ErrorKind::PermissionDenied | io::ErrorKind::ReadOnlyFilesystem => {
            "it or its folder is read-only, or another program has it open".to_owned()
        }
        io::ErrorKind::AlreadyExists | io::ErrorKind::NotADirectory => {
            "a file stands where its folder should be".to_owned()
        }
        _ => reason(error),
    };
    format!("cannot write {}: {why}", path.display())
}

impl Staged {
    pub fn new(path: &Path, bytes: &[u8]) -> Result<Staged, String> {
        let stage = || {
            let old = fs::metadata(path).ok();
            if old.as_ref().is_some_and(|old| !old.is_file()) {
                return Err(io::Error::other("it is a folder or a device, not a file"));
            }
            if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
                return Err(io::ErrorKind::PermissionDenied.into());
            }
            let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
            let folder = folder.unwrap_or(Path::new("."));
            fs::create_dir_all(folder)?;
            // Opened by hand, as a temporary file would be private to its owner.
            let mut file = tempfile::Builder::new()
                .prefix(".kharnage-")
                .make_in(folder, |at| File::create_new(at))?;
            file.as_file_mut().write_all(bytes)?;
            if let Some(old) = old {
                file.as_file().set_permissions(old.permissions())?;
            }
            Ok(file.into_temp_path())
        };
        let file = stage().map_err(|error| cannot_write(path, &error))?;
        Ok(Staged { file, path: path.to_owned() })
    }

    /// A link at the path is replaced, not followed.
    pub fn commit(self) -> Result<(), String> {
        self.file.persist(&self.path).map_err(|failure| cannot_write(&self.path, &failure.error))
    }
}

/// Writes the whole file or leaves the old one, and makes its folder if need be.
pub(crate) fn write_atomic(path: &Path, bytes: &[u8]) -> Result<(), String> {
    Staged::new(path, bytes)?.commit()
}

/// The path in the project of `link`, which is written in the file at `path`, unless it leads out.
pub(crate) fn beside(path: &str, link: &str) -> Option<String> {
    if link.starts_with(['/', '\\']) || link.contains(':') {
        return None;
    }
    let steps = |path| str::split(path, ['/', '\\']).filter(|&part| !matches!(part, "" | "."));
    let mut parts: Vec<_> = steps(path).collect();
    parts.pop();
    for part in steps(link) {
        match part {
            ".." => drop(parts.pop()?),
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}

/// Like [`confine`], for a file to write: it goes in the folders that are there, however they are
/// spelt.
pub(crate) fn place_in(root: &Path, path: &str) -> Result<PathBuf, String> {
    confine(root, super::store::as_spelt(root, path))
}

/// The real place of `path`, which is absolute or from `root`, if that is inside `root`.
/// Neither need exist beyond `root` itself.
pub(crate) fn confine(root: &Path, path: impl AsRef<Path>) -> Result<PathBuf, String> {
    let path = path.as_ref();
    let outside = || format!("{} is outside the project", path.display());
    let real_root = (Path::new(".").join(root).canonicalize())
        .map_err(|error| format!("cannot read {}: {}", root.display(), reason(&error)))?;
    let mut real = if path.is_absolute() { PathBuf::new() } else { real_root.clone() };
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir => drop(real.pop()),
            Component::Prefix(_) => real.push(part),
            _ => {
                real.push(part);
                match real.canonicalize() {
                    Ok(resolved) => real = resolved,
                    Err(_) if real.is_symlink() => {
                        return Err(format!(
                            "{} is a link that loops or leads nowhere",
                            path.display()
                        ));
                    }
                    Err(_) => {}
                }
            }
        }
    }
    if real.starts_with(&real_root) { Ok(real) } else { Err(outside()) }
}
