//! The Units, cards, alternatives and hooks that no scenario exercised.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use super::share::Share;
use crate::base::Place;
use crate::base::text::one_line;
use crate::content::{Action, DeckId, Library, packs};
use crate::table::Usage;
use crate::tools::scenario::style::{ODD, STRONG, paint};
use crate::tools::scenario::verdict::Outcome;

/// Something that a scenario could exercise: a faction or script, and a name in it.
struct Item {
    id: String,
    place: Option<Place>,
    /// What was never done to it.
    lack: &'static str,
}

struct Kind {
    key: &'static str,
    title: &'static str,
    share: Share,
    missed: Vec<Item>,
}

pub(crate) struct Coverage {
    kinds: Vec<Kind>,
    /// Factions and scripts with faults, whose contents are not known.
    uncounted: Vec<String>,
}

impl Kind {
    fn new<'a>(
        [key, title]: [&'static str; 2],
        all: impl IntoIterator<Item = ((String, String), (Option<&'a Place>, &'static str))>,
        used: impl IntoIterator<Item = &'a (String, String)>,
    ) -> Kind {
        let used: BTreeSet<_> = used.into_iter().collect();
        let all: BTreeMap<_, _> = all.into_iter().collect();
        let missed = all.iter().filter(|(id, _)| !used.contains(id));
        let mut missed: Vec<_> = missed
            .map(|((owner, name), &(place, lack))| Item {
                id: format!("{owner}.{name}"),
                place: place.cloned(),
                lack,
            })
            .collect();
        missed.sort_by_cached_key(|item| {
            item.place.as_ref().map(|place| (place.source.path.clone(), place.span.start))
        });
        let share = Share { part: all.len() - missed.len(), whole: all.len() };
        Kind { key, title, share, missed }
    }
}

impl Coverage {
    pub fn of(library: &Library, outcomes: &[Outcome]) -> Coverage {
        let (mut units, mut cards, mut hooks) = (Vec::new(), Vec::new(), Vec::new());
        let mut alternatives = Vec::new();
        for faction in library.factions.iter().filter(|faction| packs::is_own(&faction.key)) {
            let id = |name: &String| (faction.id.clone(), name.clone());
            // With a count of 0, an inherited Unit is removed, and any other waits for a summons.
            let parent = faction.extends.as_ref().and_then(|id| library.faction(id).ok());
            let is_inherited = |id| parent.is_some_and(|parent| library.unit(parent, id).is_some());
            let own = faction.units.iter().map(|&unit| &library[unit]);
            let own = own.filter(|unit| unit.count > 0 || !is_inherited(&unit.id));
            units.extend(
                own.map(|unit| (id(&unit.id), (unit.face.place.as_ref(), "is never in an army"))),
            );
            let own = faction.cards.iter().map(|&card| &library[card]).filter(|c| c.count > 0);
            for card in own {
                let place = card.face.place.as_ref();
                let is_battle = card.deck == DeckId::BATTLE;
                let lack = if is_battle { "is never played" } else { "never leaves its pile" };
                cards.push((id(&card.id), (place, lack)));
                for action in card.actions.iter().filter(|_| !card.is_setup()) {
                    let Action::Choice(all) = action else { continue };
                    let names = all.iter().map(|each| id(&Usage::alternative(card, each)));
                    alternatives.extend(names.map(|name| (name, (place, "is never chosen"))));
                }
            }
        }
        let (sound, broken): (Vec<_>, Vec<_>) = library
            .scripts
            .list
            .iter()
            .filter(|it| it.is_own())
            .partition(|script| script.faults.is_empty());
        for script in sound {
            hooks.extend(script.functions.iter().map(|function| {
                (
                    (script.id.clone(), function.hook.function(function.form)),
                    (Some(&function.place), "never runs"),
                )
            }));
        }
        let used = |part: fn(&Usage) -> &BTreeSet<_>| {
            outcomes.iter().flat_map(move |outcome| part(&outcome.usage))
        };
        let factions = library.broken.iter().filter(|(key, _)| packs::is_own(key));
        let factions = factions.map(|(id, _)| format!("the faction {id}"));
        let scripts = broken.iter().map(|script| format!("the script {}", script.id));
        let mut kinds = vec![
            Kind::new(["units", "Units"], units, used(|u| &u.units)),
            Kind::new(["cards", "cards"], cards, used(|u| &u.cards)),
            Kind::new(["hooks", "hooks"], hooks, used(|u| &u.hooks)),
        ];
        if !alternatives.is_empty() {
            kinds.push(Kind::new(["alternatives"; 2], alternatives, used(|u| &u.alternatives)));
        }
        Coverage { kinds, uncounted: factions.chain(scripts).collect() }
    }

    /// Of all kinds together. A file with faults counts as one thing missed.
    pub fn share(&self) -> Share {
        let sum = |of: fn(Share) -> usize| self.kinds.iter().map(|k| of(k.share)).sum::<usize>();
        Share { part: sum(|s| s.part), whole: sum(|s| s.whole) + self.uncounted.len() }
    }

    pub fn render(&self) -> String {
        let mut lines = Vec::new();
        for kind in &self.kinds {
            for item in &kind.missed {
                let place = item.place.as_ref().map_or(String::new(), |p| format!("{p}: "));
                lines.push(one_line(&format!("{place}{} {}", item.id, item.lack)).into_owned());
            }
        }
        for what in &self.uncounted {
            let warning = paint(ODD, "warning:");
            lines.push(format!("{warning} {} has faults, and counts as missed", one_line(what)));
        }
        lines.push(format!("{} {}", paint(STRONG, "coverage:"), self.share()));
        lines.extend(self.kinds.iter().map(|kind| format!("  {} {}", kind.title, kind.share)));
        lines.join("\n")
    }

    pub fn json(&self) -> Value {
        let counts = |share: Share| json!({ "covered": share.part, "total": share.whole, "percent": share.percent() });
        let mut all = counts(self.share());
        for kind in &self.kinds {
            let missed = kind.missed.iter().map(|Item { id, place, .. }| {
                let file = place.as_ref().map(|place| &place.source.path);
                json!({ "id": id, "file": file, "line": place.as_ref().map(Place::line) })
            });
            all[kind.key] = counts(kind.share);
            all[kind.key]["missed"] = missed.collect();
        }
        all["with_faults"] = json!(self.uncounted);
        all
    }
}
