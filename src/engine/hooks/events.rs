//! Recording events. None is built unless someone is reading.

use crate::engine::game::Game;
use crate::engine::model::{Cause, Event, EventKind};

impl Game {
    /// From now on, keeps events, and the ledgers that `why` reads.
    pub fn keep_events(&mut self) {
        self.notes.events.get_or_insert_default();
    }

    /// The events since the last call.
    pub fn take_events(&mut self) -> Vec<Event> {
        self.notes.logged.clear();
        self.notes.events.as_mut().map(std::mem::take).unwrap_or_default()
    }

    #[inline]
    pub(in crate::engine) fn is_read(&self) -> bool {
        self.notes.events.is_some()
    }

    /// Returns the cause for what follows from the event.
    #[inline(always)]
    pub(in crate::engine) fn emit(&mut self, kind: impl FnOnce(&Game) -> EventKind) -> Cause {
        if self.is_read() { self.record(kind) } else { Cause::default() }
    }

    #[cold]
    #[inline(never)]
    fn record(&mut self, kind: impl FnOnce(&Game) -> EventKind) -> Cause {
        let kind = kind(self);
        self.state.events = self.state.events.wrapping_add(1);
        let id = self.state.events;
        self.report(id, kind);
        Cause(id)
    }

    pub(in crate::engine) fn report(&mut self, id: u32, kind: EventKind) {
        // What a hook did before its last question was reported when it first asked.
        if let Some(events) = &mut self.notes.events
            && !self.running.attempt.is_replaying()
        {
            let running = self.running.calls.last();
            let hidden_in = running.and_then(|call| self.state.hiding_place(call.holder));
            events.push(Event { id, cause: self.state.cause.0, kind, hidden_in });
        }
    }
}
