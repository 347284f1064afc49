//! Commands, as they were written. Whether a name means anything is for the game to say.

use super::verbs::Verb;
use crate::bots::Bot;
use crate::content::Zone;
use crate::engine::{PromptKind, Seat};

pub(crate) const EDITABLE_ZONES: [Zone; 8] = [
    Zone::Army,
    Zone::Reserve,
    Zone::Generals,
    Zone::Hand,
    Zone::Deck,
    Zone::Spent,
    Zone::FaceDown,
    Zone::FaceUp,
];

#[derive(Clone, Debug)]
pub(crate) enum Command {
    New(Setup),
    Move(Move),
    Auto(Span, Bot),
    Hint,
    Expect(String),
    Reject(Box<Command>, Option<Reason>),
    Eval(String),
    Solve(String),
    Odds(Odds),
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

/// What `odds` is asked.
#[derive(Clone, Debug)]
pub(crate) struct Odds {
    pub expression: String,
    pub span: Span,
    pub games: u64,
    pub bot: Bot,
}

/// A command that changes the game, and that a saved game holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Move {
    Edit(Edit),
    Do(Seat, String),
    Deploy(Seat, Vec<Item>),
    EndRound,
    /// One word for each prompt. `shout` has its own name, and `use` has one word: `SCRIPT HOLDER`.
    Answer(PromptKind, Vec<String>),
    Pass,
}

/// A move, with the line that a saved game holds for it.
#[derive(Clone, Debug)]
pub(crate) struct Written {
    pub line: String,
    pub played: Move,
}

#[derive(Clone, Debug, PartialEq, Eq)]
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
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Spot {
    pub seat: Seat,
    pub zone: Zone,
    /// The name in `p1.traps.hand`.
    pub deck: Option<String>,
}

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
    Move(Written),
}

/// What `reject … because` can name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reason {
    Prompt,
    Absent,
    Reach,
    Targeted,
    Empty,
    Front,
    Points,
}

impl Reason {
    pub(crate) const ALL: [Reason; 7] = [
        Reason::Prompt,
        Reason::Absent,
        Reason::Reach,
        Reason::Targeted,
        Reason::Empty,
        Reason::Front,
        Reason::Points,
    ];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Reason::Prompt => "prompt",
            Reason::Absent => "absent",
            Reason::Reach => "reach",
            Reason::Targeted => "targeted",
            Reason::Empty => "empty",
            Reason::Front => "front",
            Reason::Points => "points",
        }
    }
}

impl Move {
    pub fn verb(&self) -> Verb {
        match self {
            Move::Edit(Edit::Define(..)) => Verb::Define,
            Move::Edit(Edit::Fill { replace: false, .. }) => Verb::Add,
            Move::Edit(Edit::Remove(..)) => Verb::Remove,
            Move::Edit(Edit::Give { .. }) => Verb::Give,
            Move::Edit(_) => Verb::Set,
            Move::Do(..) => Verb::Do,
            Move::Deploy(..) => Verb::Deploy,
            Move::EndRound => Verb::End,
            Move::Answer(PromptKind::Play, _) => Verb::Play,
            Move::Answer(PromptKind::General, _) => Verb::General,
            Move::Answer(PromptKind::Target, _) => Verb::Target,
            Move::Answer(PromptKind::Kill, _) => Verb::Kill,
            Move::Answer(PromptKind::Shout, _) => Verb::Shout,
            Move::Answer(PromptKind::Choose, _) => Verb::Choose,
            Move::Answer(PromptKind::Use, _) => Verb::Use,
            Move::Pass => Verb::Pass,
        }
    }

    pub fn is_answer(&self) -> bool {
        matches!(self, Move::Answer(..) | Move::Pass)
    }
}
