//! The commands that set up a position.

use super::find::{find_card, find_unit, seated};
use crate::base::text;
use crate::command::{Edit, Item, Spot};
use crate::content::{Ability, CardDefId, Face, HolderKind, HookSet, MAX_NUMBER, UnitDef, Zone};
use crate::engine::{Game, Holder, NewUnit, Seat, edits};
use crate::naming::{self, Lookup};
use crate::table::failure::Failure;
use crate::table::refusal::{Attempt, Grounds};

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
        Edit::Fill { spot: Spot(seat, zone), items, replace } => {
            let seat = seated(game, *seat)?;
            if *replace {
                edits::empty(game, seat, *zone);
            }
            if Zone::OF_CARDS.contains(zone) {
                edits::add_cards(game, seat, *zone, &new_cards(game, seat, items)?)?;
            } else {
                edits::add_units(game, *zone, &new_units(game, seat, *zone, items)?)?;
            }
        }
        Edit::Remove(spot, words) => words.iter().try_for_each(|word| remove(game, *spot, word))?,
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
        Edit::Counter { holder, name, value } => match find_holder(game, holder)? {
            Holder::Unit(unit) if !game.in_army(unit) => {
                return Err(Failure::refused(game, None, Grounds::HoldsNoCounter(holder.clone())));
            }
            holder => edits::set_counter(game, holder, name, *value),
        },
        Edit::Rolls(rolls) => edits::pin_rolls(game, rolls),
        Edit::Give { holder, ability } => {
            let kind =
                if Seat::named(holder).is_some() { HolderKind::Player } else { HolderKind::Unit };
            let ability = Ability::parse(ability, &game.library().scripts, kind);
            let ability = ability.map_err(Failure::of_phrase)?;
            edits::give(game, find_holder(game, holder)?, ability);
        }
    }
    Ok(())
}

fn find_holder(game: &Game, word: &str) -> Result<Holder, Failure> {
    if Seat::named(word).is_some() {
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

fn remove(game: &mut Game, spot: Spot, word: &str) -> Result<(), Failure> {
    let (seat, zone) = (seated(game, spot.0)?, spot.1);
    let removed = if Zone::OF_CARDS.contains(&zone) {
        find_card(game, word, &game.cards_in(seat, zone))?
            .map(|card| edits::remove_card(game, card))
    } else {
        find_unit(game, word, &game.units_in(seat, zone))?
            .map(|unit| edits::remove_unit(game, unit))
    };
    let attempt = || Some(Attempt::Remove(word.to_owned()));
    removed.ok_or_else(|| Failure::refused(game, attempt(), Grounds::NotIn(spot)))
}

/// A faction that cannot be loaded is a fault of the content, not of the command.
fn check_faction(game: &Game, id: &str) -> Result<(), Failure> {
    match id.split_once('.') {
        Some((faction, _)) => game.library().faction(faction).map(drop).map_err(Failure::of_phrase),
        None => Ok(()),
    }
}

/// Each Unit with its owner. On the hill that is the seat written before it, or else the first
/// seat of its faction, or else p1.
pub(super) fn new_units(
    game: &Game,
    seat: Seat,
    zone: Zone,
    items: &[Item],
) -> Result<Vec<(Seat, NewUnit)>, Failure> {
    let mut units: Vec<(Seat, NewUnit)> = Vec::new();
    for item in items {
        let (owner, id) = match item.id.split_once('.') {
            Some((who, id)) if zone == Zone::Hill && Seat::named(who).is_some() => {
                (Some(naming::seat_named(game, who)?), id)
            }
            _ => ((zone != Zone::Hill).then_some(seat), &*item.id),
        };
        check_faction(game, id)?;
        let seats: Vec<Seat> = owner.map_or_else(|| game.seats().collect(), |owner| vec![owner]);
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
    game.seats().find(|&seat| Some(game.faction_id(seat)) == def.faction).unwrap_or(Seat(0))
}

fn new_cards(game: &Game, seat: Seat, items: &[Item]) -> Result<Vec<CardDefId>, Failure> {
    let lib = game.library();
    let mut cards = Vec::new();
    for item in items {
        let (faction, id) = match item.id.split_once('.') {
            Some((faction, id)) => (lib.faction(faction).map_err(Failure::of_phrase)?, id),
            None => (game.faction_id(seat), &*item.id),
        };
        let Some(card) = lib.card(faction, id) else {
            let cards = lib[faction].cards.iter().map(|&card| &lib[card].id);
            return Err(Failure::Usage(match lib.unit(faction, id) {
                Some(_) => format!("`{id}` is no Battle card; Generals go in {seat}.generals"),
                None => text::unknown("Battle card", id, cards),
            }));
        };
        if lib[faction].setup == Some(card) {
            return Err(format!("`{id}` is the set-up card, which is never played (rule 4)").into());
        }
        if item.name.is_some() {
            return Err("`as` names a Unit, not a Battle card".into());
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
