//! The code of the members for which a row of the table is too short.

use super::give;
use super::take::{Receiver, mismatch};
use super::types::Type;
use super::value::{Handle, ScriptValue};
use crate::content::Zone;
use crate::engine::{CardId, Choice, Game, Holder, Seat, Stop, UnitId, Viewer};
use crate::naming;

fn hidden(what: String) -> Stop {
    Stop::fault(format!("{what} is hidden"))
}

fn hidden_zone(seat: Seat, zone: Zone) -> Stop {
    hidden(format!("`{seat}.{}`", zone.name()))
}

pub(super) fn secret_units(
    game: &mut Game,
    viewer: Viewer,
    seat: Seat,
    zone: Zone,
) -> Result<Vec<UnitId>, Stop> {
    game.note_read(seat, zone);
    game.view(viewer).units_in(seat, zone).seen().ok_or_else(|| hidden_zone(seat, zone))
}

pub(super) fn secret_cards(
    game: &mut Game,
    viewer: Viewer,
    seat: Seat,
    zone: Zone,
) -> Result<Vec<CardId>, Stop> {
    game.note_read(seat, zone);
    game.view(viewer).cards_in(seat, zone).seen().ok_or_else(|| hidden_zone(seat, zone))
}

pub(super) fn options(game: &mut Game, viewer: Viewer) -> Result<Vec<String>, Stop> {
    if let Some(prompt) = game.prompt().filter(|_| !game.view(viewer).sees_answers()) {
        return Err(hidden(format!("what {} may answer", prompt.seat)));
    }
    game.charge(4 * game.answers().len() as u64)?;
    Ok(naming::options(game.view(viewer)))
}

/// An expression's `unit("hero")`. It has no row, as scripts do not have it.
pub(in crate::script) fn named_unit(
    game: &mut Game,
    viewer: Viewer,
    name: &str,
) -> Result<UnitId, Stop> {
    game.charge(game.units().count() as u64 + name.len() as u64)?;
    let unit = naming::any_unit(game, name).map_err(|lookup| Stop::misuse(lookup.message()))?;
    let is_seen = game.view(viewer).sees(Holder::Unit(unit));
    if is_seen { Ok(unit) } else { Err(hidden(format!("`{name}`"))) }
}

pub(super) fn line(
    game: &mut Game,
    seat: Seat,
    line: i64,
) -> Result<impl Iterator<Item = &UnitId>, Stop> {
    game.charge(game.army(seat).len() as u64 / 32)?;
    let game = &*game;
    Ok(game.army(seat).iter().filter(move |&&unit| i64::from(game.line(unit)) == line))
}

pub(super) fn abilities(game: &Game, holder: Holder) -> impl Iterator<Item = &String> {
    game.abilities_of(holder).map(|(ability, _)| &game.library()[ability.script].id)
}

pub(super) fn counter(game: &mut Game, holder: Holder, name: &str) -> Result<i64, Stop> {
    game.charge(name.len() as u64 / 16).map(|()| game.counter(holder, name))
}

pub(super) fn has(game: &mut Game, unit: UnitId, word: &str) -> Result<bool, Stop> {
    game.charge(word.len() as u64 / 16).map(|()| game.has(unit, word))
}

/// The Units for which `has(word)` is `wanted`.
pub(super) fn having<V: ScriptValue>(
    game: &mut Game,
    list: &mut V,
    word: &str,
    wanted: bool,
) -> Result<V, Stop> {
    let length = list.with_items(<[V]>::len).unwrap_or(0);
    game.charge(length as u64 * (1 + word.len() as u64 / 16))?;
    let mut stranger = None;
    let kept = list.take_items(|item| match item.handle().inspect(|it| it.note(game)) {
        Some(Handle::Unit(unit)) => game.has(unit, word) == wanted,
        _ => stranger.replace(item.describe()).is_some(),
    });
    match stranger {
        None => kept.ok_or_else(|| mismatch(Type::List)),
        Some(found) => {
            Err(Stop::misuse(format!("this needs a list of Units, but the list has {found}")))
        }
    }
}

pub(super) fn ids<V: ScriptValue>(game: &mut Game, list: &V) -> Result<Vec<String>, Stop> {
    let ids = list.with_items(|items| {
        game.charge(items.len() as u64 / 2)?;
        let id = |item: &V| {
            item.handle().inspect(|it| it.note(game)).and_then(|it| it.id(game)).ok_or_else(|| {
                let found = item.describe();
                Stop::misuse(format!(
                    "`ids` needs a list of Units, cards or Players, but this has {found}"
                ))
            })
        };
        items.iter().map(id).collect()
    });
    ids.ok_or_else(|| mismatch(Type::List))?
}

pub(super) fn choose<V: ScriptValue>(
    game: &mut Game,
    seat: Seat,
    text: &str,
    list: &V,
    may_pass: bool,
) -> Result<V, Stop> {
    let options = list.with_items(|items| items.iter().map(choice).collect::<Result<_, _>>());
    let options = options.ok_or_else(|| mismatch(Type::List))??;
    Ok(game.choose(seat, text, options, may_pass)?.map_or_else(V::nothing, give::chosen))
}

fn choice<V: ScriptValue>(value: &V) -> Result<Choice, Stop> {
    match value.handle() {
        Some(Handle::Unit(unit)) => Ok(Choice::Unit(unit)),
        Some(Handle::Card(card)) => Ok(Choice::Card(card)),
        Some(Handle::Player(seat)) => Ok(Choice::Player(seat)),
        _ if let Some(text) = value.text() => Ok(Choice::Text(text.to_owned())),
        _ => value.number().map(Choice::Int).ok_or_else(|| {
            let kinds = "a Unit, a card, a Player, a string or a whole number";
            Stop::misuse(format!("an option must be {kinds}, not {}", value.describe()))
        }),
    }
}

pub(super) fn confirm(game: &mut Game, seat: Seat, text: &str) -> Result<bool, Stop> {
    let [yes, no] = ["yes", "no"].map(|word| Choice::Text(word.to_owned()));
    Ok(game.choose(seat, text, vec![yes.clone(), no], false)? == Some(yes))
}
