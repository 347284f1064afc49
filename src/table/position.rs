//! A position as the edits that would set it up.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::moves::{GAME, hill_owner};
use crate::command::{EDITABLE_ZONES, Edit, Item, Move, Spot};
use crate::content::{DeckId, Zone};
use crate::engine::{Area, CardId, Game, Holder, Seat, UnitId};
use crate::naming::{self, Trait};

/// The names that a pinned scenario gives to Units that had only a number.
pub(crate) type Names = BTreeMap<UnitId, String>;

/// Gives a Unit a name that nothing has in `end`, the last position of the scenario.
pub(crate) fn name_unit(end: &Game, names: &mut Names, unit: UnitId) {
    let free =
        |name: &String| !naming::knows_id(end, name) && !names.values().any(|taken| taken == name);
    let name = (1..).map(|n| format!("{}_{n}", end.unit(unit).id)).find(free).unwrap_or_default();
    names.entry(unit).or_insert(name);
}

/// The Units that need a name, for their counters or their added abilities.
pub(crate) fn marked(game: &Game) -> impl Iterator<Item = UnitId> {
    let placed = areas(game).flat_map(|area| units(game, area));
    placed.filter(|&unit| !marks(game, game, Holder::Unit(unit), "").is_empty())
}

/// The Units of a zone, in the order in which `set` takes them.
fn units(game: &Game, Area { seat, zone, .. }: Area) -> Vec<UnitId> {
    let mut units = game.units_in(seat, zone);
    if zone == Zone::Army {
        units.sort_by_key(|&unit| game.arrival(unit));
    }
    units
}

fn areas(game: &Game) -> impl Iterator<Item = Area> {
    let own = game.sides().flat_map(|seat| game.areas(seat, &EDITABLE_ZONES));
    own.chain([Area::plain(Seat(0), Zone::Hill)])
}

fn spot(game: &Game, Area { seat, zone, deck }: Area) -> Spot {
    Spot { seat, zone, deck: (deck != DeckId::BATTLE).then(|| game.library()[deck].clone()) }
}

fn unit_item(game: &Game, names: &Names, unit: UnitId, zone: Zone) -> Item {
    let (def, owner) = (game.unit(unit), game.owner(unit));
    let shadowed = game.made().any(|(_, made)| made.id == def.id);
    let mut id = match def.faction {
        Some(home) if zone == Zone::Hill || shadowed || home != game.faction_id(owner) => {
            format!("{}.{}", game.library()[home].key, def.id)
        }
        _ => def.id.clone(),
    };
    if zone == Zone::Hill && hill_owner(game, def) != owner {
        id = format!("{owner}.{id}");
    }
    let name = game.given_name(unit).map(str::to_owned).or_else(|| names.get(&unit).cloned());
    Item { id, count: 1, name }
}

fn card_item(game: &Game, card: CardId) -> Item {
    let def = game.card(card);
    let id = match def.faction == game.faction_id(game.card_owner(card)) {
        true => def.id.clone(),
        false => format!("{}.{}", game.library()[def.faction].key, def.id),
    };
    Item { id, count: 1, name: None }
}

/// What a zone holds, as `set` takes it.
fn items(game: &Game, names: &Names, area: Area) -> Vec<Item> {
    let units = units(game, area).into_iter().map(|unit| unit_item(game, names, unit, area.zone));
    units.chain(game.cards_in(area).into_iter().map(|card| card_item(game, card))).collect()
}

/// The `set` that gives a zone what it holds now.
pub(crate) fn set(game: &Game, names: &Names, area: Area) -> Edit {
    Edit::Fill { spot: spot(game, area), items: items(game, names, area), replace: true }
}

/// The edits that leave a named Unit out of the game.
pub(crate) fn removal(game: &Game, names: &Names, unit: UnitId) -> [Edit; 2] {
    let spot = Spot { seat: Seat(0), zone: Zone::Hill, deck: None };
    let item = unit_item(game, names, unit, Zone::Hill);
    let word = item.name.clone().unwrap_or_else(|| item.id.clone());
    [
        Edit::Fill { spot: spot.clone(), items: vec![item], replace: false },
        Edit::Remove(spot, vec![word]),
    ]
}

/// The edits for a holder's added abilities and counters. `fresh` is the game that they will be
/// applied to.
fn marks(game: &Game, fresh: &Game, holder: Holder, word: &str) -> Vec<Edit> {
    let spelt =
        game.given(holder).iter().map(|ability| ability.spell_in_full(&game.library().scripts));
    let given = spelt.map(|ability| Edit::Give { holder: word.to_owned(), ability });
    let stale = matches!(holder, Holder::Player(_) | Holder::House)
        .then(|| fresh.counters(holder))
        .into_iter()
        .flatten();
    let mut counters: BTreeMap<&str, i64> = stale.map(|(name, _)| (name, 0)).collect();
    counters.extend(game.counters(holder));
    let counter = |(name, value): (&str, i64)| Edit::Counter {
        holder: word.into(),
        name: name.into(),
        value,
    };
    given.chain(counters.into_iter().map(counter)).collect()
}

/// The edits for a card's counters, where they are not the printed ones. They name it by its owner
/// and its id, which will do if it is the one such card on the table.
fn card_counters(game: &Game, card: CardId) -> Vec<Edit> {
    let (def, holder) = (game.card(card), Holder::Card(card));
    let printed: BTreeMap<&str, i64> = def.counters.iter().map(|(name, n)| (&**name, *n)).collect();
    let mut counters: BTreeMap<&str, i64> = printed.keys().map(|&name| (name, 0)).collect();
    counters.extend(game.counters(holder));
    let is_on_table = matches!(game.card_zone(card), Zone::FaceDown | Zone::FaceUp);
    counters.retain(|name, value| is_on_table && printed.get(name) != Some(value));
    let holder = format!("{}.{}", game.card_owner(card), def.id);
    let edit = |(name, value): (&str, i64)| Edit::Counter {
        holder: holder.clone(),
        name: name.into(),
        value,
    };
    counters.into_iter().map(edit).collect()
}

/// The edits that turn `fresh`, a game just begun with empty armies, into `game`. What they cannot
/// express is left out, as are the zones in `skipped`.
pub(crate) fn edits(game: &Game, fresh: &Game, names: &Names, skipped: &[Area]) -> Vec<Edit> {
    let areas: Vec<Area> = areas(game).filter(|area| !skipped.contains(area)).collect();
    let mut later = Vec::new();
    for unit in areas.iter().flat_map(|&area| units(game, area)) {
        if let Some(name) = game.given_name(unit).or(names.get(&unit).map(String::as_str)) {
            later.extend(marks(game, fresh, Holder::Unit(unit), name));
        }
    }
    let mut edits = Vec::new();
    if game.round() != fresh.round() {
        edits.push(Edit::Round(game.round().into()));
    }
    for area in areas {
        let is_dealt = area.seat != Seat::NEUTRAL
            && area.deck == DeckId::BATTLE
            && matches!(area.zone, Zone::Reserve | Zone::Generals | Zone::Deck | Zone::Hand);
        match (game.size_of(area), area.zone) {
            (0, _) if !is_dealt && fresh.size_of(area) == 0 => {}
            // The round would run on if every hand were empty, if only for a moment.
            (0, Zone::Hand) => later.push(set(game, names, area)),
            _ => edits.push(set(game, names, area)),
        }
        for card in game.cards_in(area) {
            edits.extend(card_counters(game, card));
        }
    }
    edits.extend(marks(game, fresh, Holder::House, GAME));
    for seat in game.sides() {
        if game.domination(seat) != fresh.domination(seat) {
            edits.push(Edit::Domination(seat, game.domination(seat)));
        }
        if game.tokens(seat) != fresh.tokens(seat) {
            edits.push(Edit::Tokens(seat, game.tokens(seat)));
        }
        edits.extend(marks(game, fresh, Holder::Player(seat), &seat.to_string()));
    }
    edits.extend(later);
    edits
}

/// [`edits`], of every zone, as lines.
pub(crate) fn edit_lines(game: &Game, fresh: &Game) -> Vec<String> {
    let mut names = Names::new();
    marked(game).for_each(|unit| name_unit(game, &mut names, unit));
    edits(game, fresh, &names, &[]).into_iter().map(|edit| Move::Edit(edit).to_string()).collect()
}

/// All that the rules could tell two games apart by, but for their random streams.
pub(crate) fn digest(game: &Game) -> String {
    let mut out =
        format!("{} {:?} {} {:?}\n", game.round(), game.prompt(), game.points(), game.order());
    let counters = |holder| game.counters(holder).collect::<Vec<_>>();
    let abilities = |holder| {
        game.abilities_of(holder).map(|(a, lender)| (a, lender.is_some())).collect::<Vec<_>>()
    };
    let _ = writeln!(out, "{:?}", counters(Holder::House));
    let zones = [&Zone::OF_UNITS[..], &Zone::OF_CARDS].concat();
    for seat in game.sides() {
        let holder = Holder::Player(seat);
        let picked = game.pick(seat).map(|card| game.card_def(card));
        let numbers = (game.domination(seat), game.tokens(seat), game.kills(seat).len());
        let _ = writeln!(
            out,
            "{seat} {numbers:?} {picked:?} {:?} {:?}",
            counters(holder),
            abilities(holder)
        );
        for area @ Area { zone, .. } in game.areas(seat, &zones) {
            for unit in units(game, area) {
                let (def, owner, line) = (game.def_of(unit), game.owner(unit), game.line(unit));
                let _ = writeln!(
                    out,
                    "{zone:?} {def:?} {owner} {line} {:?}",
                    Trait::all_of(game, Holder::Unit(unit))
                );
            }
            for card in game.cards_in(area) {
                let _ = writeln!(
                    out,
                    "{zone:?} {:?} {:?}",
                    game.card_def(card),
                    counters(Holder::Card(card))
                );
            }
        }
    }
    out
}
