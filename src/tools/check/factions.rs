//! What is missing from a faction, or could never matter in it.

use std::collections::BTreeMap;

use super::names;
use super::subject::{Roster, Subject, at_face, words};
use crate::base::text::{count, fold};
use crate::base::{Diagnostic, Source};
use crate::content::{Action, CardDef, Face, IconId, Rules, ScriptId, packs};
use crate::project::Project;
use crate::script::{Inspection, Mention, Word};

/// The mentions that could put an icon to use, by script. Those of `_` files are under `None`.
type IconMentions<'a> = BTreeMap<Option<ScriptId>, Vec<&'a Mention>>;

pub(super) fn check(
    subject: &Subject,
    inspection: &Inspection,
    project: &Project,
) -> Vec<Diagnostic> {
    let mut findings = Vec::new();
    let mut art = BTreeMap::new();
    let mut mentions = IconMentions::new();
    for (script, mention) in &inspection.mentions {
        if matches!(mention.words[0], Word::Icon | Word::AttackKind) {
            mentions.entry(*script).or_default().push(mention);
        }
    }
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
        if roster.is_sound && subject.fatal.0.is_empty() {
            findings.extend(too_few_cards(roster, &subject.library.rules));
            if !helpers_reach_generals {
                findings.extend(idle_generals(roster, subject));
            }
            findings.extend(idle_icons(roster, subject, &mentions));
        }
    }
    findings.extend(shared_initiatives(subject));
    findings
}

fn battle_cards<'a>(roster: &'a Roster) -> impl Iterator<Item = &'a CardDef> {
    roster.cards.iter().copied().filter(|card| card.count > 0 && card.initiative != 0)
}

fn no_setup_card(roster: &Roster) -> Option<Diagnostic> {
    // The loader gives 1 to a card whose initiative it could not read.
    let all_read = !roster.cards.is_empty() && roster.cards.iter().all(|card| card.initiative != 1);
    (roster.faction.setup.is_none() && (roster.is_sound || all_read)).then(|| {
        let fault = Diagnostic::error(format!("`{}` has no set-up card", roster.faction.id));
        let hint = "add a card with `initiative = 0` and `actions = [\"reinforce 3\"]`";
        at_face(fault.hint(hint.to_owned()), &roster.faction.face)
    })
}

/// The set-up card is never played: its `reinforce` actions only say how many Units to start with.
fn idle_setup(roster: &Roster) -> Vec<Diagnostic> {
    let mut findings = Vec::new();
    for card in roster.cards.iter().filter(|card| card.initiative == 0 && card.count > 0) {
        let has_others = card.actions.iter().any(|it| !matches!(it, Action::Reinforce(_)));
        let idle = [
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
    let cards: usize = battle_cards(roster).map(|card| card.count).sum();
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

fn idle_generals(roster: &Roster, subject: &Subject) -> Vec<Diagnostic> {
    let mut cards = roster.cards.iter().filter(|card| card.count > 0);
    if cards.any(|card| card.actions.contains(&Action::BlackFlag))
        || subject
            .uses_with(roster)
            .iter()
            .any(|it| reaches_generals(&subject.library[it.ability.script].source))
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

fn idle_icons(roster: &Roster, subject: &Subject, mentions: &IconMentions) -> Vec<Diagnostic> {
    let library = subject.library;
    let mut used: Vec<IconId> = Vec::new();
    for action in battle_cards(roster).flat_map(|card| &card.actions) {
        if let Action::Attack { kind, .. } = action {
            used.extend(&library[*kind].icons);
        }
    }
    // A script may attack with an icon, or count it for some other end.
    let uses = subject.uses_with(roster);
    let in_play = uses.iter().flat_map(|it| {
        let found = [None, Some(it.ability.script)].map(|script| mentions.get(&script));
        found.into_iter().flatten().flatten().map(move |mention| (it, mention))
    });
    for (it, mention) in in_play {
        let reads = |name| mention.members.iter().any(|member| member.name() == name);
        let values = match names::value(mention, it.ability, library) {
            Some(value) => vec![fold(value)],
            // It could come to any word of the script or of its parameters.
            None => {
                let spelt = it.ability.spell(&library.scripts);
                words(&library[it.ability.script].source.text).chain(words(&spelt)).collect()
            }
        };
        for value in values {
            match mention.words[0] {
                Word::Icon if reads("icons") => used.extend(library.rules.icon(&value)),
                Word::AttackKind if reads("attack") || reads("points") => {
                    used.extend(
                        library.rules.attack(&value).iter().flat_map(|&it| &library[it].icons),
                    );
                }
                _ => {}
            }
        }
    }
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
        .filter(|it| it.is_sound && packs::is_own(&it.faction.key)))
    .map(|roster| {
        (std::iter::successors(Some(&*roster.faction.id), parent).collect::<Vec<_>>(), roster)
    })
    .collect();
    rosters.sort_by_key(|(lineage, _)| lineage.len());
    let mut findings = Vec::new();
    for (lineage, roster) in rosters {
        for card in battle_cards(roster) {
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
