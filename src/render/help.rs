//! `help`: the built-in reference.

use std::fmt::Write;

use super::cards;
use super::layout::hang;
use crate::base::text;
use crate::command::{VERBS, Verb};
use crate::content::{Form, Hook, Library};
use crate::naming::Printed;
use crate::script::API;
use crate::table::Failure;

/// The manual's page is the one place where the rules are put into words.
const RULES: &str = include_str!("../../docs/rules.md");

const TERMS: [(&str, &str); 6] = [
    (
        "zone",
        "A ZONE is `p1.army`, `p1.reserve`, `p1.generals`, `p1.hand`, `p1.deck`, `p1.spent`, `p1.face_down`, `p1.face_up` or `hill`; for another deck, `p1.traps.deck`, `p1.traps.hand` or `p1.traps.spent`. Piles are written top first.",
    ),
    (
        "neutral",
        "The neutral side is a faction on the table with no seat: `new red blue --set neutral=wilds`. Commands and expressions call it `neutral`, wherever they take `p1`.",
    ),
    (
        "item",
        "An ITEM is `spear`, `spear*3`, `blue.wall` for another faction's, or `spear as hero`, which names that copy.",
    ),
    (
        "unit",
        "A UNIT is an id, a given name, `p2.spear`, or the number that `show` prints, as in `@12`.",
    ),
    (
        "reason",
        "A REASON is `prompt`, `absent`, `reach`, `targeted`, `empty`, `front` or `points`.",
    ),
    (
        "expr",
        "An EXPR is a Rhai expression over `game`, `p1` to `p6`, `neutral` and `unit(\"hero\")`. `help api` lists what they have.",
    ),
];

pub(crate) const VARIABLES: [(&str, &str); 2] = [
    (
        "holder",
        "In a script, what holds the ability: the Unit, the card, the Player or `game`. In an action it is the Battle card, or `()` under `do` and `perform`.",
    ),
    ("source", "In a lent ability, the Unit or Player that lent it. Otherwise `()`."),
];

/// Each rule's number, words, source and setting.
fn rules() -> impl Iterator<Item = (usize, &'static str, &'static str, &'static str)> {
    RULES.lines().filter_map(|line| {
        let mut cells = line.strip_prefix('|')?.split('|').map(str::trim);
        Some((cells.next()?.parse().ok()?, cells.next()?, cells.next()?, cells.next()?))
    })
}

pub(super) fn rule(number: usize) -> Option<String> {
    let (_, words, source, setting) = rules().find(|rule| rule.0 == number)?;
    let mut out = String::new();
    let setting = if setting.is_empty() { String::new() } else { format!(" Setting: {setting}.") };
    hang(
        &mut out,
        &format!("Rule {number}: "),
        &format!("{} [{source}]{setting}", words.replace('*', "")),
    );
    Some(out)
}

pub(crate) fn help(lib: Option<&Library>, topic: &str) -> Result<String, Failure> {
    let mut out = String::new();
    match topic.strip_prefix("rule").map(str::trim) {
        _ if topic.is_empty() => overview(&mut out),
        Some("" | "s") => out.extend(rules().filter_map(|(number, ..)| rule(number))),
        Some(number) if number.starts_with(|c: char| c.is_ascii_digit()) => {
            let none =
                || format!("there is no rule {number}: they go from 1 to {}", rules().count());
            out = number.parse().ok().and_then(rule).ok_or_else(none)?;
        }
        _ => about(&mut out, lib, topic),
    }
    if out.is_empty() {
        return Err(text::unknown("topic", topic, topics(lib)).into());
    }
    Ok(out)
}

pub(crate) fn topics(lib: Option<&Library>) -> Vec<String> {
    let fixed = VERBS.iter().map(|usage| usage.name).chain(API.iter().map(|member| member.name()));
    let fixed = fixed
        .chain(["rule", "rules", "hooks", "api", "factions", "scripts"])
        .chain(TERMS.map(|t| t.0))
        .chain(VARIABLES.map(|it| it.0));
    let hooks = Hook::functions().map(|(hook, form)| hook.function(form));
    let content = lib.into_iter().flat_map(Printed::ids).map(str::to_owned);
    fixed.map(str::to_owned).chain(hooks).chain(content).collect()
}

fn overview(out: &mut String) {
    for group in VERBS.chunk_by(|a, b| a.group == b.group) {
        // A form is kept on one line.
        let forms: Vec<_> = group.iter().map(|it| it.forms[0].replace(' ', "\u{a0}")).collect();
        let start = out.len();
        hang(out, &format!("{:8}", group[0].group.title()), &forms.join(" · "));
        let wrapped = out.split_off(start).replace('\u{a0}', " ");
        out.push_str(&wrapped);
    }
    out.push('\n');
    hang(
        out,
        "",
        "`help kill` explains a command. There is also `help rule 19`, `help rules`, `help hooks`, \
         `help api`, `help factions`, `help scripts`, and help on any hook, property, card or ability.",
    );
}

fn about(out: &mut String, lib: Option<&Library>, topic: &str) {
    let term = |out: &mut String, (_, words): &(&str, &str)| hang(out, "  ", words);
    if let Some(usage) = Verb::named(topic).map(Verb::usage) {
        usage.forms.iter().for_each(|form| hang(out, "", form));
        hang(out, "  ", usage.about);
        let used = |(name, _): &&(&str, &str)| {
            usage.forms.iter().any(|f| f.contains(&name.to_uppercase()))
        };
        TERMS.iter().filter(used).for_each(|each| term(out, each));
    }
    TERMS.iter().filter(|(name, _)| *name == topic).for_each(|each| term(out, each));
    VARIABLES.iter().filter(|(name, _)| *name == topic || topic == "api").for_each(
        |(name, about)| {
            let _ = writeln!(out, "{name}");
            hang(out, "  ", about);
        },
    );
    for &hook in Hook::ALL {
        let named = hook.forms().iter().any(|&form| hook.function(form) == topic);
        if named || topic == "hooks" || topic == "defense" && hook == Hook::Defence {
            let forms = if named { hook.forms() } else { &[Form::Own] };
            for &form in forms {
                let _ = writeln!(out, "fn {}({})", hook.function(form), hook.args(form).join(", "));
            }
            hang(out, "  ", hook.about());
        }
    }
    for member in API {
        let usage = member.usage();
        if topic == "api" || member.name() == topic || usage.split('(').next() == Some(topic) {
            let _ = writeln!(out, "{usage}");
            hang(out, "  ", member.about);
        }
    }
    let setting = |setting: &str| setting.contains(&format!("`{topic} ="));
    out.extend(rules().filter(|rule| setting(rule.3)).filter_map(|(number, ..)| rule(number)));
    let Some(lib) = lib else { return };
    match topic {
        "factions" => hang(out, "", &lib.faction_ids().collect::<Vec<_>>().join(", ")),
        "scripts" | "abilities" => {
            for script in lib.scripts.on_offer() {
                hang(
                    out,
                    &format!("{:16}", script.key.clone() + " "),
                    &text::one_line(&script.text),
                );
            }
        }
        _ => Printed::named(lib, topic).into_iter().for_each(|it| cards::printed(out, lib, it)),
    }
}
