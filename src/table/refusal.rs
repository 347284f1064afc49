//! A refusal: what was tried, the grounds, and what would work.

use super::menu::Menu;
use crate::command::{Move, Reason, Spot};
use crate::content::Reach;
use crate::engine::{
    Position, Prompt, PromptKind, Quantity, Refusal, Seat, Seats, Tag, UnitId, View,
};

#[derive(Clone, Debug)]
pub(crate) struct Refused {
    /// `None` where the grounds say it all.
    pub attempt: Option<Attempt>,
    pub grounds: Grounds,
    /// The part of the same command that led to this position, and that has been taken back.
    pub after: Option<Move>,
    /// The answers that were allowed at that moment. `None` if the game is over.
    pub instead: Option<Menu>,
}

#[derive(Clone, Debug)]
pub(crate) enum Attempt {
    Edit,
    Remove(String),
    Do,
    Deploy,
    EndRound,
    Auto,
    Pass,
    Answer(PromptKind, String),
}

#[derive(Clone, Debug)]
pub(crate) enum Grounds {
    GameOver,
    /// Something else is asked.
    Mistimed(Prompt),
    CardIsPicked,
    NotInHand(Seat),
    NotAGeneral(Seat),
    NotInTarget(Seat),
    NotAnOption,
    /// The power of that script.
    NotOnOffer(String),
    NotIn(Spot),
    /// No Unit of that id stands in an army.
    NoneStands(String),
    /// That Unit is in no army, and so holds no counter.
    HoldsNoCounter(String),
    OwnArmy,
    /// A script named the attack's targets.
    NotNamed(Seat),
    NotANeighbour {
        seat: Seat,
        kind: String,
        neighbours: Seats,
    },
    /// By a modifier.
    OutOfReach(Seat),
    Targeted,
    Empty(Seat),
    Covered {
        unit: UnitId,
        line: u16,
        blocker: Tag,
        blocker_line: u16,
    },
    /// By a modifier.
    Unexposed(UnitId),
    NoneExposed(Seat),
    TooTough {
        unit: UnitId,
        defence: i64,
        points: i64,
    },
    NoneAffordable {
        seat: Seat,
        points: i64,
    },
}

impl Refused {
    pub(super) fn new(view: View<'_>, attempt: Option<Attempt>, grounds: Grounds) -> Refused {
        Refused { attempt, grounds, after: None, instead: Menu::of(view) }
    }
}

impl Grounds {
    pub(super) fn of(position: &Position, refusal: Refusal) -> Grounds {
        let points = position.points();
        match refusal {
            Refusal::Prompt => position.prompt().map_or(Grounds::GameOver, Grounds::Mistimed),
            Refusal::Absent => absent(position),
            Refusal::Reach(seat) => out_of_reach(position, seat),
            Refusal::Targeted(_) => Grounds::Targeted,
            Refusal::Empty(seat) => Grounds::Empty(seat),
            Refusal::Front { unit, blocker: Some(blocker) } => Grounds::Covered {
                unit,
                line: position.line(unit),
                blocker: position.tag(blocker),
                blocker_line: position.line(blocker),
            },
            Refusal::Front { unit, blocker: None } => Grounds::Unexposed(unit),
            Refusal::NoneExposed(seat) => Grounds::NoneExposed(seat),
            Refusal::Points { unit, defence } => Grounds::TooTough { unit, defence, points },
            Refusal::NoneAffordable(seat) => Grounds::NoneAffordable { seat, points },
        }
    }

    pub fn reason(&self) -> Reason {
        self.class().0
    }

    /// The number of the rule of the game, if one gives this.
    pub fn rule(&self) -> Option<u8> {
        self.class().1
    }

    fn class(&self) -> (Reason, Option<u8>) {
        use Grounds::*;
        match self {
            GameOver | Mistimed(_) | CardIsPicked => (Reason::Prompt, None),
            NotInHand(_) => (Reason::Absent, Some(9)),
            NotAGeneral(_) => (Reason::Absent, Some(14)),
            NotInTarget(_) => (Reason::Absent, Some(18)),
            NotAnOption | NotOnOffer(_) | NotIn(_) | NoneStands(_) | HoldsNoCounter(_) => {
                (Reason::Absent, None)
            }
            OwnArmy | NotNamed(_) | NotANeighbour { .. } | OutOfReach(_) => {
                (Reason::Reach, Some(17))
            }
            Targeted => (Reason::Targeted, Some(21)),
            Empty(_) => (Reason::Empty, Some(17)),
            Covered { .. } | Unexposed(_) | NoneExposed(_) => (Reason::Front, Some(19)),
            TooTough { .. } | NoneAffordable { .. } => (Reason::Points, Some(18)),
        }
    }

    /// The value that decided it, if a modifier could have.
    pub(super) fn quantity(&self) -> Option<Quantity> {
        use Grounds::*;
        match *self {
            NotNamed(seat) | NotANeighbour { seat, .. } | OutOfReach(seat) => {
                Some(Quantity::InReach(seat))
            }
            Covered { unit, .. } | Unexposed(unit) => Some(Quantity::Exposed(unit)),
            TooTough { unit, .. } => Some(Quantity::Defence(unit)),
            _ => None,
        }
    }
}

fn absent(position: &Position) -> Grounds {
    let target = position.attack().and_then(|attack| attack.target());
    match (position.prompt().map(|prompt| (prompt.kind, prompt.seat)), target) {
        (Some((PromptKind::Play, seat)), _) => Grounds::NotInHand(seat),
        (Some((PromptKind::General, seat)), _) => Grounds::NotAGeneral(seat),
        (Some((PromptKind::Kill, _)), Some(target)) => Grounds::NotInTarget(target),
        _ => Grounds::NotAnOption,
    }
}

fn out_of_reach(position: &Position, seat: Seat) -> Grounds {
    let Some(attack) = position.attack() else { return Grounds::of(position, Refusal::Prompt) };
    let kind = &position.library()[attack.kind];
    let neighbours = position.neighbours(attack.attacker);
    if seat == attack.attacker {
        Grounds::OwnArmy
    } else if attack.has_given_targets() {
        Grounds::NotNamed(seat)
    } else if kind.reach == Reach::Neighbours && !neighbours.with(Seat::NEUTRAL).has(seat) {
        Grounds::NotANeighbour { seat, kind: kind.id.clone(), neighbours }
    } else {
        Grounds::OutOfReach(seat)
    }
}
