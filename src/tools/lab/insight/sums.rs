//! What watched games add up to. A shard holds it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// One kill, which the Units of an attack share.
pub(super) const KILL: u64 = 720_720;

/// Adds up to the same in any order.
pub(crate) trait Sum {
    fn add(&mut self, more: &Self);
}

impl Sum for u64 {
    fn add(&mut self, more: &u64) {
        *self = self.saturating_add(*more);
    }
}

impl<K: Ord + Clone, V: Sum + Clone> Sum for BTreeMap<K, V> {
    fn add(&mut self, more: &Self) {
        for (key, value) in more {
            match self.get_mut(key) {
                Some(sum) => sum.add(value),
                None => drop(self.insert(key.clone(), value.clone())),
            }
        }
    }
}

macro_rules! sums {
    ($($(#[$about:meta])* $name:ident { $($(#[$note:meta])* $field:ident: $kind:ty,)* })*) => {$(
        $(#[$about])*
        #[derive(Clone, Debug, Default, Serialize, Deserialize)]
        pub(crate) struct $name { $($(#[$note])* pub(super) $field: $kind,)* }

        impl Sum for $name {
            fn add(&mut self, more: &Self) {
                $(self.$field.add(&more.$field);)*
            }
        }
    )*};
}

sums! {
    /// Entrants are known by their places in the list.
    Insight {
        games: u64,
        margins: u64,
        draws: u64,
        comebacks: u64,
        settled_early: u64,
        /// By entrant, then by rival.
        meetings: BTreeMap<usize, BTreeMap<usize, Meeting>>,
        /// By entrant, by what asks, and by the question. A power has an empty question.
        choices: BTreeMap<usize, BTreeMap<String, BTreeMap<String, Asked>>>,
    }

    /// One entrant's side of its games with one rival.
    Meeting {
        games: u64,
        rounds: u64,
        rounds_first: u64,
        unspent: u64,
        /// By id, in parts of a [`KILL`].
        kills: BTreeMap<String, u64>,
        other_kills: u64,
        deaths: BTreeMap<String, u64>,
        counters: BTreeMap<String, u64>,
    }

    /// A question, or a power, for which each count is of turns.
    Asked {
        times: u64,
        offered: BTreeMap<String, u64>,
        taken: BTreeMap<String, u64>,
        /// The prompts at which the bot's reasons were looked into, and those at which it had none.
        weighed: u64,
        tied: u64,
    }
}

impl Insight {
    pub(super) fn meeting(&mut self, entrant: usize, rival: usize) -> &mut Meeting {
        self.meetings.entry(entrant).or_default().entry(rival).or_default()
    }
}
