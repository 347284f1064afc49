//! The command language: one game, its history, its transcript, and `why`.
//!
//! The prompt, scenarios and saved games all go through [`Table::execute`]. Nothing here touches
//! a terminal.

mod answers;
mod board;
mod cards;
mod command;
mod complete;
mod edits;
mod execute;
mod failure;
mod files;
mod help;
mod history;
mod menu;
mod parse;
mod pin;
mod position;
mod refusal;
mod reload;
mod respell;
mod run;
mod scores;
mod spelling;
#[cfg(test)]
mod tests;
mod transcript;
mod usage;
mod verbs;
mod why;
mod wording;
mod words;

use std::path::PathBuf;
use std::sync::Arc;

use crate::content::{Library, text};
use crate::engine::{Game, Seat};
use crate::project::Project;
use history::History;

pub(crate) use command::{Command, Edit, Move, Setup};
pub(crate) use complete::takes_expression;
pub(crate) use failure::Failure;
pub(crate) use files::Origin;
pub(crate) use menu::MenuItem;
pub(crate) use position::{digest, edit_lines};
pub(crate) use run::{Run, Stopped};
pub(crate) use spelling::{answer_line, new_line};
pub(crate) use transcript::snapshot;
pub(crate) use usage::Usage;

#[derive(Clone, Debug, Default)]
pub(crate) struct Options {
    /// A person is typing: `new` picks a seed, and reads files that have changed.
    pub interactive: bool,
    /// `PATH=VALUE`, for every game.
    pub overrides: Vec<String>,
    /// Where `save` and `pin` write instead, and where `load` looks first.
    pub scratch: Option<PathBuf>,
    /// Whether to keep a [`Usage`].
    pub tally: bool,
}

/// Whose eyes the table is shown to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum View {
    /// A designer's, who sees everything.
    All,
    /// A player's, or an onlooker's.
    Seat(Option<Seat>),
}

impl View {
    /// Whether this view sees what only `keeper` may, or what no player may.
    fn sees(self, keeper: Option<Seat>) -> bool {
        self == View::All || keeper.is_some() && self == View::Seat(keeper)
    }
}

/// What a command gave.
pub(crate) enum Reply {
    /// Lines that each end in a line break. Only `events` go into a snapshot.
    Said {
        events: String,
        text: String,
    },
    /// `test` is for the caller to run.
    Test {
        filters: Vec<String>,
        update: bool,
    },
    Quit,
}

impl Reply {
    fn text(text: String) -> Reply {
        Reply::Said { events: String::new(), text: text::printable(&text).into_owned() }
    }

    fn events(events: String) -> Reply {
        Reply::Said { events, text: String::new() }
    }
}

pub(crate) struct Table {
    project: Project,
    options: Options,
    view: View,
    history: Option<History>,
    usage: Usage,
    /// The files that are running, the innermost last.
    origins: Vec<Origin>,
    /// How many `load`s are under way, and how many the outermost has led to.
    loading: usize,
    loads: usize,
    /// The bytes that the running scenario has read and printed, with those that it loads.
    volume: Option<usize>,
}

const NO_GAME: &str = "there is no game yet; start one with `new FACTION FACTION`";

impl Table {
    pub fn new(project: Project, options: Options) -> Table {
        let (usage, origins) = Default::default();
        Table {
            project,
            options,
            view: View::All,
            history: None,
            usage,
            origins,
            loading: 0,
            loads: 0,
            volume: None,
        }
    }

    pub fn project(&self) -> &Project {
        &self.project
    }

    pub fn game(&self) -> Option<&Game> {
        self.history.as_ref().map(|history| &history.game)
    }

    pub fn usage(&self) -> Usage {
        self.usage.clone()
    }

    /// Any view but [`View::All`] also bars the commands that edit or peek.
    pub fn set_view(&mut self, view: View) {
        self.view = view;
    }

    /// Who is asked, and for what: "p1 kill (2 points)".
    pub fn heading(&self) -> String {
        self.game().map_or_else(|| "kharnage".to_owned(), menu::heading)
    }

    /// What is asked, as a sentence.
    pub fn question(&self) -> Option<String> {
        self.game().and_then(menu::question)
    }

    /// The events of the last command that changed the game.
    pub fn last_events(&self, view: View) -> String {
        transcript::chronicle(self.history.iter().flat_map(|history| history.last().events()), view)
    }

    /// Each player's Domination by round, tokens and score.
    pub fn score_table(&mut self) -> String {
        self.history.as_mut().map(|history| scores::table(&mut history.game)).unwrap_or_default()
    }

    pub fn menu(&self) -> Vec<MenuItem> {
        self.game().map(menu::items).unwrap_or_default()
    }

    fn library(&self) -> Option<Arc<Library>> {
        let of_game = self.game().map(|game| game.library().clone());
        of_game.or_else(|| self.project.library(&self.options.overrides).ok())
    }

    fn history(&self) -> Result<&History, Failure> {
        self.history.as_ref().ok_or_else(|| NO_GAME.into())
    }

    fn history_mut(&mut self) -> Result<&mut History, Failure> {
        self.history.as_mut().ok_or_else(|| NO_GAME.into())
    }

    /// At the prompt, a game that starts afresh uses the files as they are now. Returns the
    /// project as it was.
    fn freshen(&mut self) -> Result<Project, Failure> {
        let stale = self.options.interactive && !self.project.changed().is_empty();
        let fresh = if stale { self.project.reopen()? } else { self.project.clone() };
        Ok(std::mem::replace(&mut self.project, fresh))
    }

    /// `new`.
    pub fn start(&mut self, mut setup: Setup) -> Result<Reply, Failure> {
        let random = setup.seed.is_none() && self.options.interactive;
        // Short enough to read out and type again.
        let seed =
            *setup.seed.get_or_insert(if random { rand::random_range(0..1_000_000) } else { 0 });
        let outer = self.options.overrides.iter().filter(|each| !setup.overrides.contains(each));
        setup.overrides = outer.chain(&setup.overrides).cloned().collect();
        let kept = self.freshen()?;
        let history = History::start(&self.project, setup, self.options.tally)
            .inspect_err(|_| self.project = kept)?;
        let events = transcript::chronicle(history.last().events(), self.view);
        self.history = Some(history);
        let text = if random && self.view == View::All {
            format!("The seed is {seed}.\n")
        } else {
            String::new()
        };
        Ok(Reply::Said { events, text })
    }
}
