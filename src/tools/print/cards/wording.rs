//! The words for abilities, actions and the neutral side.

use super::card::{Rule, Step, Users};
use crate::base::text::{and_list, count, title};
use crate::content::{Ability, Action, Arg, AttackKind, Form, Hook, Library, Reach, Script};
use crate::tools::print::draw::Icon;

/// More flags than this would not fit after an action's name.
const MOST_FLAGS: i64 = 6;

/// An ability of a player's, or a house rule.
pub(super) fn rule(library: &Library, ability: &Ability) -> Rule {
    let script = &library[ability.script];
    let name = script.title.clone().unwrap_or_else(|| title(&script.id));
    let power = users(script);
    if script.text.trim().is_empty() {
        let words = [name].into_iter().chain(ability.args.iter().map(Arg::to_string));
        return Rule { name: words.collect::<Vec<_>>().join(" "), text: String::new(), power };
    }
    // A script's lines break where its author's editor did; only an empty line means a break.
    let text = ability.card_text(&library.scripts);
    let paragraphs: Vec<_> = text.trim().split("\n\n").map(|p| p.replace('\n', " ")).collect();
    Rule { name, text: paragraphs.join("\n"), power }
}

fn users(script: &Script) -> Option<Users> {
    let powers = script.functions.iter().filter(|function| function.hook == Hook::Power);
    match powers.map(|function| function.form).collect::<Vec<_>>()[..] {
        [] => None,
        [Form::Own] => Some(Users::Owner),
        [Form::Enemy] => Some(Users::Opponents),
        _ => Some(Users::Everyone),
    }
}

pub(super) fn step(library: &Library, action: &Action) -> Step {
    match action {
        Action::Reinforce(n) => {
            let text = format!("Draw and deploy {}.", count(*n, "Unit"));
            let flags = if (0..=MOST_FLAGS).contains(n) { *n as usize } else { 0 };
            Step { flags, ..Step::new(Icon::Flag, Rule::new(format!("Reinforce {n}"), text)) }
        }
        Action::BlackFlag => {
            let text = "Deploy a General from your hand, or else reinforce 1.";
            Step::new(Icon::BlackFlag, Rule::new("Black flag", text))
        }
        Action::Attack { kind, bonus } => {
            let kind = &library[*kind];
            let (name, text) = (title(&kind.id), attack_text(library, kind, *bonus));
            let name = if *bonus == 0 { name } else { format!("{name} {bonus:+}") };
            Step::new(Icon::of_kind(&kind.id), Rule::new(name, text))
        }
        Action::Script(ability) => {
            Step::new(Icon::Bolt, Rule { power: None, ..rule(library, ability) })
        }
        Action::Choice(all) => {
            let or = all[1..].iter().map(|each| step(library, &each.action)).collect();
            Step { or, ..step(library, &all[0].action) }
        }
    }
}

fn attack_text(library: &Library, kind: &AttackKind, bonus: i64) -> String {
    let reach = match kind.reach {
        Reach::Neighbours => "neighbours",
        Reach::Any => "any army",
    };
    let icons = and_list(kind.icons.iter().map(|&icon| &library[icon]));
    match (icons.is_empty(), bonus) {
        (true, _) => format!("Attack {reach} with {}.", count(bonus, "point")),
        (false, 0) => format!("Attack {reach} with your {icons} icons."),
        (false, _) => format!("Attack {reach} with your {icons} icons, {bonus:+}."),
    }
}

pub(super) fn neutral_rules() -> Vec<Rule> {
    let rules = [
        (
            "No seat",
            "Set it up last. It draws no hand, takes no turn and never wins. Nobody sees its hidden cards.",
        ),
        (
            "Everyone’s enemy",
            "Every attack can reach it. Its Units give Destruction. Nothing that it does or suffers is a Kharnage.",
        ),
        (
            "Its attacks",
            "It targets the lowest seat in reach, and destroys the cheapest Unit (of equals, the first to arrive). It never stops early.",
        ),
        (
            "Its choices",
            "It says yes, and takes the first option. It declines a General, and uses no power.",
        ),
    ];
    rules.map(|(name, text)| Rule::new(name, text)).into()
}
