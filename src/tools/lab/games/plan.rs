//! Which games a run is made of, and how one of them is played.

use std::sync::Arc;

use super::pairing::{MAX_TABLES, Pairing};
use super::seats::{self, MAX_SEATS};
use crate::base::text::{count, fold};
use crate::base::{Cancel, Diagnostic, Diagnostics};
use crate::bots::{Bot, Imagination};
use crate::content::{FactionId, Library};
use crate::engine::{Answer, Chance, Deal, Fault, Game, PromptKind, Rejection, SEATS};
use crate::project::Project;
use crate::session::{Options, Session};
use crate::{command, script};

/// The most games of one line-up. Sums over that many cannot overflow.
pub(crate) const MAX_GAMES: u64 = 1_000_000_000;
const MAX_FACTIONS: usize = 200;

/// A project under some overrides.
#[derive(Clone)]
pub(crate) struct Content {
    pub project: Project,
    pub overrides: Vec<String>,
    pub library: Arc<Library>,
    /// Stops every game that is played on it.
    pub cancel: Cancel,
}

impl Content {
    pub fn new(
        project: Project,
        overrides: Vec<String>,
        cancel: Cancel,
    ) -> Result<Content, Diagnostics> {
        Ok(Content { library: project.library(&overrides)?, project, overrides, cancel })
    }

    /// Those that can have a seat, sorted. Those that cannot be loaded are among them.
    pub fn faction_ids(&self) -> Vec<String> {
        let mut ids: Vec<String> = self.library.seated_faction_ids().map(str::to_owned).collect();
        ids.sort();
        ids
    }

    /// The word by which [`Content::faction_ids`] lists the faction of that name, if there is one.
    pub fn name_of(&self, name: &str) -> String {
        let key = self.library.faction_key("", name);
        key.map_or_else(|| fold(name), |key| self.library.faction_name(key).to_owned())
    }

    /// `named`, once each, and then the others of `all`; and how many of them were named.
    pub fn field_of(&self, named: &[String], all: Vec<String>) -> (Vec<String>, usize) {
        let mut ids = Vec::new();
        let mut extend = |more: Vec<String>| {
            for id in more {
                if !ids.contains(&id) {
                    ids.push(id);
                }
            }
            ids.len()
        };
        let named = extend(named.iter().map(|name| self.name_of(name)).collect());
        extend(all);
        (ids, named)
    }

    pub fn new_line(&self, factions: &[FactionId], seed: u64, empty: bool) -> String {
        let ids: Vec<&str> = factions.iter().map(|&id| &*self.library[id].key).collect();
        command::new_line(&ids, seed, empty, &self.overrides)
    }

    pub fn game(&self) -> Game {
        Game::new(self.library.clone(), &script::Compiled, self.cancel.clone())
    }

    pub fn session(&self) -> Session {
        Session::new(
            self.project.clone(),
            Options { cancel: self.cancel.clone(), ..Options::default() },
        )
    }
}

/// A run of games. An entrant is one faction as listed, with its bot.
#[derive(Clone)]
pub(crate) struct Plan {
    pub content: Content,
    pub field: Pairing,
    pub factions: Vec<FactionId>,
    pub bots: Vec<Bot>,
    /// For each line-up.
    pub games: u64,
    pub seed: u64,
    lineups: Vec<Vec<usize>>,
}

/// One game of a plan, before it is dealt.
#[derive(Clone, Copy)]
pub(crate) struct Seating {
    entrants: [usize; MAX_SEATS],
    players: usize,
    pub seed: u64,
}

impl Seating {
    /// By seat.
    pub fn entrants(&self) -> &[usize] {
        &self.entrants[..self.players]
    }
}

/// Looks on as a game is played.
pub(crate) trait Watcher {
    /// Asked at every prompt, and at the end.
    fn should_stop(&mut self, _game: &mut Game) -> bool {
        false
    }

    /// Told of each answer before the game takes it.
    fn on_answer(&mut self, _game: &Game, _answer: Answer) {}
}

impl Watcher for () {}

/// The first says when to stop, and the second is told of the answers.
impl<A: Watcher, B: Watcher> Watcher for (A, B) {
    fn should_stop(&mut self, game: &mut Game) -> bool {
        self.0.should_stop(game)
    }

    fn on_answer(&mut self, game: &Game, answer: Answer) {
        self.1.on_answer(game, answer);
    }
}

impl Plan {
    /// `bots` has one for all, or one for each faction.
    pub fn new(
        content: Content,
        field: Pairing,
        ids: &[String],
        bots: &[Bot],
        games: u64,
        seed: u64,
    ) -> Result<Plan, Diagnostics> {
        let factions = content.library.lineup(ids)?;
        let listed = count(ids.len(), "faction");
        let refuse = |message: String, hint: &str| {
            Err(Diagnostic::error(message).hint(hint.to_owned()).into())
        };
        if field.is_one_table() && !SEATS.contains(&ids.len()) {
            let hint = format!("this project has: {}", content.faction_ids().join(", "));
            return refuse(format!("a game takes 2 to 6 factions, not {}", ids.len()), &hint);
        }
        let players = field.players(ids.len());
        if !(players..=MAX_FACTIONS).contains(&ids.len()) {
            let games =
                if players == 2 { "duels".to_owned() } else { format!("tables of {players}") };
            let message =
                format!("{games} take {players} to {MAX_FACTIONS} factions, not {}", ids.len());
            return refuse(
                message,
                "name the factions to play with --matrix; one may be named twice",
            );
        }
        if field.tables(ids.len()) > MAX_TABLES {
            let message = format!("{listed} make more than 100,000 tables of {players}");
            return refuse(message, "name fewer factions with --matrix, or fewer --players");
        }
        let bots = match bots {
            [all] => vec![*all; ids.len()],
            each if each.len() == ids.len() => each.to_vec(),
            _ => {
                let message = format!("--bot names {} for {listed}", count(bots.len(), "bot"));
                return refuse(message, "name one bot for all, or one for each faction");
            }
        };
        Ok(Plan { lineups: field.lineups(ids.len()), content, field, factions, bots, games, seed })
    }

    /// Each of `lineups` has an entrant for each seat. There is one at least, and all are as long.
    pub fn listed(
        content: Content,
        factions: Vec<FactionId>,
        bot: Bot,
        lineups: Vec<Vec<usize>>,
        games: u64,
        seed: u64,
    ) -> Plan {
        let field = Pairing::Listed { tables: lineups.len() as u64, players: lineups[0].len() };
        Plan { bots: vec![bot; factions.len()], content, field, factions, games, seed, lineups }
    }

    pub fn lineups(&self) -> u64 {
        self.lineups.len() as u64
    }

    /// At each table. A multiple of this many games gives each entrant each seat equally often.
    pub fn players(&self) -> u64 {
        self.lineups[0].len() as u64
    }

    pub fn total(&self) -> u64 {
        self.games * self.lineups()
    }

    pub fn name_of(&self, number: u64) -> String {
        format!("game {number} of seed {}", self.seed)
    }

    /// Line-ups take turns, so a run that is cut short has played each about as often.
    pub fn seating(&self, number: u64) -> Seating {
        let lineup = &self.lineups[(number % self.lineups()) as usize];
        let mut entrants = [0; MAX_SEATS];
        let game = if self.field.keeps_seats() { 0 } else { number / self.lineups() };
        for (entrant, place) in entrants.iter_mut().zip(seats::order(lineup.len(), game)) {
            *entrant = lineup[place];
        }
        Seating { entrants, players: lineup.len(), seed: game_seed(self.seed, number) }
    }

    /// Like [`Plan::play`], with the answers of a game that has been played.
    pub fn replay(
        &self,
        game: &mut Game,
        seating: &Seating,
        answers: &[Answer],
        watcher: &mut impl Watcher,
    ) -> Result<(), Fault> {
        let factions: Vec<_> = seating.entrants().iter().map(|&at| self.factions[at]).collect();
        game.start(Deal { factions: &factions, seed: seating.seed, empty: false })?;
        let mut answers = answers.iter();
        while !watcher.should_stop(game)
            && let Some(&answer) = answers.next()
        {
            watcher.on_answer(game, answer);
            game.answer(answer).map_err(fault_of)?;
        }
        Ok(())
    }

    /// Plays to the end, unless the watcher or Ctrl-C stops it first.
    #[inline]
    pub fn play(
        &self,
        game: &mut Game,
        seating: &Seating,
        watcher: &mut impl Watcher,
    ) -> Result<(), Fault> {
        let factions = seating.entrants.map(|entrant| self.factions[entrant]);
        let bots = seating.entrants.map(|entrant| self.bots[entrant]);
        let seed = seating.seed;
        game.start(Deal { factions: &factions[..seating.players], seed, empty: false })?;
        let stream = |round: u32, seat: usize| {
            Chance::new(seed, Chance::BOTS + u64::from(round) * MAX_SEATS as u64 + seat as u64)
        };
        let mut chances: [Chance; MAX_SEATS] = std::array::from_fn(|seat| stream(0, seat));
        let mut imagination = Imagination::default();
        while !watcher.should_stop(game)
            && !game.cancel().is_raised()
            && let Some(prompt) = game.prompt()
        {
            let seat = prompt.seat.index();
            // A fresh stream each round keeps two variants of a game in step after they differ.
            if prompt.kind == PromptKind::Play {
                chances[seat] = stream(game.round(), seat);
            }
            let answer =
                bots[seat].answer(game.view_of_asked(), &mut chances[seat], &mut imagination)?;
            watcher.on_answer(game, answer);
            game.answer(answer).map_err(fault_of)?;
        }
        Ok(())
    }
}

/// Of at most 15 digits, so that a spreadsheet or a JSON reader keeps it exactly.
pub(crate) fn game_seed(seed: u64, number: u64) -> u64 {
    Chance::new(seed, number).word() >> 15
}

#[cold]
pub(crate) fn fault_of(rejection: Rejection) -> Fault {
    match rejection {
        Rejection::Fault(fault) => *fault,
        Rejection::Refused(why) => {
            Fault::new(format!("the game refused an answer that it had offered ({why:?})"))
        }
    }
}
