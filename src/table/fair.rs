//! What a player in a real game may try.

use super::failure::Failure;
use super::moves::next_answer;
use super::refusal::{Attempt, Grounds, Refused};
use crate::command::{Move, Verb};
use crate::engine::{View, Viewer};

pub(crate) fn unfair(verb: Verb) -> Failure {
    format!("`{}` is not allowed in a real game", verb.usage().name).into()
}

/// A player gives one answer, when asked. Even the refusal of any other move would tell of a hidden
/// card, or of what an earlier answer would lead to.
pub(super) fn check_fair(view: View<'_>, played: &Move) -> Result<(), Failure> {
    let attempt = match played {
        _ if view.viewer() == Viewer::Designer => return Ok(()),
        Move::Pass => Attempt::Pass,
        Move::Answer(kind, words) => match next_answer(view, *kind, words, true) {
            (word, []) => Attempt::Answer(*kind, word),
            _ => return Err("in a real game, give one answer at a time".into()),
        },
        _ => return Err(unfair(played.verb())),
    };
    match view.prompt().filter(|prompt| !view.viewer().shares_secrets_of(prompt.seat)) {
        Some(prompt) => Err(Refused::new(view, Some(attempt), Grounds::Mistimed(prompt)).into()),
        None => Ok(()),
    }
}
