//! What is written down for a reader. No rule depends on it.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::content::{CardDefId, UnitDefId};
use crate::engine::model::{Event, Fate, HookRef, Seat, Step, UnitId};

/// What was used, for statistics and coverage. It only grows: its reader empties it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tally {
    /// Each Unit that entered an army. A Unit from `define` has an id beyond the library's.
    pub fielded: Vec<(Seat, UnitDefId)>,
    /// Each Battle card that was revealed, and each card of another deck that left its pile.
    pub played: Vec<(Seat, CardDefId)>,
    /// Each alternative that was picked for a played card: its action's place, and its own.
    pub picked: Vec<(CardDefId, u32, u32)>,
    /// Each hook that ran, and how often it fired: changed its value, or had an effect.
    pub hooks: FxHashMap<HookRef, u64>,
}

#[derive(Clone, Debug, Default)]
pub(in crate::engine) struct Notes {
    pub events: Option<Vec<Event>>,
    /// What modifiers have logged since the events were last taken.
    pub logged: FxHashSet<String>,
    pub steps: Option<Vec<Step>>,
    pub tally: Option<Box<Tally>>,
    pub watched: Option<UnitId>,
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
