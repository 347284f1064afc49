//! What each command last wrote at each path, so that it can tell its own file from a user's.
//!
//! It is kept in the user's data folder, so no output needs a mark, and a stranger's project
//! cannot vouch for a file. Without an entry, a file counts as the user's.

use std::fs;
use std::path::PathBuf;

use super::door::{Door, Target};
use crate::base::stable_hash;
use crate::project::files;

fn entry_path(target: &Target) -> Option<PathBuf> {
    let hash = stable_hash(target.real.as_os_str().as_encoded_bytes().iter().copied());
    Some(files::data_folder()?.join("written").join(format!("{hash:016x}")))
}

fn entry(command: &str, bytes: &[u8]) -> String {
    format!("{command} {} {:016x}\n", bytes.len(), stable_hash(bytes.iter().copied()))
}

pub(super) fn record(door: &Door, command: &str, target: &Target, bytes: &[u8]) {
    let Some(real) = entry_path(target) else { return };
    let place = Target { real, shown: String::new() };
    // The only cost of a failure is a needless `.old` file later.
    let _ = door.stage(&place, entry(command, bytes).as_bytes()).and_then(|new| new.commit());
}

/// Whether `bytes` are what `command` last recorded for the target.
pub(super) fn has(command: &str, target: &Target, bytes: &[u8]) -> bool {
    entry_path(target).and_then(|path| fs::read_to_string(path).ok()) == Some(entry(command, bytes))
}

/// Whether writing `new` at the target loses nothing: no file is there, or it is empty, or the
/// same, or just as `command` left it.
pub(super) fn is_expendable(command: &str, target: &Target, new: &[u8]) -> bool {
    let length = match fs::metadata(&target.real) {
        Ok(old) if old.len() > 0 => old.len(),
        _ => return true,
    };
    let known = entry_path(target).and_then(|path| fs::read_to_string(path).ok());
    let known = known.filter(|known| known.starts_with(&format!("{command} {length} ")));
    // A file of any other length may be vast, and is not read.
    (known.is_some() || length == new.len() as u64)
        && fs::read(&target.real).is_ok_and(|old| old == new || known == Some(entry(command, &old)))
}
