//! Running a scenario, a line at a time.

use std::ops::ControlFlow;

use super::state::{Origin, Reply, Session};
use crate::base::text;
use crate::command::{self, Verb, words};
use crate::render;
use crate::table::{self, Failure, Menu, Table};

/// What a scenario gave.
#[derive(Default)]
pub(crate) struct Run {
    /// Each command and its events: what a snapshot holds.
    pub transcript: String,
    /// The same, with what `show`, `why` and the like printed.
    pub output: String,
    pub stop: Option<Stopped>,
    /// Whether a `quit` ended it.
    pub quit: bool,
}

pub(crate) struct Stopped {
    pub line: usize,
    pub failure: Failure,
    /// The failure, with its place, the prompt and the board.
    pub report: String,
}

impl Stopped {
    /// What a program that ran the scenario exits with.
    pub fn exit_code(&self) -> u8 {
        match self.failure.cause() {
            Failure::Content(_) => 2,
            Failure::Interrupted => 130,
            _ => 1,
        }
    }
}

impl Session {
    /// Runs a scenario of the project to its end or its first failure. `path` is from its folder.
    pub fn run(&mut self, path: &str, text: &str) -> Run {
        self.run_from(Origin::Project(path.to_owned()), path, text)
    }

    /// Like [`Session::run`], for any file.
    pub fn run_from(&mut self, origin: Origin, label: &str, text: &str) -> Run {
        self.origins.push(origin);
        self.run_reported(label, text, 0)
    }

    /// Like [`Session::run_from`], and gives each game that the file plays, as it ended.
    pub fn games_of(
        &mut self,
        origin: &Origin,
        label: &str,
        text: &str,
    ) -> (Vec<Table>, Option<Stopped>) {
        let starts_game = |line: &str| {
            matches!(command::verb_of(&words::tidy(line)), Ok((Verb::New | Verb::Load, _)))
        };
        let lines: Vec<&str> = text.lines().collect();
        let (mut games, mut lines_before) = (Vec::<Table>::new(), 0);
        // The pieces share one limit.
        self.volume = Some(0);
        for piece in lines.chunk_by(|_, next| !starts_game(next)) {
            self.origins.push(origin.clone());
            let run = self.run_reported(label, &piece.join("\n"), lines_before);
            lines_before += piece.len();
            if let Some(table) = &self.table {
                // A file that is loaded may go on with the game before it.
                games.pop_if(|last| {
                    let mut now = table.history().played();
                    last.history().played().all(|it| now.next().is_some_and(|n| n.line == it.line))
                });
                games.push(table.clone());
            }
            if run.quit || run.stop.is_some() {
                return (games, run.stop);
            }
        }
        (games, None)
    }

    /// Runs the next whole lines of piped input, which follow that many others.
    pub fn run_piped(&mut self, label: &str, text: &str, lines_before: usize) -> Run {
        // The pieces share one limit.
        self.volume.get_or_insert(0);
        self.run_reported(label, text, lines_before)
    }

    fn run_reported(&mut self, label: &str, text: &str, lines_before: usize) -> Run {
        let interactive = std::mem::replace(&mut self.options.interactive, false);
        let mut run = self.run_lines(text);
        self.origins.clear();
        self.options.interactive = interactive;
        if let Some(stop) = &mut run.stop {
            let command = words::tidy(text.lines().nth(stop.line - 1).unwrap_or_default());
            let command: String = command.chars().take(300).collect();
            stop.line += lines_before;
            let mut report = format!("{label}:{}: {command}\n{}\n", stop.line, stop.failure);
            report += &self.scene_of(&stop.failure).unwrap_or_default();
            stop.report = text::printable(report.trim_end()).into_owned();
        }
        run
    }

    /// The prompt and the board, if they bear on a failure.
    fn scene_of(&mut self, failure: &Failure) -> Option<String> {
        if matches!(failure.cause(), Failure::Content(_) | Failure::Interrupted) {
            return None;
        }
        let view = self.view()?;
        let mut scene = format!("\nprompt: {}\n", render::heading(&view));
        if let Some(menu) = Menu::of(view).filter(|_| !matches!(failure, Failure::Refused(_))) {
            scene += &format!("{}\n", render::summary(Some(&menu)));
        }
        Some(format!("{scene}\n{}", self.show(None).ok()?))
    }

    pub(super) fn run_lines(&mut self, text: &str) -> Run {
        let mut run = Run::default();
        let is_outermost = self.volume.is_none();
        *self.volume.get_or_insert(0) += text.len();
        for (at, line) in text.lines().enumerate() {
            match self.run_line(&words::tidy(line), &mut run) {
                Ok(ControlFlow::Continue(())) => {}
                Ok(ControlFlow::Break(())) => {
                    run.quit = true;
                    break;
                }
                Err(failure) => {
                    run.stop = Some(Stopped { line: at + 1, failure, report: String::new() });
                    break;
                }
            }
        }
        if is_outermost {
            self.volume = None;
        }
        run
    }

    fn run_line(&mut self, line: &str, run: &mut Run) -> Result<ControlFlow<()>, Failure> {
        if line.is_empty() {
            return Ok(ControlFlow::Continue(()));
        }
        let before = self.volume.unwrap_or(0);
        let echo = format!("> {}\n", text::one_line(line));
        run.transcript += &echo;
        run.output += &echo;
        let (events, text) = match self.execute_tidy(line)? {
            Reply::Said { events, text } => (events, text),
            Reply::Quit => return Ok(ControlFlow::Break(())),
            Reply::Test { .. } => {
                return Err("`test` works only at the prompt; run `kharnage test`".into());
            }
        };
        // What a `load` gives has been counted already, line by line.
        let volume = self.volume.unwrap_or(0).max(before + events.len() + text.len()) + echo.len();
        self.volume = Some(volume);
        table::check_volume(volume)?;
        run.transcript += &events;
        run.output.extend([events, text]);
        Ok(ControlFlow::Continue(()))
    }
}
