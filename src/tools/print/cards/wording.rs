//! Abilities and actions with their icons, and the rules of the neutral side.

use super::card::{Rule, Step};
use crate::content::{Ability, Action, Library};
use crate::language::{Language, Users, say};
use crate::tools::print::draw::Icon;

/// More flags than this would not fit after an action's name.
const MOST_FLAGS: i64 = 6;

pub(super) fn rule(
    lib: &Library,
    language: &Language,
    ability: &Ability,
    is_neutral: bool,
) -> Rule {
    let power = Users::on_a_card(&lib[ability.script], is_neutral);
    Rule { power, ..language.ability(lib, ability).into() }
}

pub(super) fn step(library: &Library, language: &Language, action: &Action) -> Step {
    let with = |icon| Step::new(icon, language.action(library, action).into());
    match action {
        Action::Reinforce(n) => {
            let flags = if (0..=MOST_FLAGS).contains(n) { *n as usize } else { 0 };
            Step { flags, ..with(Icon::Flag) }
        }
        Action::BlackFlag => with(Icon::BlackFlag),
        Action::Attack { kind, .. } => with(Icon::of_kind(&library[*kind].id)),
        Action::Script(_) => with(Icon::Bolt),
        Action::Choice(all) => {
            let or = all[1..].iter().map(|each| step(library, language, &each.action)).collect();
            Step { or, ..step(library, language, &all[0].action) }
        }
    }
}

/// From the messages `ID-name` and `ID-text`.
pub(super) fn named_rule(language: &Language, id: &str) -> Rule {
    Rule::new(say!(language, &format!("{id}-name")), say!(language, &format!("{id}-text")))
}

pub(super) fn neutral_rules(language: &Language) -> Vec<Rule> {
    let ids = ["neutral-seat", "neutral-enemy", "neutral-attacks", "neutral-choices"];
    ids.map(|id| named_rule(language, id)).into()
}
