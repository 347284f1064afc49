//! Asking in the middle of a script.
//!
//! A script cannot be suspended. So a question stops the outermost task and leaves the game as it
//! is for all to see; the answer restores the position from before the task, and runs it again
//! with every answer so far.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::events::Cause;
use super::flow::Task;
use super::state::State;
use super::{Answer, CardId, EventKind, Game, Holder, PromptKind, Seat, Seats, Stop, UnitId};
use crate::content::{HookKind, text};

const MAX_QUESTIONS: usize = 100;
/// What an effect costs beyond the script's own steps. It bounds the events of one command.
const EFFECT_STEPS: u64 = 20;

/// An option of a question.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Choice {
    Unit(UnitId),
    Card(CardId),
    Player(Seat),
    Text(String),
    Int(i64),
}

/// The hidden things that a task has met. A bot's sample must leave them as they are, or the task
/// would not come back to the same question.
#[derive(Clone, Debug, Default)]
pub(super) struct Seen {
    pub reserves: Seats,
    pub cards: Seats,
    pub shuffles: Seats,
    pub rolls: Vec<i64>,
}

#[derive(Clone, Debug)]
pub(super) struct Question {
    pub text: String,
    pub options: Vec<Choice>,
    /// The position before the task, unless the task has changed nothing yet.
    pub before: Option<Box<State>>,
    /// The last event before the task, and the task's cause.
    start: (u32, Cause),
    pub seen: Seen,
    task: Task,
    answers: Vec<Option<Choice>>,
}

/// The task that is running.
#[derive(Clone, Debug, Default)]
pub(super) struct Attempt {
    answers: Vec<Option<Choice>>,
    used: usize,
    /// Whether its first effect must copy the position first.
    may_ask: bool,
    changed: bool,
    before: Option<Box<State>>,
    asked: Option<Asked>,
    pub seen: Seen,
}

#[derive(Clone, Debug)]
struct Asked {
    seat: Seat,
    text: String,
    options: Vec<Choice>,
    may_pass: bool,
}

impl Attempt {
    /// Whether the task is still going over what it did before its last question.
    #[inline]
    pub fn is_replaying(&self) -> bool {
        self.used < self.answers.len()
    }
}

impl Game {
    pub(super) fn attempt(&mut self, task: Task, answers: Vec<Option<Choice>>) -> Result<(), Stop> {
        let start = (self.state.events, self.state.cause);
        let may_ask = self.may_ask(&task);
        self.running.attempt = Attempt { answers, may_ask, ..Attempt::default() };
        let result = match &task {
            Task::Trigger(trigger) => self.run_trigger(trigger),
            Task::Action(seat, ability) => self.run_action(*seat, ability),
            Task::Kill(unit, payment) => self.kill(*unit, *payment),
        };
        let Attempt { answers, before, asked, seen, .. } =
            std::mem::take(&mut self.running.attempt);
        let (Err(Stop::Question), Some(asked)) = (&result, asked) else { return result };

        let Asked { seat, text, options, may_pass } = asked;
        self.offer_choices(&options);
        self.state.question =
            Some(Arc::new(Question { text, options, before, start, seen, task, answers }));
        self.ask_seat(seat, PromptKind::Choose, may_pass);
        Ok(())
    }

    /// Copying the position costs more than most hooks do, so it is only done where it may be used.
    fn may_ask(&self, task: &Task) -> bool {
        let script = match task {
            Task::Trigger(trigger) => &self.lib[trigger.listener.ability.script],
            Task::Action(_, ability) => &self.lib[ability.script],
            Task::Kill(..) => return self.state.replacement_may_ask,
        };
        script.asks || script.destroys && self.state.replacement_may_ask
    }

    /// Alike Units are offered as the one that arrived first, which is the one that their id means.
    fn offer_choices(&mut self, options: &[Choice]) {
        let mut plain = FxHashSet::default();
        // Each kind of Unit or card, with its place among the answers.
        let mut kinds: Vec<(&Choice, usize)> = Vec::new();
        for (at, option) in options.iter().enumerate().filter(|(_, each)| plain.insert(*each)) {
            let answer = Answer::Choose(at as u32);
            let kind = kinds.iter_mut().find(|(seen, _)| match (seen, option) {
                (Choice::Unit(a), Choice::Unit(b)) => self.alike(*a, *b),
                (Choice::Card(a), Choice::Card(b)) => self.cards_alike(*a, *b),
                _ => false,
            });
            let Some((seen, place)) = kind else {
                if matches!(option, Choice::Unit(_) | Choice::Card(_)) {
                    kinds.push((option, self.state.answers.len()));
                }
                self.state.answers.push(answer);
                continue;
            };
            if let (Choice::Unit(old), Choice::Unit(new)) = (*seen, option)
                && self.arrival(*new) < self.arrival(*old)
            {
                (*seen, self.state.answers[*place]) = (option, answer);
            }
        }
    }

    /// Answers the question, with an option's index or with `pass`.
    pub(super) fn resume_task(&mut self, option: Option<u32>) -> Result<(), Stop> {
        let Some(question) = self.state.question.take() else { return Ok(()) };
        let Question { options, before, start, task, mut answers, .. } =
            Arc::unwrap_or_clone(question);
        answers.push(option.and_then(|at| options.into_iter().nth(at as usize)));
        let (answered, this_round) = (self.state.answered, self.state.answered_this_round);
        if let Some(before) = before {
            self.state = *before;
        }
        (self.state.events, self.state.cause) = start;
        self.state.answered = answered;
        self.state.answered_this_round = this_round + self.state.surcharge();
        self.hear_everything_if_watching();
        self.attempt(task, answers)
    }

    /// `choose` and `may_choose`; `confirm` is a choice of two strings. `None` is an empty list or
    /// a `pass`. The first time round, this gives [`Stop::Question`].
    pub fn choose(
        &mut self,
        seat: Seat,
        text: &str,
        options: Vec<Choice>,
        may_pass: bool,
    ) -> Result<Option<Choice>, Stop> {
        self.forbid_in_reading("ask a question")?;
        if options.is_empty() {
            return Ok(None);
        }
        self.charge(EFFECT_STEPS + options.len() as u64)?;
        self.announce();
        let text = text::one_line(text);
        self.emit(|_| EventKind::Asks { seat, text: text.to_string() });
        let attempt = &mut self.running.attempt;
        if let Some(choice) = attempt.answers.get(attempt.used).cloned() {
            attempt.used += 1;
            self.emit(|game| {
                let told = |choice: Choice| match choice {
                    Choice::Unit(unit) => (choice, Some(game.who(Holder::Unit(unit)))),
                    Choice::Card(card) => (choice, Some(game.who(Holder::Card(card)))),
                    _ => (choice, None),
                };
                EventKind::Chooses { seat, choice: choice.clone().map(told) }
            });
            return Ok(choice);
        }
        if attempt.used >= MAX_QUESTIONS {
            return Err(Stop::fault("one hook asked more than 100 questions"));
        }
        if attempt.changed && attempt.before.is_none() {
            return Err(Stop::fault("a question must be called by its own name, written out"));
        }
        attempt.asked = Some(Asked { seat, text: text.into_owned(), options, may_pass });
        Err(Stop::Question)
    }

    /// The text and every option of the question now asked. [`Answer::Choose`] indexes them.
    pub fn question(&self) -> Option<(&str, &[Choice])> {
        self.state.question.as_ref().map(|question| (&*question.text, &*question.options))
    }

    /// Whether a modifier or an expression is running, which may change nothing.
    pub(super) fn is_reading(&self) -> bool {
        self.running.calls.last().is_none_or(|call| call.kind == HookKind::Modifier)
    }

    fn forbid_in_reading(&self, what: &str) -> Result<(), Stop> {
        match (self.is_reading(), self.running.calls.is_empty()) {
            (false, _) => Ok(()),
            (true, true) => Err(Stop::fault(format!("an expression cannot {what}"))),
            (true, false) => Err(Stop::fault(format!(
                "a modifier cannot {what}: it only returns a value, so use a trigger for this"
            ))),
        }
    }

    /// Every effect starts here, by its name in scripts.
    pub(super) fn begin_effect(&mut self, name: &str) -> Result<(), Stop> {
        if self.is_reading() {
            return self.forbid_in_reading(&format!("call `{name}`"));
        }
        self.charge(EFFECT_STEPS)?;
        self.check_queue()?;
        let attempt = &mut self.running.attempt;
        if !std::mem::replace(&mut attempt.changed, true) && attempt.may_ask {
            attempt.before = Some(Box::new(self.state.clone()));
        }
        self.announce();
        Ok(())
    }
}
