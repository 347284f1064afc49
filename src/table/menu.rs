//! What is asked, and the answers, in words.

use super::cards;
use super::spelling::answer_lines;
use crate::content::text;
use crate::engine::{Answer, Choice, Game, PromptKind, Who};

/// One answer: the command, and what a player would want to know of it.
pub(crate) struct MenuItem {
    pub command: String,
    pub detail: String,
}

/// "p1 kill (2 points)".
pub(super) fn heading(game: &Game) -> String {
    let Some(prompt) = game.prompt() else { return "game over".to_owned() };
    let points = match prompt.kind {
        PromptKind::Target | PromptKind::Kill => {
            format!(" ({})", text::count(game.points(), "point"))
        }
        _ => String::new(),
    };
    format!("{} {}{points}", prompt.seat, prompt.kind.name())
}

pub(super) fn question(game: &Game) -> Option<String> {
    let prompt = game.prompt()?;
    let task = match prompt.kind {
        PromptKind::Play => format!("pick a Battle card for round {}:", game.round()),
        PromptKind::General => "deploy a General?".to_owned(),
        PromptKind::Target => {
            format!("pick a target for {}:", game.library()[game.attack()?.kind].id)
        }
        PromptKind::Kill => format!("destroy one of {}'s Units?", game.attack()?.target()?),
        PromptKind::Shout => "shout the Kharnage?".to_owned(),
        PromptKind::Choose => format!("answer this: {}", game.question()?.0),
    };
    Some(format!("{} ({}), {task}", prompt.seat, game.faction(prompt.seat).id))
}

/// Every answer, `pass` last.
pub(super) fn items(game: &Game) -> Vec<MenuItem> {
    let details = game.answers().iter().enumerate().map(|(at, &answer)| detail(game, at, answer));
    let lines = answer_lines(game).into_iter();
    let mut items: Vec<_> =
        lines.zip(details).map(|(command, detail)| MenuItem { command, detail }).collect();
    if let Some(prompt) = game.prompt().filter(|prompt| prompt.may_pass) {
        let detail = match prompt.kind {
            PromptKind::General => "reinforce 1 instead",
            PromptKind::Target => "end the attack",
            PromptKind::Kill => "leave this target",
            PromptKind::Shout => "take no token",
            PromptKind::Play | PromptKind::Choose => "",
        };
        items.push(MenuItem { command: "pass".to_owned(), detail: detail.to_owned() });
    }
    items
}

fn detail(game: &Game, at: usize, answer: Answer) -> String {
    match (answer, game.subject_of(answer)) {
        (Answer::Kill(unit), _) => {
            let mut parts = vec![text::count(game.prices()[at], "point")];
            parts.extend(game.traits(unit));
            parts.join(", ")
        }
        (Answer::General(unit), _) => cards::unit_summary(game.library(), game.unit(unit)),
        (_, Some(Choice::Unit(unit))) => game.portray(unit),
        (_, Some(Choice::Card(card))) => cards::card_summary(game.library(), game.card(card)),
        (_, Some(Choice::Player(seat))) => {
            format!("{}, {}", game.faction(seat).id, text::count(game.army(seat).len(), "Unit"))
        }
        _ => String::new(),
    }
}

/// "you can: kill wall, kill @12 (p2's gun), pass".
pub(super) fn summary(game: &Game) -> String {
    const SHOWN: usize = 30;
    let Some(prompt) = game.prompt() else { return "you can: undo, save, pin, new".to_owned() };
    let told = |(line, &answer): (String, &Answer)| match game.subject_of(answer) {
        Some(Choice::Unit(unit)) if line.contains('@') => {
            format!("{line} ({})", game.describe(Who::Unit(game.tag(unit))))
        }
        _ => line,
    };
    let lines = answer_lines(game).into_iter().zip(game.answers());
    let mut lines: Vec<String> = lines.take(SHOWN).map(told).collect();
    if game.answers().len() > SHOWN {
        lines.push("…".to_owned());
    }
    lines.extend(prompt.may_pass.then(|| "pass".to_owned()));
    format!("you can: {}", lines.join(", "))
}
