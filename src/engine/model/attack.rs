//! An attack under way.

use std::sync::Arc;

use super::ids::{Seat, Seats};
use super::steps::Step;
use super::value::Value;
use crate::content::AttackId;

/// The most steps of a ledger that a copy of the position pays for.
const RECENT_STEPS: usize = 256;

/// The id of the event that the next ones follow from, or 0 if they follow from the rules alone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::engine) struct Cause(pub u32);

/// An attack that has not begun.
#[derive(Clone, Copy, Debug)]
pub(in crate::engine) struct AttackOrder {
    pub attacker: Seat,
    pub kind: AttackId,
    pub bonus: i64,
    /// Replaces the count.
    pub points: Option<i64>,
    /// Replaces the reach.
    pub targets: Option<Seats>,
    pub source: Value,
}

impl AttackOrder {
    pub fn new(attacker: Seat, kind: AttackId) -> AttackOrder {
        AttackOrder {
            attacker,
            kind,
            bonus: 0,
            points: None,
            targets: None,
            source: Value::Nothing,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::engine) enum Stage {
    Target,
    Kill(Seat),
    End,
    Over,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Attack {
    pub attacker: Seat,
    pub kind: AttackId,
    pub points: i64,
    /// The `me` of the ability that started it.
    pub source: Value,
    /// The latest of [`Attack::steps`].
    pub(in crate::engine) ledger: Vec<Step>,
    pub(in crate::engine) targets: Option<Seats>,
    pub(in crate::engine) targeted: Seats,
    pub(in crate::engine) stage: Stage,
    pub(in crate::engine) first_kill: usize,
    pub(in crate::engine) cause: Cause,
    /// The steps before `ledger`, shared among copies.
    pub(in crate::engine) earlier: Option<Arc<Vec<Step>>>,
}

impl Attack {
    /// How `points` came about, if anyone is reading.
    pub(in crate::engine) fn steps(&self) -> Vec<Step> {
        self.earlier.iter().flat_map(|steps| steps.iter()).chain(&self.ledger).cloned().collect()
    }

    pub(in crate::engine) fn add_step(&mut self, step: Step) {
        self.ledger.push(step);
        if self.ledger.len() > RECENT_STEPS {
            Arc::make_mut(self.earlier.get_or_insert_default()).append(&mut self.ledger);
        }
    }

    /// Whether a script named the opponents that it reaches.
    pub fn has_given_targets(&self) -> bool {
        self.targets.is_some()
    }

    pub fn target(&self) -> Option<Seat> {
        if let Stage::Kill(target) = self.stage { Some(target) } else { None }
    }
}
