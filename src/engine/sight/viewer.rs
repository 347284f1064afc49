//! The one rule of who may see what.

use crate::content::Zone;
use crate::engine::model::{Attack, Chosen, Event, EventKind, Seat, Step, StepKind, Tag, Who};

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
            Zone::Hand => self.shares_secrets_of(owner),
            Zone::Deck | Zone::Reserve | Zone::Drawn => self == Viewer::Designer,
            _ => true,
        }
    }

    pub(super) fn sees(self, who: &Who) -> bool {
        match *who {
            Who::Unit(Tag { owner, zone, .. }) | Who::Card { owner, zone, .. } => {
                self.sees_into(owner, zone)
            }
            Who::Player(_) | Who::House => true,
            Who::Hidden => false,
        }
    }

    /// Events, with all that this viewer may not know left out of them.
    pub fn events<'a>(self, events: impl IntoIterator<Item = &'a Event>) -> Vec<Event> {
        let seen = |event: &Event| Event { kind: self.event(event.kind.clone()), ..*event };
        events.into_iter().map(seen).collect()
    }

    fn event(self, mut kind: EventKind) -> EventKind {
        match &mut kind {
            EventKind::Picks(seat, card) if !self.shares_secrets_of(*seat) => *card = None,
            EventKind::Asks { seat, text } if !self.shares_secrets_of(*seat) => *text = None,
            EventKind::Chooses { seat, choice } if !self.shares_secrets_of(*seat) => {
                *choice = Chosen::Hidden;
            }
            EventKind::Triggers(who, _) if !self.sees(who) => return EventKind::HiddenTriggers,
            EventKind::Transforms { unit, .. } if !self.sees_into(unit.owner, unit.zone) => {
                return EventKind::HiddenTransforms;
            }
            EventKind::Puts { what: who, .. }
            | EventKind::Counter { who, .. }
            | EventKind::Fizzles(_, who)
                if !self.sees(who) =>
            {
                *who = Who::Hidden;
            }
            _ => {}
        }
        kind
    }

    /// How an attack's points came about.
    pub fn ledger(self, attack: &Attack) -> Vec<Step> {
        self.steps(attack.steps())
    }

    pub(super) fn steps(self, steps: Vec<Step>) -> Vec<Step> {
        let seen = |Step { kind, value }| {
            let kind = match kind {
                StepKind::Hook(who, ..) | StepKind::Added(who, _) if !self.sees(&who) => {
                    StepKind::Hidden
                }
                StepKind::Icons(unit, icon, inner) => {
                    StepKind::Icons(unit, icon, self.steps(inner))
                }
                kind => kind,
            };
            Step { kind, value }
        };
        steps.into_iter().map(seen).collect()
    }
}
