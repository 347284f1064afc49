//! Notes for a reader: how a value came about, what became of a trigger, and what was used.

use crate::content::Hook;
use crate::engine::game::Game;
use crate::engine::model::{Fate, Holder, HookRef, Outcome, Step, StepKind, Stop, Value};
use crate::engine::state::{Callee, Deed, Position, Subject, Tally};

impl Game {
    /// From now on, keeps a [`Tally`].
    pub fn keep_tally(&mut self) {
        self.notes.tally.get_or_insert_default();
    }

    pub fn tally(&mut self) -> Option<&mut Tally> {
        self.notes.tally.as_deref_mut()
    }

    #[inline(always)]
    pub(in crate::engine) fn count(&mut self, add: impl FnOnce(&mut Tally)) {
        if let Some(tally) = &mut self.notes.tally
            && !self.running.attempt.is_replaying()
        {
            add(tally);
        }
    }

    #[inline(always)]
    pub(in crate::engine) fn count_deed(&mut self, deed: impl FnOnce(&Position) -> Option<Deed>) {
        if let Some(deeds) = self.notes.tally.as_mut().and_then(|tally| tally.deeds.as_mut())
            && !self.running.attempt.is_replaying()
        {
            deeds.extend(deed(&self.state));
        }
    }

    /// Reads a value, with the steps that gave it.
    #[inline(never)]
    pub(in crate::engine) fn explained<T>(
        &mut self,
        read: impl FnOnce(&mut Game) -> Result<T, Stop>,
    ) -> Result<(T, Vec<Step>), Stop> {
        let outer = self.notes.steps.replace(Vec::new());
        let value = read(self);
        let steps = std::mem::replace(&mut self.notes.steps, outer);
        Ok((value?, steps.unwrap_or_default()))
    }

    /// Reads a value. If someone is reading this game, `keep` gets the steps that gave it.
    #[inline(always)]
    pub(in crate::engine) fn noted<T>(
        &mut self,
        read: impl FnOnce(&mut Game) -> Result<T, Stop>,
        keep: impl FnOnce(&mut Position, Vec<Step>),
    ) -> Result<T, Stop> {
        if !self.is_read() {
            return read(self);
        }
        let (value, steps) = self.explained(read)?;
        keep(&mut self.state, steps);
        Ok(value)
    }

    /// Keeps the values that are read on the way out of the steps.
    #[inline(always)]
    pub(in crate::engine) fn unnoted<T>(&mut self, read: impl FnOnce(&mut Game) -> T) -> T {
        let outer = self.is_noting().then(|| self.notes.steps.take());
        let value = read(self);
        if let Some(outer) = outer {
            self.notes.steps = outer;
        }
        value
    }

    #[inline(always)]
    pub(in crate::engine) fn note(&mut self, kind: impl FnOnce(&Game) -> StepKind, value: Value) {
        if self.is_noting() {
            self.push_note(kind, value);
        }
    }

    #[cold]
    #[inline(never)]
    fn push_note(&mut self, kind: impl FnOnce(&Game) -> StepKind, value: Value) {
        let step = Step { kind: kind(self), value };
        self.notes.steps.get_or_insert_default().push(step);
    }

    #[inline]
    pub(in crate::engine) fn is_noting(&self) -> bool {
        self.notes.steps.is_some()
    }

    #[inline]
    pub(in crate::engine) fn notes_taken(&self) -> usize {
        self.notes.steps.as_ref().map_or(0, Vec::len)
    }

    /// Folds the steps from `start` on into one.
    #[inline]
    pub(in crate::engine) fn nest_notes(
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

    /// From now on, notes the [`Fate`] of the hooks of a Unit or a card. It need not exist yet.
    pub fn watch(&mut self, piece: Holder) {
        self.notes.watched = Some(piece);
        self.hear_everything_if_watching();
    }

    /// Events that nobody listens to must be seen too.
    pub(in crate::engine) fn hear_everything_if_watching(&mut self) {
        if self.notes.watched.is_some() {
            self.state.house = Hook::ALL.iter().copied().collect();
            self.state.hooks = self.state.house;
            self.index_seats();
        }
    }

    pub fn fates(&self) -> &[Fate] {
        &self.notes.fates
    }

    #[inline(always)]
    pub(in crate::engine) fn watch_event(&mut self, hook: Hook, subject: Subject) {
        if self.notes.watched.is_some() {
            self.note_unheard(hook, subject);
        }
    }

    #[cold]
    fn note_unheard(&mut self, hook: Hook, subject: Subject) {
        let exists = |piece: &Holder| match *piece {
            Holder::Unit(unit) => (unit.0 as usize) < self.state.units.len(),
            Holder::Card(card) => (card.0 as usize) < self.state.cards.len(),
            Holder::Player(_) | Holder::House => false,
        };
        let Some(holder) = self.notes.watched.filter(exists) else { return };
        let mut fates = Vec::new();
        for (ability, source) in self.abilities_of(holder) {
            for (function, each) in self.state.lib[ability.script].functions.iter().enumerate() {
                if each.hook == hook
                    && self.in_scope(holder, each.form, subject)
                    && let Some(outcome) =
                        self.why_unheard(holder, ability, source.is_some(), hook, subject)
                {
                    fates
                        .push(Fate { hook: HookRef { script: ability.script, function }, outcome });
                }
            }
        }
        self.notes.fates.append(&mut fates);
    }

    #[inline(always)]
    pub(in crate::engine) fn watch_fate(&mut self, bound: &Callee, outcome: Outcome) {
        if self.notes.watched == Some(bound.holder) {
            self.notes.fates.push(Fate { hook: bound.hook, outcome });
        }
    }

    /// Whether [`Game::note_call`] has anything to do.
    #[inline]
    pub(in crate::engine) fn is_tracing(&self) -> bool {
        self.notes.tally.is_some() || self.notes.watched.is_some()
    }

    #[inline(always)]
    pub(in crate::engine) fn note_call(&mut self, bound: &Callee, fired: bool) {
        self.count(|tally| tally.hooks.add(bound.hook, fired));
        self.watch_fate(bound, if fired { Outcome::Acted } else { Outcome::DidNothing });
    }
}
