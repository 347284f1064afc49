//! One game, and the commands that made it.

use super::answers;
use super::command::{Move, Setup, Span};
use super::failure::Failure;
use super::refusal::{refused, rejected};
use super::spelling::answer_line;
use super::transcript::{self, Line};
use crate::bots::Bot;
use crate::engine::{Attack, Chance, Deal, EventKind, Game, Refusal};
use crate::project::Project;
use crate::{interrupt, script};

/// One line of a saved game, and what it caused.
#[derive(Clone, Debug)]
pub(super) struct Played {
    pub line: String,
    pub events: Vec<Line>,
    /// The last attack that ended.
    pub attack: Option<Box<Attack>>,
    pub rolls: Vec<i64>,
}

impl Played {
    pub fn new(game: &mut Game, line: String) -> Played {
        let mut played = Played { line, events: Vec::new(), attack: None, rolls: Vec::new() };
        for event in game.take_events() {
            played.events.push(Line::new(game, &event));
            match event.kind {
                EventKind::AttackEnds(attack) => played.attack = Some(attack),
                EventKind::Rolls { result, .. } => played.rolls.push(result),
                _ => {}
            }
        }
        played
    }
}

/// One command that changed the game: what one `undo` takes back.
#[derive(Clone, Debug, Default)]
pub(super) struct Entry {
    /// As it was typed.
    pub command: String,
    /// One, but for `auto`, which has a line for each answer.
    pub played: Vec<Played>,
    /// The `expect` and `reject` lines that held after it.
    pub checks: Vec<String>,
}

impl Entry {
    pub fn events(&self) -> impl Iterator<Item = &Line> {
        self.played.iter().flat_map(|played| &played.events)
    }
}

#[derive(Clone)]
pub(super) struct History {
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

/// Plays a line of a game's history.
pub(super) fn replay(game: &mut Game, line: &str) -> Result<Played, Failure> {
    if interrupt::raised() {
        return Err(Failure::Interrupted);
    }
    answers::apply(game, &Move::parse(line)?)?;
    Ok(Played::new(game, line.to_owned()))
}

/// Lets a bot answer. Its stream follows from the position, so `undo` rewinds it too.
pub(super) fn autoplay(game: &mut Game, span: Span, bot: Bot) -> Result<Vec<Played>, Failure> {
    if game.prompt().is_none() {
        return Err(refused(game, "let a bot answer", Refusal::Prompt));
    }
    let (turns, round) = (game.turns_ended(), game.round());
    let (mut played, mut volume) = (Vec::new(), 0);
    loop {
        let answer = bot.answer(game, &mut bot_chance(game))?;
        if interrupt::raised() {
            return Err(Failure::Interrupted);
        }
        let line = answer_line(game, answer);
        game.answer(answer).map_err(|rejection| rejected(game, &line, rejection))?;
        let answered = Played::new(game, line);
        volume += answered.events.iter().map(|event| event.text.len()).sum::<usize>();
        transcript::check_volume(volume)?;
        played.push(answered);
        let done = match span {
            Span::Prompt => true,
            Span::Turn => game.turns_ended() != turns,
            Span::Round => game.round() != round,
            Span::Game => false,
        };
        if done || game.prompt().is_none() {
            return Ok(played);
        }
    }
}

pub(super) fn bot_chance(game: &Game) -> Chance {
    Chance::new(game.seed(), Chance::BOTS + game.answered())
}

impl History {
    pub fn start(project: &Project, setup: Setup, tally: bool) -> Result<History, Failure> {
        let lib = project.library(&setup.overrides)?;
        let mut game = Game::new(lib, &script::Rhai);
        game.keep_events();
        if tally {
            game.keep_tally();
        }
        History::deal(&setup, &mut game)?;
        let played = vec![Played::new(&mut game, setup.line())];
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

    /// Every line of the saved game, from `new` on.
    pub fn played(&self) -> impl DoubleEndedIterator<Item = &Played> {
        self.entries.iter().flat_map(|entry| &entry.played)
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
            for played in &self.entries[at + 1].played {
                replay(&mut game, &played.line)?;
            }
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
        let again =
            |game: &mut Game| entry.played.iter().map(|old| replay(game, &old.line)).collect();
        if let Err(failure) = self.record(&entry.command, again) {
            self.undone.push(entry);
            return Err(failure);
        }
        self.add_checks(entry.checks);
        Ok(true)
    }

    pub fn add_checks(&mut self, checks: impl IntoIterator<Item = String>) {
        let last = self.moves();
        self.entries[last].checks.extend(checks);
    }
}
