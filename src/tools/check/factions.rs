//! What is missing from a faction, or could never matter in it.

use std::collections::BTreeMap;

use super::repertoire::Repertoire;
use super::subject::{Roster, Subject, at_face};
use crate::base::text::count;
use crate::base::{Diagnostic, Source};
use crate::content::{Action, Face, IconId, Rules, packs};
use crate::project::Project;
use crate::script::Inspection;

pub(super) fn check(
    subject: &Subject,
    inspection: &Inspection,
    project: &Project,
) -> Vec<Diagnostic> {
    let mut findings = Vec::new();
    let mut art = BTreeMap::new();
    let mentions = Repertoire::mentions(inspection);
    let helpers = &subject.library.scripts.helpers;
    let helpers_reach_generals = helpers.iter().any(|source| reaches_generals(source));
    for roster in &subject.rosters {
        let faces =
            roster.units.iter().map(|it| &it.face).chain(roster.cards.iter().map(|it| &it.face));
        for (path, place) in
            faces.chain([&roster.faction.face]).filter_map(|face| face.art.as_ref())
        {
            if let Some(why) = art.entry(path).or_insert_with(|| project.read(path).err()) {
                let fault = Diagnostic::error(format!("missing art: {why}")).at(place.clone());
                findings.push(fault.hint("the path is from the project's folder".to_owned()));
            }
        }
        findings.extend(no_setup_card(roster));
        if !packs::is_own(&roster.faction.key) {
            continue;
        }
        findings.extend(idle_setup(roster));
        // In a broken faction, what seems to be missing may only be misspelt.
        // The neutral side plays no card, and its Units may be meant for any army.
        if roster.is_sound && subject.fatal.0.is_empty() && !roster.faction.is_neutral {
            let repertoire = Repertoire::of(roster, subject, &mentions);
            findings.extend(too_few_cards(roster, &subject.library.rules));
            if !helpers_reach_generals {
                findings.extend(idle_generals(roster, subject, &repertoire));
            }
            findings.extend(idle_icons(roster, subject, &repertoire));
        }
    }
    findings.extend(shared_initiatives(subject));
    findings
}

fn no_setup_card(roster: &Roster) -> Option<Diagnostic> {
    // The loader gives 1 to a card whose initiative it could not read.
    let all_read = !roster.cards.is_empty() && roster.cards.iter().all(|card| card.initiative != 1);
    (roster.faction.setup.is_none() && !roster.faction.is_neutral && (roster.is_sound || all_read))
        .then(|| {
            let fault = Diagnostic::error(format!("`{}` has no set-up card", roster.faction.id));
            let hint = "add a card with `initiative = 0` and `actions = [\"reinforce 3\"]`";
            at_face(fault.hint(hint.to_owned()), &roster.faction.face)
        })
}

/// The set-up card is never played: its `reinforce` actions only say how many Units to start with.
fn idle_setup(roster: &Roster) -> Vec<Diagnostic> {
    let mut findings = Vec::new();
    for card in roster.cards.iter().filter(|card| card.is_setup() && card.count > 0) {
        let is_choice = |action: &Action| matches!(action, Action::Choice(_));
        let has_others =
            card.actions.iter().any(|it| !matches!(it, Action::Reinforce(_)) && !is_choice(it));
        let idle = [
            (
                card.actions.iter().any(is_choice),
                "actions with a choice",
                "nobody is asked at set-up",
            ),
            (has_others, "actions other than `reinforce`", "move them to a Battle card"),
            (!card.abilities.is_empty(), "abilities", "move them to the faction or a Battle card"),
        ];
        for (_, what, hint) in idle.into_iter().filter(|it| it.0) {
            let message = format!("the set-up card `{}` has {what}, which never run", card.id);
            findings.push(at_face(Diagnostic::warning(message).hint(hint.to_owned()), &card.face));
        }
    }
    findings
}

fn too_few_cards(roster: &Roster, rules: &Rules) -> Option<Diagnostic> {
    let cards: usize = roster.battle_cards().map(|card| card.count).sum();
    (cards < rules.rounds as usize).then(|| {
        let (cards, rounds) = (count(cards, "Battle card"), count(rules.rounds, "round"));
        let warning =
            Diagnostic::warning(format!("`{}` has {cards} for {rounds}", roster.faction.id));
        at_face(
            warning.hint("a player with no card takes no turn".to_owned()),
            &roster.faction.face,
        )
    })
}

fn reaches_generals(script: &Source) -> bool {
    script.text.contains(".generals")
}

fn idle_generals(roster: &Roster, subject: &Subject, repertoire: &Repertoire) -> Vec<Diagnostic> {
    // One on the set-up card has a warning of its own.
    let mut cards = roster.cards.iter().filter(|card| card.count > 0);
    if cards.any(|card| card.actions.contains(&Action::BlackFlag))
        || repertoire.has_black_flag
        || (repertoire.abilities.iter())
            .any(|ability| reaches_generals(&subject.library[ability.script].source))
    {
        return Vec::new();
    }
    let generals = roster.units.iter().filter(|unit| unit.is_general && unit.count > 0);
    let warn = |id: &str, face: &Face| {
        let faction = &roster.faction.id;
        let message =
            format!("no card of `{faction}` has a black flag to deploy the General `{id}`");
        let hint = "add `\"black_flag\"` to a card's actions".to_owned();
        at_face(Diagnostic::warning(message).hint(hint), face)
    };
    generals.map(|general| warn(&general.id, &general.face)).collect()
}

fn idle_icons(roster: &Roster, subject: &Subject, repertoire: &Repertoire) -> Vec<Diagnostic> {
    let (library, used) = (subject.library, &repertoire.icons);
    let icons = (0..library.rules.icons.len()).map(|index| IconId(index as u16));
    let warn = |icon: IconId| {
        let unit = roster
            .units
            .iter()
            .find(|unit| unit.count > 0 && unit.icons[usize::from(icon.0)] > 0)?;
        let (faction, name) = (&roster.faction.id, &library[icon]);
        let message = format!("no card of `{faction}` attacks with `{name}` icons");
        let hint = format!("`{}` has some, which would never count", unit.id);
        Some(at_face(Diagnostic::warning(message).hint(hint), &unit.face))
    };
    icons.filter(|icon| !used.contains(icon)).filter_map(warn).collect()
}

fn shared_initiatives(subject: &Subject) -> Vec<Diagnostic> {
    let library = subject.library;
    let parent = |id: &&str| library[library.faction(id).ok()?].extends.as_deref();
    let mut first = BTreeMap::new();
    let mut seen = std::collections::BTreeSet::new();
    let mut rosters: Vec<_> = (subject
        .rosters
        .iter()
        .filter(|it| it.is_sound && !it.faction.is_neutral && packs::is_own(&it.faction.key)))
    .map(|roster| {
        (std::iter::successors(Some(&*roster.faction.id), parent).collect::<Vec<_>>(), roster)
    })
    .collect();
    rosters.sort_by_key(|(lineage, _)| lineage.len());
    let mut findings = Vec::new();
    for (lineage, roster) in rosters {
        for card in roster.battle_cards() {
            // An inherited card is still the one card.
            if !seen.insert((lineage.last().copied(), &card.id, card.initiative)) {
                continue;
            }
            let (other, faction) =
                *first.entry(card.initiative).or_insert((card, &roster.faction.id));
            if !std::ptr::eq(other, card) {
                let place = other.face.place.iter().map(|place| format!(", at {place}"));
                let hint =
                    format!("`{faction}.{}` has it too{}", other.id, place.collect::<String>());
                let message = format!("initiative {} is used twice", card.initiative);
                findings.push(at_face(Diagnostic::warning(message).hint(hint), &card.face));
            }
        }
    }
    findings
}
