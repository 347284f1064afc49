//! Notes for a reader: how a value came about, what became of a trigger, and what was used.

use rustc_hash::{FxHashMap, FxHashSet};

use super::hooks::{Listener, Subject};
use super::{Boost, Event, Game, Holder, Seat, Stop, Tag, UnitId, Value, Who};
use crate::content::{Ability, CardDefId, Hook, IconId, ScriptId, UnitDefId, Zone};

/// One function of one script.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct HookRef {
    pub script: ScriptId,
    /// An index into the script's `functions`.
    pub function: usize,
}

/// One step toward a value, and the value after it.
#[derive(Clone, Debug)]
pub(crate) struct Step {
    pub kind: StepKind,
    pub value: Value,
}

#[derive(Clone, Debug)]
pub(crate) enum StepKind {
    Printed,
    /// What the rules start from.
    Start,
    /// A script's attack named its points or its targets.
    Given,
    LastStood,
    Boost(Boost),
    Hook(Who, HookRef, Ability),
    Floor,
    /// The Unit in a nearer line that blocks, if any.
    Cover(Option<Tag>),
    /// One kind of icon of one Unit joins an attack.
    Icons(Tag, IconId, Vec<Step>),
    Bonus,
    /// `attack.add_points`.
    Added(Who, HookRef),
    Paid(Tag),
}

/// What became of a hook of the watched Unit when its event happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    Acted,
    DidNothing,
    Asking,
    Dropped,
    Silenced,
    WrongZone(Zone),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Fate {
    pub hook: HookRef,
    pub outcome: Outcome,
}

/// What was used, for statistics and coverage. It only grows: its reader empties it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tally {
    /// Each Unit that entered an army. A Unit from `define` has an id beyond the library's.
    pub fielded: Vec<(Seat, UnitDefId)>,
    pub played: Vec<(Seat, CardDefId)>,
    /// Each hook that ran, and how often it fired: changed its value, or had an effect.
    pub hooks: FxHashMap<HookRef, u64>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Notes {
    pub events: Option<Vec<Event>>,
    /// What modifiers have logged since the events were last taken.
    pub logged: FxHashSet<String>,
    steps: Option<Vec<Step>>,
    tally: Option<Box<Tally>>,
    watched: Option<UnitId>,
    fates: Vec<Fate>,
}

impl Game {
    /// From now on, keeps a [`Tally`].
    pub fn keep_tally(&mut self) {
        self.notes.tally.get_or_insert_default();
    }

    pub fn tally(&mut self) -> Option<&mut Tally> {
        self.notes.tally.as_deref_mut()
    }

    #[inline(always)]
    pub(super) fn count(&mut self, add: impl FnOnce(&mut Tally)) {
        if let Some(tally) = &mut self.notes.tally
            && !self.running.attempt.is_replaying()
        {
            add(tally);
        }
    }

    /// Reads a value, with the steps that gave it.
    pub fn explained<T>(
        &mut self,
        read: impl FnOnce(&mut Game) -> Result<T, Stop>,
    ) -> Result<(T, Vec<Step>), Stop> {
        let outer = self.notes.steps.replace(Vec::new());
        let value = read(self);
        let steps = std::mem::replace(&mut self.notes.steps, outer);
        Ok((value?, steps.unwrap_or_default()))
    }

    /// Like [`Game::explained`], but with no steps unless someone is reading this game.
    #[inline(always)]
    pub(super) fn noted<T>(
        &mut self,
        read: impl FnOnce(&mut Game) -> Result<T, Stop>,
    ) -> Result<(T, Vec<Step>), Stop> {
        if self.is_read() { self.explained(read) } else { Ok((read(self)?, Vec::new())) }
    }

    /// Keeps the values that are read on the way out of the steps.
    #[inline]
    pub(super) fn unnoted<T>(&mut self, read: impl FnOnce(&mut Game) -> T) -> T {
        let outer = self.notes.steps.take();
        let value = read(self);
        self.notes.steps = outer;
        value
    }

    #[inline(always)]
    pub(super) fn note(&mut self, kind: impl FnOnce(&Game) -> StepKind, value: Value) {
        if self.is_noting() {
            self.push_note(Step { kind: kind(self), value });
        }
    }

    #[cold]
    fn push_note(&mut self, step: Step) {
        self.notes.steps.get_or_insert_default().push(step);
    }

    #[inline]
    pub(super) fn is_noting(&self) -> bool {
        self.notes.steps.is_some()
    }

    #[inline]
    pub(super) fn notes_taken(&self) -> usize {
        self.notes.steps.as_ref().map_or(0, Vec::len)
    }

    /// Folds the steps from `start` on into one.
    #[inline]
    pub(super) fn nest_notes(
        &mut self,
        start: usize,
        value: Value,
        kind: impl FnOnce(&Game, Vec<Step>) -> StepKind,
    ) {
        if let Some(steps) = &mut self.notes.steps {
            let inner = steps.split_off(start);
            self.note(|game| kind(game, inner), value);
        }
    }

    /// From now on, notes the [`Fate`] of this Unit's hooks. It need not exist yet.
    pub fn watch(&mut self, unit: UnitId) {
        self.notes.watched = Some(unit);
        self.hear_everything_if_watching();
    }

    /// Events that nobody listens to must be seen too.
    pub(super) fn hear_everything_if_watching(&mut self) {
        if self.notes.watched.is_some() {
            self.state.house = Hook::ALL.iter().copied().collect();
            self.state.hooks = self.state.house;
            self.count_audiences();
        }
    }

    pub fn fates(&self) -> &[Fate] {
        &self.notes.fates
    }

    pub(super) fn watch_event(&mut self, hook: Hook, subject: Subject) {
        let exists = |unit: &UnitId| (unit.0 as usize) < self.state.units.len();
        let Some(holder) = self.notes.watched.filter(exists).map(Holder::Unit) else { return };
        let mut fates = Vec::new();
        for (ability, source) in self.abilities_of(holder) {
            for (function, each) in self.lib[ability.script].functions.iter().enumerate() {
                if each.hook == hook
                    && self.in_scope(holder, each.form, subject)
                    && let Some(outcome) =
                        self.why_deaf(holder, ability, source.is_some(), hook, subject)
                {
                    fates
                        .push(Fate { hook: HookRef { script: ability.script, function }, outcome });
                }
            }
        }
        self.notes.fates.append(&mut fates);
    }

    pub(super) fn watch_fate(&mut self, listener: &Listener, outcome: Outcome) {
        if self.notes.watched.map(Holder::Unit) == Some(listener.holder) {
            let hook = HookRef { script: listener.ability.script, function: listener.function };
            self.notes.fates.push(Fate { hook, outcome });
        }
    }

    pub(super) fn note_call(&mut self, listener: &Listener, fired: bool) {
        let hook = HookRef { script: listener.ability.script, function: listener.function };
        self.count(|tally| *tally.hooks.entry(hook).or_default() += u64::from(fired));
        self.watch_fate(listener, if fired { Outcome::Acted } else { Outcome::DidNothing });
    }
}
