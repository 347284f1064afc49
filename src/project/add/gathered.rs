//! The files of another project, taken in within bounds.

use std::collections::BTreeMap;

use crate::base::text::thousands;
use crate::project::files::MAX_FILE;
use crate::project::portable;
use crate::project::store::InMemory;

/// Files and folders.
pub(super) const MAX_ENTRIES: usize = 10_000;
pub(super) const MAX_BYTES: u64 = 256 << 20;

#[derive(Default)]
pub(super) struct Gathered {
    pub files: InMemory,
    /// Why each of the other files cannot be in a project, by path.
    pub left_out: BTreeMap<String, String>,
    size: u64,
}

/// Whether a file or folder is hidden, or is what a system or a failed test leaves behind.
pub(super) fn is_litter(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    name.starts_with('.')
        || name.ends_with(".snap.new")
        || ["__macosx", "thumbs.db", "desktop.ini", "icon\r"].contains(&&*name)
}

pub(super) fn too_many() -> String {
    format!("it has more than the limit of {} files and folders", thousands(MAX_ENTRIES as i64))
}

pub(super) fn too_large() -> String {
    format!("its files come to more than the limit of {} MiB", MAX_BYTES >> 20)
}

impl Gathered {
    /// Takes a file that claims that size. `read` is called only if it can be in a project.
    pub fn take(
        &mut self,
        path: String,
        size: u64,
        read: impl FnOnce() -> Result<Vec<u8>, String>,
    ) -> Result<(), String> {
        let large = || format!("it is larger than the limit of {} MiB", MAX_FILE >> 20);
        if let Some(why) =
            path.split('/').find_map(portable::fault).or((size > MAX_FILE).then(large))
        {
            self.left_out.insert(path, why);
            return Ok(());
        }
        let bytes = read()?;
        self.size += bytes.len() as u64;
        if self.size > MAX_BYTES {
            return Err(too_large());
        }
        match self.files.insert(path.clone(), bytes.into()) {
            Some(_) => Err(format!("it has {path} twice")),
            None => Ok(()),
        }
    }
}
