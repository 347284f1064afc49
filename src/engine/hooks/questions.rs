//! Asking in the middle of a script.
//!
//! A script cannot be suspended. So a question stops the outermost task and leaves the game as it
//! is for all to see; the answer restores the position from before the task, and runs it again
//! with every answer so far.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::base::text;
use crate::content::{HookKind, Script, ScriptId};
use crate::engine::game::Game;
use crate::engine::model::{
    Answer, Area, Choice, Chosen, EventKind, Holder, HookRef, PromptKind, Seat, Stop, Who,
};
use crate::engine::state::{Asked, Attempt, Question, Subject, Task, Trigger};

const MAX_QUESTIONS: usize = 100;
/// What an effect costs beyond the script's own steps. It bounds the events of one command.
const EFFECT_STEPS: u64 = 20;

impl Game {
    pub(in crate::engine) fn attempt(
        &mut self,
        task: Task,
        answers: Vec<(Seat, Option<Choice>)>,
    ) -> Result<(), Stop> {
        let start = (self.state.events, self.state.cause);
        let may_ask = self.may_ask(&task);
        self.running.attempt.begin(answers, may_ask);
        let result = match &task {
            Task::Trigger(trigger) => self.run_trigger(trigger),
            Task::Action(seat, ability, origin) => self.run_action(*seat, ability, *origin),
            Task::Choice(seat, alternatives, origin) => {
                self.pick_alternative(*seat, alternatives, *origin)
            }
            Task::Power(seat, bound) => self.call(bound, Subject::Player(*seat), &[]).map(drop),
            Task::Kill(unit, payment) => self.kill(*unit, *payment),
        };
        if self.running.attempt.asked.is_none() {
            self.running.attempt.begin(Vec::new(), false);
            return result;
        }
        let Attempt { answers, before, asked, seen, .. } =
            std::mem::take(&mut self.running.attempt);
        let (Err(Stop::Question), Some(asked)) = (&result, asked) else { return result };

        let Asked { seat, text, options, asker, may_pass } = asked;
        self.offer_choices(&options);
        let question = Question { seat, text, options, asker, before, start, seen, task, answers };
        self.state.question = Some(Arc::new(question));
        self.ask_seat(seat, PromptKind::Choose, may_pass);
        Ok(())
    }

    /// Copying the position costs more than most hooks do, so it is only done where it may be used.
    #[inline]
    fn may_ask(&self, task: &Task) -> bool {
        let (script, function) = match task {
            Task::Trigger(Trigger { bound, .. }) | Task::Power(_, bound) => {
                (bound.hook.script, Some(bound.hook.function))
            }
            Task::Action(_, ability, _) => {
                (ability.script, self.state.lib[ability.script].action())
            }
            Task::Choice(..) => return true,
            Task::Kill(..) => return self.state.replacement_may_ask,
        };
        let is_late =
            |function| self.host.abilities.may_ask_late(self, HookRef { script, function });
        let Script { asks, runs_replacements, .. } = self.state.lib[script];
        runs_replacements && self.state.replacement_may_ask || asks && function.is_some_and(is_late)
    }

    /// Alike Units are offered as the one that arrived first, which is the one that their id means.
    fn offer_choices<'a>(&mut self, options: &'a [Choice]) {
        let mut plain = FxHashSet::default();
        // Each kind of Unit or card, with its place among the answers.
        let mut kinds: Vec<(&Choice, usize)> = Vec::new();
        // A piece is alike to itself, so only other options need looking up.
        let is_new =
            |(_, each): &(usize, &'a Choice)| each.piece().is_some() || plain.insert(*each);
        for (at, option) in options.iter().enumerate().filter(is_new) {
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
    pub(in crate::engine) fn resume_task(&mut self, option: Option<u32>) -> Result<(), Stop> {
        let Some(question) = self.state.question.take() else { return Ok(()) };
        let choice = option.and_then(|at| question.options.get(at as usize)).cloned();
        let answers = question.answers.iter().cloned().chain([(question.seat, choice)]).collect();
        let answered = self.state.answered;
        if let Some(before) = &question.before {
            self.state.clone_from(before);
        }
        (self.state.events, self.state.cause) = question.start;
        self.state.answered = answered;
        self.state.answered.this_round += self.state.surcharge();
        self.hear_everything_if_watching();
        self.attempt(question.task.clone(), answers)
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
        self.ask(seat, text, options, may_pass)
    }

    /// The script whose question is waiting, unless it is a replacement or an action's choice.
    pub fn asking_script(&self) -> Option<ScriptId> {
        match &self.state.question.as_ref()?.task {
            Task::Trigger(trigger) => Some(trigger.bound.ability.script),
            Task::Action(_, ability, _) => Some(ability.script),
            Task::Power(_, bound) => Some(bound.ability.script),
            Task::Choice(..) | Task::Kill(..) => None,
        }
    }

    /// An option, as events name it.
    pub(in crate::engine) fn chosen(&self, choice: &Choice) -> Chosen {
        match choice {
            Choice::Unit(unit) => Chosen::Holder(self.who(Holder::Unit(*unit))),
            Choice::Card(card) => Chosen::Holder(self.who(Holder::Card(*card))),
            Choice::Player(seat) => Chosen::Holder(Who::Player(*seat)),
            Choice::Text(text) => Chosen::Text(text.clone()),
            Choice::Int(number) => Chosen::Int(*number),
        }
    }

    /// [`Game::choose`], for a script or for the rules. The neutral side takes the first option.
    pub(in crate::engine) fn ask(
        &mut self,
        seat: Seat,
        text: &str,
        options: Vec<Choice>,
        may_pass: bool,
    ) -> Result<Option<Choice>, Stop> {
        if options.is_empty() {
            return Ok(None);
        }
        self.charge(EFFECT_STEPS + options.len() as u64)?;
        self.report_hook();
        let text = text::one_line(text);
        self.emit(|_| EventKind::Asks { seat, text: Some(text.to_string()) });
        let attempt = &mut self.running.attempt;
        let given = match attempt.answers.get(attempt.used) {
            _ if seat == Seat::NEUTRAL => Some(options.first().cloned()),
            Some((_, choice)) => {
                attempt.used += 1;
                Some(choice.clone())
            }
            None => None,
        };
        if let Some(choice) = given {
            self.emit(|game| {
                let choice = choice.as_ref().map_or(Chosen::Pass, |choice| game.chosen(choice));
                EventKind::Chooses { seat, choice }
            });
            return Ok(choice);
        }
        if attempt.used >= MAX_QUESTIONS {
            return Err(Stop::fault("one hook asked more than 100 questions"));
        }
        if attempt.changed && attempt.before.is_none() {
            return Err(Stop::fault("a question must be called by its own name, written out"));
        }
        let asker = self.running.calls.last().map(|call| call.holder);
        attempt.asked = Some(Asked { seat, text: text.into_owned(), options, asker, may_pass });
        Err(Stop::Question)
    }

    /// A script must call this as it lists a zone, so that a bot learns nothing from it if the
    /// script then asks.
    pub fn note_read(&mut self, area: Area) {
        self.running.attempt.seen.note(area);
        if let Some(horizon) = &mut self.notes.horizon {
            horizon.has_read_pile |= area.zone.is_pile();
        }
    }

    /// Likewise, as it reads anything of one Unit or card.
    #[inline]
    pub fn note_inspected(&mut self, holder: Holder) {
        if let Some(inspected) = &mut self.running.inspected {
            inspected.insert(holder);
        }
    }

    /// Whether a modifier or an expression is running, which may change nothing.
    #[inline]
    pub(in crate::engine) fn is_reading(&self) -> bool {
        self.running.calls.last().is_none_or(|call| call.kind.only_reads())
    }

    fn forbid_in_reading(&self, what: &str) -> Result<(), Stop> {
        Err(Stop::fault(match self.running.calls.last().map(|call| call.kind) {
            None => format!("an expression cannot {what}"),
            Some(HookKind::Modifier) => {
                format!(
                    "a modifier cannot {what}: it only returns a value, so use a trigger for this"
                )
            }
            Some(HookKind::Condition) => {
                format!(
                    "`can_use` cannot {what}: it only says `true` or `false`, so do this in `power`"
                )
            }
            Some(_) => return Ok(()),
        }))
    }

    /// Whoever runs scripts calls this before each of the [`effects`](crate::engine::effects), with
    /// its name there, and before judging its arguments.
    pub fn begin_effect(&mut self, name: &str) -> Result<(), Stop> {
        if self.is_reading() {
            return self.forbid_in_reading(&format!("call `{name}`"));
        }
        self.charge(EFFECT_STEPS)?;
        self.check_queue()?;
        let attempt = &mut self.running.attempt;
        if !std::mem::replace(&mut attempt.changed, true) && attempt.may_ask {
            attempt.before = Some(Box::new(self.state.clone()));
        }
        self.report_hook();
        Ok(())
    }
}
