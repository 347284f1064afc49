//! Any move, on a game.

use super::answers::{Act, answer_each};
use super::find::seated;
use super::setup;
use crate::command::Move;
use crate::content::{Action, Library, Zone};
use crate::engine::{Answer, Game, PromptKind, Rejection, edits};
use crate::table::failure::Failure;
use crate::table::refusal::{Attempt, Grounds};

/// Plays a move. After a failure the game must be thrown away.
pub(crate) fn apply(game: &mut Game, played: &Move) -> Result<(), Failure> {
    carry_out(game, played, &mut Game::answer)
}

/// Whether the rules allow one answer. Nothing is played, so nothing hidden is turned over.
pub(crate) fn check_answer(game: &mut Game, answer: &Move) -> Result<(), Failure> {
    carry_out(game, answer, &mut Game::check)
}

/// `act` is given each answer that the move holds.
pub(in crate::table) fn carry_out(
    game: &mut Game,
    played: &Move,
    act: Act<'_>,
) -> Result<(), Failure> {
    let (attempt, done) = match played {
        Move::Edit(edit) => return setup::apply(game, edit),
        Move::Answer(kind, words) => return answer_each(game, *kind, words, act),
        Move::Pass => (Attempt::Pass, act(game, Answer::Pass)),
        Move::Do(seat, phrase) if offers_powers(game, phrase) => {
            (Attempt::Do, edits::offer_powers(game, seated(game, *seat)?))
        }
        Move::Do(seat, phrase) => {
            let lib = game.library();
            let action =
                Action::parse(phrase, &lib.rules, &lib.scripts).map_err(Failure::of_phrase)?;
            (Attempt::Do, edits::do_action(game, seated(game, *seat)?, action))
        }
        Move::Deploy(seat, items) => {
            let units = setup::new_units(game, seated(game, *seat)?, Zone::Army, items)?;
            let units = units.into_iter().map(|(_, new)| new).collect();
            (Attempt::Deploy, edits::deploy_new(game, *seat, units))
        }
        Move::EndRound => match edits::end_round(game) {
            Err(Rejection::Refused(_)) if edits::check_between_turns(game).is_ok() => {
                return Err(Failure::refused(game, Some(Attempt::EndRound), Grounds::CardIsPicked));
            }
            done => (Attempt::EndRound, done),
        },
    };
    done.map_err(|rejection| Failure::rejected(game, attempt, rejection))
}

/// `do p1 use`, unless the project has an action of that name.
fn offers_powers(game: &Game, phrase: &str) -> bool {
    let Library { rules, scripts, .. } = &**game.library();
    phrase.eq_ignore_ascii_case(PromptKind::Use.name())
        && Action::parse(phrase, rules, scripts).is_err()
}
