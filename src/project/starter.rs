//! The starter set: the repository's own project, built into the binary.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::LazyLock;

use include_dir::{Dir, include_dir};

use super::store::InMemory;
use super::{files, layout};
use crate::base::text;

const SETTINGS: &[u8] = include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/kharnage.toml"));

static FOLDERS: [(&str, Dir); 3] = [
    ("factions", include_dir!("$CARGO_MANIFEST_DIR/factions")),
    ("scripts", include_dir!("$CARGO_MANIFEST_DIR/scripts")),
    ("scenarios", include_dir!("$CARGO_MANIFEST_DIR/scenarios")),
];

/// Every file, by its path from the project's folder.
pub(super) fn files() -> InMemory {
    let mut all = BTreeMap::from([(layout::SETTINGS.to_owned(), Cow::Borrowed(SETTINGS))]);
    let mut waiting: Vec<_> = FOLDERS.iter().map(|(name, dir)| (name, dir)).collect();
    while let Some((name, dir)) = waiting.pop() {
        waiting.extend(dir.dirs().map(|inner| (name, inner)));
        for file in dir.files() {
            let path = format!("{name}/{}", file.path().to_string_lossy().replace('\\', "/"));
            if !path.split('/').any(files::is_ignored) && !path.ends_with(".snap.new") {
                all.insert(path, Cow::Borrowed(file.contents()));
            }
        }
    }
    all
}

/// The ids of its factions.
pub(super) fn factions() -> &'static [String] {
    static IDS: LazyLock<Vec<String>> = LazyLock::new(|| {
        let paths = FOLDERS[0].1.files().map(|file| file.path().to_string_lossy());
        let paths = paths.map(|name| format!("{}/{name}", layout::FACTIONS.folder));
        paths.filter(|path| layout::FACTIONS.holds(path)).map(|path| text::file_id(&path)).collect()
    });
    &IDS
}
