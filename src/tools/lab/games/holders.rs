//! Which entrants bring each script to a game.

use std::collections::BTreeSet;

use super::plan::Plan;
use crate::content::{Ability, Action, Arg, Faction, Library, Script, ScriptId};

/// The scripts that only some entrants bring, each with a flag for each entrant. Any other script
/// is the same for every game: all bring it, or a house rule, or the neutral side, or
/// nobody whom the files name.
pub(crate) fn holders(plan: &Plan) -> Vec<(ScriptId, Vec<bool>)> {
    let library = &*plan.content.library;
    let neutral = library.neutral.iter().flat_map(|&id| abilities_of(library, &library[id], 0));
    let house = with_lent(library, library.house.iter().chain(neutral));
    // A Unit with a count of 0 is there to be summoned.
    let bring = |&id| with_lent(library, abilities_of(library, &library[id], 0));
    let brought: Vec<BTreeSet<ScriptId>> = plan.factions.iter().map(bring).collect();
    let any: BTreeSet<ScriptId> = brought.iter().flatten().copied().collect();
    any.difference(&house)
        .map(|&script| (script, brought.iter().map(|it| it.contains(&script)).collect::<Vec<_>>()))
        .filter(|(_, holds)| holds.contains(&false))
        .collect()
}

/// The faction's own, and those of its Units and cards that have at least so many `copies`.
pub(super) fn abilities_of<'a>(
    library: &'a Library,
    faction: &'a Faction,
    copies: usize,
) -> impl Iterator<Item = &'a Ability> {
    let units = faction.units.iter().map(|&id| &library[id]).filter(move |it| it.count >= copies);
    let cards = faction.cards.iter().map(|&id| &library[id]).filter(move |it| it.count >= copies);
    let actions = cards.clone().flat_map(|card| &card.actions).flat_map(Action::scripts);
    (faction.abilities.iter())
        .chain(units.flat_map(|unit| &unit.abilities))
        .chain(cards.flat_map(|card| &card.abilities))
        .chain(actions)
}

/// Their scripts, and those that they might `attach` or `perform`, however indirectly.
fn with_lent<'a>(
    library: &Library,
    abilities: impl Iterator<Item = &'a Ability>,
) -> BTreeSet<ScriptId> {
    let scripts = &library.scripts;
    let mut found = BTreeSet::new();
    let mut waiting: Vec<_> = abilities.map(|it| (it.script, Some(it))).collect();
    while let Some((id, ability)) = waiting.pop() {
        found.insert(id);
        if !scripts[id].may_bring_others() {
            continue;
        }
        let strings = scripts[id].files().flat_map(|file| Script::strings(&file.text));
        let strings = strings.map(|text| (scripts[id].scope(), text));
        let given = ability.iter().flat_map(|it| &*it.args).filter_map(|arg| match arg {
            Arg::Text(text) => Some((ability?.scope_of(text, scripts), text.as_str())),
            _ => None,
        });
        let lent = strings.chain(given).flat_map(|(scope, it)| scripts.brought_by(scope, it));
        waiting.extend(lent.filter(|&id| found.insert(id)).map(|id| (id, None)));
    }
    found
}
