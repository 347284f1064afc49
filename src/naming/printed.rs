//! From a word to what the project's files define under that id.

use crate::content::{CardDefId, FactionId, Library, ScriptId, UnitDefId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Printed {
    Faction(FactionId),
    Unit(UnitDefId),
    Card(CardDefId),
    Script(ScriptId),
}

impl Printed {
    /// Everything that `id` or `faction.id` names. `word` is folded.
    pub fn named(lib: &Library, word: &str) -> Vec<Printed> {
        let (home, id) = word.split_once('.').map_or((None, word), |(home, id)| (Some(home), id));
        let factions = (0..lib.factions.len() as u32).map(FactionId);
        let mut found = Vec::new();
        for faction in factions.filter(|&each| home.is_none_or(|home| lib[each].id == home)) {
            found.extend((lib[faction].id == word).then_some(Printed::Faction(faction)));
            found.extend(lib.unit(faction, id).map(Printed::Unit));
            found.extend(lib.card(faction, id).map(Printed::Card));
        }
        found.extend(lib.scripts.find(word).map(Printed::Script));
        found
    }

    /// Every id that [`Printed::named`] knows.
    pub fn ids(lib: &Library) -> impl Iterator<Item = &str> {
        let cards =
            lib.units.iter().map(|def| &*def.id).chain(lib.cards.iter().map(|def| &*def.id));
        lib.faction_ids().chain(cards).chain(lib.scripts.list.iter().map(|script| &*script.id))
    }
}
