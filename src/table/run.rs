//! Running a scenario, a line at a time.

use super::failure::Failure;
use super::{Origin, Reply, Table, board, menu, words};
use crate::content::text;

/// What a scenario gave.
pub(crate) struct Run {
    /// Each command and its events: what a snapshot holds.
    pub transcript: String,
    /// The same, with what `show`, `why` and the like printed.
    pub output: String,
    pub stop: Option<Stopped>,
}

pub(crate) struct Stopped {
    pub line: usize,
    pub failure: Failure,
    /// The failure, with its place, the prompt and the board.
    pub report: String,
}

impl Table {
    /// Runs a scenario of the project to its end or its first failure. `path` is from its folder.
    pub fn run(&mut self, path: &str, text: &str) -> Run {
        self.run_from(Some(Origin::Project(path.to_owned())), path, text)
    }

    /// Like [`Table::run`], for any file, or for piped input if there is no `origin`.
    pub fn run_from(&mut self, origin: Option<Origin>, label: &str, text: &str) -> Run {
        let interactive = std::mem::replace(&mut self.options.interactive, false);
        self.origins.extend(origin);
        let mut run = self.run_lines(text);
        self.origins.clear();
        self.options.interactive = interactive;
        if let Some(stop) = &mut run.stop {
            let command = words::tidy(text.lines().nth(stop.line - 1).unwrap_or_default());
            let command: String = command.chars().take(300).collect();
            let mut report = format!("{label}:{}: {command}\n{}\n", stop.line, stop.failure);
            if let Some(history) = self.history.as_mut().filter(|_| stop.failure.exit_code() == 1) {
                let game = &mut history.game;
                report += &format!("\nprompt: {}\n", menu::heading(game));
                if !matches!(stop.failure, Failure::Refused(_)) && game.prompt().is_some() {
                    report += &format!("{}\n", menu::summary(game));
                }
                report += &format!("\n{}", board::table(game, self.view));
            }
            stop.report = text::printable(report.trim_end()).into_owned();
        }
        run
    }

    pub(super) fn run_lines(&mut self, text: &str) -> Run {
        let mut run = Run { transcript: String::new(), output: String::new(), stop: None };
        for (at, line) in text.lines().enumerate() {
            let line = words::tidy(line);
            if line.is_empty() {
                continue;
            }
            let echo = format!("> {}\n", text::one_line(&line));
            run.transcript += &echo;
            run.output += &echo;
            match self.execute_tidy(&line) {
                Ok(Reply::Quit) => break,
                Ok(Reply::Said { events, text }) => {
                    run.transcript += &events;
                    run.output += &[events, text].concat();
                }
                Ok(Reply::Test { .. }) => {
                    let failure = "`test` works only at the prompt; run `kharnage test`".into();
                    run.stop = Some(Stopped { line: at + 1, failure, report: String::new() });
                    break;
                }
                Err(failure) => {
                    run.stop = Some(Stopped { line: at + 1, failure, report: String::new() });
                    break;
                }
            }
        }
        run
    }
}
