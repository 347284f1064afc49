//! Writes a game down as a scenario, while it is played.

use super::plan::{Plan, Watcher};
use crate::base::text::one_line;
use crate::engine::{Answer, Game};
use crate::table;

/// A scenario as it is written, a line at a time.
pub(crate) struct Recorder {
    pub lines: Vec<String>,
    round: u32,
}

impl Recorder {
    /// For one game of a plan.
    pub fn at(plan: &Plan, number: u64) -> Recorder {
        let seating = plan.seating(number);
        let factions: Vec<_> = seating.entrants().iter().map(|&at| plan.factions[at]).collect();
        Recorder { lines: vec![plan.content.new_line(&factions, seating.seed, false)], round: 0 }
    }

    pub fn under(&self, title: &str) -> String {
        scenario(title, &self.lines)
    }
}

impl Watcher for Recorder {
    fn on_answer(&mut self, game: &Game, answer: Answer) {
        if self.round != game.round() {
            self.round = game.round();
            self.lines.extend([String::new(), format!("# Round {}", self.round)]);
        }
        self.lines.push(table::move_for(game.view_of_asked(), answer).to_string());
    }
}

/// Commands under a comment.
pub(super) fn scenario(title: &str, lines: &[String]) -> String {
    let comments = title.lines().map(|line| format!("# {}", one_line(line.trim())));
    comments.chain(lines.iter().cloned()).map(|line| line + "\n").collect()
}
