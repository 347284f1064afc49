//! The power that `use SCRIPT [HOLDER]` means.

use crate::base::text;
use crate::content::Hook;
use crate::engine::{Answer, Game, Holder, Power, PromptKind, Seat};
use crate::naming;
use crate::table::failure::Failure;
use crate::table::refusal::{Attempt, Grounds};

/// The script's id, and the word for the holder if there is one. Both are folded.
fn split(written: &str) -> (String, Option<String>) {
    let mut words = written.splitn(2, ' ').map(text::fold);
    (words.next().unwrap_or_default(), words.next())
}

/// Refuses words that mean nothing in any position.
pub(super) fn check_power(game: &Game, written: &str) -> Result<(), Failure> {
    let ((id, holder), scripts) = (split(written), &game.library().scripts.list);
    if scripts.iter().all(|script| script.id != id && script.key != id) {
        let powers = scripts.iter().filter(|script| script.hooks.has(Hook::Power));
        return Err(text::unknown("power", &id, powers.map(|script| &script.id)).into());
    }
    match holder.as_deref() {
        None | Some(naming::HOUSE) => {}
        Some(word) if naming::is_seat(game, word) => drop(naming::seat_named(game, word)?),
        Some(word) if naming::numbered_card(game, word).is_some() => {}
        Some(word) if word.starts_with('@') => drop(naming::exact_unit(game, word)?),
        Some(word) => drop(naming::copies(game, word, [])?),
    }
    Ok(())
}

/// The holders among `all` that a word could mean.
fn named(game: &Game, word: &str, all: &[Holder]) -> Result<Vec<Holder>, Failure> {
    let unit = || naming::exact_unit(game, word).map(|unit| unit.map(Holder::Unit));
    let exact =
        naming::numbered_card(game, word).map_or_else(unit, |it| Ok(Some(Holder::Card(it))))?;
    let (prefix, id) = word.split_once('.').map_or((None, word), |(prefix, id)| (Some(prefix), id));
    let has_prefix = |holder: Holder, prefix: &str| {
        if matches!(holder, Holder::Player(_) | Holder::House) {
            return false;
        }
        let faction = game.faction_of(holder);
        Seat::side_named(prefix).is_some_and(|seat| game.owner_of(holder) == Some(seat))
            || faction.is_some() && game.library().faction(prefix).ok() == faction
    };
    let is_called = |holder: Holder| {
        let given = matches!(holder, Holder::Unit(unit) if game.given_name(unit) == Some(id));
        (given || naming::holder_word(game, holder) == id)
            && prefix.is_none_or(|prefix| has_prefix(holder, prefix))
    };
    let is_piece = |holder: &Holder| matches!(holder, Holder::Unit(_) | Holder::Card(_));
    // `p1` and `house` have no other name, so an id of the same spelling gives way to them.
    let side = all.iter().copied().find(|holder| !is_piece(holder) && is_called(*holder));
    Ok(match side.or(exact) {
        Some(one) => all.iter().copied().filter(|&holder| holder == one).collect(),
        None => all.iter().copied().filter(|&holder| is_called(holder)).collect(),
    })
}

/// The prompt is `use`.
pub(super) fn find_power(game: &Game, written: &str) -> Result<Answer, Failure> {
    let (id, word) = split(written);
    let script = |power: &Power| &game.library()[power.ability().script];
    let is_key = game.powers().iter().any(|power| script(power).key == id);
    let is_meant =
        |power: &Power| id == *if is_key { &script(power).key } else { &script(power).id };
    let of_script = game.powers().iter().zip(0..).filter(|(power, _)| is_meant(power));
    let offered: Vec<(Holder, u32)> = of_script.map(|(power, at)| (power.holder(), at)).collect();
    let mut holders: Vec<Holder> = offered.iter().map(|&(holder, _)| holder).collect();
    if let Some(word) = &word {
        holders = named(game, word, &holders)?;
    }
    let Some(&(first, at)) = offered.iter().find(|(holder, _)| holders.contains(holder)) else {
        let attempt = Attempt::Answer(PromptKind::Use, written.to_owned());
        return Err(Failure::refused(game, Some(attempt), Grounds::NotOnOffer(id)));
    };
    if holders.iter().any(|&other| !game.holders_alike(first, other)) {
        let labels = naming::labels(game.view_of_asked()).into_iter();
        let ways =
            labels.filter(|label| split(label).0 == id).map(|label| format!("`use {label}`"));
        let ways = ways.collect::<Vec<_>>().join(", or ");
        return Err(
            format!("`{written}` could be the power of several holders; write {ways}").into()
        );
    }
    Ok(Answer::Use(at))
}
