//! Events as one viewer has them. A hidden holder leaves no trace, until it changes what is public.

use rustc_hash::FxHashMap;

use super::viewer::Viewer;
use crate::content::Zone;
use crate::engine::model::{Chosen, Event, EventKind, Who};

impl Viewer {
    /// The events, with all that this viewer may not know left out of them.
    pub fn events<'a>(self, events: impl IntoIterator<Item = &'a Event>) -> Vec<Event> {
        let mut told = Vec::new();
        // The hooks of hidden holders that have shown nothing yet, each with its cause.
        let mut silent = FxHashMap::default();
        for event in events {
            if let EventKind::Triggers(holder, _) | EventKind::Uses { holder, .. } = &event.kind
                && !self.sees(holder)
            {
                silent.insert(event.id, event.cause);
                continue;
            }
            let is_hidden = event.hidden_in.is_some_and(|at| !self.sees_into(at.seat, at.zone));
            if is_hidden && !self.notices(&event.kind) {
                continue;
            }
            let Some(kind) = self.event(event.kind.clone()) else { continue };
            let (first, mut id) = (told.len(), event.cause);
            while let Some(cause) = silent.remove(&id) {
                told.insert(
                    first,
                    Event { id, cause, kind: EventKind::HiddenTriggers, hidden_in: None },
                );
                id = cause;
            }
            told.push(Event { kind, hidden_in: None, ..*event });
        }
        told
    }

    /// Whether something that a hidden holder does makes a difference to this viewer.
    fn notices(self, kind: &EventKind) -> bool {
        use EventKind::*;
        match kind {
            Asks { seat, .. } | Chooses { seat, .. } | Looks { seat, .. } => {
                self.shares_secrets_of(*seat)
            }
            Log(_) | Announces { .. } | Fizzles(..) | DrawsCards(_, 0, _) => false,
            Counter { change, .. }
            | Tokens { change, .. }
            | Domination { change, .. }
            | Points { change, .. } => *change != 0,
            Transforms { unit, .. } => self.sees_into(unit.owner, unit.zone),
            Puts { what, to, .. } => self.sees(what) || what.place() != Some((to.seat, to.zone)),
            _ => true,
        }
    }

    fn event(self, mut kind: EventKind) -> Option<EventKind> {
        use EventKind::*;
        match &mut kind {
            Picks(seat, card) if !self.shares_secrets_of(*seat) => *card = None,
            Asks { seat, text } if !self.shares_secrets_of(*seat) => *text = None,
            Chooses { seat, choice } if !self.shares_secrets_of(*seat) => *choice = Chosen::Hidden,
            Looks { seat, shown } if !self.shares_secrets_of(*seat) => *shown = None,
            Transforms { unit, .. } if !self.sees_into(unit.owner, unit.zone) => {
                return Some(HiddenTransforms);
            }
            Counter { who, .. } if !self.sees(who) => return None,
            Puts { to, .. } if self.sees_into(to.seat, to.zone) => {}
            TakesCard { seat, .. } if self.sees_into(*seat, Zone::Hand) => {}
            Puts { what: who, .. }
            | TakesCard { card: who, .. }
            | Announces { value: Some(Chosen::Holder(who)), .. }
            | Fizzles(_, who)
                if !self.sees(who) =>
            {
                *who = Who::Hidden;
            }
            _ => {}
        }
        Some(kind)
    }
}
