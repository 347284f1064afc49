//! Carrying out one line: its command goes to the table, and the reply is put into words.

use std::fmt::Write;

use super::state::{Reply, Session};
use crate::base::text;
use crate::command::{self, Command, Reason, Written, words};
use crate::engine::Viewer;
use crate::project::Project;
use crate::render;
use crate::table::{self, Failure, History};

impl Session {
    /// Runs one line. If it fails, nothing has changed.
    pub fn execute(&mut self, line: &str) -> Result<Reply, Failure> {
        match words::tidy(line) {
            line if line.is_empty() => Ok(Reply::text(String::new())),
            line => self.execute_tidy(&line),
        }
    }

    pub(super) fn execute_tidy(&mut self, line: &str) -> Result<Reply, Failure> {
        if self.cancel().is_raised() {
            return Err(Failure::Interrupted);
        }
        let (verb, _) = command::verb_of(line)?;
        if self.viewer != Viewer::Designer && !verb.is_fair() {
            return Err(table::unfair(verb));
        }
        let reply = self.obey(line, Command::parse_tidy(line)?);
        if let Some(table) = &mut self.table {
            self.usage.add(table.take_usage());
        }
        reply
    }

    fn obey(&mut self, line: &str, command: Command) -> Result<Reply, Failure> {
        let viewer = self.viewer;
        Ok(match command {
            Command::New(setup) => self.start(setup)?,
            Command::Move(played) => {
                self.table_mut()?.play(viewer, Written { line: line.to_owned(), played })?;
                Reply::events(self.last_events()?)
            }
            Command::Auto(span, bot) => {
                self.table_mut()?.auto(line, span, bot)?;
                Reply::events(self.last_events()?)
            }
            Command::Hint => Reply::text(render::hint(&self.table()?.hint(viewer)?)),
            Command::Expect(expression) => {
                self.table_mut()?.expect(line, &expression)?;
                Reply::text(if self.options.interactive { "It holds.\n" } else { "" }.to_owned())
            }
            Command::Reject(command, reason) => self.reject(line, &command, reason)?,
            Command::Eval(expression) => {
                Reply::events(render::evaluated(&self.table_mut()?.evaluate(viewer, &expression)?))
            }
            Command::Solve(expression) => {
                let solution = self.table()?.solve(&expression)?;
                Reply::Said { events: render::solution(&solution), text: render::luck(&solution) }
            }
            Command::Odds(odds) => {
                Reply::text(textwrap::indent(&render::spread(&self.table()?.odds(&odds)?), "  "))
            }
            Command::Show(word) => Reply::text(self.show(word.as_deref())?),
            Command::Log(count) => {
                let log = self.table()?.log(viewer, count);
                Reply::text(self.worded(|position| render::log(position, &log))?)
            }
            Command::Help(topic) => Reply::text(render::help(self.library().as_deref(), &topic)?),
            Command::Why(query) => {
                let explanation = self.table()?.why(viewer, &query)?;
                Reply::text(self.worded(|position| render::why(position, &explanation))?)
            }
            Command::Undo(count) => Reply::events(render::undone(&self.table_mut()?.undo(count)?)),
            Command::Redo(count) => {
                let count = self.table_mut()?.redo(count)?;
                let History { game, entries, .. } = self.table()?.history();
                Reply::events(render::redone(game, &entries[entries.len() - count..]))
            }
            Command::Reload => self.reload()?,
            Command::Save(name) => self.save(&name)?,
            Command::Load(name) => {
                let kept = self.freshen()?;
                self.load(&name).inspect_err(|_| self.project = kept)?
            }
            Command::Pin { name, force } => self.pin(&name, force)?,
            Command::Test { filters, update } => Reply::Test { filters, update },
            Command::Quit => Reply::Quit,
        })
    }

    pub(super) fn show(&mut self, word: Option<&str>) -> Result<String, Failure> {
        let viewer = self.viewer;
        let board = match (word, &mut self.table) {
            (Some(word), None) => return render::help(self.library().as_deref(), word),
            (Some(word), Some(table)) => table.show(viewer, word)?,
            (None, _) => self.table_mut()?.board(viewer),
        };
        self.worded(|position| render::board(position, &board))
    }

    fn reject(
        &mut self,
        line: &str,
        command: &Command,
        wanted: Option<Reason>,
    ) -> Result<Reply, Failure> {
        let played = if let Command::Move(played) = command { Some(played) } else { None };
        let refused = self.table_mut()?.reject(line, played, wanted)?;
        let text = match self.options.interactive {
            true => format!("  {}\n", text::one_line(&render::refusal(&refused))),
            false => String::new(),
        };
        Ok(Reply::Said { events: render::rejected(refused.grounds.reason()), text })
    }

    fn reload(&mut self) -> Result<Reply, Failure> {
        let (changed, project) = (self.project.changed(), self.project.reopen()?);
        let mut out = match changed.is_empty() {
            true => "No file has changed.\n".to_owned(),
            false => format!("Read {} again.\n", text::and_list(&changed)),
        };
        match self.table {
            Some(_) => out += &self.replay_on(&project)?,
            None => drop(project.library(&self.options.overrides)?),
        }
        let faults = project.faults_with(&self.options.overrides);
        if !faults.0.is_empty() && !changed.is_empty() {
            let _ = writeln!(out, "Files that no game in play uses cannot be loaded:\n\n{faults}");
        }
        self.project = project;
        Ok(Reply::text(out))
    }

    /// Returns what differs.
    fn replay_on(&mut self, project: &Project) -> Result<String, Failure> {
        let game = self.blank_game(project, &self.table()?.history().setup)?;
        let old = self.table_mut()?;
        let (mut new, stop) = old.replay_on(game)?;
        let (before, after) = (old.board(Viewer::Designer), new.board(Viewer::Designer));
        let report =
            render::reloaded((old.history(), &before), (new.history(), &after), stop.as_ref());
        *old = new;
        Ok(report)
    }
}
