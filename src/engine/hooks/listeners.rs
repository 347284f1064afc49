//! An index of the hooks that are on, so that an event which nobody hears costs one test.

use crate::content::{Form, Hook, HookSet, SubjectKind};
use crate::engine::game::Game;
use crate::engine::model::{Holder, Seat};
use crate::engine::state::{Callee, Listener, Subject};

impl Game {
    /// Whether a hook might be on for this subject. `false` is certain.
    #[inline(always)]
    pub(in crate::engine) fn is_heard(&self, hook: Hook, subject: Subject) -> bool {
        self.hears_any(hook.into(), subject)
    }

    #[inline(always)]
    pub(in crate::engine) fn hears_any(&self, hooks: HookSet, subject: Subject) -> bool {
        self.state.hooks.meets(hooks) && self.hooks_for(subject).meets(hooks)
    }

    #[inline(always)]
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
        if let Some(owner) = self.unlist_listener(holder) {
            self.sum_listeners(owner);
        }
    }

    /// Returns the seat on whose list it was.
    #[inline(always)]
    fn unlist_listener(&mut self, holder: Holder) -> Option<Seat> {
        let has_no_hooks =
            matches!(holder, Holder::Unit(unit) if self.state[unit].hooks.is_empty());
        let owner = self.owner_of(holder).filter(|_| !has_no_hooks)?;
        let listeners = &mut self.state[owner].zones.listeners;
        let is_its = |listener: &Listener| listener.callee.holder == holder;
        let last = listeners.iter().rposition(is_its)?;
        let count = listeners[..=last].iter().rev().take_while(|it| is_its(it)).count();
        listeners.drain(last + 1 - count..=last);
        Some(owner)
    }

    /// Indexes the hooks that a holder has on. Every change to them ends here.
    pub(in crate::engine) fn index_hooks(&mut self, holder: Holder) {
        let arrival = match holder {
            Holder::Unit(unit) => self.state[unit].arrival,
            Holder::Card(card) => self.state[card].arrival,
            Holder::Player(_) | Holder::House => 0,
        };
        let (mut all, new) = (HookSet::EMPTY, &mut self.running.listeners);
        self.state.for_each_ability(
            holder,
            #[inline(always)]
            |slot, ability, source| {
                if self.state.why_off(holder, ability, source.is_some()).is_some() {
                    return;
                }
                for (function, each) in self.state.lib[ability.script].functions.iter().enumerate()
                {
                    let (hook, none) = (HookSet::from(each.hook), HookSet::EMPTY);
                    all |= hook;
                    let (near, far) = match (each.form, each.hook.subject()) {
                        (Form::Own, SubjectKind::Unit) => continue,
                        (Form::Own, SubjectKind::Player) | (Form::Ally, _) => (hook, none),
                        (Form::Enemy, _) => (none, hook),
                        _ => (hook, hook),
                    };
                    let callee = Callee::new(holder, slot, (ability, source), (function, each));
                    new.push(Listener { callee, near, far, arrival });
                }
            },
        );
        self.state.hooks |= all;
        let listened = self.unlist_listener(holder).is_some();
        match holder {
            Holder::Unit(unit) => self.state[unit].hooks = all,
            Holder::House => self.state.house |= all,
            Holder::Card(_) | Holder::Player(_) => {}
        }
        if listened || !self.running.listeners.is_empty() {
            self.list_listeners(holder);
        }
    }

    /// Moves what [`Game::index_hooks`] has found to its place. House rules need none: they are last.
    #[inline(never)]
    fn list_listeners(&mut self, holder: Holder) {
        let Some(owner) = self.owner_of(holder) else { return self.running.listeners.clear() };
        let (listeners, new) =
            (&mut self.state[owner].zones.listeners, &mut self.running.listeners);
        if let Some(first) = new.first() {
            let key = |it: &Listener| (matches!(it.callee.holder, Holder::Unit(_)), it.arrival);
            // A new holder most often comes last.
            let later = listeners.iter().rev().take_while(|it| key(it) > key(first)).count();
            let at = listeners.len() - later;
            for (place, listener) in (at..).zip(new.iter()) {
                listeners.insert(place, *listener);
            }
            new.clear();
        }
        self.sum_listeners(owner);
    }

    /// A side's list of listeners has changed.
    fn sum_listeners(&mut self, owner: Seat) {
        let player = &mut self.state[owner];
        let add = |(near, far), it: &Listener| (near | it.near, far | it.far);
        let sums = player.zones.listeners.iter().fold((HookSet::EMPTY, HookSet::EMPTY), add);
        if sums != (player.near, player.far) {
            (player.near, player.far) = sums;
            self.index_seats();
        }
    }

    pub(in crate::engine) fn index_seats(&mut self) {
        if self.state.round == 0 {
            return;
        }
        for seat in self.sides() {
            let (others, house) = (self.enemies(seat), self.state.house);
            let afar = others.fold(HookSet::EMPTY, |afar, other| afar | self.state[other].far);
            let player = &mut self.state[seat];
            (player.heard, player.heard_afar) = (house | player.near | afar, afar);
        }
    }
}
