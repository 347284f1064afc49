//! Finds each place where a file names a Unit, a card, a script or a faction.

// Each imports only those before it.

mod finder;

mod files;

mod overrides;

mod scenario;

use std::sync::Arc;

use super::catalogue::Assistant;
use crate::base::Source;
use crate::project::Purpose;
use finder::Finder;
pub(super) use finder::{Found, Occurrence};
pub(super) use scenario::lines;

impl Assistant<'_> {
    pub(super) fn names_in(&self, source: &Arc<Source>) -> Found {
        let purpose = Purpose::of(&source.path);
        let mut finder = Finder::new(self, source, purpose == Some(Purpose::Scenario));
        match purpose {
            Some(Purpose::Faction | Purpose::Settings) => finder.content(),
            Some(Purpose::Translation) => finder.translation(),
            Some(Purpose::Script) => finder.script(),
            Some(Purpose::Scenario) => scenario::read(&mut finder),
            None => {}
        }
        finder.found
    }
}
