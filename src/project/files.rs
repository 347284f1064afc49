//! Reaching files safely: bounded reads, and paths that stay inside.

use std::fs::{self, File};
use std::io::{self, Read};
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

/// Whether a write to `path` would replace something.
pub(crate) fn exists(path: &Path) -> bool {
    path.exists()
}

/// The first of `paths` that is a plain file.
pub(crate) fn first_file(paths: impl IntoIterator<Item = PathBuf>) -> Option<PathBuf> {
    paths.into_iter().find(|path| path.is_file())
}

/// The program's own folder among the user's data. It may not exist yet.
pub(crate) fn data_folder() -> Option<PathBuf> {
    dirs::data_local_dir().map(|data| data.join("kharnage"))
}

/// A folder that is removed, with all that is in it, when this is dropped.
pub(crate) struct TemporaryFolder(tempfile::TempDir);

impl TemporaryFolder {
    pub fn new() -> Result<TemporaryFolder, String> {
        let made = tempfile::Builder::new().prefix("kharnage-").tempdir();
        made.map(TemporaryFolder).map_err(|error| {
            let (place, why) = (std::env::temp_dir(), reason(&error));
            format!("cannot make a temporary folder in {}: {why}", place.display())
        })
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }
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
        let folder = exists.then(|| confine(root, parts.join("/")).ok()).flatten();
        let found = folder.and_then(|folder| entry_named(&folder, part));
        exists = found.is_some();
        parts.push(found.unwrap_or_else(|| part.to_owned()));
    }
    parts.join("/")
}

/// Like [`confine`], through the folders that are there, however they are spelt.
pub(crate) fn place_in(root: &Path, path: &str) -> Result<PathBuf, String> {
    confine(root, as_spelt(root, path))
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
