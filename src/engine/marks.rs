//! What play adds to a printed card: counters, boosts, abilities, silence.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Game, Holder, UnitId};
use crate::content::{Ability, IconId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Until {
    Turn,
    Round,
    Game,
}

impl Until {
    pub const ALL: [Until; 3] = [Until::Turn, Until::Round, Until::Game];

    pub fn name(self) -> &'static str {
        match self {
            Until::Turn => "turn",
            Until::Round => "round",
            Until::Game => "game",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Stat {
    Defence,
    Icon(IconId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Boost {
    pub stat: Stat,
    pub until: Until,
    pub amount: i64,
}

#[derive(Clone, Debug)]
pub(super) struct Loan {
    pub ability: Ability,
    pub source: Holder,
    pub until: Until,
}

/// A destroyed Unit's values as it last stood.
#[derive(Clone, Debug)]
pub(super) struct LastStand {
    pub defence: i64,
    pub icons: Vec<i64>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Marks {
    pub name: Option<Arc<str>>,
    pub given: Vec<Ability>,
    pub lent: Vec<Loan>,
    /// None is 0.
    pub counters: BTreeMap<Arc<str>, i64>,
    /// Sorted, one for each stat and span, and none of 0, so that equal boosts compare equal.
    pub boosts: Vec<Boost>,
    pub silenced: Option<Until>,
    pub last_stand: Option<LastStand>,
}

impl Marks {
    pub fn add_boost(&mut self, boost: Boost) {
        let key = |each: &Boost| (each.stat, each.until);
        match self.boosts.binary_search_by_key(&key(&boost), key) {
            Ok(at) => self.boosts[at].amount = self.boosts[at].amount.saturating_add(boost.amount),
            Err(at) => self.boosts.insert(at, boost),
        }
        self.boosts.retain(|each| each.amount != 0);
    }

    pub fn set_counter(&mut self, name: &str, value: i64) {
        if value <= 0 {
            self.counters.remove(name);
        } else if let Some(counter) = self.counters.get_mut(name) {
            *counter = value;
        } else {
            self.counters.insert(name.into(), value);
        }
    }

    /// Ends what lasts no longer than `span`. Returns whether that turned an ability on or off.
    fn expire(&mut self, span: Until) -> bool {
        let loans = self.lent.len();
        self.boosts.retain(|boost| boost.until > span);
        self.lent.retain(|loan| loan.until > span);
        self.silenced.take_if(|until| *until <= span).is_some() || self.lent.len() != loans
    }

    /// Drops what a Unit loses with its army, but for its counters.
    pub fn lose_favours(&mut self) {
        self.expire(Until::Game);
        self.last_stand = None;
    }

    fn added_abilities(&self) -> impl Iterator<Item = &Ability> {
        self.given.iter().chain(self.lent.iter().map(|loan| &loan.ability))
    }
}

impl Game {
    fn marks_index(&self, holder: Holder) -> usize {
        let index = match holder {
            Holder::Unit(unit) => self.state[unit].marks,
            Holder::Card(card) => self.state[card].marks,
            Holder::Player(seat) => self.state[seat].marks,
            Holder::House => 0,
        };
        index as usize
    }

    pub(super) fn marks(&self, holder: Holder) -> &Marks {
        &self.state.marks[self.marks_index(holder)]
    }

    /// The game itself has no marks: callers never pass [`Holder::House`].
    pub(super) fn marks_mut(&mut self, holder: Holder) -> &mut Marks {
        let mut index = self.marks_index(holder);
        if index == 0 {
            index = self.state.marks.len();
            self.state.marks.push(Marks::default());
            match holder {
                Holder::Unit(unit) => self.state[unit].marks = index as u32,
                Holder::Card(card) => self.state[card].marks = index as u32,
                Holder::Player(seat) => self.state[seat].marks = index as u32,
                Holder::House => {}
            }
        }
        &mut self.state.marks[index]
    }

    /// Ends the effects of a turn, or of a round.
    #[inline]
    pub(super) fn expire(&mut self, span: Until) {
        if !self.state.timed {
            return;
        }
        for seat in self.seats() {
            self.expire_on(Holder::Player(seat), span);
            for at in 0..self.army(seat).len() {
                self.expire_on(Holder::Unit(self.army(seat)[at]), span);
            }
        }
    }

    fn expire_on(&mut self, holder: Holder, span: Until) {
        if self.marks_index(holder) != 0 && self.marks_mut(holder).expire(span) {
            self.retune(holder);
        }
    }

    /// Whether two copies are one answer.
    #[inline]
    pub fn alike(&self, one: UnitId, other: UnitId) -> bool {
        let (a, b) = (&self.state[one], &self.state[other]);
        (a.def, a.owner, a.line) == (b.def, b.owner, b.line)
            && (a.marks == b.marks || self.marked_alike(Holder::Unit(one), Holder::Unit(other)))
    }

    pub(super) fn marked_alike(&self, one: Holder, other: Holder) -> bool {
        let (a, b) = (self.marks(one), self.marks(other));
        a.counters == b.counters
            && a.boosts == b.boosts
            && a.silenced.is_some() == b.silenced.is_some()
            && a.added_abilities().eq(b.added_abilities())
    }
}
