//! What could be written at a place. The editor picks among them by what is typed.

// Each imports only those before it.

mod suggestion;

mod words;

mod code;

mod keys;

mod commands;

use super::catalogue::Assistant;
use crate::base::{Cancel, Place};
use crate::content::keys::{FACTION, PROJECT};
use crate::project::Purpose;
pub(crate) use suggestion::{Sort, Suggestion};

impl Assistant<'_> {
    /// The suggestions at byte `at`, and the stretch that each replaces. A scenario is played up to
    /// there, unless `cancel` stops it.
    pub fn complete(
        &self,
        path: &str,
        at: usize,
        cancel: &Cancel,
    ) -> Option<(Place, Vec<Suggestion>)> {
        let source = self.source(path)?;
        let at = source.text.floor_char_boundary(at);
        let (start, mut suggestions) = match Purpose::of(path)? {
            Purpose::Script => self.in_code(&source, 0..source.text.len(), at, None)?,
            Purpose::Faction => self.in_toml(&source, FACTION, at)?,
            Purpose::Settings => self.in_toml(&source, PROJECT, at)?,
            Purpose::Scenario => self.in_scenario(&source, at, cancel)?,
            Purpose::Translation => return None,
        };
        let mut seen = std::collections::BTreeSet::new();
        suggestions.retain(|it| {
            !it.label.is_empty() && seen.insert((it.label.clone(), it.snippet.clone()))
        });
        Some((Place::new(&source, start..at), suggestions))
    }
}
