//! A bot's turn, which is thought about away from the playtest.

use std::time::Duration;

use super::game::Playtest;
use crate::bots::Bot;
use crate::command::Span;
use crate::engine::PromptKind;
use crate::table::{Failure, Table};

/// Which bot is asked, and after how many commands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct BotQuestion(Bot, usize);

pub(crate) struct BotTurn {
    pub question: BotQuestion,
    /// The least time that its answer is to take.
    pub pause: Duration,
    table: Table,
}

impl BotTurn {
    /// Returns the answer's command.
    pub fn think(mut self) -> Result<String, Failure> {
        self.table.auto("auto", Span::Prompt, self.question.0)?;
        Ok(self.table.history().last().played[0].line.clone())
    }
}

impl Playtest {
    pub fn bot_question(&self) -> Option<BotQuestion> {
        let history = self.progress.table.history();
        let bot = self.record.seats[history.game.prompt()?.seat.index()].bot.as_ref()?;
        let is_running = self.record.fault.is_none() && !self.is_closed();
        is_running.then_some(BotQuestion(bot.parse().ok()?, history.moves()))
    }

    pub fn bot_turn(&self) -> Option<BotTurn> {
        let (question, game) = (self.bot_question()?, &self.progress.table.history().game);
        // A pause over an aside would tell the others that there is one.
        let is_seen = game.prompt()?.kind != PromptKind::Play && !game.is_aside();
        let pause = Duration::from_millis(if is_seen { self.record.pace } else { 0 });
        Some(BotTurn { question, pause, table: self.progress.table.clone() })
    }

    /// The answer is dropped if another has taken the seat meanwhile.
    pub fn take(&mut self, question: BotQuestion, answer: Result<String, Failure>) {
        if self.bot_question() == Some(question) {
            // A failure to write has paused the game.
            let _ = self.change(|record, progress| match answer {
                Ok(line) => progress.play_or_pause(record, &line),
                Err(failure) => record.fault = Some(failure.to_string()),
            });
        }
    }
}
