//! Takes the answer that gains most at once.
//!
//! A kill is weighed against its price. Any other answer is tried in one imagined deal, and
//! followed to the end of the turn, or for a Battle card to the end of the round. So it needs to
//! know nothing of what a script does.

use super::answers::any;
use super::playout::{Dealt, Imagination, candidates, drags_on, is_at_powers, rule_of_thumb};
use crate::content::IconId;
use crate::engine::{
    Answer, Chance, Fault, Game, Holder, Prompt, PromptKind, Seat, Stop, UnitId, View,
};

/// What a position is worth, for each point of score and of Destruction, and for each Unit in the
/// army, its icons and its Defence.
const SCORE: i64 = 8;
const DESTRUCTION: i64 = 6;
const UNIT: i64 = 1;
const ICON: i64 = 2;
const DEFENCE: i64 = 1;
/// Beyond this, more of one Unit's icons or Defence count for nothing.
const PLENTY: i64 = 8;
const MAX_SAVINGS: i64 = 999;

#[inline(never)]
pub(super) fn answer(
    view: View<'_>,
    prompt: Prompt,
    chance: &mut Chance,
    imagination: &mut Imagination,
) -> Answer {
    let answers = candidates(view, prompt, chance);
    if let [only] = answers[..] {
        return only;
    }
    let mut dealt = imagination.deal(view, chance);
    let gains = match prompt.kind {
        _ if drags_on(dealt.sample) => None,
        PromptKind::Kill => dealt.sample.inspect(bargains).ok(),
        _ => look_ahead(&mut dealt, prompt, &answers, chance).ok(),
    };
    // Steering round an answer that faults would hide the fault from the designer.
    let Some(mut gains) = gains else { return rule_of_thumb(dealt.sample, chance) };
    let most = gains.iter().map(|&(_, gain)| gain).max();
    gains.retain(|&(_, gain)| Some(gain) == most);
    // A draw among equals, so that the order of the ids favours none. `pass` must do better.
    let best = gains.iter().map(|&(answer, _)| answer).filter(|&answer| answer != Answer::Pass);
    any(&best.collect::<Vec<_>>(), chance)
}

/// What this bot makes of each answer to a question or a `use` prompt, if it would weigh them.
pub(crate) fn gains(
    view: View<'_>,
    chance: &mut Chance,
    imagination: &mut Imagination,
) -> Option<Vec<(Answer, i64)>> {
    let prompt = view.prompt()?;
    let (answers, mut dealt) = (candidates(view, prompt, chance), imagination.deal(view, chance));
    (!drags_on(dealt.sample)).then(|| look_ahead(&mut dealt, prompt, &answers, chance).ok())?
}

/// Ranks the kills by the Destruction that a point buys, since that wins rounds, and then by what
/// the Unit is worth to its army.
fn bargains(sample: &mut Game) -> Result<Vec<(Answer, i64)>, Stop> {
    let mut gains = Vec::with_capacity(sample.answers().len());
    for at in 0..sample.answers().len() {
        if let (answer @ Answer::Kill(unit), price) = (sample.answers()[at], sample.prices()[at]) {
            let destruction = sample.worth(unit)? * 1_000 / price.max(1);
            gains.push((answer, destruction * 1_000 + might(sample, unit)?.min(999)));
        }
    }
    Ok(gains)
}

/// The seat's lead after each answer, all played with the same luck.
fn look_ahead(
    dealt: &mut Dealt<'_>,
    prompt: Prompt,
    answers: &[Answer],
    chance: &mut Chance,
) -> Result<Vec<(Answer, i64)>, Fault> {
    let (round, turns) = (dealt.sample.round(), dealt.sample.turns_ended());
    let far_enough = |game: &Game| match prompt.kind {
        PromptKind::Play => game.round() != round,
        _ => {
            game.turns_ended() != turns
                || game.prompt().is_some_and(|next| next.kind == PromptKind::Play)
        }
    };
    let luck = Chance::new(chance.word(), 0);
    // One power is weighed against using none, or the same power used later would hide its worth.
    let weighs_power = prompt.kind == PromptKind::Use;
    let habit = |game: &Game, chance: &mut Chance| match weighs_power && is_at_powers(game) {
        true => Answer::Pass,
        false => rule_of_thumb(game, chance),
    };
    let gains = answers.iter().map(|&answer| {
        let after = dealt.play_on(answer, luck.clone(), habit, far_enough)?;
        let lead = after.inspect(|game| lead(game, prompt.seat))?;
        let savings = if weighs_power { savings(after, prompt.seat) } else { 0 };
        Ok((answer, lead.saturating_mul(MAX_SAVINGS + 1).saturating_add(savings)))
    });
    gains.collect()
}

/// A player's counters, which settle ties, so that nothing is paid for a power that gains nothing.
fn savings(game: &Game, seat: Seat) -> i64 {
    let counters = game.counters(Holder::Player(seat)).map(|(_, value)| value);
    counters.fold(0, i64::saturating_add).min(MAX_SAVINGS)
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
        army += might(game, game.army(seat)[at])?;
    }
    let destruction = game.destruction(seat)?.saturating_mul(DESTRUCTION);
    Ok(score.saturating_add(destruction).saturating_add(army))
}

/// What a Unit is worth to its army.
#[inline(always)]
fn might(game: &mut Game, unit: UnitId) -> Result<i64, Stop> {
    let mut might = UNIT + DEFENCE * game.defence(unit)?.min(PLENTY);
    if let Some(icons) = game.untouched_icons(unit) {
        return Ok(might + ICON * icons.iter().map(|&icons| icons.min(PLENTY)).sum::<i64>());
    }
    for kind in 0..game.library().rules.icons.len() {
        might += ICON * game.icons(unit, IconId(kind as u16))?.min(PLENTY);
    }
    Ok(might)
}
