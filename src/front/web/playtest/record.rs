//! All that is kept of a playtest, and the scenario that it ends as.

use std::fmt::Write;

use serde::{Deserialize, Serialize};

use crate::command::Occupant;
use crate::engine::Seat;
use crate::front::web::scene::Sitter;

/// The version of [`Record`], and of the file of cards beside it.
pub(super) const FORMAT: u32 = 1;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Record {
    pub format: u32,
    /// In milliseconds since 1970.
    pub started: u64,
    pub seats: Vec<SeatRecord>,
    /// The milliseconds that a bot takes over an answer, so that people can follow it.
    pub pace: u64,
    /// A saved game: `new`, and then each answer.
    pub lines: Vec<String>,
    pub comments: Vec<Comment>,
    /// Why the game is paused.
    pub fault: Option<String>,
    /// Whether its scenario has been written as it is now.
    pub is_filed: bool,
}

/// One seat.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct SeatRecord {
    pub key: String,
    pub name: String,
    pub bot: Option<String>,
    /// The round in which it last went from a person to a bot, or back.
    pub handed_over: Option<u32>,
    /// The command for a Battle card that was picked before the engine asked for it.
    pub pick: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Comment {
    /// From 0.
    pub seat: u8,
    /// How many lines the game had.
    pub after: usize,
    pub round: u32,
    /// One line.
    pub text: String,
}

impl Record {
    pub fn sitters(&self) -> Vec<Sitter> {
        let sitter = |it: &SeatRecord| Sitter { name: it.name.clone(), is_bot: it.bot.is_some() };
        self.seats.iter().map(sitter).collect()
    }

    /// A saved game, with who had each seat, and each comment where it was made.
    pub fn scenario(&self) -> String {
        let mut out = String::from("# A playtest.\n");
        for (seat, place) in (0..).map(Seat).zip(&self.seats) {
            let person = || Occupant::Person(place.name.clone());
            let occupant = place.bot.clone().map_or_else(person, Occupant::Bot);
            let _ = writeln!(out, "{}", occupant.comment(seat, place.handed_over));
        }
        for (count, line) in (1..).zip(&self.lines) {
            let _ = writeln!(out, "{line}");
            for Comment { seat, text, .. } in self.comments.iter().filter(|it| it.after == count) {
                let name = self.seats.get(usize::from(*seat)).map_or("", |place| &place.name);
                let name = if name.is_empty() { String::new() } else { format!(" ({name})") };
                let _ = writeln!(out, "# {}{name} says: {text}", Seat(*seat));
            }
        }
        out
    }
}

/// Who had each seat, if `scenario` is a playtest's.
pub(crate) fn sitters_of(scenario: &str) -> Vec<Sitter> {
    let sitter = |seat: Seat| match Occupant::find(scenario, seat)? {
        Occupant::Person(name) => Some(Sitter { name, is_bot: false }),
        Occupant::Bot(_) => Some(Sitter { name: String::new(), is_bot: true }),
    };
    (0..u8::MAX).map(Seat).map_while(sitter).collect()
}
