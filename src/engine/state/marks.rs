//! What play adds to a printed card: counters, boosts, abilities, silence.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::copies::clone_in_place;
use super::pieces::Tick;
use crate::content::Ability;
use crate::engine::model::{Boost, Holder, Seat, Until};

#[derive(Clone, Debug)]
pub(in crate::engine) struct Loan {
    pub ability: Ability,
    pub source: Holder,
    pub until: Until,
    pub since: Tick,
}

/// A hidden Unit or card that `look` showed to a seat.
#[derive(Clone, Debug)]
pub(crate) struct Glimpse {
    pub(in crate::engine) seat: Seat,
    pub piece: Holder,
    /// As they were then.
    pub counters: BTreeMap<Arc<str>, i64>,
}

/// A destroyed Unit's values as it last stood.
#[derive(Clone, Debug)]
pub(in crate::engine) struct LastStand {
    pub defence: i64,
    pub icons: Vec<i64>,
}

#[derive(Debug, Default)]
pub(in crate::engine) struct Marks {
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

clone_in_place!(Marks {
    lists: given, lent, counters, boosts;
    others: name, silenced, last_stand;
});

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
    pub fn expire(&mut self, span: Until) -> bool {
        let loans = self.lent.len();
        self.boosts.retain(|boost| boost.until > span);
        self.lent.retain(|loan| loan.until > span);
        self.silenced.take_if(|until| *until <= span).is_some() || self.lent.len() != loans
    }

    /// Drops what a Unit loses with its army, but for its counters.
    pub fn lose_temporary(&mut self) {
        self.expire(Until::Game);
        self.last_stand = None;
    }

    pub fn added_abilities(&self) -> impl Iterator<Item = &Ability> {
        self.given.iter().chain(self.lent.iter().map(|loan| &loan.ability))
    }
}
