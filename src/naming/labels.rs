//! From an answer to the word that means it.

use rustc_hash::FxHashMap;

use crate::base::text;
use crate::engine::{Choice, View};

/// The word for each of [`View::answers`]: an id, or a number where an id would be unclear.
pub(crate) fn labels(view: View<'_>) -> Vec<String> {
    let words = view.answers().iter().map(|&answer| match view.subject_of(answer) {
        Some(Choice::Unit(unit)) => (view.unit(unit).id.clone(), Some(unit.to_string())),
        Some(Choice::Card(card)) => (view.card(card).id.clone(), Some(card.to_string())),
        Some(Choice::Player(seat)) => (seat.to_string(), None),
        Some(Choice::Text(text)) => (text::one_line(&text).into_owned(), None),
        Some(Choice::Int(number)) => (number.to_string(), None),
        None => ("shout".to_owned(), None),
    });
    let words: Vec<(String, Option<String>)> = words.collect();
    let mut uses: FxHashMap<&str, usize> = FxHashMap::default();
    for (word, _) in &words {
        *uses.entry(word).or_default() += 1;
    }
    let label = |(word, number): &(String, Option<String>)| match number {
        Some(number) if uses[&**word] > 1 => number.clone(),
        _ => word.clone(),
    };
    words.iter().map(label).collect()
}

/// `game.options`.
pub(crate) fn options(view: View<'_>) -> Vec<String> {
    let mut labels = labels(view);
    labels.sort();
    labels.dedup();
    labels
}
