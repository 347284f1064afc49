//! Which files make up a project, and the folder of each kind.

use super::files;
use crate::base::Source;
use crate::content::{Document, keys, packs};
use crate::language;

pub(super) const SETTINGS: &str = "kharnage.toml";

/// With the packs of packs. A link can make a pack hold itself.
const MAX_PACKS: usize = 64;
const MAX_DEPTH: usize = 6;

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
pub(super) const PLAYTESTS: FileKind = FileKind { folder: "playtests", ..SCENARIOS };
pub(super) const TRANSLATIONS: FileKind = FileKind { folder: language::FOLDER, ..FACTIONS };
pub(super) const MESSAGES: FileKind = FileKind { extension: "ftl", ..TRANSLATIONS };

impl FileKind {
    pub fn holds(self, path: &str) -> bool {
        let extension = path.rsplit_once('.').map_or("", |(_, extension)| extension);
        self.covers(path) && extension.eq_ignore_ascii_case(self.extension)
    }

    /// [`FileKind::holds`], in the project or in a pack.
    pub fn holds_anywhere(self, path: &str) -> bool {
        self.holds(&path[packs::folder_of(path).len()..])
    }

    /// Whether `path` is in its folder, whatever its extension.
    pub fn covers(self, path: &str) -> bool {
        let Some((folder, rest)) = path.split_once('/') else { return false };
        folder.eq_ignore_ascii_case(self.folder)
            && (self.deep || !rest.contains('/'))
            && !rest.split('/').any(files::is_ignored)
    }
}

/// What a file that people write by hand is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    Settings,
    Faction,
    Script,
    Scenario,
    Translation,
}

impl Purpose {
    /// `path` is from the project's folder. A saved game is a scenario, wherever it is.
    pub fn of(path: &str) -> Option<Purpose> {
        let inside = &path[packs::folder_of(path).len()..];
        let extension = inside.rsplit_once('.')?.1;
        let kinds = [
            (inside.eq_ignore_ascii_case(SETTINGS), Purpose::Settings),
            (FACTIONS.holds(inside), Purpose::Faction),
            (SCRIPTS.holds(inside), Purpose::Script),
            (TRANSLATIONS.holds(inside), Purpose::Translation),
            (extension.eq_ignore_ascii_case(SCENARIOS.extension), Purpose::Scenario),
        ];
        kinds.into_iter().find(|kind| kind.0).map(|kind| kind.1)
    }
}

/// The files of a [`FileKind`], sorted, and why any folder was left out.
#[derive(Default)]
pub(super) struct Listing {
    pub paths: Vec<String>,
    pub faults: Vec<String>,
}

/// Why the pack in that folder cannot follow that many others, if it cannot.
pub(super) fn pack_limit(earlier: usize, folder: &str) -> Option<String> {
    (earlier >= MAX_PACKS || packs::depth(&packs::scope_of(folder)) > MAX_DEPTH).then(|| {
        format!("a project has at most {MAX_PACKS} packs, and {MAX_DEPTH} inside one another")
    })
}

/// The folder of each pack, such as `packs/bob/`, with those of the packs that they list in turn.
/// `settings` gives the text of the settings in a folder. The list ends at any [`pack_limit`].
pub(super) fn pack_folders(mut settings: impl FnMut(&str) -> Option<String>) -> Vec<String> {
    let (mut found, mut waiting) = (Vec::new(), vec![String::new()]);
    while let Some(folder) = waiting.pop() {
        let source = Source::new(SETTINGS, settings(&folder).unwrap_or_default());
        for name in Document::parse(&source, keys::PROJECT).packs() {
            let inner = format!("{folder}{}/{name}/", packs::FOLDER);
            found.push(inner.clone());
            if pack_limit(found.len() - 1, &inner).is_some() {
                return found;
            }
            waiting.push(inner);
        }
    }
    found
}
