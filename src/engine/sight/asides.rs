//! Prompts that some seat does not know of: those of powers, and the questions of hidden holders.
//!
//! Nothing that the others see may count them, not even the luck of a bot or a hint.

use crate::content::{DeckId, Zone};
use crate::engine::game::Game;
use crate::engine::model::{Area, Chance, PromptKind};

impl Game {
    fn hidden_asker(&self) -> Option<Area> {
        self.hiding_place(self.state.question.as_ref()?.asker?)
    }

    /// Whether the prompt is one of those.
    #[inline]
    pub fn is_aside(&self) -> bool {
        self.prompt().is_some_and(|prompt| prompt.kind == PromptKind::Use)
            || self.hidden_asker().is_some()
    }

    /// Snapshots hold bots' games in which the question of a hidden Unit or Battle card counts.
    fn is_uncounted(&self) -> bool {
        let is_counted = |area: Area| area.deck == DeckId::BATTLE && area.zone != Zone::FaceDown;
        self.is_aside() && !self.hidden_asker().is_some_and(is_counted)
    }

    /// The prompt is about to be answered.
    #[inline]
    pub(in crate::engine) fn count_aside(&mut self) {
        let is_aside = self.is_aside();
        let is_uncounted = is_aside && self.is_uncounted();
        let answered = &mut self.state.answered;
        answered.asides += u64::from(is_aside);
        answered.uncounted += u64::from(is_uncounted);
        answered.in_a_row = if is_uncounted { answered.in_a_row + 1 } else { 0 };
    }

    /// The luck of a bot at this prompt. It follows from the position, so `undo` rewinds it too.
    pub fn bot_chance(&self) -> Chance {
        let answered = self.state.answered;
        let own = if self.is_uncounted() { u64::from(answered.in_a_row) + 1 } else { 0 };
        Chance::new(self.seed(), Chance::BOTS + (own << 40) + answered.all - answered.uncounted)
    }

    pub fn hint_chance(&self) -> Chance {
        let answered = self.state.answered;
        Chance::new(self.seed(), Chance::BOTS + answered.all - answered.asides)
    }
}
