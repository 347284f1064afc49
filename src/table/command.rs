//! Commands, as they were written. Whether a name means anything is for the game to say.

use super::failure::Reason;
use crate::bots::Bot;
use crate::content::Zone;
use crate::engine::{PromptKind, Seat};

pub(super) const EDITABLE_ZONES: [Zone; 6] =
    [Zone::Army, Zone::Reserve, Zone::Generals, Zone::Hand, Zone::Deck, Zone::Spent];

#[derive(Clone, Debug)]
pub(crate) enum Command {
    New(Setup),
    Move(Move),
    Auto(Span, Bot),
    Hint,
    Expect(String),
    Reject(Box<Command>, Option<Reason>),
    Eval(String),
    Show(Option<String>),
    Log(Option<usize>),
    Help(String),
    Why(Query),
    Undo(usize),
    Redo(usize),
    Reload,
    Save(String),
    Load(String),
    Pin { name: String, force: bool },
    Test { filters: Vec<String>, update: bool },
    Quit,
}

#[derive(Clone, Debug)]
pub(crate) struct Setup {
    pub factions: Vec<String>,
    pub seed: Option<u64>,
    pub empty: bool,
    pub overrides: Vec<String>,
}

/// A command that changes the game, and that a saved game holds.
#[derive(Clone, Debug)]
pub(crate) enum Move {
    Edit(Edit),
    Do(Seat, String),
    Deploy(Seat, Vec<Item>),
    EndRound,
    /// One word for each prompt. `shout` has its own name.
    Answer(PromptKind, Vec<String>),
    Pass,
}

#[derive(Clone, Debug)]
pub(crate) enum Edit {
    Define(String, Vec<(String, String)>),
    Fill { spot: Spot, items: Vec<Item>, replace: bool },
    Remove(Spot, Vec<String>),
    Tokens(Seat, i64),
    Domination(Seat, i64),
    Round(i64),
    Counter { holder: String, name: String, value: i64 },
    Rolls(Vec<i64>),
    Give { holder: String, ability: String },
}

/// A zone of one player. The hill has p1's seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Spot(pub Seat, pub Zone);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Item {
    pub id: String,
    pub count: usize,
    pub name: Option<String>,
}

/// How far `auto` goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Span {
    Prompt,
    Turn,
    Round,
    Game,
}

#[derive(Clone, Debug)]
pub(crate) enum Query {
    Unit(String),
    Points,
    Score(Option<Seat>),
    Order,
    Move(String, Move),
}

impl Command {
    /// Whether it holds several answers, of which a later one could be another seat's.
    pub(super) fn may_answer_for_another(&self) -> bool {
        let (Command::Move(played) | Command::Why(Query::Move(_, played))) = self else {
            return false;
        };
        matches!(played, Move::Answer(kind, words) if words.len() > 1 && *kind != PromptKind::Kill)
    }
}
