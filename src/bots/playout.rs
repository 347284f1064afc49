//! Playing on in an imagined game, by rules of thumb.

use super::answers::any;
use crate::engine::{
    Answer, Chance, Fault, Game, MAX_TURN_STEPS, Prompt, PromptKind, Rejection, View,
};

/// A round with more answers than this is taken to be a script that asks for ever.
const LONG_ROUND: u32 = 400;
/// Bounds a playout of a game with very many rounds.
const MAX_ANSWERS: usize = 2_000;
/// Bounds the work at a question with very many options.
const MAX_CANDIDATES: usize = 48;

/// Whether looking ahead in this game has stopped being worth its time.
#[inline]
pub(super) fn drags_on(game: &Game) -> bool {
    game.answered_this_round() > LONG_ROUND
}

/// The answers worth weighing. Holding back from a kill, an attack or a shout is not among them.
pub(super) fn candidates(view: View<'_>, prompt: Prompt, chance: &mut Chance) -> Vec<Answer> {
    let mut answers = view.answers().to_vec();
    if answers.len() > MAX_CANDIDATES {
        chance.shuffle(&mut answers);
        answers.truncate(MAX_CANDIDATES);
    }
    if prompt.may_pass
        && matches!(prompt.kind, PromptKind::General | PromptKind::Choose | PromptKind::Use)
    {
        answers.push(Answer::Pass);
    }
    answers
}

/// The cheapest kill, and of those the best armed. A power one time in two. At any other prompt,
/// any answer but `pass`.
#[inline(always)]
pub(super) fn rule_of_thumb(sample: &Game, chance: &mut Chance) -> Answer {
    if let [only] = sample.answers()
        && !is_at_powers(sample)
    {
        return *only;
    }
    match sample.answers().first() {
        Some(Answer::Kill(_)) => cheapest_kill(sample),
        _ if is_at_powers(sample) && chance.below(2) == 0 => Answer::Pass,
        _ => any(sample.answers(), chance),
    }
}

fn cheapest_kill(sample: &Game) -> Answer {
    let arms = |answer| match answer {
        Answer::Kill(unit) => sample.unit(unit).icons.iter().sum::<i64>(),
        _ => 0,
    };
    let kills = sample.answers().iter().copied().zip(sample.prices());
    // Icons are counted only where prices are equal. Of two that are as good, the first stays.
    let order = |a: &(Answer, &i64), b: &(Answer, &i64)| {
        a.1.cmp(b.1).then_with(|| arms(b.0).cmp(&arms(a.0)))
    };
    kills.min_by(order).map_or(Answer::Pass, |(answer, _)| answer)
}

#[inline]
pub(super) fn is_at_powers(game: &Game) -> bool {
    game.prompt().is_some_and(|prompt| prompt.kind == PromptKind::Use)
}

/// What the bots of one game keep from one answer to the next.
#[derive(Default)]
pub(crate) struct Imagination {
    /// The steps spent on imagined games that ran away. Beyond what one turn may take, bots stop
    /// imagining, or a runaway game would take hours to reach its limit.
    wasted: u64,
    /// Their memory is used again.
    games: Option<Box<[Game; 2]>>,
}

impl Imagination {
    #[inline]
    pub(super) fn is_spent(&self) -> bool {
        self.wasted > MAX_TURN_STEPS
    }

    /// Deals afresh all that the view does not show.
    pub(super) fn deal(&mut self, view: View<'_>, chance: &mut Chance) -> Dealt<'_> {
        let [sample, game] =
            &mut **self.games.get_or_insert_with(|| Box::new([view.spare(), view.spare()]));
        view.sample_into(chance, sample);
        Dealt { sample, game, wasted: &mut self.wasted }
    }
}

/// One imagined deal, from which any number of games can be played on.
pub(super) struct Dealt<'a> {
    pub sample: &'a mut Game,
    game: &'a mut Game,
    wasted: &'a mut u64,
}

impl Dealt<'_> {
    /// The game after `first`, played on by `habit` until `far_enough`, or until it ends or drags on.
    pub fn play_on(
        &mut self,
        first: Answer,
        mut chance: Chance,
        habit: impl Fn(&Game, &mut Chance) -> Answer,
        far_enough: impl Fn(&Game) -> bool,
    ) -> Result<&mut Game, Fault> {
        let game = &mut *self.game;
        game.clone_from(self.sample);
        let mut answer = first;
        for _ in 0..MAX_ANSWERS {
            if *self.wasted > MAX_TURN_STEPS || game.cancel().is_raised() {
                return Err(Fault::new(
                    "this game runs away, so no answer's chance can be worked out",
                ));
            }
            let answered = game.answer(answer);
            if drags_on(game) || game.turn_steps() > MAX_TURN_STEPS {
                *self.wasted += game.turn_steps();
            }
            answered.map_err(|rejection| match rejection {
                Rejection::Fault(fault) => *fault,
                Rejection::Refused(_) => {
                    Fault::new("an imagined game refused an answer it offered")
                }
            })?;
            if game.prompt().is_none() || far_enough(game) || drags_on(game) {
                break;
            }
            answer = habit(game, &mut chance);
        }
        Ok(game)
    }
}
