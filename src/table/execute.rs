//! Carrying out one command.

use std::fmt::Write;

use super::command::{Command, Move, Span};
use super::failure::{Failure, Reason};
use super::history::{self, Played};
use super::{
    Reply, Table, View, answer_line, answers, board, help, parse, reload, transcript, why, words,
};
use crate::bots::{self, Bot};
use crate::content::text;
use crate::engine::Game;
use crate::{interrupt, script};

impl Table {
    /// Runs one line. If it fails, nothing has changed.
    pub fn execute(&mut self, line: &str) -> Result<Reply, Failure> {
        match words::tidy(line) {
            line if line.is_empty() => Ok(Reply::text(String::new())),
            line => self.execute_tidy(&line),
        }
    }

    pub(super) fn execute_tidy(&mut self, line: &str) -> Result<Reply, Failure> {
        if interrupt::raised() {
            return Err(Failure::Interrupted);
        }
        let (verb, _) = parse::verb_of(line)?;
        if self.view != View::All && !verb.is_fair() {
            return Err(format!("`{}` is not allowed in a real game", verb.usage().name).into());
        }
        let command = Command::parse_tidy(line)?;
        if self.view != View::All && command.may_answer_for_another() {
            return Err("in a real game, give one answer at a time".into());
        }
        let reply = self.obey(line, command);
        if let Some(history) = &mut self.history {
            history.game.take_events();
            self.usage.gather(&mut history.game, !history.setup.empty);
        }
        reply
    }

    fn obey(&mut self, line: &str, command: Command) -> Result<Reply, Failure> {
        let view = self.view;
        Ok(match command {
            Command::New(setup) => self.start(setup)?,
            Command::Move(played) => self.change(line, |game| {
                answers::apply(game, &played)?;
                Ok(vec![Played::new(game, line.to_owned())])
            })?,
            Command::Auto(span, bot) => {
                self.change(line, |game| history::autoplay(game, span, bot))?
            }
            Command::Hint => self.hint()?,
            Command::Expect(expression) => {
                script::expect(&mut self.history_mut()?.game, &expression).map_err(unmet)?;
                self.history_mut()?.add_checks([line.to_owned()]);
                Reply::text(if self.options.interactive { "It holds.\n" } else { "" }.to_owned())
            }
            Command::Reject(command, reason) => self.reject(line, &command, reason)?,
            Command::Eval(expression) => {
                let game = &mut self.history_mut()?.game;
                let value = match view {
                    View::All => script::evaluate(game, &expression),
                    View::Seat(seat) => script::evaluate_as(game, &expression, seat),
                };
                Reply::events(
                    textwrap::indent(&text::printable(&value.map_err(unmet)?), "  ") + "\n",
                )
            }
            Command::Show(None) => Reply::text(board::table(&mut self.history_mut()?.game, view)),
            Command::Show(Some(word)) => Reply::text(match &mut self.history {
                Some(history) => board::one(&mut history.game, view, &word)?,
                None => help::answer(self.library().as_deref(), &word, false)?,
            }),
            Command::Log(count) => Reply::text(self.log(count)?),
            Command::Help(topic) => {
                Reply::text(help::answer(self.library().as_deref(), &topic, view != View::All)?)
            }
            Command::Why(query) => Reply::text(why::explain(self.history()?, view, &query)?),
            Command::Undo(count) => self.undo(count)?,
            Command::Redo(count) => self.redo(count)?,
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

    fn change(
        &mut self,
        line: &str,
        play: impl FnOnce(&mut Game) -> Result<Vec<Played>, Failure>,
    ) -> Result<Reply, Failure> {
        let view = self.view;
        let history = self.history_mut()?;
        history.record(line, play)?;
        history.undone.clear();
        Ok(Reply::events(transcript::chronicle(history.last().events(), view)))
    }

    /// Lets a bot answer one prompt, whatever the view.
    pub fn let_answer(&mut self, bot: Bot) -> Result<Reply, Failure> {
        self.change("auto", |game| history::autoplay(game, Span::Prompt, bot))
    }

    fn hint(&self) -> Result<Reply, Failure> {
        let game = &self.history()?.game;
        let prompt = game.prompt().ok_or("the game is over")?;
        let chances = bots::hint(game, &mut history::bot_chance(game))?;
        if interrupt::raised() {
            return Err(Failure::Interrupted);
        }
        let mut out =
            format!("The chance that {} wins, from what that seat can see:\n", prompt.seat);
        for (answer, chance) in chances {
            let _ = writeln!(out, "  {:>3.0}%  {}", chance * 100.0, answer_line(game, answer));
        }
        Ok(Reply::text(out))
    }

    fn reject(
        &mut self,
        line: &str,
        command: &Command,
        wanted: Option<Reason>,
    ) -> Result<Reply, Failure> {
        let mut trial = self.history()?.game.clone();
        let outcome = match command {
            Command::Move(played) => answers::apply(&mut trial, played),
            _ => history::autoplay(&mut trial, Span::Prompt, Bot::Random).map(drop),
        };
        let refused = match outcome {
            Ok(()) => return Err(Failure::Unmet("the rules allow this command".to_owned())),
            Err(Failure::Refused(refused)) => refused,
            Err(failure) => return Err(failure),
        };
        let (reason, message) = (refused.reason.name(), &refused.message);
        if let Some(wanted) = wanted.filter(|&wanted| wanted != refused.reason) {
            let wanted = wanted.name();
            return Err(Failure::Unmet(format!(
                "it is refused because `{reason}`, not `{wanted}`: {message}"
            )));
        }
        self.usage.gather(&mut trial, false);
        self.history_mut()?.add_checks([line.to_owned()]);
        let text = if self.options.interactive {
            format!("  {}\n", text::one_line(message))
        } else {
            String::new()
        };
        Ok(Reply::Said { events: format!("  refused because {reason}\n"), text })
    }

    fn log(&self, count: Option<usize>) -> Result<String, Failure> {
        let entries = &self.history()?.entries;
        let shown = &entries[count.map_or(0, |count| entries.len().saturating_sub(count))..];
        // An answer shows in its events; an edit has none to show it.
        let heading = |line: &str| {
            let is_answer = matches!(Move::parse(line), Ok(Move::Answer(..) | Move::Pass));
            self.view == View::All && !is_answer
        };
        let played = shown.iter().flat_map(|entry| &entry.played);
        let commands: Vec<_> =
            played.map(|p| (heading(&p.line).then_some(&*p.line), &*p.events)).collect();
        Ok(transcript::tree(&commands, self.view))
    }

    fn undo(&mut self, count: usize) -> Result<Reply, Failure> {
        let undone = self.history_mut()?.undo(count)?;
        let lines =
            undone.iter().map(|command| format!("  takes back: {}\n", text::one_line(command)));
        Ok(Reply::events(if undone.is_empty() {
            "  nothing to undo\n".to_owned()
        } else {
            lines.collect()
        }))
    }

    fn redo(&mut self, count: usize) -> Result<Reply, Failure> {
        let history = self.history_mut()?;
        let mut events = String::new();
        for done in 0..count {
            match history.redo() {
                Ok(true) => {}
                Ok(false) => break,
                Err(failure) => return history.undo(done).and(Err(failure)),
            }
            let _ = writeln!(events, "  plays again: {}", text::one_line(&history.last().command));
            events += &transcript::chronicle(history.last().events(), View::All);
        }
        Ok(Reply::events(if events.is_empty() { "  nothing to redo\n".to_owned() } else { events }))
    }

    fn reload(&mut self) -> Result<Reply, Failure> {
        let (changed, project) = (self.project.changed(), self.project.reopen()?);
        let mut out = match changed.is_empty() {
            true => "No file has changed.\n".to_owned(),
            false => format!("Read {} again.\n", text::and_list(&changed)),
        };
        let faults = project.faults_with(&self.options.overrides);
        match &mut self.history {
            Some(history) => {
                let (new, report) = reload::replay(history, &project, self.options.tally)?;
                *history = new;
                out += &report;
            }
            None => drop(project.library(&self.options.overrides)?),
        }
        if !faults.0.is_empty() && !changed.is_empty() {
            let _ = writeln!(out, "Files that no game in play uses cannot be loaded:\n\n{faults}");
        }
        self.project = project;
        Ok(Reply::text(out))
    }
}

fn unmet(error: script::ExprError) -> Failure {
    match error {
        script::ExprError::Fault(fault) => Failure::Fault(fault.into()),
        other => Failure::Unmet(other.to_string()),
    }
}
