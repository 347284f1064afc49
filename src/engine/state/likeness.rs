//! Tells a search that it has come to a position before, by other answers.

use std::fmt::{self, Write};
use std::hash::{DefaultHasher, Hash, Hasher};

use super::marks::Marks;
use super::pieces::{Player, Zones};
use super::position::Position;
use crate::content::Zone;
use crate::engine::model::{Attack, UnitId};

/// Whether the order in which this round's dead fell tells two positions apart.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Deaths {
    InOrder,
    AnyOrder,
}

struct Digest<'a> {
    hasher: DefaultHasher,
    position: &'a Position,
    deaths: Deaths,
}

impl Write for Digest<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.hasher.write(text.as_bytes());
        Ok(())
    }
}

impl Digest<'_> {
    fn add(&mut self, part: impl Hash) {
        part.hash(&mut self.hasher);
    }

    /// For the parts that are few or small.
    fn add_written(&mut self, part: impl fmt::Debug) {
        let _never_fails = write!(self, "{part:?}");
    }

    fn add_dead(&mut self, dead: &[UnitId]) {
        let mut dead = dead.to_vec();
        if self.deaths == Deaths::AnyOrder {
            dead.sort_unstable();
        }
        self.add(dead);
    }

    /// By what they hold, since their place in the list depends on which were made first.
    fn add_marks(&mut self, index: u32) {
        self.add(index != 0);
        if index != 0 {
            let marks: &Marks = &self.position.marks[index as usize];
            self.add_written(marks);
        }
    }

    fn add_player(&mut self, player: &Player) {
        let Zones { reserve, drawn, generals, army, deck, hand, spent, others, .. } = &player.zones;
        self.add((reserve, drawn, generals, army, deck, hand, spent, others));
        self.add(player.zones.listeners.iter().map(|it| it.callee.holder).collect::<Vec<_>>());
        self.add_dead(&player.zones.kills);
        self.add_marks(player.marks);
        self.add((player.pick, player.card, player.initiative, player.skips_actions));
        self.add((player.worth, player.domination, player.tokens, player.chance.clone().word()));
    }
}

impl Position {
    /// Positions of one round with the same number play on in the same way. One at a question has
    /// none, as its hook is half run.
    pub fn likeness(&self, deaths: Deaths) -> Option<u64> {
        if self.question.is_some() {
            return None;
        }
        let mut digest = Digest { hasher: DefaultHasher::new(), position: self, deaths };
        digest.add((deaths, self.clock, self.round, self.turns_ended, self.active, &self.order));
        digest.add((&self.hill, &self.answers, &self.pinned_rolls, self.rolls.clone().word()));
        digest.add_dead(&self.destroyed);
        digest.add_marks(self.house_marks);
        self.players.iter().for_each(|player| digest.add_player(player));
        for unit in &self.units {
            digest.add((unit.def, unit.owner, unit.zone as u8, unit.line));
            digest.add_marks(unit.marks);
            if unit.zone != Zone::Destroyed || deaths == Deaths::InOrder {
                digest.add((unit.arrival, unit.since));
            }
        }
        for card in &self.cards {
            digest.add((card.owner, card.zone as u8, card.arrival));
            digest.add_marks(card.marks);
        }
        let mut end = self.attack_kills.len();
        for attack in self.attacks.iter().rev() {
            let Attack { attacker, kind, points, source, targets, targeted, stage, .. } = attack;
            digest.add_written((attacker, kind, points, source, targets, targeted, stage));
            digest.add_dead(&self.attack_kills[attack.first_kill..end]);
            end = attack.first_kill;
        }
        digest.add_written((self.prompt, &self.stack, &self.queue, &self.used, &self.deploying));
        Some(digest.hasher.finish())
    }
}
