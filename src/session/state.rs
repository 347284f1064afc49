//! A project, and the game that is being played on it.

use std::path::PathBuf;
use std::sync::Arc;

use crate::base::{Cancel, text};
use crate::command::Setup;
use crate::content::Library;
use crate::engine::{Abilities, Game, Position, View, Viewer};
use crate::project::Project;
use crate::table::{Failure, History, Table, Usage};
use crate::{render, script};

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
    /// Whether every hook runs in Rhai, to which compiled code is compared.
    pub in_rhai: bool,
    pub cancel: Cancel,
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
    pub(super) fn text(text: String) -> Reply {
        Reply::Said { events: String::new(), text: text::printable(&text).into_owned() }
    }

    pub(super) fn events(events: String) -> Reply {
        Reply::Said { events, text: String::new() }
    }
}

/// Where the commands now running come from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    /// A path from the project's folder.
    Project(String),
    /// Any other file.
    Outside(PathBuf),
}

pub(crate) struct Session {
    pub(super) project: Project,
    pub(super) options: Options,
    /// Anyone but the designer is also barred from the commands that edit or peek.
    pub(super) viewer: Viewer,
    pub(super) table: Option<Table>,
    pub(super) usage: Usage,
    /// The files that are running, the innermost last.
    pub(super) origins: Vec<Origin>,
    /// How many `load`s are under way, and how many the outermost has led to.
    pub(super) loading: usize,
    pub(super) loads: usize,
    /// The bytes that the running scenario has read and printed, with those that it loads.
    pub(super) volume: Option<usize>,
}

const NO_GAME: &str = "there is no game yet; start one with `new FACTION FACTION`";

impl Session {
    pub fn new(project: Project, options: Options) -> Session {
        let (table, usage, origins, loading, loads, volume) = Default::default();
        Session {
            project,
            options,
            viewer: Viewer::Designer,
            table,
            usage,
            origins,
            loading,
            loads,
            volume,
        }
    }

    pub fn project(&self) -> &Project {
        &self.project
    }

    /// The true game.
    pub fn game(&self) -> Option<&Game> {
        self.table.as_ref().map(|table| &table.history().game)
    }

    /// With every secret.
    pub fn history(&self) -> Option<&History> {
        self.table.as_ref().map(Table::history)
    }

    pub fn view(&self) -> Option<View<'_>> {
        self.table.as_ref().map(|table| table.view(self.viewer))
    }

    pub fn cancel(&self) -> &Cancel {
        &self.options.cancel
    }

    pub fn usage(&self) -> Usage {
        self.usage.clone()
    }

    pub(super) fn library(&self) -> Option<Arc<Library>> {
        let of_game = self.game().map(|game| game.library().clone());
        of_game.or_else(|| self.project.library(&self.options.overrides).ok())
    }

    pub fn table(&self) -> Result<&Table, Failure> {
        self.table.as_ref().ok_or_else(|| NO_GAME.into())
    }

    pub fn table_mut(&mut self) -> Result<&mut Table, Failure> {
        self.table.as_mut().ok_or_else(|| NO_GAME.into())
    }

    /// Words a reply of the table.
    pub(super) fn worded(
        &self,
        words: impl FnOnce(&Position) -> String,
    ) -> Result<String, Failure> {
        Ok(words(&self.table()?.view(self.viewer)))
    }

    pub(super) fn last_events(&self) -> Result<String, Failure> {
        let events = self.table()?.last_events(self.viewer);
        self.worded(|position| render::chronicle(position, &events))
    }

    /// A game on `project` with no players yet.
    pub(super) fn blank_game(&self, project: &Project, setup: &Setup) -> Result<Game, Failure> {
        let lib = project.library(&setup.overrides)?;
        let abilities: &dyn Abilities =
            if self.options.in_rhai { &script::Rhai } else { &script::Compiled };
        let mut game = Game::new(lib, abilities, self.options.cancel.clone());
        if self.options.tally {
            game.keep_tally();
        }
        Ok(game)
    }

    /// At the prompt, a game that starts afresh uses the files as they are now. Returns the
    /// project as it was.
    pub(super) fn freshen(&mut self) -> Result<Project, Failure> {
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
        let table =
            self.blank_game(&self.project, &setup).and_then(|game| Table::start(game, setup));
        self.table = Some(table.inspect_err(|_| self.project = kept)?);
        let text = if random { format!("The seed is {seed}.\n") } else { String::new() };
        Ok(Reply::Said { events: self.last_events()?, text })
    }
}
