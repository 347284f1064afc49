//! One game, and the commands that made it.

use super::failure::Failure;
use super::moves;
use super::played::Played;
use crate::command::Setup;
use crate::engine::{Answer, Deal, Event, Game, Viewer};

/// One command that changed the game: what one `undo` takes back.
#[derive(Clone, Debug, Default)]
pub(crate) struct Entry {
    /// As it was typed.
    pub command: String,
    /// One, but for `auto`, which has a line for each answer.
    pub played: Vec<Played>,
    /// The `expect` and `reject` lines that held after it.
    pub checks: Vec<String>,
}

impl Entry {
    pub fn replay(&self, game: &mut Game) -> Result<Vec<Played>, Failure> {
        self.played.iter().filter_map(Played::written).map(|each| Played::new(game, each)).collect()
    }

    pub fn events(&self) -> impl Iterator<Item = &Event> {
        self.played.iter().flat_map(|played| &played.events)
    }
}

#[derive(Clone)]
pub(crate) struct History {
    pub setup: Setup,
    pub game: Game,
    /// The first is `new`.
    pub entries: Vec<Entry>,
    /// The next to be redone is last.
    pub undone: Vec<Entry>,
    /// Earlier positions, each after that many entries but `new`. They thin out with age, so that
    /// there are few, and going back replays few commands.
    checkpoints: Vec<(usize, Game)>,
}

impl History {
    /// Deals `game`, which has no players yet.
    pub fn start(mut game: Game, mut setup: Setup) -> Result<History, Failure> {
        game.keep_events();
        History::deal(&setup, &mut game)?;
        // A bare id could come to mean another faction, and a saved game must not.
        for (name, seat) in setup.factions.iter_mut().zip(game.seats()) {
            name.clone_from(&game.faction(seat).key);
        }
        let played = vec![Played {
            line: setup.line(),
            played: None,
            is_aside: false,
            events: game.take_events(),
        }];
        let entries = vec![Entry { command: setup.line(), played, checks: Vec::new() }];
        Ok(History { setup, game, entries, undone: Vec::new(), checkpoints: Vec::new() })
    }

    /// Starts `game` as the `new` command says.
    pub fn deal(setup: &Setup, game: &mut Game) -> Result<(), Failure> {
        let factions = game.library().lineup(&setup.factions)?;
        Ok(game.start(Deal {
            factions: &factions,
            seed: setup.seed.unwrap_or(0),
            empty: setup.empty,
        })?)
    }

    /// How many commands could be undone.
    pub fn moves(&self) -> usize {
        self.entries.len() - 1
    }

    pub fn last(&self) -> &Entry {
        &self.entries[self.moves()]
    }

    /// The first of the entries that `viewer` takes for one command with the entry `at`. To a seat,
    /// the answer to a prompt that it may not know of is part of the command before.
    pub fn start_of_command(&self, viewer: Viewer, at: usize) -> usize {
        let begins = |entry: &Entry| viewer == Viewer::Designer || !entry.played[0].is_aside;
        self.entries[..=at].iter().rposition(begins).unwrap_or(0)
    }

    /// The entries from `first` on, as the commands that `viewer` takes them for.
    pub fn commands(
        &self,
        viewer: Viewer,
        first: usize,
    ) -> impl DoubleEndedIterator<Item = &[Entry]> {
        let is_joined =
            move |_: &Entry, next: &Entry| viewer != Viewer::Designer && next.played[0].is_aside;
        self.entries[first..].chunk_by(is_joined)
    }

    /// Every line of the saved game, from `new` on.
    pub fn played(&self) -> impl DoubleEndedIterator<Item = &Played> {
        self.entries.iter().flat_map(|entry| &entry.played)
    }

    /// Every answer, one for each prompt, found by playing again on `game`, which has no players.
    pub fn answers(&self, mut game: Game) -> Result<Vec<Answer>, Failure> {
        History::deal(&self.setup, &mut game)?;
        let mut answers = Vec::new();
        for played in self.played().filter_map(|each| each.played.as_ref()) {
            moves::carry_out(&mut game, played, &mut |game, answer| {
                answers.push(answer);
                game.answer(answer)
            })?;
        }
        Ok(answers)
    }

    /// Adds an entry, or leaves the game as it was.
    pub fn record(
        &mut self,
        command: &str,
        play: impl FnOnce(&mut Game) -> Result<Vec<Played>, Failure>,
    ) -> Result<(), Failure> {
        let mut game = self.game.clone();
        let played = play(&mut game)?;
        let before = std::mem::replace(&mut self.game, game);
        self.keep(self.moves(), before);
        self.entries.push(Entry { command: command.to_owned(), played, checks: Vec::new() });
        Ok(())
    }

    fn keep(&mut self, now: usize, game: Game) {
        self.checkpoints.push((now, game));
        self.checkpoints.retain(|&(at, _)| at == 0 || (now - at) / 4 < 1 << at.trailing_zeros());
    }

    /// The position after that many commands.
    pub fn position(&self, moves: usize) -> Result<Game, Failure> {
        self.rebuild(moves, |_, _| {})
    }

    /// `passing` gets each position on the way that comes before the one asked for.
    fn rebuild(
        &self,
        moves: usize,
        mut passing: impl FnMut(usize, &Game),
    ) -> Result<Game, Failure> {
        let found = self.checkpoints.iter().rfind(|(at, _)| *at <= moves);
        let Some((from, game)) = found.filter(|_| moves < self.moves()) else {
            return Ok(self.game.clone());
        };
        let mut game = game.clone();
        for at in *from..moves {
            if at > *from {
                passing(at, &game);
            }
            self.entries[at + 1].replay(&mut game)?;
        }
        Ok(game)
    }

    /// Returns the commands taken back, the latest first.
    pub fn undo(&mut self, count: usize) -> Result<Vec<String>, Failure> {
        let moves = self.moves().saturating_sub(count);
        let mut fresh = Vec::new();
        self.game = self.rebuild(moves, |at, game| {
            if (moves - at) / 4 < 1 << at.trailing_zeros() {
                fresh.push((at, game.clone()));
            }
        })?;
        self.checkpoints.retain(|&(at, _)| at < moves);
        self.checkpoints.append(&mut fresh);
        let undone: Vec<Entry> = self.entries.drain(moves + 1..).rev().collect();
        let commands = undone.iter().map(|entry| entry.command.clone()).collect();
        self.undone.extend(undone);
        Ok(commands)
    }

    /// Plays the next undone command again. Returns whether there was one.
    pub fn redo(&mut self) -> Result<bool, Failure> {
        let Some(entry) = self.undone.pop() else { return Ok(false) };
        if let Err(failure) = self.record(&entry.command, |game| entry.replay(game)) {
            self.undone.push(entry);
            return Err(failure);
        }
        self.add_checks(entry.checks);
        Ok(true)
    }

    /// Goes back or on until that many lines follow `new`, or as near as there are. It may stop
    /// among the answers of an `auto`.
    pub fn seek(&mut self, lines: usize) -> Result<(), Failure> {
        let (mut now, mut back) = (self.played().count() - 1, 0);
        while now > lines {
            now -= self.entries[self.moves() - back].played.len();
            back += 1;
        }
        self.undo(back)?;
        while let Some(next) = self.undone.last().map(|entry| entry.played.len()) {
            if now + next <= lines {
                self.redo()?;
                now += next;
            } else if now == lines || !split_next(&mut self.undone) {
                break;
            }
        }
        Ok(())
    }

    /// The same commands on a game of other content, as far as they are allowed there. Returns why
    /// they stop, if they do; `redo` then has the rest.
    pub fn replay_on(&self, game: Game) -> Result<(History, Option<Failure>), Failure> {
        let mut new = History::start(game, self.setup.clone())?;
        new.add_checks(self.entries[0].checks.clone());
        new.undone = self.undone.iter().chain(self.entries[1..].iter().rev()).cloned().collect();
        while new.undone.len() > self.undone.len() {
            match new.redo() {
                Ok(_) => {}
                Err(stop @ (Failure::Refused(_) | Failure::Usage(_))) => {
                    if !split_next(&mut new.undone) {
                        return Ok((new, Some(stop)));
                    }
                }
                Err(failure) => return Err(failure),
            }
        }
        Ok((new, None))
    }

    pub fn add_checks(&mut self, checks: impl IntoIterator<Item = String>) {
        let last = self.moves();
        self.entries[last].checks.extend(checks);
    }
}

/// Breaks a run of `auto` into its answers, so that the replay can stop among them.
fn split_next(undone: &mut Vec<Entry>) -> bool {
    let Some(Entry { played, mut checks, .. }) = undone.pop_if(|entry| entry.played.len() > 1)
    else {
        return false;
    };
    for each in played.into_iter().rev() {
        let (command, checks) = (each.line.clone(), std::mem::take(&mut checks));
        undone.push(Entry { command, played: vec![each], checks });
    }
    true
}
