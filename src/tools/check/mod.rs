//! Every fault that can be found without playing. Nothing here stops a game from loading.

mod factions;
mod names;
mod report;
mod scenarios;
mod scripts;

use std::collections::{BTreeMap, BTreeSet};

use crate::base::{Diagnostic, Diagnostics};
use crate::content::{Ability, Action, CardDef, Face, Faction, HolderKind, Library, UnitDef};
use crate::project::Project;
use crate::script;
use report::Report;

pub(crate) fn check(project: &Project, overrides: &[String]) -> Report {
    let mut findings = project.faults_with(overrides).0;
    let scenarios = scenarios::read(project, overrides);
    let (library, fatal) = project.loaded(overrides);
    let subject = Subject::new(&library, fatal);
    let inspection = script::inspect(&library.scripts, |id| {
        let uses = subject.uses.iter().filter(|each| each.ability.script == id);
        uses.map(|each| each.holder).collect()
    });
    findings.extend(names::check(&subject, &inspection, &scenarios));
    findings.extend(scripts::check(&subject, &scenarios));
    findings.extend(factions::check(&subject, &inspection, project));
    findings.extend(inspection.faults);
    findings.extend(scenarios.faults);
    Report {
        findings: Diagnostics(findings).tidy(),
        factions: subject.armies.len(),
        scripts: library.scripts.list.len(),
        scenarios: scenarios.count,
    }
}

/// The content under check, with as much of each broken faction as could be read.
struct Subject<'a> {
    library: &'a Library,
    /// The faults of the settings. With any, the rules may not be those that were meant.
    fatal: Diagnostics,
    armies: Vec<Army<'a>>,
    uses: Vec<Use<'a>>,
    /// Every word of the TOML files with faults, since the loader may have skipped any of them.
    unread: BTreeSet<String>,
}

struct Army<'a> {
    faction: &'a Faction,
    units: Vec<&'a UnitDef>,
    cards: Vec<&'a CardDef>,
    is_sound: bool,
}

/// One place where a script is listed.
struct Use<'a> {
    ability: &'a Ability,
    holder: HolderKind,
    /// The faction's id and the face of what lists it. `None` for a house rule.
    by: Option<(&'a str, &'a Face)>,
}

impl<'a> Subject<'a> {
    fn new(library: &'a Library, fatal: Diagnostics) -> Subject<'a> {
        let sound = library.factions.iter().map(|faction| Army {
            faction,
            units: faction.units.iter().map(|&unit| &library[unit]).collect(),
            cards: faction.cards.iter().map(|&card| &library[card]).collect(),
            is_sound: true,
        });
        let broken = library.drafts.iter().map(|draft| Army {
            faction: &draft.faction,
            units: draft.units.iter().collect(),
            cards: draft.cards.iter().collect(),
            is_sound: false,
        });
        let armies: Vec<_> = sound.chain(broken).collect();
        let house = |ability| Use { ability, holder: HolderKind::House, by: None };
        let uses = library.house.iter().map(house).chain(armies.iter().flat_map(Army::uses));
        let faults = library.broken.iter().flat_map(|(_, faults)| &faults.0).chain(&fatal.0);
        let sources = faults.filter_map(|fault| Some(&fault.place.as_ref()?.source));
        let sources: BTreeMap<_, _> = sources.map(|source| (&source.path, &source.text)).collect();
        let is_toml = |path: &str| path.to_lowercase().ends_with(".toml");
        let texts = sources.into_iter().filter(|(path, _)| is_toml(path));
        let unread = texts.flat_map(|(_, text)| words(text)).collect();
        Subject { library, uses: uses.collect(), armies, unread, fatal }
    }
}

impl<'a> Army<'a> {
    fn uses(&self) -> Vec<Use<'a>> {
        let mut uses = Vec::new();
        let mut add = |ability, holder, face| {
            uses.push(Use { ability, holder, by: Some((self.faction.id.as_str(), face)) });
        };
        for ability in &self.faction.abilities {
            add(ability, HolderKind::Player, &self.faction.face);
        }
        for unit in &self.units {
            unit.abilities.iter().for_each(|ability| add(ability, HolderKind::Unit, &unit.face));
        }
        for card in &self.cards {
            let actions = card.actions.iter().filter_map(|action| match action {
                Action::Script(ability) => Some(ability),
                _ => None,
            });
            for ability in card.abilities.iter().chain(actions) {
                add(ability, HolderKind::Card, &card.face);
            }
        }
        uses
    }
}

/// `finding`, placed where `face` is defined.
fn at_face(finding: Diagnostic, face: &Face) -> Diagnostic {
    Diagnostic { place: face.place.clone(), ..finding }
}

/// The ids in a text, folded.
fn words(text: &str) -> impl Iterator<Item = String> {
    let is_id = |c: char| crate::base::text::is_id(c.encode_utf8(&mut [0; 4]));
    let words = text.split(move |c| !is_id(c)).map(|word| word.trim_matches('\''));
    words.filter(|word| !word.is_empty()).map(crate::base::text::fold)
}
