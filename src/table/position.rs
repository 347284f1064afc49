//! A position as the edits that would set it up.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::moves::hill_owner;
use crate::command::{EDITABLE_ZONES, Edit, Item, Move, Spot};
use crate::content::Zone;
use crate::engine::{CardId, Game, Holder, Seat, UnitId};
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
    let placed = spots(game).flat_map(|spot| units(game, spot));
    placed.filter(|&unit| !marks(game, game, Holder::Unit(unit), "").is_empty())
}

/// The Units of a zone, in the order in which `set` takes them.
fn units(game: &Game, Spot(seat, zone): Spot) -> Vec<UnitId> {
    let mut units = game.units_in(seat, zone);
    if zone == Zone::Army {
        units.sort_by_key(|&unit| game.arrival(unit));
    }
    units
}

fn spots(game: &Game) -> impl Iterator<Item = Spot> {
    let own = game.seats().flat_map(|seat| EDITABLE_ZONES.map(|zone| Spot(seat, zone)));
    own.chain([Spot(Seat(0), Zone::Hill)])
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
pub(crate) fn items(game: &Game, names: &Names, spot @ Spot(seat, zone): Spot) -> Vec<Item> {
    let units = units(game, spot).into_iter().map(|unit| unit_item(game, names, unit, zone));
    units.chain(game.cards_in(seat, zone).into_iter().map(|card| card_item(game, card))).collect()
}

/// `set`, for a zone.
pub(crate) fn set(spot: Spot, items: Vec<Item>) -> Edit {
    Edit::Fill { spot, items, replace: true }
}

/// The edits that leave a named Unit out of the game.
pub(crate) fn removal(game: &Game, names: &Names, unit: UnitId) -> [Edit; 2] {
    let (spot, item) = (Spot(Seat(0), Zone::Hill), unit_item(game, names, unit, Zone::Hill));
    let word = item.name.clone().unwrap_or_else(|| item.id.clone());
    [Edit::Fill { spot, items: vec![item], replace: false }, Edit::Remove(spot, vec![word])]
}

/// The edits for a holder's added abilities and counters. `fresh` is the game that they will be
/// applied to.
fn marks(game: &Game, fresh: &Game, holder: Holder, word: &str) -> Vec<Edit> {
    let spelt =
        game.given(holder).iter().map(|ability| ability.spell_in_full(&game.library().scripts));
    let given = spelt.map(|ability| Edit::Give { holder: word.to_owned(), ability });
    let stale =
        matches!(holder, Holder::Player(_)).then(|| fresh.counters(holder)).into_iter().flatten();
    let mut counters: BTreeMap<&str, i64> = stale.map(|(name, _)| (name, 0)).collect();
    counters.extend(game.counters(holder));
    let counter = |(name, value): (&str, i64)| Edit::Counter {
        holder: word.into(),
        name: name.into(),
        value,
    };
    given.chain(counters.into_iter().map(counter)).collect()
}

/// The edits that turn `fresh`, a game just begun with empty armies, into `game`. What they cannot
/// express is left out, as are the zones in `skipped`.
pub(crate) fn edits(game: &Game, fresh: &Game, names: &Names, skipped: &[Spot]) -> Vec<Edit> {
    let spots: Vec<Spot> = spots(game).filter(|spot| !skipped.contains(spot)).collect();
    let mut later = Vec::new();
    for unit in spots.iter().flat_map(|&spot| units(game, spot)) {
        if let Some(name) = game.given_name(unit).or(names.get(&unit).map(String::as_str)) {
            later.extend(marks(game, fresh, Holder::Unit(unit), name));
        }
    }
    let mut edits = Vec::new();
    if game.round() != fresh.round() {
        edits.push(Edit::Round(game.round().into()));
    }
    for spot @ Spot(seat, zone) in spots {
        let items = items(game, names, spot);
        let starts_empty = matches!(zone, Zone::Army | Zone::Spent | Zone::Hill)
            && fresh.units_in(seat, zone).len() + fresh.cards_in(seat, zone).len() == 0;
        match (items.is_empty(), zone) {
            (true, _) if starts_empty => {}
            // The round would run on if every hand were empty, if only for a moment.
            (true, Zone::Hand) => later.push(set(spot, items)),
            _ => edits.push(set(spot, items)),
        }
    }
    for seat in game.seats() {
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
    for seat in game.seats() {
        let holder = Holder::Player(seat);
        let picked = game.pick(seat).map(|card| game.card_def(card));
        let numbers = (game.domination(seat), game.tokens(seat), game.kills(seat).len());
        let _ = writeln!(
            out,
            "{seat} {numbers:?} {picked:?} {:?} {:?}",
            counters(holder),
            abilities(holder)
        );
        for zone in Zone::OF_UNITS.into_iter().chain(Zone::OF_CARDS) {
            for unit in units(game, Spot(seat, zone)) {
                let (def, owner, line) = (game.def_of(unit), game.owner(unit), game.line(unit));
                let _ = writeln!(
                    out,
                    "{zone:?} {def:?} {owner} {line} {:?}",
                    Trait::all_of(game, Holder::Unit(unit))
                );
            }
            for card in game.cards_in(seat, zone) {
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
