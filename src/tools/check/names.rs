//! The strings in scripts that must name a zone, an icon, a Unit or the like.

use super::scenarios::Scenarios;
use super::subject::{Subject, Use, words, written_after};
use crate::base::text::{fold, nearest, suggestion};
use crate::base::{Diagnostic, Severity};
use crate::content::{Ability, Action, Arg, Library, Script, Zone, packs};
use crate::script::{Inspection, Mention, Origin, Route, Said, Word};

pub(super) fn check(
    subject: &Subject,
    inspection: &Inspection,
    scenarios: &Scenarios,
) -> Vec<Diagnostic> {
    let mut findings = Vec::new();
    for (id, mention) in &inspection.mentions {
        let scope = &packs::scope_of(&mention.place.source.path);
        let judge = Judge { subject, scenarios, scope };
        match (&mention.said, id) {
            (Said::Literal(text), _) => {
                findings
                    .extend(judge.verdict(mention, text).map(|it| it.at(mention.place.clone())));
            }
            (Said::Constant(name), Some(id)) => {
                let uses = subject.uses_of(*id);
                findings.extend(judge.parameter(mention, &subject.library[*id], name, uses));
            }
            (Said::Constant(_), None) | (Said::Computed, _) => {}
        }
    }
    findings
}

/// The string that `mention` stands for in that use of its script.
pub(super) fn value<'a>(
    mention: &'a Mention,
    ability: &'a Ability,
    library: &Library,
) -> Option<&'a str> {
    match &mention.said {
        Said::Literal(text) => Some(text),
        Said::Computed => None,
        Said::Constant(name) => {
            let at = library[ability.script].params.iter().position(|param| param.name == *name)?;
            match ability.args.get(at)? {
                Arg::Text(text) => Some(text),
                _ => None,
            }
        }
    }
}

struct Judge<'a> {
    subject: &'a Subject<'a>,
    scenarios: &'a Scenarios,
    /// That of the file which wrote the string.
    scope: &'a str,
}

impl Judge<'_> {
    /// The faults in the values that a parameter is given.
    fn parameter(
        &self,
        mention: &Mention,
        script: &Script,
        name: &str,
        uses: &[Use],
    ) -> Vec<Diagnostic> {
        let Some(param) = script.params.iter().find(|param| param.name == name) else {
            return Vec::new();
        };
        let Arg::Text(default) = &param.default else { return Vec::new() };
        let library = self.subject.library;
        let mut given: Vec<_> = (uses.iter())
            .filter_map(|it| Some((value(mention, it.ability, library)?, Some(it))))
            .collect();
        // The default of a script that waits for a faction may well name that faction's Unit or deck.
        if uses.is_empty() && !matches!(mention.words[0], Word::UnitId | Word::Deck | Word::Pile) {
            given.push((default, None));
        }
        let fault = |(text, given): (&str, Option<&Use>)| {
            let scope = given.map_or(self.scope, |it| it.ability.scope_of(text, &library.scripts));
            let mut fault = Judge { scope, ..*self }.verdict(mention, text)?;
            fault.message += &format!(", as the `{name}` of `{}`", script.id);
            let holder = given.and_then(|it| it.by?.place.as_ref()).filter(|_| text != default);
            Some(fault.at(written_after(holder.unwrap_or(&param.place), text)))
        };
        given.into_iter().filter_map(fault).collect()
    }

    /// The fault of `text`, unless the script may keep it from being used as a name.
    fn verdict(&self, mention: &Mention, text: &str) -> Option<Diagnostic> {
        let mut fault = self.fault(mention, text)?;
        if mention.route == Route::Direct && matches!(mention.said, Said::Literal(_)) {
            return Some(fault);
        }
        // A word such as "none", for which the script tests, is never passed on.
        if text.is_empty() || mention.tests.iter().any(|test| test.as_deref() == Some(text)) {
            return None;
        }
        // Any other test may let only good names through, so only a near miss is worth a word.
        let is_sifted = (mention.tests.iter()).any(|test| {
            test.as_ref().is_none_or(|it| !it.is_empty() && self.fault(mention, it).is_none())
        });
        if is_sifted || mention.route == Route::Possible {
            fault.severity = Severity::Warning;
        }
        let is_near_miss = fault.hint.as_ref().is_some_and(|it| it.starts_with("did you mean"))
            && Zone::named(text).is_none();
        (!is_sifted || is_near_miss).then_some(fault)
    }

    fn fault(&self, mention: &Mention, text: &str) -> Option<Diagnostic> {
        let Subject { library, fatal, .. } = self.subject;
        let origin = mention.words[0].origin();
        let is_compared = mention.members.is_empty();
        // `==` minds letter case, and methods do not.
        let word = if is_compared { text.to_owned() } else { fold(text) };
        let known = match origin {
            Origin::Settings if !fatal.0.is_empty() => return None,
            Origin::Announcements => return None,
            // A faction that could not be read may have that deck.
            _ if matches!(mention.words[0], Word::Deck | Word::Pile)
                && self.subject.unread.contains(&word) =>
            {
                return None;
            }
            Origin::Phrases(_) => return self.ability(mention, text),
            Origin::Actions if !fatal.0.is_empty() => return None,
            Origin::Actions => {
                let faults =
                    Action::parse_in(self.scope, text, &library.rules, &library.scripts).err()?;
                let mut kinds = text.split('|').filter_map(|each| words(each).next());
                let own = faults.0.into_iter().find(|fault| fault.place.is_none());
                return own.filter(|_| !kinds.any(|it| self.scenarios.invented.contains(&it)));
            }
            Origin::Scripts if library.scripts.find_in(self.scope, &word).is_some() => return None,
            Origin::Scripts => {
                let keys = library.scripts.list.iter().map(|script| &script.key);
                keys.filter_map(|key| Some(key.strip_prefix(self.scope)?.to_owned())).collect()
            }
            // Only a word that is not found needs the list, which is as long as the project.
            _ if mention.words.iter().any(|it| it.has(library, &word)) => return None,
            Origin::Factions if self.has_unit(&word) => return None,
            Origin::Factions => self.unit_ids(text)?,
            _ => mention.words.iter().flat_map(|it| it.names(library)).map(str::to_owned).collect(),
        };
        let can_be_added = !matches!(origin, Origin::Fixed | Origin::Zones);
        if known.contains(&word) || (can_be_added && self.scenarios.invented.contains(&word)) {
            return None;
        }
        // A script may be ready for a kind that this project does not have.
        if is_compared && (text.is_empty() || (can_be_added && nearest(text, &known).is_none())) {
            return None;
        }
        let message = match (mention.members.first(), Zone::named(text)) {
            (Some(member), Some(_)) if origin == Origin::Zones => {
                format!("`{}` cannot take the zone `{text}`", member.name())
            }
            // Which zones are meant may depend on a receiver that is not known.
            _ if origin == Origin::Zones => format!("unknown {} `{text}`", Word::Zone.what()),
            _ => format!("unknown {} `{text}`", mention.words[0].what()),
        };
        let faction = text.split_once('.').filter(|_| origin == Origin::Factions);
        let hint = match faction.map(|(name, _)| (name, library.faction_key(self.scope, name))) {
            Some((name, None)) if nearest(text, &known).is_none() => {
                library.faction_in(self.scope, name).err().map(|it| it.brief())
            }
            Some((name, Some(key))) => {
                suggestion(&[&key[self.scope.len()..], &text[name.len()..]].concat(), known)
            }
            _ if origin == Origin::Scripts => {
                packs::suggestion("", text, known.iter().map(String::as_str))
            }
            _ => suggestion(text, known),
        };
        Some(Diagnostic::error(message).hint(hint))
    }

    /// Whether any faction has that folded `id`, or that one has `faction.id`.
    fn has_unit(&self, word: &str) -> bool {
        let Subject { library, unit_ids, .. } = self.subject;
        let Some((faction, id)) = word.split_once('.') else { return unit_ids.contains(word) };
        let key = library.faction_key(self.scope, faction);
        key.is_some_and(|key| unit_ids.contains(&format!("{key}.{id}")))
    }

    /// Every Unit's id, written as `like` is. `None` if a broken faction could have that Unit.
    fn unit_ids(&self, like: &str) -> Option<Vec<String>> {
        let id = words(like).last().unwrap_or_default();
        let ids = self.subject.rosters.iter().flat_map(|roster| {
            let faction = roster.faction.key.strip_prefix(self.scope);
            roster.units.iter().filter_map(move |unit| match like.contains('.') {
                true => Some(format!("{}.{}", faction?, unit.id)),
                false => Some(unit.id.clone()),
            })
        });
        (!self.subject.unread.contains(&id)).then(|| ids.collect())
    }

    fn ability(&self, mention: &Mention, text: &str) -> Option<Diagnostic> {
        let scripts = &self.subject.library.scripts;
        let mut fault = None;
        for word in &mention.words {
            let Origin::Phrases(holder) = word.origin() else { return None };
            let faults = Ability::parse_in(self.scope, text, scripts, holder).err()?;
            // A fault with a place is the lent script's own, and is reported there.
            fault = faults.0.into_iter().find(|fault| fault.place.is_none());
        }
        fault
    }
}
