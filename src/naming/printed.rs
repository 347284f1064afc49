//! From a word to what the project's files define under that id.

use crate::content::{CardDefId, FactionId, Library, ScriptId, UnitDefId, packs};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Printed {
    Faction(FactionId),
    Unit(UnitDefId),
    Card(CardDefId),
    Script(ScriptId),
}

impl Printed {
    /// Everything that `id` or `faction.id` names: of the project's own, or else of the packs that
    /// it lists. `word` is folded.
    pub fn named(lib: &Library, word: &str) -> Vec<Printed> {
        let (home, id) = word.split_once('.').map_or((None, word), |(home, id)| (Some(home), id));
        let pieces = |faction| {
            let unit = lib.unit(faction, id).map(Printed::Unit);
            unit.into_iter().chain(lib.card(faction, id).map(Printed::Card))
        };
        if let Some(home) = home {
            return lib.faction(home).into_iter().flat_map(pieces).collect();
        }
        let at_depth = |depth: usize| {
            let is_near = |key: &str| packs::depth(key) == depth;
            let is_it = |key: &str, id: &str| key == word || id == word && is_near(key);
            let mut found = Vec::new();
            for (faction, each) in (0..).map(FactionId).zip(lib.factions.iter()) {
                found.extend(is_it(&each.key, &each.id).then_some(Printed::Faction(faction)));
                found.extend(pieces(faction).filter(|_| is_near(&each.key)));
            }
            let scripts = (0..).map(ScriptId).zip(&lib.scripts.list);
            let scripts = scripts.filter(|(_, each)| is_it(&each.key, &each.id));
            found.extend(scripts.map(|(script, _)| Printed::Script(script)));
            found
        };
        let own = at_depth(0);
        if own.is_empty() { at_depth(1) } else { own }
    }

    /// Every word that [`Printed::named`] knows, but for `faction.id` and what is in a pack's packs.
    pub fn ids(lib: &Library) -> impl Iterator<Item = &str> {
        let factions = lib.factions.iter().filter(|faction| packs::depth(&faction.key) <= 1);
        let pieces = factions.flat_map(|faction| {
            let units = faction.units.iter().map(|&unit| &*lib[unit].id);
            units.chain(faction.cards.iter().map(|&card| &*lib[card].id))
        });
        let scripts = lib.scripts.on_offer().flat_map(|script| [&*script.id, &script.key]);
        let keys = lib.faction_keys().filter(|key| packs::depth(key) == 1);
        lib.faction_ids().chain(keys).chain(pieces).chain(scripts)
    }
}
