//! All that can be done at a table, each with a typed reply.

use rustc_hash::FxHashMap;

use super::board::Board;
use super::failure::{Failure, Unmet};
use super::fair::check_fair;
use super::history::{Entry, History};
use super::menu::Menu;
use super::moves;
use super::odds::odds;
use super::played::{Played, autoplay};
use super::refusal::Refused;
use super::solve::{Solution, solve};
use super::usage::Usage;
use super::why::{Explanation, explain};
use crate::base::stats::Spread;
use crate::bots::{self, Bot};
use crate::command::{Move, Odds, Query, Reason, Setup, Span, Written};
use crate::engine::{Answer, Event, Game, PromptKind, Quantity, Seat, View, Viewer};
use crate::script;

/// One game with its history. A command that fails changes nothing.
///
/// A method that takes a [`Viewer`] tells it nothing that it may not know, in a failure either.
#[derive(Clone)]
pub(crate) struct Table {
    history: History,
    usage: Usage,
}

/// A command of the log. Only the designer is told its line, and not that of an answer, which its
/// events show.
pub(crate) struct Logged {
    pub line: Option<String>,
    pub events: Vec<Event>,
}

/// Each answer's chance of winning, the best first.
pub(crate) struct Hint {
    pub seat: Seat,
    pub chances: Vec<(Move, f64)>,
}

impl Table {
    /// Deals `game`, which has no players yet.
    pub fn start(game: Game, setup: Setup) -> Result<Table, Failure> {
        Ok(Table { history: History::start(game, setup)?, usage: Usage::default() })
    }

    /// [`History::replay_on`].
    pub fn replay_on(&self, game: Game) -> Result<(Table, Option<Failure>), Failure> {
        let (history, stop) = self.history.replay_on(game)?;
        Ok((Table { history, usage: Usage::default() }, stop))
    }

    /// With every secret.
    pub fn history(&self) -> &History {
        &self.history
    }

    pub fn view(&self, viewer: Viewer) -> View<'_> {
        self.history.game.view(viewer)
    }

    /// Deals afresh all that `viewer` cannot see of the position, and leaves the history.
    #[cfg(test)]
    pub fn redeal(&mut self, viewer: Viewer, chance: &mut crate::engine::Chance) {
        self.history.game = self.view(viewer).sample(chance);
        self.history.game.keep_events();
    }

    /// What has been used since this was last called, if the game keeps a tally.
    pub fn take_usage(&mut self) -> Usage {
        self.usage.gather(&mut self.history.game, !self.history.setup.empty);
        std::mem::take(&mut self.usage)
    }

    /// The events of the last command that changed the game.
    pub fn last_events(&self, viewer: Viewer) -> Vec<Event> {
        viewer.events(self.history.last().events())
    }

    pub fn play(&mut self, viewer: Viewer, written: Written) -> Result<(), Failure> {
        check_fair(self.view(viewer), &written.played)?;
        self.change(&written.line.clone(), |game| Ok(vec![Played::new(game, written)?]))
    }

    /// Refuses a list of answers in which a word means nothing.
    pub fn check_spelling(&self, kind: PromptKind, words: &[String]) -> Result<(), Failure> {
        moves::check_known(&self.history.game, kind, words)
    }

    /// Lets a bot answer. `line` is what `undo` will call it.
    pub fn auto(&mut self, line: &str, span: Span, bot: Bot) -> Result<(), Failure> {
        self.change(line, |game| autoplay(game, span, bot))
    }

    fn change(
        &mut self,
        line: &str,
        play: impl FnOnce(&mut Game) -> Result<Vec<Played>, Failure>,
    ) -> Result<(), Failure> {
        self.history.record(line, play)?;
        self.history.undone.clear();
        Ok(())
    }

    /// Returns the commands taken back, the latest first.
    pub fn undo(&mut self, count: usize) -> Result<Vec<String>, Failure> {
        self.history.undo(count)
    }

    /// Returns how many commands there were to play again.
    pub fn redo(&mut self, count: usize) -> Result<usize, Failure> {
        for done in 0..count {
            match self.history.redo() {
                Ok(true) => {}
                Ok(false) => return Ok(done),
                Err(failure) => return self.history.undo(done).and(Err(failure)),
            }
        }
        Ok(count)
    }

    /// [`History::seek`].
    pub fn seek(&mut self, lines: usize) -> Result<(), Failure> {
        self.history.seek(lines)
    }

    /// What modifiers log as they are read here is no part of the game.
    fn read<T>(&mut self, read: impl FnOnce(&mut Game) -> T) -> T {
        let found = read(&mut self.history.game);
        self.history.game.take_events();
        found
    }

    pub fn board(&mut self, viewer: Viewer) -> Board {
        self.read(|game| Board::whole(game.reader(viewer)))
    }

    /// One player, the hill, or all that an id names.
    pub fn show(&mut self, viewer: Viewer, word: &str) -> Result<Board, Failure> {
        self.read(|game| Board::of(game.reader(viewer), word))
    }

    /// By seat. `None` where a modifier faults.
    pub fn scores(&mut self) -> Vec<Option<i64>> {
        let score =
            |game: &mut Game, seat| game.reader(Viewer::Onlooker).number(Quantity::Score(seat));
        self.read(|game| game.seats().map(|seat| score(game, seat).ok()).collect())
    }

    pub fn evaluate(&mut self, viewer: Viewer, expression: &str) -> Result<String, Failure> {
        Ok(self.read(|game| script::evaluate(game, expression, viewer))?)
    }

    pub fn why(&self, viewer: Viewer, query: &Query) -> Result<Explanation, Failure> {
        explain(&self.history, viewer, query)
    }

    /// The whole game, or its last `count` commands.
    pub fn log(&self, viewer: Viewer, count: Option<usize>) -> Vec<Logged> {
        let mut commands: Vec<&[Entry]> =
            self.history.commands(viewer, 0).rev().take(count.unwrap_or(usize::MAX)).collect();
        commands.reverse();
        if viewer != Viewer::Designer {
            let events = |entries: &[Entry]| viewer.events(entries.iter().flat_map(Entry::events));
            return commands
                .into_iter()
                .map(|it| Logged { line: None, events: events(it) })
                .collect();
        }
        let logged = |each: &Played| Logged {
            line: (!each.played.as_ref().is_some_and(Move::is_answer)).then(|| each.line.clone()),
            events: each.events.clone(),
        };
        commands.into_iter().flatten().flat_map(|entry| &entry.played).map(logged).collect()
    }

    pub fn hint(&self, viewer: Viewer) -> Result<Hint, Failure> {
        let (game, view) = (&self.history.game, self.history.game.view_of_asked());
        let seat = game.prompt().ok_or("the game is over")?.seat;
        if !viewer.shares_secrets_of(seat) {
            return Err(format!("only {seat}, who is asked, can have a hint").into());
        }
        let chances = bots::hint(view, &mut game.hint_chance());
        if game.cancel().is_raised() {
            return Err(Failure::Interrupted);
        }
        let pass = [(Answer::Pass, Move::Pass)];
        let offers =
            Menu::of(view).into_iter().flat_map(|menu| menu.offers).map(|it| it.command.played);
        let moves: FxHashMap<Answer, Move> =
            view.answers().iter().copied().zip(offers).chain(pass).collect();
        let chances = chances?.into_iter().map(|(answer, chance)| (moves[&answer].clone(), chance));
        Ok(Hint { seat, chances: chances.collect() })
    }

    /// It reads every secret, so it is for the designer alone.
    pub fn solve(&self, expression: &str) -> Result<Solution, Failure> {
        solve(&self.history.game, expression)
    }

    /// Likewise.
    pub fn odds(&self, asked: &Odds) -> Result<Spread, Failure> {
        odds(&self.history.game, asked)
    }

    /// `line` is kept for `pin`, if the expression holds.
    pub fn expect(&mut self, line: &str, expression: &str) -> Result<(), Failure> {
        self.read(|game| script::expect(game, expression))?;
        self.history.add_checks([line.to_owned()]);
        Ok(())
    }

    /// Like [`Table::expect`], for a move that the rules must refuse. `None` is `auto`.
    pub fn reject(
        &mut self,
        line: &str,
        played: Option<&Move>,
        wanted: Option<Reason>,
    ) -> Result<Box<Refused>, Failure> {
        let mut trial = self.history.game.clone();
        let outcome = match played {
            Some(played) => moves::apply(&mut trial, played),
            None => autoplay(&mut trial, Span::Prompt, Bot::Random).map(drop),
        };
        let refused = match outcome {
            Ok(()) => return Err(Failure::Unmet(Unmet::Allowed)),
            Err(Failure::Refused(refused)) => refused,
            Err(failure) => return Err(failure),
        };
        if let Some(wanted) = wanted.filter(|&wanted| wanted != refused.grounds.reason()) {
            return Err(Failure::Unmet(Unmet::OtherReason { refused, wanted }));
        }
        self.usage.gather(&mut trial, false);
        self.history.add_checks([line.to_owned()]);
        Ok(refused)
    }
}
