//! What factions need on the table besides their own cards, as far as their scripts tell.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use crate::base::Place;
use crate::base::text::fold;
use crate::content::{
    Ability, Action, Arg, CardDef, Faction, HolderKind, Library, Script, ScriptId, UnitDef,
    UnitDefId,
};
use crate::language::Language;
use crate::script::{Inspection, Said, inspect};

pub(crate) struct Usage<'a> {
    pub library: &'a Library,
    pub language: &'a Language,
    inspection: Inspection,
}

/// What one faction plays with, under the house rules.
pub(super) struct Kit<'a> {
    /// Those with at least one copy.
    pub cards: Vec<&'a CardDef>,
    /// The Units that it needs and does not count.
    pub summoned: BTreeSet<UnitDefId>,
    /// Those that it lists, and those that they lend or perform. The house rules are not among them.
    pub abilities: FxHashSet<Ability>,
}

impl<'a> Usage<'a> {
    pub fn new(library: &'a Library, language: &'a Language) -> Usage<'a> {
        Usage { library, language, inspection: inspect(&library.scripts, |_| Vec::new()) }
    }

    pub(super) fn house(&self) -> FxHashSet<Ability> {
        self.reached(&self.library.house)
    }

    /// Summoned Units are its own with a count of 0, and other factions' that its scripts name. A
    /// count of 0 also removes an inherited Unit, so one of those must be named too.
    pub(super) fn kit(&self, faction: &Faction) -> Kit<'a> {
        let library = self.library;
        let parent = faction.extends.as_ref().and_then(|parent| library.faction(parent).ok());
        let is_removed = |unit: &UnitDef| {
            unit.count == 0 && parent.is_some_and(|parent| library.unit(parent, &unit.id).is_some())
        };
        let (removed, kept): (Vec<UnitDefId>, Vec<UnitDefId>) =
            faction.units.iter().partition(|&&unit| is_removed(&library[unit]));
        let cards = faction.cards.iter().map(|&card| &library[card]);
        let cards: Vec<_> = cards.filter(|card| card.count > 0).collect();
        let of_cards = cards.iter().flat_map(|card| {
            card.abilities.iter().chain(card.actions.iter().flat_map(Action::scripts))
        });
        let of_units = kept.iter().flat_map(|&unit| &library[unit].abilities);
        let mut abilities = self.reached(faction.abilities.iter().chain(of_units).chain(of_cards));

        let house = self.house();
        let words = abilities.iter().chain(&house).flat_map(|ability| self.words(ability));
        let words: BTreeSet<_> = words.map(|(scope, word)| (scope, fold(&word))).collect();
        let own = kept.into_iter().filter(|&unit| library[unit].count == 0);
        let in_full = words.iter().filter_map(|(scope, word)| {
            let (home, id) = word.split_once('.')?;
            library.unit(library.faction_in(scope, home).ok()?, id)
        });
        let in_full: BTreeSet<UnitDefId> = in_full.collect();
        let bare: BTreeSet<&String> = words.iter().map(|(_, word)| word).collect();
        let named = removed
            .into_iter()
            .filter(|unit| bare.contains(&library[*unit].id) || in_full.contains(unit));
        let foreign = in_full.iter().copied().filter(|unit| !faction.units.contains(unit));
        let summoned: BTreeSet<_> = own.chain(named).chain(foreign).collect();
        abilities.extend(self.reached(summoned.iter().flat_map(|&unit| &library[unit].abilities)));
        Kit { cards, summoned, abilities }
    }

    /// The counters that those abilities add to, but for any whose name is worked out in play.
    pub(super) fn counters(&self, abilities: &FxHashSet<Ability>) -> BTreeSet<String> {
        let mut names = BTreeSet::new();
        for (script, counter) in self.inspection.counters.iter().filter(|(_, it)| it.is_write) {
            for ability in abilities.iter().filter(|it| self.runs(it, *script, &counter.place)) {
                names.extend(match &counter.name {
                    Said::Literal(name) => Some(fold(name)),
                    Said::Constant(name) if script.is_some() => {
                        let mut params = self.library[ability.script].params.iter();
                        let at = params.position(|param| param.name == *name);
                        at.map(|at| fold(&ability.args[at].to_string()))
                    }
                    _ => None,
                });
            }
        }
        names
    }

    /// Whether a card may get into another player's hand. Every faction counts, since one that is
    /// printed on another day may come to the same table.
    pub(super) fn cards_change_hands(&self) -> bool {
        let takes = |ability: Ability| {
            let mut takes = self.inspection.card_takes.iter();
            takes.any(|(script, place)| self.runs(&ability, *script, place))
        };
        let of_factions = self.library.factions.iter().flat_map(|it| self.kit(it).abilities);
        self.house().into_iter().chain(of_factions).any(takes)
    }

    /// Whether `ability` has what was found at `place`, in a script or else in a `_` file.
    fn runs(&self, ability: &Ability, script: Option<ScriptId>, place: &Place) -> bool {
        let mut helpers = self.library[ability.script].helpers.iter();
        match script {
            Some(script) => script == ability.script,
            None => helpers.any(|helper| helper.path == place.source.path),
        }
    }

    /// `listed`, and all that they may lend or perform, however indirectly.
    fn reached<'b>(&self, listed: impl IntoIterator<Item = &'b Ability>) -> FxHashSet<Ability> {
        let Library { rules, scripts, .. } = self.library;
        let mut waiting: Vec<Ability> = listed.into_iter().cloned().collect();
        let mut found = FxHashSet::default();
        while let Some(ability) = waiting.pop() {
            if !found.insert(ability.clone()) {
                continue;
            }
            let calls = |name| texts(&scripts[ability.script]).any(|text| text.contains(name));
            let (performs, lends) = (calls("perform"), calls("attach"));
            for (scope, word) in self.words(&ability) {
                if performs && let Ok(action) = Action::parse_in(scope, &word, rules, scripts) {
                    waiting.extend(action.scripts().cloned());
                }
                let holders = [HolderKind::Unit, HolderKind::Player].into_iter().filter(|_| lends);
                waiting.extend(holders.flat_map(|it| Ability::parse_in(scope, &word, scripts, it)));
            }
        }
        found
    }

    /// An ability's parameters and the strings of its script, each after its scope.
    pub(super) fn words(&self, ability: &Ability) -> Vec<(&'a str, String)> {
        let scripts = &*self.library.scripts;
        let script = &scripts[ability.script];
        let args = ability.args.iter().map(Arg::to_string);
        let args = args.map(|arg| (ability.scope_of(&arg, scripts), arg));
        // A parameter's default is among the arguments if it is in use.
        let code = script.source.text.lines().filter(|line| !line.starts_with("const "));
        let code = code.chain(texts(script).skip(1));
        let quoted = code.flat_map(Script::strings).map(|word| (script.scope(), word.to_owned()));
        args.chain(quoted).collect()
    }
}

/// The text of a script, and then of each `_` file that it calls.
fn texts(script: &Script) -> impl Iterator<Item = &str> {
    [&script.source].into_iter().chain(&script.helpers).map(|source| &source.text[..])
}
