//! `why CARD`: where its copies lie, and what their abilities did.

use super::abilities::AbilityReport;
use crate::content::Zone;
use crate::engine::{CardId, Holder, View};
use crate::naming;
use crate::table::failure::Failure;
use crate::table::history::History;

/// Each costs a replay of the game.
const MAX_COPIES: usize = 12;

pub(crate) struct CardReport {
    pub card: CardId,
    pub abilities: AbilityReport,
}

impl CardReport {
    /// One for each copy that has something else to tell. Copies in a pile or a hand are left out,
    /// unless there are no others. None if the word names no card in the game, or also a Unit.
    pub(super) fn all(
        history: &History,
        view: View<'_>,
        word: &str,
    ) -> Result<Vec<CardReport>, Failure> {
        let is_named = |card: CardId| match naming::numbered_card(&view, word) {
            Some(numbered) => card == numbered,
            None => view.card(card).id == word,
        };
        let is_there = |&card: &CardId| is_named(card) && view.card_zone(card) != Zone::Gone;
        let mut copies: Vec<CardId> = view.all_cards().filter(is_there).collect();
        let is_out = |card: &CardId| !matches!(view.card_zone(*card), Zone::Deck | Zone::Hand);
        if view.all_units().any(|unit| view.unit(unit).id == word) || view.named(word).is_some() {
            copies.clear();
        } else if copies.iter().any(is_out) {
            copies.retain(is_out);
        }
        let mut reports: Vec<CardReport> = Vec::new();
        for card in copies.into_iter().take(MAX_COPIES) {
            let abilities = AbilityReport::of(history, view, Holder::Card(card))?;
            let is_same = |other: &CardReport| {
                view.area_of(Holder::Card(other.card)) == view.area_of(Holder::Card(card))
                    && other.abilities.triggers == abilities.triggers
            };
            if !reports.iter().any(is_same) {
                reports.push(CardReport { card, abilities });
            }
        }
        Ok(reports)
    }
}
