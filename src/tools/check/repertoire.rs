//! All that a faction's player may come to do: by a Battle card, a script, or what one performs.

use std::collections::{BTreeMap, BTreeSet};

use super::names;
use super::subject::{Roster, Subject, words};
use crate::base::text::fold;
use crate::content::{Ability, Action, IconId, Library, Script, ScriptId};
use crate::script::{Inspection, Mention, Word};

/// By script. Those of `_` files are under `None`.
type Mentions<'a> = BTreeMap<Option<ScriptId>, Vec<&'a Mention>>;

#[derive(Default)]
pub(super) struct Repertoire {
    pub has_black_flag: bool,
    pub abilities: Vec<Ability>,
    /// Those that are attacked with, or counted for some other end.
    pub icons: BTreeSet<IconId>,
}

impl Repertoire {
    /// The mentions that could add to one.
    pub fn mentions(inspection: &Inspection) -> Mentions<'_> {
        let mut mentions = Mentions::new();
        for (script, mention) in &inspection.mentions {
            if matches!(mention.words[0], Word::Icon | Word::AttackKind | Word::Action) {
                mentions.entry(*script).or_default().push(mention);
            }
        }
        mentions
    }

    pub fn of(roster: &Roster, subject: &Subject, mentions: &Mentions) -> Repertoire {
        let library = subject.library;
        let abilities = subject.uses_with(roster).into_iter().map(|it| it.ability.clone());
        let mut all = Repertoire { abilities: abilities.collect(), ..Repertoire::default() };
        // The neutral side's Battle cards are there to be taken.
        let cards = [roster].into_iter().chain(subject.neutral()).flat_map(Roster::battle_cards);
        cards.flat_map(|card| &card.actions).for_each(|action| all.add(action, library));
        let mut next = 0;
        while let Some(ability) = all.abilities.get(next).cloned() {
            let found = [None, Some(ability.script)].map(|script| mentions.get(&script));
            for mention in found.into_iter().flatten().flatten() {
                all.follow(mention, &ability, library);
            }
            next += 1;
        }
        all
    }

    fn add(&mut self, action: &Action, library: &Library) {
        for action in action.alternatives() {
            match action {
                Action::Script(ability) if self.abilities.contains(ability) => {}
                Action::Script(ability) => self.abilities.push(ability.clone()),
                Action::Attack { kind, .. } => self.icons.extend(&library[*kind].icons),
                Action::BlackFlag => self.has_black_flag = true,
                Action::Reinforce(_) | Action::Choice(_) => {}
            }
        }
    }

    fn follow(&mut self, mention: &Mention, ability: &Ability, library: &Library) {
        let Library { rules, scripts, .. } = library;
        let reads = |name| mention.members.iter().any(|member| member.name() == name);
        let values = match names::value(mention, ability, library) {
            Some(value) => vec![value.to_owned()],
            // It could come to any word of the script or of its parameters.
            None => {
                let text = &library[ability.script].source.text;
                let phrases = Script::strings(text).map(str::to_owned);
                words(text).chain(words(&ability.spell(scripts))).chain(phrases).collect()
            }
        };
        for value in values {
            match mention.words[0] {
                Word::Icon if reads("icons") => self.icons.extend(rules.icon(&fold(&value))),
                Word::AttackKind if reads("attack") || reads("points") => {
                    let kind = rules.attack(&fold(&value));
                    self.icons.extend(kind.iter().flat_map(|&kind| &library[kind].icons));
                }
                Word::Action => {
                    let scope = ability.scope_of(&value, scripts);
                    if let Ok(action) = Action::parse_in(scope, &value, rules, scripts) {
                        self.add(&action, library);
                    }
                }
                _ => {}
            }
        }
    }
}
