//! What only the true game tells: to scripts, to the designer, and to a [`View`](super::View).

use crate::content::Zone;
use crate::engine::game::Game;
use crate::engine::model::{Answer, Area, CardId, Choice, Seat, UnitId};
use crate::engine::state::{Power, Task};

impl Game {
    pub fn seed(&self) -> u64 {
        self.state.seed
    }

    /// How many answers this game has taken.
    pub fn answered(&self) -> u64 {
        self.state.answered.all
    }

    pub fn answered_this_round(&self) -> u32 {
        self.state.answered.this_round
    }

    pub fn pinned_rolls(&self) -> impl Iterator<Item = i64> {
        self.state.pinned_rolls.iter().copied()
    }

    /// A player's Units in one zone; piles are top first. The dead and the hill are everyone's.
    pub fn units_in(&self, seat: Seat, zone: Zone) -> Vec<UnitId> {
        let zones = &self.state[seat].zones;
        match zone {
            Zone::Reserve => zones.reserve.iter().rev().copied().collect(),
            Zone::Drawn => zones.drawn.iter().rev().copied().collect(),
            Zone::Generals => zones.generals.clone(),
            Zone::Army => zones.army.clone(),
            Zone::Destroyed => self.state.destroyed.clone(),
            Zone::Hill => self.state.hill.clone(),
            _ => Vec::new(),
        }
    }

    /// A pile is top first, a Battle hand by initiative, and any other zone by arrival.
    pub fn cards_in(&self, area: Area) -> Vec<CardId> {
        let cards = self.cards_lying_in(area);
        if area.zone == Zone::Deck { cards.rev().collect() } else { cards.collect() }
    }

    /// The card picked face down, until the reveal.
    pub fn pick(&self, seat: Seat) -> Option<CardId> {
        self.state[seat].pick
    }

    /// The distinct answers other than `pass`. There is at least one at every prompt.
    #[inline]
    pub fn answers(&self) -> &[Answer] {
        &self.state.answers
    }

    /// At a `kill` prompt, the points that each of [`Game::answers`] costs.
    pub fn prices(&self) -> &[i64] {
        &self.state.prices
    }

    /// At a `use` prompt, the power of every holder on offer. [`Answer::Use`] indexes them.
    pub fn powers(&self) -> &[Power] {
        &self.state.powers
    }

    /// Whether the question is which of an action's alternatives to take.
    pub fn is_choosing_action(&self) -> bool {
        self.state
            .question
            .as_ref()
            .is_some_and(|question| matches!(question.task, Task::Choice(..)))
    }

    /// The text and every option of the question now asked. [`Answer::Choose`] indexes them.
    pub fn question(&self) -> Option<(&str, &[Choice])> {
        self.state.question.as_ref().map(|question| (&*question.text, &*question.options))
    }
}
