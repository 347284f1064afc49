//! From an answer to the word that means it.

use rustc_hash::FxHashMap;

use crate::base::text;
use crate::content::Script;
use crate::engine::{Choice, Holder, Position, Power, View};

/// The word for each of [`View::answers`]: an id, or a number where an id would be unclear.
pub(crate) fn labels(view: View<'_>) -> Vec<String> {
    let powers: Vec<&Power> = view.answers().iter().filter_map(|&it| view.power_of(it)).collect();
    if !powers.is_empty() {
        return powers.iter().map(|power| power_label(&view, power, &powers)).collect();
    }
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

/// The word for the game itself, as the holder of house rules.
pub(crate) const HOUSE: &str = "house";

/// An id, `p1` or `house`.
pub(crate) fn holder_word(position: &Position, holder: Holder) -> String {
    match holder {
        Holder::Unit(unit) => position.unit(unit).id.clone(),
        Holder::Card(card) => position.card(card).id.clone(),
        Holder::Player(seat) => seat.to_string(),
        Holder::House => HOUSE.to_owned(),
    }
}

/// `SCRIPT`, or `SCRIPT HOLDER` where `all` has that script for holders that differ.
fn power_label(position: &Position, power: &Power, all: &[&Power]) -> String {
    let script = |power: &Power| &position.library()[power.ability().script];
    // Two packs may each have a script of one id.
    let has_namesake =
        |it: &Script| all.iter().any(|o| script(o).id == it.id && script(o).key != it.key);
    let id = |power: &Power| match script(power) {
        it if has_namesake(it) => &it.key,
        it => &it.id,
    };
    let rivals: Vec<_> = all.iter().filter(|other| id(other) == id(power)).collect();
    if rivals.len() == 1 {
        return id(power).clone();
    }
    let word = holder_word(position, power.holder());
    // A given name hides an id.
    let is_unclear = position.named(&word).is_some_and(|unit| Holder::Unit(unit) != power.holder())
        || rivals.iter().filter(|other| holder_word(position, other.holder()) == word).count() > 1;
    match power.holder() {
        Holder::Unit(unit) if is_unclear => format!("{} {unit}", id(power)),
        Holder::Card(card) if is_unclear => format!("{} {card}", id(power)),
        _ => format!("{} {word}", id(power)),
    }
}

/// `game.options`.
pub(crate) fn options(view: View<'_>) -> Vec<String> {
    let mut labels = labels(view);
    labels.sort();
    labels.dedup();
    labels
}
