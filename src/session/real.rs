//! A game for people, in which each learns only what the seat may know.

use super::state::{Reply, Session};
use crate::base::Cancel;
use crate::bots::Bot;
use crate::command::{Command, Move, Span};
use crate::engine::{PromptKind, Seat, View, Viewer};
use crate::project::Project;
use crate::render;
use crate::table::{Entry, Failure};

/// It gives out one seat's [`View`], and never the true game.
pub(crate) struct RealGame(Session);

/// How far into the game someone has been told.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Bookmark(usize);

impl RealGame {
    /// An onlooker has it first.
    pub fn new(session: Session) -> RealGame {
        RealGame(Session { viewer: Viewer::Onlooker, ..session })
    }

    pub fn hand_to(&mut self, seat: Seat) {
        self.0.viewer = Viewer::Seat(seat);
    }

    pub fn view(&self) -> Option<View<'_>> {
        self.0.view()
    }

    pub fn cancel(&self) -> &Cancel {
        self.0.cancel()
    }

    pub fn complete(&self, line: &str) -> (usize, Vec<String>) {
        self.0.complete(line)
    }

    /// Runs one line. An answer's events are left to [`RealGame::news`].
    ///
    /// Several kills are played one by one, and those before a refusal stand: to take them back
    /// would let a player try a kill, and learn what it turns over.
    pub fn execute(&mut self, line: &str) -> Result<Reply, Failure> {
        let Ok(Some(Command::Move(played))) = Command::parse(line) else {
            return self.0.execute(line);
        };
        let (viewer, table) = (self.0.viewer, self.0.table_mut()?);
        match played {
            Move::Answer(kind @ PromptKind::Kill, words) if words.len() > 1 => {
                table.check_spelling(kind, &words)?;
                let mut kills = words.into_iter().map(|word| Move::Answer(kind, vec![word]));
                kills.try_for_each(|kill| table.play(viewer, kill.into()))?;
            }
            _ => drop(self.0.execute(line)?),
        }
        Ok(Reply::text(String::new()))
    }

    /// Lets a bot answer one prompt, whoever has the game.
    pub fn let_answer(&mut self, bot: Bot) -> Result<(), Failure> {
        self.0.table_mut()?.auto("auto", Span::Prompt, bot)
    }

    pub fn now(&self) -> Bookmark {
        Bookmark(self.0.table().map_or(0, |table| table.history().entries.len()))
    }

    /// What has happened since the bookmark, which moves on to now.
    pub fn news(&self, since: &mut Bookmark) -> String {
        let (Ok(table), viewer) = (self.0.table(), self.0.viewer) else { return String::new() };
        let (history, told) = (table.history(), std::mem::replace(since, self.now()).0);
        let words = |entries: &[Entry]| {
            let events = viewer.events(entries.iter().flat_map(Entry::events));
            render::chronicle(&table.view(viewer), &events)
        };
        // The new entries may go on with a command whose start has been told.
        let first = history.start_of_command(viewer, told.min(history.moves()));
        let all: String = history.commands(viewer, first).map(words).collect();
        all[words(&history.entries[first..told]).len()..].to_owned()
    }

    /// Each player's Domination by round, tokens and score.
    pub fn score_table(&mut self) -> Result<String, Failure> {
        let scores = self.0.table_mut()?.scores();
        self.0.worded(|position| render::score_table(position, &scores))
    }

    pub fn project(&self) -> &Project {
        self.0.project()
    }

    /// It holds every secret, so it is for a file and never for the screen.
    pub fn saved_game(&self) -> Option<String> {
        self.0.saved_game()
    }

    pub fn save(&self, name: &str) -> Result<Reply, Failure> {
        self.0.save(name)
    }
}
