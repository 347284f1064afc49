//! What is asked, the answers, and why one may be refused.

use super::fault::{Fault, Stop};
use super::ids::{CardId, Holder, Seat, UnitId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PromptKind {
    Play,
    General,
    Target,
    Kill,
    Shout,
    Choose,
    Use,
}

impl PromptKind {
    /// The prompt's name, which is also the command that answers it.
    pub fn name(self) -> &'static str {
        match self {
            PromptKind::Play => "play",
            PromptKind::General => "general",
            PromptKind::Target => "target",
            PromptKind::Kill => "kill",
            PromptKind::Shout => "shout",
            PromptKind::Choose => "choose",
            PromptKind::Use => "use",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Prompt {
    pub seat: Seat,
    pub kind: PromptKind,
    pub may_pass: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Answer {
    Play(CardId),
    General(UnitId),
    Target(Seat),
    Kill(UnitId),
    Shout,
    /// An index into the options of [`Game::question`].
    Choose(u32),
    /// An index into [`Game::powers`].
    Use(u32),
    Pass,
}

/// An option of a question.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Choice {
    Unit(UnitId),
    Card(CardId),
    Player(Seat),
    Text(String),
    Int(i64),
}

impl Choice {
    /// The Unit or card that it is, if it is one.
    pub fn piece(&self) -> Option<Holder> {
        match *self {
            Choice::Unit(unit) => Some(Holder::Unit(unit)),
            Choice::Card(card) => Some(Holder::Card(card)),
            _ => None,
        }
    }
}

/// Why the rules refuse something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Refusal {
    /// It is not what is asked now.
    Prompt,
    /// It is not in that hand, army or list.
    Absent,
    Reach(Seat),
    Targeted(Seat),
    Empty(Seat),
    /// `blocker` is `None` if a modifier hid the Unit.
    Front {
        unit: UnitId,
        blocker: Option<UnitId>,
    },
    NoneExposed(Seat),
    Points {
        unit: UnitId,
        defence: i64,
    },
    NoneAffordable(Seat),
}

/// Why an answer was not taken. A refusal leaves the game as it was.
#[derive(Clone, Debug)]
pub(crate) enum Rejection {
    Refused(Refusal),
    Fault(Box<Fault>),
}

impl From<Refusal> for Rejection {
    fn from(refusal: Refusal) -> Rejection {
        Rejection::Refused(refusal)
    }
}

impl From<Fault> for Rejection {
    fn from(fault: Fault) -> Rejection {
        Rejection::Fault(Box::new(fault))
    }
}

impl From<Stop> for Rejection {
    fn from(stop: Stop) -> Rejection {
        Fault::from(stop).into()
    }
}
