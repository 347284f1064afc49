//! Who is asked what, and what an answer does.

use super::events::Cause;
use super::{CardId, Fault, Game, Seat, Stop, UnitId};
use crate::content::Zone;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PromptKind {
    Play,
    General,
    Target,
    Kill,
    Shout,
    Choose,
}

impl PromptKind {
    /// The prompt's name, which is also the command that answers it.
    pub fn name(self) -> &'static str {
        match self {
            PromptKind::Play => "play",
            PromptKind::General => "general",
            PromptKind::Target => "target",
            PromptKind::Kill => "kill",
            PromptKind::Shout => "shout",
            PromptKind::Choose => "choose",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Prompt {
    pub seat: Seat,
    pub kind: PromptKind,
    pub may_pass: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Answer {
    Play(CardId),
    General(UnitId),
    Target(Seat),
    Kill(UnitId),
    Shout,
    /// An index into the options of [`Game::question`].
    Choose(u32),
    Pass,
}

/// Why the rules refuse something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Refusal {
    /// It is not what is asked now.
    Prompt,
    /// It is not in that hand, army or list.
    Absent,
    Reach(Seat),
    Targeted(Seat),
    Empty(Seat),
    /// `blocker` is `None` if a modifier hid the Unit.
    Front {
        unit: UnitId,
        blocker: Option<UnitId>,
    },
    NoneExposed(Seat),
    Points {
        unit: UnitId,
        defence: i64,
    },
    NoneAffordable(Seat),
}

/// Why an answer was not taken. A refusal leaves the game as it was.
#[derive(Clone, Debug)]
pub(crate) enum Rejection {
    Refused(Refusal),
    Fault(Box<Fault>),
}

impl From<Refusal> for Rejection {
    fn from(refusal: Refusal) -> Rejection {
        Rejection::Refused(refusal)
    }
}

impl From<Fault> for Rejection {
    fn from(fault: Fault) -> Rejection {
        Rejection::Fault(Box::new(fault))
    }
}

impl From<Stop> for Rejection {
    fn from(stop: Stop) -> Rejection {
        Fault::from(stop).into()
    }
}

impl Game {
    /// `None` once the game is over.
    #[inline]
    pub fn prompt(&self) -> Option<Prompt> {
        self.state.prompt
    }

    /// The distinct answers other than `pass`. There is at least one at every prompt.
    #[inline]
    pub fn answers(&self) -> &[Answer] {
        &self.state.answers
    }

    /// At a `kill` prompt, the points that each of [`Game::answers`] costs.
    pub fn prices(&self) -> &[i64] {
        &self.state.prices
    }

    pub(super) fn ask_seat(&mut self, seat: Seat, kind: PromptKind, may_pass: bool) {
        self.state.prompt = Some(Prompt { seat, kind, may_pass });
    }

    #[inline]
    pub(super) fn withdraw_prompt(&mut self) {
        self.state.prompt = None;
        self.state.answers.clear();
    }

    /// Whether a copy of this Unit is among the answers so far.
    #[inline]
    pub(super) fn is_offered(&self, unit: UnitId) -> bool {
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
        Ok(self.run_steps()?)
    }
}
