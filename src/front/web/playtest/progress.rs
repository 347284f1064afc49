//! The game that the lines of a record come to.

use super::record::Record;
use crate::command::{Move, Written};
use crate::engine::{Seat, Viewer};
use crate::project::Project;
use crate::session::{Options, Session};
use crate::table::{Failure, Table};

/// A game, and who gave each of its answers.
#[derive(Clone)]
pub(super) struct Progress {
    pub table: Table,
    pub answered_by: Vec<Seat>,
}

impl Progress {
    fn play(&mut self, line: &str) -> Result<(), Failure> {
        let seat = self.table.history().game.prompt().ok_or("the game is over")?.seat;
        let written = Written { line: line.to_owned(), played: Move::parse(line)? };
        self.table.play(Viewer::Designer, written)?;
        self.answered_by.push(seat);
        Ok(())
    }

    /// Adds the answer to `record`, or else the fault that it led to.
    pub fn play_or_pause(&mut self, record: &mut Record, line: &str) {
        match self.play(line) {
            Ok(()) => record.lines.push(line.to_owned()),
            Err(failure) => record.fault = Some(failure.to_string()),
        }
    }

    pub fn replay(project: Project, lines: &[String]) -> Result<Progress, String> {
        let (first, answers) = lines.split_first().ok_or("it has no `new` line")?;
        let mut session = Session::new(project, Options::default());
        let table = session.execute_inside(first).and_then(|_| session.table().cloned());
        let table = table.map_err(|failure| failure.to_string())?;
        let mut progress = Progress { table, answered_by: Vec::new() };
        for (number, line) in (1..).zip(answers) {
            progress.play(line).map_err(|why| format!("answer {number}, `{line}`: {why}"))?;
        }
        Ok(progress)
    }
}
