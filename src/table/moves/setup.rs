//! The commands that set up a position.

use super::find::{find_area, find_card, find_unit, seated};
use crate::base::text;
use crate::command::{Edit, Item, Spot};
use crate::content::{
    Ability, CardDefId, DeckId, Face, HolderKind, HookSet, MAX_NUMBER, UnitDef, Zone,
};
use crate::engine::{Area, CardId, Game, Holder, NewUnit, Seat, edits};
use crate::naming::{self, Lookup};
use crate::table::failure::Failure;
use crate::table::refusal::{Attempt, Grounds};

/// The holder in `set game.counter.NAME N`.
pub(crate) const GAME: &str = "game";

pub(super) fn apply(game: &mut Game, edit: &Edit) -> Result<(), Failure> {
    let mistimed =
        edits::check_editable(game).map_err(|why| Failure::rejected(game, Attempt::Edit, why));
    // A mistake in the command counts before its timing, and its timing before other refusals.
    match (change(game, edit), mistimed) {
        (Ok(()) | Err(Failure::Refused(_)), Err(failure)) | (Err(failure), _) => Err(failure),
        (Ok(()), Ok(())) => Ok(edits::resume(game)?),
    }
}

fn change(game: &mut Game, edit: &Edit) -> Result<(), Failure> {
    match edit {
        Edit::Define(id, keys) => edits::define(game, made_unit(game, id, keys)?),
        Edit::Fill { spot, items, replace } => {
            let area @ Area { seat, zone, .. } = find_area(game, spot)?;
            if *replace {
                edits::empty(game, area);
            }
            if Zone::OF_CARDS.contains(&zone) {
                edits::add_cards(game, area, &new_cards(game, area, items)?)?;
            } else {
                edits::add_units(game, zone, &new_units(game, seat, zone, items)?)?;
            }
        }
        Edit::Remove(spot, words) => words.iter().try_for_each(|word| remove(game, spot, word))?,
        Edit::Tokens(seat, tokens) => edits::set_tokens(game, seated(game, *seat)?, *tokens),
        Edit::Domination(seat, points) => {
            edits::set_domination(game, seated(game, *seat)?, *points)
        }
        Edit::Round(round) => {
            let rounds = game.library().rules.rounds;
            let round = u32::try_from(*round).ok().filter(|round| *round <= rounds);
            edits::set_round(
                game,
                round.ok_or(format!("this game has rounds 1 to {rounds} (rule 31)"))?,
            );
        }
        Edit::Counter { holder, name, value } => match find_counted(game, holder)? {
            Holder::Unit(unit) if !game.in_army(unit) => {
                return Err(Failure::refused(game, None, Grounds::HoldsNoCounter(holder.clone())));
            }
            holder => edits::set_counter(game, holder, name, *value),
        },
        Edit::Rolls(rolls) => edits::pin_rolls(game, rolls),
        Edit::Give { holder, ability } => {
            let kind =
                if naming::is_seat(game, holder) { HolderKind::Player } else { HolderKind::Unit };
            let ability = Ability::parse(ability, &game.library().scripts, kind);
            let ability = ability.map_err(Failure::of_phrase)?;
            edits::give(game, find_holder(game, holder)?, ability);
        }
    }
    Ok(())
}

/// What a counter can be set on: beyond [`find_holder`], the game, and a card that is on the table.
fn find_counted(game: &Game, word: &str) -> Result<Holder, Failure> {
    if let Some(card) = naming::numbered_card(game, word) {
        return Ok(Holder::Card(card));
    }
    find_holder(game, word).or_else(|failure| {
        let zones = [Zone::Played, Zone::FaceDown, Zone::FaceUp];
        let areas = game.sides().flat_map(|seat| zones.map(|zone| Area::plain(seat, zone)));
        let cards: Vec<CardId> = areas.flat_map(|area| game.cards_in(area)).collect();
        let id = word.rsplit('.').next().unwrap_or(word);
        match cards.iter().any(|&card| game.card(card).id == id) {
            true => find_card(game, word, &cards)?.map(Holder::Card).ok_or(failure),
            false if word == GAME && game.library().units.iter().all(|it| it.id != GAME) => {
                Ok(Holder::House)
            }
            false => Err(failure),
        }
    })
}

fn find_holder(game: &Game, word: &str) -> Result<Holder, Failure> {
    if naming::is_seat(game, word) {
        return Ok(Holder::Player(naming::seat_named(game, word)?));
    }
    match naming::find_unit(game, word, game.units(), "in an army") {
        Ok(unit) => Ok(Holder::Unit(unit)),
        Err(Lookup::Absent(_)) => {
            Err(Failure::refused(game, None, Grounds::NoneStands(word.into())))
        }
        Err(lookup) => Err(lookup.into()),
    }
}

fn remove(game: &mut Game, spot: &Spot, word: &str) -> Result<(), Failure> {
    let area @ Area { seat, zone, .. } = find_area(game, spot)?;
    let removed = if Zone::OF_CARDS.contains(&zone) {
        find_card(game, word, &game.cards_in(area))?.map(|card| edits::remove_card(game, card))
    } else {
        find_unit(game, word, &game.units_in(seat, zone))?
            .map(|unit| edits::remove_unit(game, unit))
    };
    let attempt = || Some(Attempt::Remove(word.to_owned()));
    removed.ok_or_else(|| Failure::refused(game, attempt(), Grounds::NotIn(spot.clone())))
}

/// A faction that cannot be loaded is a fault of the content, not of the command.
fn check_faction(game: &Game, id: &str) -> Result<(), Failure> {
    match id.split_once('.') {
        Some((faction, _)) => game.library().faction(faction).map(drop).map_err(Failure::of_phrase),
        None => Ok(()),
    }
}

/// Each Unit with its owner. On the hill that is the seat written before it, or else the first
/// side of its faction, or else p1.
pub(super) fn new_units(
    game: &Game,
    seat: Seat,
    zone: Zone,
    items: &[Item],
) -> Result<Vec<(Seat, NewUnit)>, Failure> {
    let mut units: Vec<(Seat, NewUnit)> = Vec::new();
    for item in items {
        let (owner, id) = match item.id.split_once('.') {
            Some((who, id)) if zone == Zone::Hill && naming::is_seat(game, who) => {
                (Some(naming::seat_named(game, who)?), id)
            }
            _ => ((zone != Zone::Hill).then_some(seat), &*item.id),
        };
        check_faction(game, id)?;
        let seats: Vec<Seat> = owner.map_or_else(|| game.sides().collect(), |owner| vec![owner]);
        let def = naming::find_def(game, id, &seats)?;
        if let Some(name) = &item.name {
            let zone = naming::exact_unit(game, name)?.map_or(Zone::Gone, |unit| game.zone(unit));
            let in_play = !matches!(zone, Zone::Gone | Zone::Destroyed | Zone::Hill);
            if in_play || units.iter().any(|(_, new)| new.name.as_deref() == Some(name)) {
                return Err(format!("another Unit is already named `{name}`").into());
            }
        }
        let owner = owner.unwrap_or_else(|| hill_owner(game, game.unit_def(def)));
        let new = NewUnit { def, name: item.name.as_deref().map(Into::into) };
        units.extend(std::iter::repeat_n((owner, new), item.count));
    }
    Ok(units)
}

pub(crate) fn hill_owner(game: &Game, def: &UnitDef) -> Seat {
    game.sides().find(|&seat| Some(game.faction_id(seat)) == def.faction).unwrap_or(Seat(0))
}

fn new_cards(game: &Game, area: Area, items: &[Item]) -> Result<Vec<CardDefId>, Failure> {
    let (lib, Area { seat, zone, .. }) = (game.library(), area);
    let is_battle = area.deck == DeckId::BATTLE && Zone::OF_EACH_DECK.contains(&zone);
    let what = if is_battle { "Battle card" } else { "card" };
    let mut cards = Vec::new();
    for item in items {
        let (faction, id) = match item.id.split_once('.') {
            Some((faction, id)) => (lib.faction(faction).map_err(Failure::of_phrase)?, id),
            None => (game.faction_id(seat), &*item.id),
        };
        let Some(card) = lib.card(faction, id) else {
            let cards = lib[faction].cards.iter().map(|&card| &lib[card].id);
            return Err(Failure::Usage(match lib.unit(faction, id) {
                Some(_) => format!("`{id}` is no {what}; Generals go in {seat}.generals"),
                None => match game
                    .sides()
                    .map(|it| game.faction_id(it))
                    .find(|&it| lib.card(it, id).is_some())
                {
                    Some(other) => {
                        let (own, other) = (&lib[faction].id, &lib[other].id);
                        format!("there is no `{id}` in {own}; did you mean `{other}.{id}`?")
                    }
                    None => text::unknown(what, id, cards),
                },
            }));
        };
        if Area::new(seat, zone, lib[card].deck) != area {
            let (deck, zone) = (&lib[lib[card].deck], zone.name());
            let home =
                if lib[card].deck == DeckId::BATTLE { String::new() } else { format!("{deck}.") };
            return Err(format!(
                "`{id}` is a card of the deck `{deck}`, so it goes in {seat}.{home}{zone}"
            )
            .into());
        }
        if lib[faction].setup == Some(card) {
            return Err(format!("`{id}` is the set-up card, which is never played (rule 4)").into());
        }
        if item.name.is_some() {
            return Err(format!("`as` names a Unit, not a {what}").into());
        }
        cards.extend(std::iter::repeat_n(card, item.count));
    }
    Ok(cards)
}

fn made_unit(game: &Game, id: &str, keys: &[(String, String)]) -> Result<UnitDef, Failure> {
    if game.made().any(|(_, def)| def.id == id) {
        return Err(format!("`{id}` is already defined in this game").into());
    }
    let rules = &game.library().rules;
    let mut def = UnitDef {
        id: id.to_owned(),
        faction: None,
        face: Face { name: id.to_owned(), ..Face::default() },
        is_general: false,
        count: 0,
        line: 1,
        defence: 1,
        icons: vec![0; rules.icons.len()],
        flags: 0,
        tags: Vec::new(),
        abilities: Vec::new(),
        hooks: HookSet::EMPTY,
    };
    for (key, value) in keys {
        let number = |least: i64, most: i64| {
            value.parse().ok().filter(|n| (least..=most).contains(n)).ok_or_else(|| {
                let most = text::thousands(most);
                format!("`{key}` must be a whole number from {least} to {most}, not `{value}`")
            })
        };
        match (&**key, rules.icon(key)) {
            ("line", _) => def.line = number(1, rules.lines.into())? as u16,
            ("defence" | "defense", _) => def.defence = number(1, MAX_NUMBER)?,
            ("flags", _) => def.flags = number(0, MAX_NUMBER)?,
            ("name", _) => def.face.name = text::one_line(value).into_owned(),
            ("tags", _) => {
                def.tags = value.split(',').filter(|tag| !tag.is_empty()).map(text::fold).collect();
            }
            (_, Some(icon)) => def.icons[usize::from(icon.0)] = number(0, MAX_NUMBER)?,
            _ => {
                let icons = rules.icons.iter().map(String::as_str);
                let known = icons.chain(["line", "defence", "flags", "name", "tags"]);
                return Err(text::unknown("key", key, known).into());
            }
        }
    }
    Ok(def)
}
