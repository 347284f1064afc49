//! What is asked, and the answers.

use std::fmt::Write;

use super::cards;
use crate::base::text;
use crate::command::Move;
use crate::engine::{Position, PromptKind, View};
use crate::naming::Portrait;
use crate::table::{About, Hint, Menu, Offer};

/// "p1 kill (2 points)".
pub(crate) fn heading(position: &Position) -> String {
    let Some(prompt) = position.prompt() else { return "game over".to_owned() };
    let points = match prompt.kind {
        PromptKind::Target | PromptKind::Kill => {
            format!(" ({})", text::count(position.points(), "point"))
        }
        PromptKind::Use => format!(" ({})", before_what(position)),
        _ => String::new(),
    };
    format!("{} {}{points}", prompt.seat, prompt.kind.name())
}

/// When in a turn powers are on offer.
fn before_what(position: &Position) -> String {
    let lib = position.library();
    match position.next_action() {
        Some(action) => format!("before {}", action.spell(&lib.rules, &lib.scripts)),
        None => "before the turn ends".to_owned(),
    }
}

/// What is asked, as a sentence.
pub(crate) fn question(view: View<'_>) -> Option<String> {
    let prompt = view.prompt()?;
    let task = match prompt.kind {
        PromptKind::Play => format!("pick a Battle card for round {}:", view.round()),
        PromptKind::General => "deploy a General?".to_owned(),
        PromptKind::Target => {
            format!("pick a target for {}:", view.library()[view.attack()?.kind].id)
        }
        PromptKind::Kill => format!("destroy one of {}'s Units?", view.attack()?.target()?),
        PromptKind::Shout => "shout the Kharnage?".to_owned(),
        PromptKind::Choose => format!("answer this: {}", view.question()?.0),
        PromptKind::Use => format!("use a power {}?", before_what(&view)),
    };
    Some(format!("{} ({}), {task}", prompt.seat, view.faction(prompt.seat).id))
}

/// What a menu says beside an answer.
pub(crate) fn detail(position: &Position, offer: &Offer) -> String {
    let lib = position.library();
    match &offer.about {
        About::Kill { unit, price } => {
            let traits = unit.traits.iter().map(|each| format!(", {each}"));
            [text::count(*price, "point")].into_iter().chain(traits).collect()
        }
        About::General(unit) => cards::unit_summary(lib, position.unit_def(unit.def)),
        About::Unit(unit) => unit.to_string(),
        About::Card(card) => cards::card_summary(lib, &lib[*card]),
        About::Player(seat) => {
            let army = text::count(position.army(*seat).len(), "Unit");
            format!("{}, {army}", position.faction(*seat).id)
        }
        About::Power { ability, holder } => {
            let title = lib[ability.script].title.iter().map(|title| format!("{title}, "));
            let text = ability.card_text(&lib.scripts);
            format!("{}of {holder}. {}", title.collect::<String>(), text::one_line(&text))
                .trim_end()
                .to_owned()
        }
        About::Pass => match position.prompt().map(|prompt| prompt.kind) {
            Some(PromptKind::General) => "reinforce 1 instead",
            Some(PromptKind::Target) => "end the attack",
            Some(PromptKind::Kill) => "leave this target",
            Some(PromptKind::Shout) => "take no token",
            Some(PromptKind::Use) => "go on",
            _ => "",
        }
        .to_owned(),
        About::Nothing => String::new(),
    }
}

/// "you can: kill wall, kill @12 (p2's gun), pass".
pub(crate) fn summary(menu: Option<&Menu>) -> String {
    const SHOWN: usize = 30;
    let Some(Menu { prompt, offers }) = menu else { return "you can: undo, save, pin, new".into() };
    let Some(answers) = offers.len().checked_sub(prompt.may_pass.into()).filter(|&n| n > 0) else {
        return format!("you can: wait for {}", prompt.seat);
    };
    let mut lines: Vec<String> = offers[..answers.min(SHOWN)].iter().map(with_unit).collect();
    lines.extend((answers > SHOWN).then(|| "…".to_owned()));
    lines.extend(offers[answers..].iter().map(with_unit));
    format!("you can: {}", lines.join(", "))
}

/// An answer's command, and whose Unit it means if it has only a number for it.
fn with_unit(Offer { command, about }: &Offer) -> String {
    let is_number = matches!(&command.played, Move::Answer(_, words) if words[0].starts_with('@'));
    match about {
        About::Kill { unit: Portrait { unit, .. }, .. }
        | About::Unit(Portrait { unit, .. })
        | About::General(unit)
            if is_number =>
        {
            format!("{} ({}'s {unit})", command.line, unit.owner)
        }
        _ => command.line.clone(),
    }
}

pub(crate) fn hint(Hint { seat, chances }: &Hint) -> String {
    let mut out = format!("The chance that {seat} wins, from what that seat can see:\n");
    for (answer, chance) in chances {
        let _ = writeln!(out, "  {:>3.0}%  {answer}", chance * 100.0);
    }
    out
}
