//! Which files make up a project, and the folder of each kind.

use super::files;

pub(super) const SETTINGS: &str = "kharnage.toml";

/// One kind of file, and the folder that holds it.
#[derive(Clone, Copy)]
pub(super) struct FileKind {
    pub folder: &'static str,
    pub extension: &'static str,
    /// Whether its subfolders count.
    pub deep: bool,
}

pub(super) const FACTIONS: FileKind =
    FileKind { folder: "factions", extension: "toml", deep: false };
pub(super) const SCRIPTS: FileKind = FileKind { folder: "scripts", extension: "rhai", deep: true };
pub(super) const SCENARIOS: FileKind =
    FileKind { folder: "scenarios", extension: "scenario", deep: true };
pub(super) const SNAPSHOTS: FileKind = FileKind { extension: "snap", ..SCENARIOS };

impl FileKind {
    pub fn holds(self, path: &str) -> bool {
        let extension = path.rsplit_once('.').map_or("", |(_, extension)| extension);
        self.covers(path) && extension.eq_ignore_ascii_case(self.extension)
    }

    /// Whether `path` is in its folder, whatever its extension.
    pub fn covers(self, path: &str) -> bool {
        let Some((folder, rest)) = path.split_once('/') else { return false };
        folder.eq_ignore_ascii_case(self.folder)
            && (self.deep || !rest.contains('/'))
            && !rest.split('/').any(files::is_ignored)
    }
}

/// The files of a [`FileKind`], sorted, and why any folder was left out.
#[derive(Default)]
pub(super) struct Listing {
    pub paths: Vec<String>,
    pub faults: Vec<String>,
}
