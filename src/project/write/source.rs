//! Whether a path is part of the source of a project: of any project, not only the open one.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::door::Target;
use crate::project::layout::{FACTIONS, SCENARIOS, SCRIPTS, SETTINGS, SNAPSHOTS};
use crate::project::{Project, files, folder};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Part {
    /// Settings, a faction, a script or a snapshot.
    Content,
    Scenario,
}

/// What a project would read a file at `path` as, whether or not one is there.
pub(super) fn part_at(path: &Path) -> Option<Part> {
    if path.file_name()?.eq_ignore_ascii_case(SETTINGS) {
        return Some(Part::Content);
    }
    let kinds = [FACTIONS, SCRIPTS, SNAPSHOTS, SCENARIOS];
    let extension = path.extension()?;
    let kind = kinds.into_iter().find(|kind| extension.eq_ignore_ascii_case(kind.extension))?;
    let path = std::path::absolute(path).ok()?;
    let inside = path.strip_prefix(folder::root_above(&path)?).ok()?;
    let part = if kind.extension == SCENARIOS.extension { Part::Scenario } else { Part::Content };
    kind.holds(&inside.to_string_lossy().replace('\\', "/")).then_some(part)
}

/// The real place of every file that each project uses, by its folder. Only these tell of art,
/// and of a file that a link brings into a project.
#[derive(Default)]
pub(super) struct Sources(BTreeMap<PathBuf, BTreeSet<PathBuf>>);

impl Sources {
    pub fn has(&mut self, target: &Target) -> bool {
        let Some(root) = folder::root_above(&target.real) else { return false };
        let used = self.0.entry(root).or_insert_with_key(|root| {
            let Ok(project) = Project::open(Some(root), None) else { return BTreeSet::new() };
            let paths = [project.store.sources(), project.art()].concat();
            paths.iter().filter_map(|path| files::place_in(root, path).ok()).collect()
        });
        used.contains(&target.real)
    }
}
