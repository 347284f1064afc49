//! `why UNIT` and `why CARD`.

use super::steps::{is_ever_nonzero, is_modified, write_value};
use crate::base::text;
use crate::content::{Library, Zone};
use crate::engine::{Outcome, Position, Quantity, Worked};
use crate::render::failure::{grounds, rule_note};
use crate::render::layout::indented;
use crate::render::terms::within;
use crate::table::{AbilityReport, CardReport, Held, TriggerFate, UnitReport, Verdict};

pub(super) fn write_unit(out: &mut String, position: &Position, report: &UnitReport) {
    let unit = &report.unit;
    let place = match unit.zone {
        Zone::Army => format!("in line {}", position.line(unit.id)),
        zone => within(zone),
    };
    let printed = position.unit_def(unit.def).face.place.as_ref();
    let printed = printed.map(|at| format!(", printed at {at}")).unwrap_or_default();
    indented(out, 0, format!("{}'s {unit} {}, {place}{printed}", unit.owner, unit.id));
    report.values.iter().for_each(|worked| write_stat(out, position, worked));
    indented(out, 0, format!("Can be destroyed now: {}", verdict(position, &report.verdict)));
    write_abilities(out, position.library(), &report.abilities, "Unit");
}

pub(super) fn write_card(out: &mut String, position: &Position, report: &CardReport) {
    let (card, def) = (report.card, position.card(report.card));
    let (owner, place) = (position.card_owner(card), within(position.card_zone(card)));
    let printed =
        def.face.place.as_ref().map(|at| format!(", printed at {at}")).unwrap_or_default();
    indented(out, 0, format!("{owner}'s {} {card}, {place}{printed}", def.id));
    if report.abilities.held.is_empty() {
        indented(out, 0, format!("It has no ability; `show {}` lists its actions.", def.id));
    }
    write_abilities(out, position.library(), &report.abilities, "card");
}

/// `noun` is what holds them.
fn write_abilities(out: &mut String, lib: &Library, report: &AbilityReport, noun: &str) {
    report.held.iter().for_each(|held| write_ability(out, lib, held, noun));
    if !report.triggers.is_empty() {
        let command = report.last_command.as_deref().unwrap_or("…");
        indented(out, 0, format!("Triggers, in the last command ({command}):"));
    }
    report.triggers.iter().for_each(|trigger| write_trigger(out, lib, trigger, noun));
}

/// Leaves out a value that has nothing to tell.
fn write_stat(out: &mut String, position: &Position, worked: &Worked) {
    let (lib, steps) = (position.library(), &worked.steps);
    let (title, start) = match (worked.quantity, position.attack()) {
        (Quantity::Defence(_), Some(attack)) => {
            (&*format!("Defence against this {}", lib[attack.kind].id), "")
        }
        (Quantity::Defence(_), None) => ("Defence", ""),
        (Quantity::Icons(_, kind), _) if is_ever_nonzero(steps) => (&*lib[kind], ""),
        (Quantity::Worth(_), _) if is_modified(steps) => ("Worth", "as every Unit (rule 25)"),
        (Quantity::Blocks(_), _) if is_modified(steps) => ("Blocks", "as every Unit (rule 19)"),
        (Quantity::Exposed(_), _) => ("Exposed", ""),
        _ => return,
    };
    write_value(out, position, title, start, worked);
}

fn verdict(position: &Position, verdict: &Verdict) -> String {
    let points = |price: &i64| text::count(*price, "point");
    match verdict {
        Verdict::InNoArmy => "no, it is in no army".to_owned(),
        Verdict::NobodyKills(Some(price)) => {
            format!("no, nobody is choosing a kill; it would cost {}", points(price))
        }
        Verdict::NobodyKills(None) => "no, nobody is choosing a kill; it is not exposed".to_owned(),
        Verdict::Yes { price } => format!("yes, for {} of {}", points(price), position.points()),
        Verdict::No(why) => format!("no, {}{}", grounds(why), rule_note(why)),
    }
}

fn write_ability(
    out: &mut String,
    lib: &Library,
    Held { ability, lender, off }: &Held,
    noun: &str,
) {
    let lent = lender.as_ref().map(|lender| format!(", lent by {lender}")).unwrap_or_default();
    let state = off.map(|off| format!(", off: {}", reason(off, noun))).unwrap_or_default();
    indented(out, 0, format!("Ability {}{lent}{state}", ability.spell(&lib.scripts)));
    indented(out, 2, text::one_line(&ability.card_text(&lib.scripts)));
}

fn write_trigger(out: &mut String, lib: &Library, trigger: &TriggerFate, noun: &str) {
    let (hook, script) = (trigger.hook, &lib[trigger.hook.script]);
    let place = &script.functions[hook.function].place;
    indented(out, 2, format!("{} of {}, {place}", hook.name(&lib.scripts), script.id));
    match trigger.missed_set_up {
        true => indented(out, 4, "did not fire: no ability works during set-up (rule 7)"),
        false => indented(out, 4, fate(&trigger.outcomes, trigger.off, noun)),
    }
}

pub(super) fn reason(outcome: Outcome, noun: &str) -> String {
    match outcome {
        Outcome::Acted => "fired".to_owned(),
        Outcome::DidNothing => "fired, and chose to do nothing".to_owned(),
        Outcome::Asking => "fired, and asked a question".to_owned(),
        Outcome::Dropped => format!("dropped: it was queued, but the {noun} changed zone first"),
        Outcome::Silenced => "silenced".to_owned(),
        Outcome::WrongZone(zone) => {
            format!("wrong zone, as the {noun} is {}", within(zone))
        }
    }
}

/// `off` is why the ability is off now.
fn fate(outcomes: &[Outcome], off: Option<Outcome>, noun: &str) -> String {
    if outcomes.is_empty() {
        let also = off.map(|off| format!("; it is also off now: {}", reason(off, noun)));
        return format!("did not fire: its event did not happen{}", also.unwrap_or_default());
    }
    let mut kinds: Vec<(Outcome, usize)> = Vec::new();
    for &outcome in outcomes {
        match kinds.iter_mut().find(|(kind, _)| *kind == outcome) {
            Some((_, times)) => *times += 1,
            None => kinds.push((outcome, 1)),
        }
    }
    let told = kinds.into_iter().map(|(outcome, times)| {
        let off = matches!(outcome, Outcome::Silenced | Outcome::WrongZone(_));
        let times = if times > 1 { format!(" ({times} times)") } else { String::new() };
        format!("{}{}{times}", if off { "did not fire: " } else { "" }, reason(outcome, noun))
    });
    told.collect::<Vec<_>>().join("; ")
}
