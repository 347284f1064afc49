//! Who is asked what, and what an answer does.

use crate::content::Zone;
use crate::engine::game::Game;
use crate::engine::model::{
    Answer, Area, Cause, Prompt, PromptKind, Refusal, Rejection, Seat, Stop, UnitId,
};

/// What one of the neutral side's answers costs, since no prompt renews the budget for it.
const NEUTRAL_STEPS: u64 = 100;

impl Game {
    #[inline]
    pub(in crate::engine) fn ask_seat(&mut self, seat: Seat, kind: PromptKind, may_pass: bool) {
        self.state.prompt = Some(Prompt { seat, kind, may_pass });
    }

    #[inline]
    pub(in crate::engine) fn withdraw_prompt(&mut self) {
        self.state.prompt = None;
        self.state.answers.clear();
    }

    /// Whether a copy of this Unit is among the answers so far.
    #[inline(always)]
    pub(in crate::engine) fn is_offered(&self, unit: UnitId) -> bool {
        for &seen in &self.state.answers {
            if let Answer::Kill(other) | Answer::General(other) = seen
                && self.alike(other, unit)
            {
                return true;
            }
        }
        false
    }

    /// Whether the rules allow an answer. Any copy will do, not just the one that is offered.
    pub fn check(&mut self, answer: Answer) -> Result<(), Rejection> {
        self.refresh_budget();
        self.vet(answer).map(drop)
    }

    /// Returns the prompt, and the price if the answer is a kill.
    #[inline(always)]
    fn vet(&mut self, answer: Answer) -> Result<(Prompt, i64), Rejection> {
        let prompt = self.state.prompt.ok_or(Refusal::Prompt)?;
        match self.state.answers.iter().position(|&offered| offered == answer) {
            Some(at) if prompt.kind == PromptKind::Kill => Ok((prompt, self.state.prices[at])),
            Some(_) => Ok((prompt, 0)),
            None => Ok((prompt, self.vet_unlisted(prompt, answer)?)),
        }
    }

    #[inline(never)]
    fn vet_unlisted(&mut self, prompt: Prompt, answer: Answer) -> Result<i64, Rejection> {
        let present = match (prompt.kind, answer) {
            (_, Answer::Pass) if prompt.may_pass => true,
            (PromptKind::Play, Answer::Play(card)) => {
                self.card_area(card) == Area::plain(prompt.seat, Zone::Hand)
            }
            (PromptKind::General, Answer::General(unit)) => {
                (self.owner(unit), self.zone(unit)) == (prompt.seat, Zone::Generals)
            }
            (PromptKind::Choose, Answer::Choose(at)) => {
                self.question().is_some_and(|(_, options)| (at as usize) < options.len())
            }
            (PromptKind::Use, Answer::Use(at)) => (at as usize) < self.state.powers.len(),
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
        let (prompt, price) = self.vet(answer)?;
        self.charge_answer()?;
        self.count_aside();
        self.obey(prompt, answer, price)?;
        self.run_steps()?;
        Ok(self.charge_turn()?)
    }

    /// The neutral side is never asked: it targets the lowest seat, kills the cheapest Unit, of
    /// equals the first to arrive, and declines a General.
    #[cold]
    pub(in crate::engine) fn answer_for_neutral(&mut self, prompt: Prompt) -> Result<(), Stop> {
        let kills =
            self.state.answers.iter().zip(&self.state.prices).filter_map(|(answer, &price)| {
                if let Answer::Kill(unit) = *answer { Some((unit, price)) } else { None }
            });
        let (answer, price) = match kills.min_by_key(|&(unit, price)| (price, self.arrival(unit))) {
            Some((unit, price)) => (Answer::Kill(unit), price),
            None if prompt.kind == PromptKind::Target => (self.state.answers[0], 0),
            None => (Answer::Pass, 0),
        };
        self.charge(NEUTRAL_STEPS + self.state.units.len() as u64 / 4)?;
        self.obey(prompt, answer, price)
    }

    #[inline(always)]
    fn obey(&mut self, prompt: Prompt, answer: Answer, price: i64) -> Result<(), Stop> {
        let Prompt { seat, kind, .. } = prompt;
        self.withdraw_prompt();
        self.state.cause = self.attack().map_or(Cause::default(), |attack| attack.cause);
        match (answer, kind) {
            (Answer::Play(card), _) => self.pick_card(seat, card),
            (Answer::General(unit), _) => self.lower_black_flag(seat, Some(unit)),
            (Answer::Target(target), _) => self.choose_target(seat, target),
            (Answer::Kill(unit), _) => self.pay_for(unit, price)?,
            (Answer::Shout, _) => self.answer_shout(seat, true),
            (Answer::Choose(at), _) => self.resume_task(Some(at))?,
            (Answer::Use(at), _) => self.use_power(seat, at)?,
            (Answer::Pass, PromptKind::Use) => self.pass_powers(),
            (Answer::Pass, PromptKind::General) => self.lower_black_flag(seat, None),
            (Answer::Pass, PromptKind::Shout) => self.answer_shout(seat, false),
            (Answer::Pass, PromptKind::Choose) => self.resume_task(None)?,
            (Answer::Pass, _) => self.hold_back(seat),
        }
        Ok(())
    }
}
