//! The `@12` in a line follows from the counts. Here it is replaced by what outlives a change of them.

use crate::command::{Edit, Move, Spot, Written};
use crate::content::Zone;
use crate::engine::{Area, Choice, Game, UnitId};
use crate::naming;
use crate::table::{Failure, Names, moves, position};

/// The pieces of a line, with each `@12` apart.
pub(super) fn pieces(line: &str) -> impl Iterator<Item = &str> {
    let mut rest = line;
    std::iter::from_fn(move || {
        let end = match rest.strip_prefix('@') {
            Some(digits) => 1 + digits.find(|c: char| !c.is_ascii_digit()).unwrap_or(digits.len()),
            None => rest.find('@').unwrap_or(rest.len()),
        };
        let piece;
        (piece, rest) = rest.split_at(end);
        (!piece.is_empty()).then_some(piece)
    })
}

pub(super) fn numbered_unit(game: &Game, piece: &str) -> Option<UnitId> {
    naming::exact_unit(game, piece).ok()?.filter(|_| piece.starts_with('@'))
}

/// A move that `game` is about to take. The numbers left in its line are of Units with no name.
pub(super) fn played(game: &Game, written: &Written) -> Result<Written, Failure> {
    // Which copy leaves a pile matters, and a card cannot be named, so the rest is written out.
    if let Move::Edit(Edit::Remove(spot, words)) = &written.played
        && let area = moves::find_area(game, spot)?
        && Zone::OF_CARDS.contains(&area.zone)
        && area != Area::plain(area.seat, Zone::Hand)
        && words.iter().any(|word| word.starts_with('@'))
    {
        let mut after = game.clone();
        moves::apply(&mut after, &written.played)?;
        return Ok(Move::Edit(position::set(&after, &Names::new(), area)).into());
    }
    let Written { line, played } =
        from_a_reserve(game, &written.played).map_or_else(|| written.clone(), Written::from);
    Ok(Written { line: with_names(game, &line), played })
}

/// An `expect` or a `reject` that holds in `game`.
pub(super) fn check(game: &Game, line: &str) -> String {
    match pieces(line).any(|piece| naming::numbered_card(game, piece).is_some()) {
        true => format!("# Left out, as a card's number follows from the counts: {line}"),
        false => with_names(game, line),
    }
}

/// A card's number becomes its id, and a Unit's the name that it has now.
fn with_names(game: &Game, line: &str) -> String {
    let spelt = |piece: &str| match naming::numbered_card(game, piece).map(|card| game.card(card)) {
        Some(def) => format!("{}.{}", game.library()[def.faction].key, def.id),
        None => {
            let name = numbered_unit(game, piece).and_then(|unit| game.given_name(unit));
            name.unwrap_or(piece).to_owned()
        }
    };
    pieces(line).map(spelt).collect()
}

/// A move that takes Units from a Reserve, by their numbers. An id means the copy that arrived
/// first, and no edit can say which that is in a shuffled pile.
fn from_a_reserve(game: &Game, played: &Move) -> Option<Move> {
    let numbers = |words: &[String], mut among: Vec<UnitId>| {
        let number = |word: &String| {
            let unit = moves::find_unit(game, word, &among).ok()??;
            among.retain(|&other| other != unit);
            matches!(game.zone(unit), Zone::Reserve | Zone::Drawn).then(|| unit.to_string())
        };
        words.iter().map(number).collect::<Option<Vec<String>>>()
    };
    match played {
        Move::Edit(Edit::Remove(spot @ Spot { seat, zone: Zone::Reserve, .. }, words)) => {
            Some(Move::Edit(Edit::Remove(
                spot.clone(),
                numbers(words, game.units_in(*seat, Zone::Reserve))?,
            )))
        }
        Move::Answer(kind, words) => {
            let units = game.question()?.1.iter().filter_map(|option| match *option {
                Choice::Unit(unit) => Some(unit),
                _ => None,
            });
            Some(Move::Answer(*kind, numbers(words, units.collect())?))
        }
        _ => None,
    }
}

/// `line` with each Unit's number replaced by its name, or else by its new number.
pub(super) fn renamed(line: &str, end: &Game, names: &Names, shift: i64) -> String {
    let rename = |piece: &str| match numbered_unit(end, piece) {
        Some(unit) if names.contains_key(&unit) => names[&unit].clone(),
        Some(_) => format!("@{}", piece[1..].parse().unwrap_or(0) + shift),
        None => piece.to_owned(),
    };
    pieces(line).map(rename).collect()
}
