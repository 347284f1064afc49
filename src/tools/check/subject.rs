//! What is being checked: the factions, broken ones too, and each place that lists a script.

use std::collections::{BTreeMap, BTreeSet};

use crate::base::{Diagnostic, Diagnostics, Place, text};
use crate::content::{
    Ability, Action, Arg, CardDef, Face, Faction, HolderKind, Library, ScriptId, UnitDef,
};
use crate::script::Said;

/// The content under check, with as much of each broken faction as could be read.
pub(super) struct Subject<'a> {
    pub library: &'a Library,
    /// The faults of the settings. With any, the rules may not be those that were meant.
    pub fatal: Diagnostics,
    /// The sound ones come first, in the order of the library.
    pub rosters: Vec<Roster<'a>>,
    /// Sorted by script.
    pub uses: Vec<Use<'a>>,
    /// The id of every Unit, both alone and after its faction's key.
    pub unit_ids: BTreeSet<String>,
    /// Every word of the TOML files with faults, since the loader may have skipped any of them.
    pub unread: BTreeSet<String>,
}

/// A faction with its Units and cards.
pub(super) struct Roster<'a> {
    pub faction: &'a Faction,
    pub units: Vec<&'a UnitDef>,
    pub cards: Vec<&'a CardDef>,
    pub is_sound: bool,
}

/// One place where a script is listed.
pub(super) struct Use<'a> {
    pub ability: &'a Ability,
    pub holder: HolderKind,
    /// The face of what lists it. `None` for a house rule.
    pub by: Option<&'a Face>,
}

impl<'a> Subject<'a> {
    pub fn new(library: &'a Library, fatal: Diagnostics) -> Subject<'a> {
        let sound = library.factions.iter().map(|faction| Roster {
            faction,
            units: faction.units.iter().map(|&unit| &library[unit]).collect(),
            cards: faction.cards.iter().map(|&card| &library[card]).collect(),
            is_sound: true,
        });
        let broken = library.drafts.iter().map(|draft| Roster {
            faction: &draft.faction,
            units: draft.units.iter().collect(),
            cards: draft.cards.iter().collect(),
            is_sound: false,
        });
        let rosters: Vec<_> = sound.chain(broken).collect();
        let mut uses: Vec<_> =
            house_uses(library).chain(rosters.iter().flat_map(Roster::uses)).collect();
        uses.sort_by_key(|each| each.ability.script);
        let unit_ids = rosters.iter().flat_map(|roster| {
            let ids = roster.units.iter().map(|unit| &unit.id);
            ids.flat_map(|id| [id.clone(), format!("{}.{id}", roster.faction.key)])
        });
        let faults = library.broken.iter().flat_map(|(_, faults)| &faults.0).chain(&fatal.0);
        let sources = faults.filter_map(|fault| Some(&fault.place.as_ref()?.source));
        let sources: BTreeMap<_, _> = sources.map(|source| (&source.path, &source.text)).collect();
        let is_toml = |path: &str| path.to_lowercase().ends_with(".toml");
        let texts = sources.into_iter().filter(|(path, _)| is_toml(path));
        let unread = texts.flat_map(|(_, text)| words(text)).collect();
        Subject { library, uses, unit_ids: unit_ids.collect(), rosters, unread, fatal }
    }

    pub fn uses_of(&self, script: ScriptId) -> &[Use<'a>] {
        let rest = &self.uses[self.uses.partition_point(|each| each.ability.script < script)..];
        &rest[..rest.partition_point(|each| each.ability.script == script)]
    }

    /// The uses that are in play with that faction: its own, the neutral side's, and the house rules.
    pub fn uses_with(&self, roster: &Roster<'a>) -> Vec<Use<'a>> {
        let neutral = self.neutral().into_iter().flat_map(Roster::uses);
        house_uses(self.library).chain(roster.uses()).chain(neutral).collect()
    }

    pub fn neutral(&self) -> Option<&Roster<'a>> {
        self.rosters.get(self.library.neutral?.0 as usize)
    }

    pub fn has_broken_script(&self) -> bool {
        let scripts = &self.library.scripts;
        !scripts.faults.is_empty() || scripts.list.iter().any(|it| !it.faults.is_empty())
    }

    /// The strings that `said` stands for, each with where it is written, and whether they are all.
    pub fn strings<'s>(
        &'s self,
        script: Option<ScriptId>,
        said: &'s Said,
        place: &Place,
    ) -> (Vec<(&'s str, Place)>, bool) {
        let (id, name) = match (said, script) {
            (Said::Literal(text), _) => return (vec![(text, place.clone())], true),
            (Said::Constant(name), Some(id)) => (id, name),
            _ => return (Vec::new(), false),
        };
        let params = &self.library[id].params;
        let Some(at) = params.iter().position(|param| param.name == *name) else {
            return (Vec::new(), false);
        };
        let given = self.uses_of(id).iter().filter_map(|it| {
            let arg = it.ability.args.get(at)?;
            let Arg::Text(text) = arg else { return None };
            let holder =
                it.by.and_then(|face| face.place.as_ref()).filter(|_| *arg != params[at].default);
            Some((text.as_str(), written_after(holder.unwrap_or(&params[at].place), text)))
        });
        let given: Vec<_> = given.collect();
        // A script that no card lists may be lent or given with any value.
        let is_whole = !given.is_empty();
        (given, is_whole)
    }
}

fn house_uses(library: &Library) -> impl Iterator<Item = Use<'_>> {
    library.house.iter().map(|ability| Use { ability, holder: HolderKind::House, by: None })
}

impl<'a> Roster<'a> {
    pub fn battle_cards(&self) -> impl Iterator<Item = &'a CardDef> {
        self.cards.iter().copied().filter(|card| card.count > 0 && card.initiative != 0)
    }

    fn uses(&self) -> Vec<Use<'a>> {
        let mut uses = Vec::new();
        let mut add = |ability, holder, face| {
            uses.push(Use { ability, holder, by: Some(face) });
        };
        for ability in &self.faction.abilities {
            add(ability, HolderKind::Player, &self.faction.face);
        }
        for unit in &self.units {
            unit.abilities.iter().for_each(|ability| add(ability, HolderKind::Unit, &unit.face));
        }
        for card in &self.cards {
            let actions = card.actions.iter().flat_map(Action::scripts);
            for ability in card.abilities.iter().chain(actions) {
                add(ability, HolderKind::Card, &card.face);
            }
        }
        uses
    }
}

/// `finding`, placed where `face` is defined.
pub(super) fn at_face(finding: Diagnostic, face: &Face) -> Diagnostic {
    Diagnostic { place: face.place.clone(), ..finding }
}

/// The ids in a text, folded.
pub(super) fn words(text: &str) -> impl Iterator<Item = String> {
    text::ids_in(text).map(|(_, word)| text::fold(word))
}

/// Where `text` is first written after `place`, or else `place`.
pub(super) fn written_after(place: &Place, text: &str) -> Place {
    let found = place.source.text[place.span.end..].find(text).map(|at| place.span.end + at);
    found.map_or_else(|| place.clone(), |at| Place::new(&place.source, at..at + text.len()))
}
