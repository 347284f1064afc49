//! An index of the hooks that are on, so that an event which nobody hears costs one test.

use super::hooks::Subject;
use super::state::Ear;
use super::{Game, Holder, Seat};
use crate::content::{Form, Hook, HookSet, SubjectKind};

impl Game {
    /// Whether a hook might be on for this subject. `false` is certain.
    #[inline(always)]
    pub(super) fn is_heard(&self, hook: Hook, subject: Subject) -> bool {
        self.state.hooks.has(hook) && self.hooks_for(subject).has(hook)
    }

    #[inline]
    fn hooks_for(&self, subject: Subject) -> HookSet {
        match subject {
            Subject::Unit(_) if self.state.round == 0 => HookSet::EMPTY,
            Subject::Unit(unit) => self.state[unit].hooks | self.state[self.owner(unit)].audience,
            Subject::Player(seat) => self.state[seat].audience,
            Subject::None => self.state[Seat(0)].audience,
        }
    }

    /// Takes a holder off its owner's list of those that listen.
    pub(super) fn deafen(&mut self, holder: Holder) {
        if self.unlist_ear(holder) {
            self.count_audiences();
        }
    }

    fn unlist_ear(&mut self, holder: Holder) -> bool {
        let is_deaf = matches!(holder, Holder::Unit(unit) if self.state[unit].hooks.is_empty());
        let Some(owner) = self.owner_of(holder).filter(|_| !is_deaf) else { return false };
        let ears = &mut self.state[owner].zones.ears;
        ears.iter().rposition(|ear| ear.holder == holder).map(|at| ears.remove(at)).is_some()
    }

    /// Indexes the hooks that a holder has on. Every change to them ends here.
    pub(super) fn retune(&mut self, holder: Holder) {
        let [mut all, mut near, mut far] = [HookSet::EMPTY; 3];
        for (ability, source) in self.abilities_of(holder) {
            if self.why_off(holder, ability, source.is_some()).is_some() {
                continue;
            }
            for each in &self.lib[ability.script].functions {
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
        let listened = self.unlist_ear(holder);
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
            let key = |ear: &Ear| (matches!(ear.holder, Holder::Unit(_)), ear.arrival);
            let new = Ear { holder, near, far, arrival };
            let ears = &mut self.state[owner].zones.ears;
            ears.insert(ears.partition_point(|ear| key(ear) <= key(&new)), new);
        }
        if listened || listens {
            self.count_audiences();
        }
    }

    pub(super) fn count_audiences(&mut self) {
        if self.state.round == 0 {
            return;
        }
        let (players, house) = (&mut self.state.players, self.state.house);
        players.iter_mut().for_each(|player| player.audience = house);
        for at in 0..players.len() {
            let ears = players[at].zones.ears.iter();
            let none = (HookSet::EMPTY, HookSet::EMPTY);
            let (near, far) = ears.fold(none, |(near, far), ear| (near | ear.near, far | ear.far));
            for (other, player) in players.iter_mut().enumerate() {
                player.audience |= if other == at { near } else { far };
            }
        }
    }
}
