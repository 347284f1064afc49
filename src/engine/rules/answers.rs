//! Who is asked what, and what an answer does.

use crate::content::Zone;
use crate::engine::game::Game;
use crate::engine::model::{Answer, Cause, Prompt, PromptKind, Refusal, Rejection, Seat, UnitId};

impl Game {
    pub(in crate::engine) fn ask_seat(&mut self, seat: Seat, kind: PromptKind, may_pass: bool) {
        self.state.prompt = Some(Prompt { seat, kind, may_pass });
    }

    #[inline]
    pub(in crate::engine) fn withdraw_prompt(&mut self) {
        self.state.prompt = None;
        self.state.answers.clear();
    }

    /// Whether a copy of this Unit is among the answers so far.
    #[inline]
    pub(in crate::engine) fn is_offered(&self, unit: UnitId) -> bool {
        self.state.answers.iter().any(|&seen| {
            matches!(seen, Answer::Kill(other) | Answer::General(other) if self.alike(other, unit))
        })
    }

    /// Whether the rules allow an answer. Any copy will do, not just the one that is offered.
    pub fn check(&mut self, answer: Answer) -> Result<(), Rejection> {
        self.refresh_budget();
        self.vet(answer).map(drop)
    }

    /// Returns the prompt, and the price if the answer is a kill.
    #[inline]
    fn vet(&mut self, answer: Answer) -> Result<(Prompt, i64), Rejection> {
        let prompt = self.state.prompt.ok_or(Refusal::Prompt)?;
        match self.state.answers.iter().position(|&offered| offered == answer) {
            Some(at) if prompt.kind == PromptKind::Kill => Ok((prompt, self.state.prices[at])),
            Some(_) => Ok((prompt, 0)),
            None => Ok((prompt, self.vet_unlisted(prompt, answer)?)),
        }
    }

    fn vet_unlisted(&mut self, prompt: Prompt, answer: Answer) -> Result<i64, Rejection> {
        let here = |zone, wanted, owner| zone == wanted && owner == prompt.seat;
        let present = match (prompt.kind, answer) {
            (_, Answer::Pass) if prompt.may_pass => true,
            (PromptKind::Play, Answer::Play(card)) => {
                here(self.state[card].zone, Zone::Hand, self.state[card].owner)
            }
            (PromptKind::General, Answer::General(unit)) => {
                here(self.zone(unit), Zone::Generals, self.owner(unit))
            }
            (PromptKind::Choose, Answer::Choose(at)) => {
                self.question().is_some_and(|(_, options)| (at as usize) < options.len())
            }
            (PromptKind::Target, Answer::Target(seat)) if self.has_seat(seat) => {
                return self.refuse_target(seat)?.map_or(Ok(0), |refusal| Err(refusal.into()));
            }
            (PromptKind::Target, Answer::Target(_)) => false,
            (PromptKind::Kill, Answer::Kill(unit)) => return Ok(self.price(unit)??),
            _ => return Err(Refusal::Prompt.into()),
        };
        if present { Ok(0) } else { Err(Refusal::Absent.into()) }
    }

    /// Takes an answer, and runs to the next prompt.
    pub fn answer(&mut self, answer: Answer) -> Result<(), Rejection> {
        self.refresh_budget();
        let (Prompt { seat, kind, .. }, price) = self.vet(answer)?;
        self.charge_answer()?;
        self.withdraw_prompt();
        self.state.cause = self.attack().map_or(Cause::default(), |attack| attack.cause);
        match (answer, kind) {
            (Answer::Play(card), _) => self.pick_card(seat, card),
            (Answer::General(unit), _) => self.lower_black_flag(seat, Some(unit)),
            (Answer::Target(target), _) => self.choose_target(seat, target),
            (Answer::Kill(unit), _) => self.pay_for(unit, price)?,
            (Answer::Shout, _) => self.answer_shout(seat, true),
            (Answer::Choose(at), _) => self.resume_task(Some(at))?,
            (Answer::Pass, PromptKind::General) => self.lower_black_flag(seat, None),
            (Answer::Pass, PromptKind::Shout) => self.answer_shout(seat, false),
            (Answer::Pass, PromptKind::Choose) => self.resume_task(None)?,
            (Answer::Pass, _) => self.hold_back(seat),
        }
        self.run_steps()?;
        Ok(self.charge_turn()?)
    }
}
