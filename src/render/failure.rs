//! Why a command failed. A refusal gives the reason, the rule, and what would work.

use std::fmt;

use super::prompt::summary;
use crate::base::text;
use crate::command::Move;
use crate::engine::PromptKind;
use crate::table::{Attempt, Failure, Grounds, Refused, Unmet};

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let message = match self {
            Failure::Usage(message) | Failure::Unmet(Unmet::Expression(message)) => message.clone(),
            Failure::Unmet(Unmet::Allowed) => "the rules allow this command".to_owned(),
            Failure::Unmet(Unmet::OtherReason { refused, wanted }) => {
                let (reason, wanted) = (refused.grounds.reason().name(), wanted.name());
                format!("it is refused because `{reason}`, not `{wanted}`: {}", refusal(refused))
            }
            Failure::Refused(refused) => {
                format!("{}{}\n{}", refusal(refused), rule_note(&refused.grounds), instead(refused))
            }
            Failure::Fault(fault) => fault.to_string(),
            Failure::Content(faults) => format!("the content cannot be loaded\n\n{faults}"),
            Failure::Loading { path, line, cause } => format!("{path}:{line}: {cause}"),
            Failure::Interrupted => "stopped by Ctrl-C".to_owned(),
        };
        f.write_str(text::printable(message.trim_end()).as_ref())
    }
}

/// "cannot kill gun: its Defence is 3, and the attack has 2 points left".
pub(crate) fn refusal(refused: &Refused) -> String {
    let why = grounds(&refused.grounds);
    let attempt = match &refused.attempt {
        None => return why,
        Some(Attempt::Edit) => "edit the game".to_owned(),
        Some(Attempt::Remove(word)) => format!("remove {word}"),
        Some(Attempt::Do) => "use `do` now".to_owned(),
        Some(Attempt::Deploy) => "use `deploy` now".to_owned(),
        Some(Attempt::EndRound) => "end the round".to_owned(),
        Some(Attempt::Auto) => "let a bot answer".to_owned(),
        Some(Attempt::Pass) => "pass".to_owned(),
        Some(Attempt::Answer(PromptKind::General, word)) => format!("deploy {word} as a General"),
        Some(Attempt::Answer(kind, word)) => Move::Answer(*kind, vec![word.clone()]).to_string(),
    };
    format!("cannot {attempt}: {why}")
}

pub(super) fn instead(refused: &Refused) -> String {
    let answers = summary(refused.instead.as_ref());
    match &refused.after {
        Some(earlier) => format!("nothing has changed; after `{earlier}`, {answers}"),
        None => answers,
    }
}

pub(super) fn rule_note(grounds: &Grounds) -> String {
    grounds.rule().map(|rule| format!(" (rule {rule})")).unwrap_or_default()
}

pub(super) fn grounds(grounds: &Grounds) -> String {
    let count = |points: &i64| text::count(*points, "point");
    match grounds {
        Grounds::GameOver => "the game is over".to_owned(),
        Grounds::Mistimed(prompt) => format!("{} must {}", prompt.seat, task(prompt.kind)),
        Grounds::CardIsPicked => "a card has already been picked".to_owned(),
        Grounds::NotInHand(seat) => format!("it is not a Battle card in {seat}'s hand"),
        Grounds::NotAGeneral(seat) => format!("it is not a General in {seat}'s hand"),
        Grounds::NotInTarget(seat) => format!("it is not in the army of the target, {seat}"),
        Grounds::NotAnOption => "it is not one of the options".to_owned(),
        Grounds::NotOnOffer(script) => {
            format!("that power is not on offer; `why use {script}` shows why")
        }
        Grounds::NotIn(spot) => format!("it is not in {spot}"),
        Grounds::NoneStands(word) => format!("there is no {} in an army", text::fold(word)),
        Grounds::HoldsNoCounter(word) => {
            format!("`{word}` is in no army, so it can hold no counter")
        }
        Grounds::OwnArmy => "an attack never reaches its own army".to_owned(),
        Grounds::NotNamed(_) => {
            "the ability that started this attack names other targets".to_owned()
        }
        Grounds::NotANeighbour { kind, neighbours, .. } => {
            let names = text::and_list(neighbours.map(|seat| seat.to_string()));
            format!("`{kind}` reaches only the neighbours, {names}")
        }
        Grounds::OutOfReach(seat) => {
            format!("an ability puts {seat} out of reach; `why target {seat}` shows which")
        }
        Grounds::Targeted => "this attack has already had that target".to_owned(),
        Grounds::Empty(seat) => format!("{seat}'s army is empty"),
        Grounds::Covered { line, blocker, blocker_line, .. } => {
            format!("it is in line {line}, and {blocker} still stands in line {blocker_line}")
        }
        Grounds::Unexposed(unit) => {
            format!("an ability keeps it from being exposed; `why {unit}` shows which")
        }
        Grounds::NoneExposed(seat) => format!("none of {seat}'s Units is exposed to this attack"),
        Grounds::TooTough { defence, points, .. } => {
            format!("its Defence is {defence}, and the attack has {} left", count(points))
        }
        Grounds::NoneAffordable { seat, points } => format!(
            "a later target must have a Unit to lose, and {} can destroy none of {seat}'s",
            count(points)
        ),
    }
}

fn task(kind: PromptKind) -> &'static str {
    match kind {
        PromptKind::Play => "play a Battle card",
        PromptKind::General => "deploy a General, or pass",
        PromptKind::Target => "pick a target, or pass",
        PromptKind::Kill => "kill a Unit, or pass",
        PromptKind::Shout => "shout, or pass",
        PromptKind::Choose => "answer a script's question first",
        PromptKind::Use => "use a power, or pass",
    }
}
