//! A refusal in words: the reason, the rule, and what would work.

use super::failure::{Failure, Reason, Refused};
use super::menu;
use crate::content::{Reach, text};
use crate::engine::{Game, PromptKind, Refusal, Rejection, Seat};

/// `attempt` is what cannot be done, as in "kill gun".
pub(super) fn rejected(game: &Game, attempt: &str, rejection: Rejection) -> Failure {
    match rejection {
        Rejection::Fault(fault) => Failure::Fault(fault),
        Rejection::Refused(refusal) => refused(game, attempt, refusal),
    }
}

pub(super) fn refused(game: &Game, attempt: &str, refusal: Refusal) -> Failure {
    let (reason, rule, why) = grounds(game, refusal);
    let (message, instead) = (format!("cannot {attempt}: {why}"), menu::summary(game));
    Failure::Refused(Box::new(Refused { reason, rule, refusal: Some(refusal), message, instead }))
}

/// A refusal by the command language itself, which no rule of the game gives.
pub(super) fn because(game: &Game, reason: Reason, message: String) -> Failure {
    let instead = menu::summary(game);
    Failure::Refused(Box::new(Refused { reason, rule: None, refusal: None, message, instead }))
}

pub(super) fn grounds(game: &Game, refusal: Refusal) -> (Reason, Option<u8>, String) {
    let points = text::count(game.points(), "point");
    match refusal {
        Refusal::Prompt => (Reason::Prompt, None, mistimed(game)),
        Refusal::Absent => absent(game),
        Refusal::Reach(seat) => (Reason::Reach, Some(17), out_of_reach(game, seat)),
        Refusal::Targeted(_) => {
            (Reason::Targeted, Some(21), "this attack has already had that target".to_owned())
        }
        Refusal::Empty(seat) => (Reason::Empty, Some(17), format!("{seat}'s army is empty")),
        Refusal::Front { unit, blocker: Some(blocker) } => {
            let (name, line) = (game.unit_name(game.tag(blocker)), game.line(blocker));
            let why = format!(
                "it is in line {}, and {name} still stands in line {line}",
                game.line(unit)
            );
            (Reason::Front, Some(19), why)
        }
        Refusal::Front { unit, blocker: None } => {
            let why = format!("an ability keeps it from being exposed; `why {unit}` shows which");
            (Reason::Front, Some(19), why)
        }
        Refusal::NoneExposed(seat) => {
            (Reason::Front, Some(19), format!("none of {seat}'s Units is exposed to this attack"))
        }
        Refusal::Points { defence, .. } => {
            let why = format!("its Defence is {defence}, and the attack has {points} left");
            (Reason::Points, Some(18), why)
        }
        Refusal::NoneAffordable(seat) => {
            let why = format!(
                "a later target must have a Unit to lose, and {points} can destroy none of {seat}'s"
            );
            (Reason::Points, Some(18), why)
        }
    }
}

fn mistimed(game: &Game) -> String {
    let Some(prompt) = game.prompt() else { return "the game is over".to_owned() };
    let task = match prompt.kind {
        PromptKind::Play => "play a Battle card",
        PromptKind::General => "deploy a General, or pass",
        PromptKind::Target => "pick a target, or pass",
        PromptKind::Kill => "kill a Unit, or pass",
        PromptKind::Shout => "shout, or pass",
        PromptKind::Choose => "answer a script's question first",
    };
    format!("{} must {task}", prompt.seat)
}

fn absent(game: &Game) -> (Reason, Option<u8>, String) {
    let target = game.attack().and_then(|attack| attack.target());
    let (rule, why) = match (game.prompt().map(|prompt| (prompt.kind, prompt.seat)), target) {
        (Some((PromptKind::Play, seat)), _) => {
            (Some(9), format!("it is not a Battle card in {seat}'s hand"))
        }
        (Some((PromptKind::General, seat)), _) => {
            (Some(14), format!("it is not a General in {seat}'s hand"))
        }
        (Some((PromptKind::Kill, _)), Some(target)) => {
            (Some(18), format!("it is not in the army of the target, {target}"))
        }
        _ => (None, "it is not one of the options".to_owned()),
    };
    (Reason::Absent, rule, why)
}

fn out_of_reach(game: &Game, seat: Seat) -> String {
    let Some(attack) = game.attack() else { return mistimed(game) };
    let kind = &game.library()[attack.kind];
    let neighbours = game.neighbours(attack.attacker);
    if seat == attack.attacker {
        "an attack never reaches its own army".to_owned()
    } else if attack.has_given_targets() {
        "the ability that started this attack names other targets".to_owned()
    } else if kind.reach == Reach::Neighbours && !neighbours.has(seat) {
        let names = text::and_list(neighbours.map(|seat| seat.to_string()));
        format!("`{}` reaches only the neighbours, {names}", kind.id)
    } else {
        format!("an ability puts {seat} out of reach; `why target {seat}` shows which")
    }
}
