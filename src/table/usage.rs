//! What a table's games have used, for coverage.

use std::collections::BTreeSet;

use crate::content::{Action, Alternative, CardDef};
use crate::engine::Game;

#[derive(Clone, Debug, Default)]
pub(crate) struct Usage {
    /// The faction's key and the id of each Unit that stood in an army.
    pub units: BTreeSet<(String, String)>,
    /// The faction's key and the id of each card that was played, set a game up, or left the pile
    /// of another deck.
    pub cards: BTreeSet<(String, String)>,
    /// The faction's key and the [`Usage::alternative`] of each one that a card's player picked.
    pub alternatives: BTreeSet<(String, String)>,
    /// The script's key and the function of each hook that ran.
    pub hooks: BTreeSet<(String, String)>,
}

impl Usage {
    /// How one alternative of a card's choice is named.
    pub fn alternative(card: &CardDef, alternative: &Alternative) -> String {
        format!("{} `{}`", card.id, alternative.label)
    }

    pub fn add(&mut self, other: Usage) {
        self.units.extend(other.units);
        self.cards.extend(other.cards);
        self.alternatives.extend(other.alternatives);
        self.hooks.extend(other.hooks);
    }

    /// Empties the game's tally into this. `mustered` is whether its set-up cards were used.
    pub(super) fn gather(&mut self, game: &mut Game, mustered: bool) {
        let Some(tally) = game.tally().map(std::mem::take) else { return };
        let lib = game.library();
        let units = tally.fielded.iter().map(|&(_, def)| game.unit_def(def));
        self.units
            .extend(units.filter_map(|def| Some((lib[def.faction?].key.clone(), def.id.clone()))));
        let setups = game.sides().filter(|_| mustered).filter_map(|seat| game.faction(seat).setup);
        let cards = tally.played.iter().map(|&(_, def)| def).chain(setups).map(|def| &lib[def]);
        self.cards.extend(cards.map(|def| (lib[def.faction].key.clone(), def.id.clone())));
        self.alternatives.extend(tally.picked.iter().filter_map(|&(def, action, at)| {
            let card = &lib[def];
            let Action::Choice(all) = card.actions.get(action as usize)? else { return None };
            Some((lib[card.faction].key.clone(), Usage::alternative(card, all.get(at as usize)?)))
        }));
        let hooks = tally.hooks.iter();
        self.hooks
            .extend(hooks.map(|(hook, _)| (lib[hook.script].key.clone(), hook.name(&lib.scripts))));
    }
}
