//! An index of the hooks that are on, so that an event which nobody hears costs one test.

use crate::content::{Form, Hook, HookSet, SubjectKind};
use crate::engine::game::Game;
use crate::engine::model::{Holder, Seat};
use crate::engine::state::{Listener, Subject};

impl Game {
    /// Whether a hook might be on for this subject. `false` is certain.
    #[inline(always)]
    pub(in crate::engine) fn is_heard(&self, hook: Hook, subject: Subject) -> bool {
        self.state.hooks.has(hook) && self.hooks_for(subject).has(hook)
    }

    #[inline]
    fn hooks_for(&self, subject: Subject) -> HookSet {
        match subject {
            Subject::Unit(_) if self.state.round == 0 => HookSet::EMPTY,
            Subject::Unit(unit) => self.state[unit].hooks | self.state[self.owner(unit)].heard,
            Subject::Player(seat) => self.state[seat].heard,
            Subject::None => self.state[Seat(0)].heard,
        }
    }

    /// Takes a holder off its owner's list of those that listen.
    pub(in crate::engine) fn unindex_hooks(&mut self, holder: Holder) {
        if self.unlist_listener(holder) {
            self.index_seats();
        }
    }

    fn unlist_listener(&mut self, holder: Holder) -> bool {
        let has_no_hooks =
            matches!(holder, Holder::Unit(unit) if self.state[unit].hooks.is_empty());
        let Some(owner) = self.owner_of(holder).filter(|_| !has_no_hooks) else { return false };
        let listeners = &mut self.state[owner].zones.listeners;
        listeners
            .iter()
            .rposition(|listener| listener.holder == holder)
            .map(|at| listeners.remove(at))
            .is_some()
    }

    /// Indexes the hooks that a holder has on. Every change to them ends here.
    pub(in crate::engine) fn index_hooks(&mut self, holder: Holder) {
        let [mut all, mut near, mut far] = [HookSet::EMPTY; 3];
        for (ability, source) in self.abilities_of(holder) {
            if self.why_off(holder, ability, source.is_some()).is_some() {
                continue;
            }
            for each in &self.state.lib[ability.script].functions {
                let hook = HookSet::from(each.hook);
                all |= hook;
                match (each.form, each.hook.subject()) {
                    (Form::Own, SubjectKind::Unit) => {}
                    (Form::Own, SubjectKind::Player) | (Form::Ally, _) => near |= hook,
                    (Form::Enemy, _) => far |= hook,
                    _ => (near, far) = (near | hook, far | hook),
                }
            }
        }
        self.state.hooks |= all;
        let listened = self.unlist_listener(holder);
        let arrival = match holder {
            Holder::Unit(unit) => {
                self.state[unit].hooks = all;
                self.state[unit].arrival
            }
            Holder::Card(card) => self.state[card].arrival,
            Holder::Player(_) => 0,
            Holder::House => return self.state.house |= all,
        };
        let listens = !(near | far).is_empty();
        if let Some(owner) = self.owner_of(holder).filter(|_| listens) {
            let key = |listener: &Listener| {
                (matches!(listener.holder, Holder::Unit(_)), listener.arrival)
            };
            let new = Listener { holder, near, far, arrival };
            let listeners = &mut self.state[owner].zones.listeners;
            listeners.insert(listeners.partition_point(|listener| key(listener) <= key(&new)), new);
        }
        if listened || listens {
            self.index_seats();
        }
    }

    pub(in crate::engine) fn index_seats(&mut self) {
        if self.state.round == 0 {
            return;
        }
        let (players, house) = (&mut self.state.players, self.state.house);
        players.iter_mut().for_each(|player| player.heard = house);
        for at in 0..players.len() {
            let listeners = players[at].zones.listeners.iter();
            let none = (HookSet::EMPTY, HookSet::EMPTY);
            let (near, far) = listeners
                .fold(none, |(near, far), listener| (near | listener.near, far | listener.far));
            for (other, player) in players.iter_mut().enumerate() {
                player.heard |= if other == at { near } else { far };
            }
        }
    }
}
