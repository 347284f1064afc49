//! Tries each answer once, in one imagined deal, and takes the one that gains most.
//!
//! It follows an answer to the end of the turn, so a kill is weighed against the other kills that
//! its points would have bought. It follows a Battle card to the end of the round.

use super::playout::{candidates, drags_on, play_on, rule_of_thumb};
use crate::content::IconId;
use crate::engine::{Answer, Chance, Fault, Game, Prompt, PromptKind, Seat, Stop};

/// What a position is worth, for each point of score and of Destruction, and for each Unit in the
/// army, its icons and its Defence.
const SCORE: i64 = 8;
const DESTRUCTION: i64 = 6;
const UNIT: i64 = 1;
const ICON: i64 = 2;
const DEFENCE: i64 = 1;
/// Beyond this, more of one Unit's icons or Defence count for nothing.
const PLENTY: i64 = 8;

pub(super) fn answer(game: &Game, prompt: Prompt, chance: &mut Chance) -> Answer {
    let answers = candidates(game, prompt, chance);
    if let [only] = answers[..] {
        return only;
    }
    let sample = game.sample(prompt.seat, chance);
    // Steering round an answer that faults would hide the fault from the designer.
    let best = if drags_on(&sample) { None } else { best(&sample, prompt, &answers, chance).ok() };
    best.unwrap_or_else(|| rule_of_thumb(&sample, chance))
}

fn best(
    sample: &Game,
    prompt: Prompt,
    answers: &[Answer],
    chance: &mut Chance,
) -> Result<Answer, Fault> {
    let far_enough = |game: &Game| match prompt.kind {
        PromptKind::Play => game.round() != sample.round(),
        _ => {
            game.turns_ended() != sample.turns_ended()
                || game.prompt().is_some_and(|next| next.kind == PromptKind::Play)
        }
    };
    let luck = Chance::new(chance.word(), 0);
    let (mut best, mut ties) = ((i64::MIN, answers[0]), 0);
    for &answer in answers {
        let mut after = play_on(sample, answer, luck.clone(), far_enough)?;
        let lead = after.inspect(|game| lead(game, prompt.seat))?;
        if lead > best.0 {
            (best, ties) = ((lead, answer), 1);
        } else if lead == best.0 && answer != Answer::Pass {
            // A draw among equals, so that the order of the ids favours none of them.
            ties += 1;
            if chance.below(ties) == 0 {
                best.1 = answer;
            }
        }
    }
    Ok(best.1)
}

/// How far a seat is ahead of the others, summed over them.
fn lead(game: &mut Game, seat: Seat) -> Result<i64, Stop> {
    let mine = strength(game, seat)?;
    game.opponents(seat).try_fold(0i64, |lead, other| {
        Ok(lead.saturating_add(mine.saturating_sub(strength(game, other)?)))
    })
}

fn strength(game: &mut Game, seat: Seat) -> Result<i64, Stop> {
    let score = game.score(seat)?.saturating_mul(SCORE);
    if game.is_over() {
        return Ok(score);
    }
    let mut army = 0;
    for at in 0..game.army(seat).len() {
        let unit = game.army(seat)[at];
        army += UNIT + DEFENCE * game.defence(unit)?.min(PLENTY);
        for kind in 0..game.library().rules.icons.len() {
            army += ICON * game.icons(unit, IconId(kind as u16))?.min(PLENTY);
        }
    }
    let destruction = game.destruction(seat)?.saturating_mul(DESTRUCTION);
    Ok(score.saturating_add(destruction).saturating_add(army))
}
