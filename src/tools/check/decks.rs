//! Decks that no script names. A deck needs no declaring, so a misspelt name makes a new one.

use std::collections::{BTreeMap, BTreeSet};

use super::scenarios::Scenarios;
use super::subject::{Subject, at_face};
use crate::base::Diagnostic;
use crate::base::text::{fold, nearest};
use crate::content::{CardDef, DeckId, packs};
use crate::script::{Inspection, Word};

/// The most letters by which a misspelt name differs from the right one.
const SLIP: usize = 2;

pub(super) fn check(
    subject: &Subject,
    inspection: &Inspection,
    scenarios: &Scenarios,
) -> Vec<Diagnostic> {
    let library = subject.library;
    let (mut drawn, mut draws_any) = (BTreeSet::from([DeckId::BATTLE_NAME.to_owned()]), false);
    for (script, mention) in &inspection.mentions {
        if mention.words[0] == Word::Deck && !mention.members.is_empty() {
            let (names, is_whole) = subject.strings(*script, &mention.said, &mention.place);
            draws_any |= !is_whole;
            drawn.extend(names.into_iter().map(|(name, _)| fold(name)));
        }
    }
    // By id, since an inherited card is still the one card.
    let mut decks = BTreeMap::<&String, BTreeMap<&String, &CardDef>>::new();
    let own = subject.rosters.iter().filter(|roster| packs::is_own(&roster.faction.key));
    for card in own.flat_map(|roster| &roster.cards).filter(|card| card.count > 0) {
        decks.entry(&library[card.deck]).or_default().entry(&card.id).or_insert(card);
    }
    let warn = |(&deck, cards): (&&String, &BTreeMap<&String, &CardDef>)| {
        let card = cards.values().next().filter(|_| !drawn.contains(deck))?;
        let near =
            nearest(deck, &drawn).filter(|near| strsim::damerau_levenshtein(deck, near) <= SLIP);
        let is_placed = cards.keys().any(|id| scenarios.placed.contains(*id));
        let (message, hint) = match near {
            // The script has an error for it, which suggests this deck.
            Some(near) if library.deck(&near).is_none() => return None,
            Some(near) if cards.len() == 1 && !draws_any => (
                format!("only `{}` is in the deck `{deck}`, which no script draws from", card.id),
                format!("did you mean `{near}`?"),
            ),
            _ if draws_any || is_placed || scenarios.named.contains(deck) => return None,
            _ => (
                format!("no script draws from the deck `{deck}`"),
                format!("its cards stay in the pile until a script calls `draw(1, {deck:?})`"),
            ),
        };
        Some(at_face(Diagnostic::warning(message).hint(hint), &card.face))
    };
    decks.iter().filter_map(warn).collect()
}
