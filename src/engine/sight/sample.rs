//! A game as one viewer may know it.
//!
//! At a question, a hook is half run, and holds what it has read. If the seat has seen all of that,
//! it is kept. Otherwise the hook is run again on fresh deals, with fresh answers from the other
//! seats, until the seat sees what it really sees.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::deal::Kept;
use super::viewer::Viewer;
use crate::engine::game::Game;
use crate::engine::model::{Area, Chance, Choice, EventKind, Holder, Prompt};
use crate::engine::state::{Power, Question, Seen};

/// The most deals that are tried at a question, and the most steps that scripts may take on them.
/// If none fits, what the hook has read is kept after all.
const MAX_TRIES: usize = 200;
const MAX_STEPS: u64 = 200_000;

impl Game {
    /// A copy with all that `viewer` cannot see dealt afresh: the order of every pile, the face-down
    /// Units, the others' hands, picks and answers, and the coming rolls and shuffles.
    ///
    /// It replaces `copy`, and keeps no notes. For the seat that is asked it has the same
    /// [`Game::answers`].
    pub(super) fn sample(&self, viewer: Viewer, chance: &mut Chance, copy: &mut Game) {
        copy.take_position_of(self);
        let pieces = &self.at_work()[..];
        let Some(question) = copy.state.question.take() else {
            let seen = &Seen::default();
            return copy.redeal(viewer, Kept { pieces, seen, zones: false }, chance);
        };
        let mut question = Arc::unwrap_or_clone(question);
        let kept = Kept { pieces, seen: &question.seen, zones: true };
        copy.redeal(viewer, kept, chance);
        if let Some(before) = &mut question.before {
            std::mem::swap(&mut copy.state, before);
            copy.redeal(viewer, kept, chance);
            copy.state.pinned_rolls.extend(&question.seen.rolls);
            std::mem::swap(&mut copy.state, before);
        }
        let is_asked = viewer == Viewer::Seat(question.seat);
        copy.state.question = Some(Arc::new(question));
        if is_asked && let Some(fresh) = self.sample_afresh(copy) {
            *copy = fresh;
        }
    }

    /// The hidden holders that the prompt gives away: of the powers on offer, or of the hook that asks.
    fn at_work(&self) -> Vec<Holder> {
        let asking =
            self.state.question.iter().flat_map(|it| [it.asker, it.task.holder()]).flatten();
        let holders = self.state.powers.iter().map(Power::holder).chain(asking);
        holders.filter(|&holder| self.hiding_place(holder).is_some()).collect()
    }

    /// `plain` is a sample that keeps all that the hook has read. `None` if that will do, or must.
    fn sample_afresh(&self, plain: &Game) -> Option<Game> {
        let question = self.state.question.as_deref()?;
        let (seat, seen) = (question.seat, &question.seen);
        let others_answered = question.answers.iter().any(|&(who, _)| who != seat);
        let (view, mut shown) = (self.view(Viewer::Seat(seat)), shown(question));
        shown.extend(view.glimpses().map(|glimpse| glimpse.piece).chain(self.at_work()));
        let is_secret = |piece: &Holder| !view.sees(*piece) && !shown.contains(piece);
        let mut read: Vec<Vec<Holder>> = seen.areas.iter().map(|&it| self.pieces_in(it)).collect();
        read.retain(|pieces| pieces.iter().any(is_secret));
        if read.is_empty() && !others_answered {
            return None;
        }

        let mut answers = question.answers.iter();
        let mut truth = self.before_question()?;
        truth.running.inspected = Some(FxHashSet::default());
        let events = truth.rerun(question, |_, _| Some(answers.next()?.1.clone()))?;
        // To offer the top of a pile, a script must list all of it. It has learnt nothing of the
        // rest unless it looks at one of them.
        let bears_on = |piece: Holder| self.area_of(piece).is_some_and(|area| seen.bears_on(area));
        let knows_more = !read.is_empty()
            && (read.iter().any(|pieces| !pieces.iter().any(|piece| shown.contains(piece)))
                || truth.inspected_to_the_end().iter().any(|&it| bears_on(it) && is_secret(&it)));
        if !knows_more && !others_answered {
            return None;
        }

        // A stream of its own, so that the bot's next draw does not depend on the tries.
        let mut chance = Chance::new(plain.state.seed, Chance::BOTS);
        let base = if knows_more { self } else { plain }.before_question()?;
        let cards = base.all_cards().map(Holder::Card);
        let all = cards.chain(base.all_units().map(Holder::Unit));
        let pieces: Vec<Holder> =
            all.filter(|piece| base.hiding_place(*piece).is_some() && !is_secret(piece)).collect();
        let mut steps = 0;
        for _ in 0..MAX_TRIES {
            let mut game = base.clone();
            if knows_more {
                game.redeal(
                    Viewer::Seat(seat),
                    Kept { pieces: &pieces, seen, zones: false },
                    &mut chance,
                );
                game.state.pinned_rolls.extend(&seen.rolls);
            }
            let mut own = question.answers.iter().filter(|&&(who, _)| who == seat);
            let rerun = game.rerun(question, |game, asked| match asked.seat == seat {
                true => Some(own.next()?.1.clone()),
                false => Some(game.any_option(&mut chance)),
            });
            if rerun.as_ref() == Some(&events) && game.asks_the_same(self) {
                let mut state = game.state;
                state.answered = self.state.answered;
                return Some(Game::at(state, self.host.clone()));
            }
            steps += game.budget.steps;
            if steps > MAX_STEPS || self.cancel().is_raised() {
                break;
            }
        }
        None
    }

    fn pieces_in(&self, area: Area) -> Vec<Holder> {
        let units = self.units_in(area.seat, area.zone).into_iter().map(Holder::Unit);
        units.chain(self.cards_lying_in(area).map(Holder::Card)).collect()
    }

    /// The game as it was before the hook that is now asking began.
    fn before_question(&self) -> Option<Game> {
        let question = self.state.question.as_deref()?;
        let state = question.before.as_deref().unwrap_or(&self.state);
        let mut game = Game::at(state.clone(), self.host.clone());
        game.state.question = None;
        (game.state.events, game.state.cause) = question.start;
        game.withdraw_prompt();
        Some(game)
    }

    /// Runs a question's hook from its start, until `answer` has none, and returns the events as its
    /// seat has them. `None` if the hook ends or faults first, or an answer is not on offer.
    fn rerun(
        &mut self,
        question: &Question,
        mut answer: impl FnMut(&Game, Prompt) -> Option<Option<Choice>>,
    ) -> Option<Vec<EventKind>> {
        self.keep_events();
        self.attempt(question.task.clone(), Vec::new()).ok()?;
        while let Some(choice) = answer(self, self.prompt()?) {
            let options = self.question()?.1;
            let at = match choice {
                Some(choice) => Some(options.iter().position(|option| *option == choice)? as u32),
                None => None,
            };
            self.withdraw_prompt();
            self.resume_task(at).ok()?;
        }
        let events = Viewer::Seat(question.seat).events(&self.take_events());
        Some(events.into_iter().map(|event| event.kind).collect())
    }

    /// What a seat might have answered. `None` is `pass`.
    fn any_option(&self, chance: &mut Chance) -> Option<Choice> {
        let may_pass = self.prompt().is_some_and(|prompt| prompt.may_pass);
        let answer =
            self.answers().get(chance.below(self.answers().len() + usize::from(may_pass)))?;
        self.view(Viewer::Designer).subject_of(*answer)
    }

    /// What the hook now asking looks at, if it goes on to its end by the first option of each question.
    fn inspected_to_the_end(mut self) -> FxHashSet<Holder> {
        while self.state.question.is_some() {
            self.withdraw_prompt();
            if self.resume_task(Some(0)).is_err() {
                break;
            }
        }
        self.running.inspected.unwrap_or_default()
    }

    fn asks_the_same(&self, other: &Game) -> bool {
        (self.prompt(), self.question(), self.answers())
            == (other.prompt(), other.question(), other.answers())
    }
}

/// The Units and cards that a question shows, and those that its seat chose earlier in the hook.
fn shown(question: &Question) -> FxHashSet<Holder> {
    let own = question.answers.iter().filter(|&&(who, _)| who == question.seat);
    let chosen = own.filter_map(|(_, choice)| choice.as_ref());
    question.options.iter().chain(chosen).filter_map(Choice::piece).collect()
}
