//! What is written down for a reader. No rule depends on it.

use rustc_hash::FxHashSet;

use crate::content::{CardDefId, UnitDefId};
use crate::engine::model::{Event, Fate, Holder, HookRef, Seat, Step};

/// What was used, for statistics and coverage. It only grows: its reader empties it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tally {
    /// Each Unit that entered an army. A Unit from `define` has an id beyond the library's.
    pub fielded: Vec<(Seat, UnitDefId)>,
    /// Each Battle card that was revealed, and each card of another deck that left its pile.
    pub played: Vec<(Seat, CardDefId)>,
    /// Each alternative that was picked for a played card: its action's place, and its own.
    pub picked: Vec<(CardDefId, u32, u32)>,
    pub hooks: HookCounts,
    /// Kept only if its reader has put a list here.
    pub deeds: Option<Vec<Deed>>,
}

/// The few events that statistics need. They cost far less than an [`Event`].
#[derive(Clone, Debug)]
pub(crate) enum Deed {
    Order(Vec<Seat>),
    AttackEnds { attacker: Seat, points: i64 },
    Destroys { def: UnitDefId, owner: Seat, by: Seat, is_paid: bool },
}

/// Each hook that ran, and how often it fired: changed its value, or had an effect.
#[derive(Clone, Debug, Default)]
pub(crate) struct HookCounts {
    ran: Vec<(HookRef, u64)>,
    /// By script and function: its place in `ran`, if that is still what stands there.
    places: Vec<Vec<usize>>,
}

impl HookCounts {
    pub fn iter(&self) -> impl Iterator<Item = (HookRef, u64)> {
        self.ran.iter().copied()
    }

    pub fn clear(&mut self) {
        self.ran.clear();
    }

    #[inline(always)]
    pub(in crate::engine) fn add(&mut self, hook: HookRef, fired: bool) {
        let place = self.places.get(hook.script.0 as usize).and_then(|it| it.get(hook.function));
        match place.and_then(|&place| self.ran.get_mut(place)) {
            Some((there, times)) if *there == hook => *times += u64::from(fired),
            _ => self.add_first(hook, fired),
        }
    }

    #[inline(never)]
    fn add_first(&mut self, hook: HookRef, fired: bool) {
        let script = hook.script.0 as usize;
        self.places.resize_with(self.places.len().max(script + 1), Vec::new);
        let places = &mut self.places[script];
        places.resize(places.len().max(hook.function + 1), 0);
        places[hook.function] = self.ran.len();
        self.ran.push((hook, fired.into()));
    }
}

#[derive(Clone, Debug, Default)]
pub(in crate::engine) struct Notes {
    pub events: Option<Vec<Event>>,
    /// What modifiers have logged since the events were last taken.
    pub logged: FxHashSet<String>,
    pub steps: Option<Vec<Step>>,
    pub tally: Option<Box<Tally>>,
    pub watched: Option<Holder>,
    pub fates: Vec<Fate>,
    pub horizon: Option<Horizon>,
}

/// Where a copy that is being searched stops: see [`Game::until_turn_ends`](crate::engine::Game).
#[derive(Clone, Copy, Debug)]
pub(in crate::engine) struct Horizon {
    /// Whose turn is the last. `None` is the turn, `do` or `deploy` that is under way.
    pub turn_of: Option<Seat>,
    pub has_read_pile: bool,
}
