//! The settings that only change what players see. No rule reads them.

use std::collections::BTreeMap;

use crate::base::Place;

/// A path from the project's folder, and where it is written.
type File = (String, Place);

#[derive(Clone, Debug, Default)]
pub(crate) struct Look {
    /// Its code, as it is written.
    pub language: Option<(String, Place)>,
    /// Regular, italic and bold.
    pub fonts: [Option<File>; 3],
    /// By icon kind or attack kind.
    pub icons: BTreeMap<String, File>,
    pub counters: BTreeMap<String, File>,
}

impl Look {
    pub fn files(&self) -> impl Iterator<Item = &File> {
        self.fonts.iter().flatten().chain(self.icons.values()).chain(self.counters.values())
    }
}
