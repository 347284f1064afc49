//! What is asked, and the answers.

use crate::command::{Move, Written};
use crate::content::{Ability, CardDefId};
use crate::engine::{Answer, Choice, Prompt, PromptKind, Seat, Tag, View, Who};
use crate::naming::{self, Portrait};

/// A prompt as one viewer has it. Only the seat that is asked, and the designer, have offers.
#[derive(Clone, Debug)]
pub(crate) struct Menu {
    pub prompt: Prompt,
    /// `pass` is last.
    pub offers: Vec<Offer>,
}

/// One answer: its command, and what a player would want to know of it.
#[derive(Clone, Debug)]
pub(crate) struct Offer {
    pub command: Written,
    pub about: About,
}

#[derive(Clone, Debug)]
pub(crate) enum About {
    Kill {
        unit: Portrait,
        price: i64,
    },
    General(Tag),
    Unit(Portrait),
    Card(CardDefId),
    Player(Seat),
    Power {
        ability: Ability,
        holder: Who,
    },
    Pass,
    /// The command says it all.
    Nothing,
}

impl Menu {
    /// `None` once the game is over.
    pub fn of(view: View<'_>) -> Option<Menu> {
        let prompt = view.prompt()?;
        if !view.viewer().shares_secrets_of(prompt.seat) {
            return Some(Menu { prompt, offers: Vec::new() });
        }
        let offer = |(at, (&answer, label)): (usize, (&Answer, String))| Offer {
            command: labelled(view, answer, label).into(),
            about: about(view, at, answer),
        };
        let offers = view.answers().iter().zip(naming::labels(view)).enumerate().map(offer);
        let pass =
            prompt.may_pass.then(|| Offer { command: Move::Pass.into(), about: About::Pass });
        Some(Menu { prompt, offers: offers.chain(pass).collect() })
    }
}

/// The move for one of [`View::answers`], or for `pass`.
pub(crate) fn move_for(view: View<'_>, answer: Answer) -> Move {
    let at = view.answers().iter().position(|&offered| offered == answer);
    at.map_or(Move::Pass, |at| labelled(view, answer, naming::labels(view).swap_remove(at)))
}

fn labelled(view: View<'_>, answer: Answer, label: String) -> Move {
    let word = match view.subject_of(answer) {
        // A given name hides an id.
        Some(Choice::Unit(unit)) if matches!(naming::exact_unit(&view, &label), Ok(Some(_))) => {
            unit.to_string()
        }
        _ => label,
    };
    Move::Answer(view.prompt().map_or(PromptKind::Shout, |prompt| prompt.kind), vec![word])
}

fn about(view: View<'_>, at: usize, answer: Answer) -> About {
    match (answer, view.subject_of(answer)) {
        (Answer::Kill(unit), _) => {
            About::Kill { unit: Portrait::of(&view, unit), price: view.prices()[at] }
        }
        _ if let Some(power) = view.power_of(answer) => {
            let holder = Some(power.holder()).filter(|&holder| view.sees(holder));
            let holder = holder.map_or(Who::Hidden, |holder| view.who(holder));
            About::Power { ability: power.ability().clone(), holder }
        }
        (Answer::General(unit), _) => About::General(view.tag(unit)),
        (_, Some(Choice::Unit(unit))) => About::Unit(Portrait::of(&view, unit)),
        (_, Some(Choice::Card(card))) => About::Card(view.card_def(card)),
        (_, Some(Choice::Player(seat))) => About::Player(seat),
        _ => About::Nothing,
    }
}
