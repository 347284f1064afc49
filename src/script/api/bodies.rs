//! The code of the members for which a row of the table is too short.

use super::take::{Receiver, mismatch};
use super::types::Type;
use super::value::{Handle, Held, ScriptValue};
use crate::base::text;
use crate::content::{Action, DeckId, Zone};
use crate::engine::{Area, CardId, Choice, Game, Holder, Seat, Stop, UnitId, Viewer, effects};
use crate::naming;

/// As many as a list may hold.
const MAX_OPTIONS: i64 = 10_000;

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
    game.note_read(Area::plain(seat, zone));
    game.view(viewer).units_in(seat, zone).seen().ok_or_else(|| hidden_zone(seat, zone))
}

/// Of a zone that all decks share, those of every deck.
pub(super) fn cards(game: &mut Game, viewer: Viewer, area: Area) -> Result<Vec<CardId>, Stop> {
    game.note_read(area);
    game.charge(game.cards_beside(area) as u64 / 32)?;
    game.view(viewer).cards_in(area).seen().ok_or_else(|| match area.deck {
        DeckId::BATTLE => hidden_zone(area.seat, area.zone),
        deck => hidden(format!("`{}.{}.{}`", area.seat, game.library()[deck], area.zone.name())),
    })
}

pub(super) fn cards_of_deck(
    game: &mut Game,
    viewer: Viewer,
    seat: Seat,
    (deck, zone): (DeckId, Zone),
) -> Result<Vec<CardId>, Stop> {
    let mut all = cards(game, viewer, Area::new(seat, zone, deck))?;
    all.retain(|&card| game.card(card).deck == deck);
    Ok(all)
}

/// `player.card` is known to all, but not what has become of it in a hidden zone.
pub(super) fn in_sight(game: &Game, viewer: Viewer, card: CardId) -> Result<CardId, Stop> {
    let is_seen = game.view(viewer).sees(Holder::Card(card));
    if is_seen { Ok(card) } else { Err(hidden("that card".to_owned())) }
}

pub(super) fn next_action(game: &Game) -> &str {
    let library = game.library();
    match game.next_action() {
        Some(Action::Reinforce(_)) => Action::WORDS[0],
        Some(Action::BlackFlag) => Action::WORDS[1],
        Some(Action::Attack { kind, .. }) => &library[*kind].id,
        Some(Action::Script(ability)) => &library[ability.script].id,
        Some(Action::Choice(_)) | None => "",
    }
}

pub(super) fn take(game: &mut Game, seat: Seat, piece: Holder) -> Result<(), Stop> {
    match piece {
        Holder::Unit(unit) => effects::take(game, seat, unit),
        Holder::Card(card) => effects::take_card(game, seat, card),
        Holder::Player(_) | Holder::House => Err(mismatch(Type::Piece)),
    }
}

pub(super) fn look<V: ScriptValue>(
    game: &mut Game,
    seat: Seat,
    text: &str,
    list: Held<'_, V>,
) -> Result<(), Stop> {
    let piece = |item: &V| {
        item.handle().and_then(Handle::piece).ok_or_else(|| {
            Stop::misuse(format!(
                "`look` shows Units or cards, but the list has {}",
                item.describe()
            ))
        })
    };
    let pieces = list.with_items(|items| items.iter().map(piece).collect::<Result<Vec<_>, _>>());
    effects::look(game, seat, text, &pieces.ok_or_else(|| mismatch(Type::List))??)
}

pub(super) fn announce<V: ScriptValue>(
    game: &mut Game,
    seat: Seat,
    name: &str,
    Held { value, heap }: Held<'_, V>,
) -> Result<bool, Stop> {
    let value =
        (!value.is_nothing()).then(|| choice(value, heap, "what is announced")).transpose()?;
    effects::announce(game, seat, name, value)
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

#[inline(always)]
pub(super) fn has(game: &mut Game, piece: Holder, word: &str) -> Result<bool, Stop> {
    game.charge(word.len() as u64 / 16).map(|()| game.has(piece, &text::folded(word)))
}

/// The Units and cards for which `has(word)` is `wanted`.
pub(super) fn having<V: ScriptValue>(
    game: &mut Game,
    list: Held<'_, V>,
    word: &str,
    wanted: bool,
) -> Result<Vec<Handle>, Stop> {
    let kept = list.with_items(|items| {
        game.charge(items.len() as u64 * (1 + word.len() as u64 / 16))?;
        let (word, mut stranger) = (text::folded(word), None);
        let mut kept = Vec::with_capacity(items.len());
        for item in items {
            match item.handle().inspect(|it| it.note(game)).map(|it| (it, it.piece())) {
                Some((handle, Some(piece))) if game.has(piece, &word) == wanted => {
                    kept.push(handle)
                }
                Some((_, Some(_))) => {}
                _ => stranger = Some(item.describe()),
            }
        }
        stranger.map_or(Ok(kept), |found| {
            Err(Stop::misuse(format!(
                "this needs a list of Units or cards, but the list has {found}"
            )))
        })
    });
    kept.ok_or_else(|| mismatch(Type::List))?
}

pub(super) fn ids<V: ScriptValue>(game: &mut Game, list: Held<'_, V>) -> Result<Vec<String>, Stop> {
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
    list: Held<'_, V>,
    may_pass: bool,
) -> Result<Option<Choice>, Stop> {
    let options = match list.value.range() {
        Some(range) if range.end.saturating_sub(range.start) > MAX_OPTIONS => {
            return Err(Stop::misuse("a range of options may have at most 10,000 numbers"));
        }
        Some(range) => range.map(Choice::Int).collect(),
        None => (list.with_items(|items| {
            items.iter().map(|it| choice(it, list.heap, "an option")).collect::<Result<_, _>>()
        }))
        .ok_or_else(|| mismatch(Type::Choices))??,
    };
    game.choose(seat, text, options, may_pass)
}

fn choice<V: ScriptValue>(value: &V, heap: &V::Heap, what: &str) -> Result<Choice, Stop> {
    match value.handle() {
        Some(Handle::Unit(unit)) => Ok(Choice::Unit(unit)),
        Some(Handle::Card(card)) => Ok(Choice::Card(card)),
        Some(Handle::Player(seat)) => Ok(Choice::Player(seat)),
        _ if let Some(text) = value.text(heap) => Ok(Choice::Text(text.to_owned())),
        _ => value.number().map(Choice::Int).ok_or_else(|| {
            let kinds = "a Unit, a card, a Player, a string or a whole number";
            Stop::misuse(format!("{what} must be {kinds}, not {}", value.describe()))
        }),
    }
}

pub(super) fn confirm(game: &mut Game, seat: Seat, text: &str) -> Result<bool, Stop> {
    let [yes, no] = ["yes", "no"].map(|word| Choice::Text(word.to_owned()));
    Ok(game.choose(seat, text, vec![yes.clone(), no], false)? == Some(yes))
}
