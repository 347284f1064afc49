//! The one rule of who may see what.

use crate::content::Zone;
use crate::engine::model::{Attack, Seat, Step, StepKind, Value, Who};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Viewer {
    /// Sees everything.
    Designer,
    Seat(Seat),
    /// Sees only what every seat does.
    Onlooker,
}

impl Viewer {
    /// Whether it sees what is for that seat's eyes alone: a hand, a pick, a question, an answer.
    pub fn shares_secrets_of(self, seat: Seat) -> bool {
        self == Viewer::Designer || self == Viewer::Seat(seat)
    }

    /// Whether it sees the faces of what `owner` has in a zone.
    pub fn sees_into(self, owner: Seat, zone: Zone) -> bool {
        match zone {
            Zone::Hand | Zone::FaceDown => self.shares_secrets_of(owner),
            Zone::Deck | Zone::Reserve | Zone::Drawn => self == Viewer::Designer,
            _ => true,
        }
    }

    pub(super) fn sees(self, who: &Who) -> bool {
        *who != Who::Hidden && who.place().is_none_or(|(owner, zone)| self.sees_into(owner, zone))
    }

    /// How an attack's points came about.
    pub fn ledger(self, attack: &Attack) -> Vec<Step> {
        self.steps(attack.steps())
    }

    /// A hidden holder's step is left out, unless it changed the value.
    pub(super) fn steps(self, steps: Vec<Step>) -> Vec<Step> {
        let mut before = Value::Int(0);
        let seen = |Step { kind, value }| {
            let has_changed = std::mem::replace(&mut before, value) != value;
            let kind = match kind {
                StepKind::Hook(who, ..) | StepKind::Added(who, _) if !self.sees(&who) => {
                    has_changed.then_some(StepKind::Hidden)?
                }
                StepKind::Icons(unit, icon, inner) => {
                    StepKind::Icons(unit, icon, self.steps(inner))
                }
                kind => kind,
            };
            Some(Step { kind, value })
        };
        steps.into_iter().filter_map(seen).collect()
    }
}
