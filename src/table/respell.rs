//! A line of a game, reworded to mean the same in a pinned position, whatever the counts become.

use super::answers;
use super::command::{Edit, Move, Spot};
use super::failure::Failure;
use super::position::{self, Names};
use super::spelling::fill_line;
use crate::content::Zone;
use crate::engine::{Choice, Game, UnitId};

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
    game.exact_unit(piece).ok()?.filter(|_| piece.starts_with('@'))
}

/// A move that `game` is about to take. The numbers left in it are of Units with no name.
pub(super) fn played(game: &Game, line: &str) -> Result<String, Failure> {
    let parsed = Move::parse(line)?;
    // Which copy leaves a pile matters, and a card cannot be named, so the rest is written out.
    if let Move::Edit(Edit::Remove(spot @ Spot(_, Zone::Deck | Zone::Spent), _)) = parsed
        && line.contains('@')
    {
        let mut after = game.clone();
        answers::apply(&mut after, &parsed)?;
        return Ok(fill_line("set", spot, &position::items(&after, &Names::new(), spot)));
    }
    Ok(with_names(game, from_a_reserve(game, parsed).as_deref().unwrap_or(line)))
}

/// An `expect` or a `reject` that holds in `game`.
pub(super) fn check(game: &Game, line: &str) -> String {
    match pieces(line).any(|piece| game.numbered_card(piece).is_some()) {
        true => format!("# Left out, as a card's number follows from the counts: {line}"),
        false => with_names(game, line),
    }
}

/// A card's number becomes its id, and a Unit's the name that it has now.
fn with_names(game: &Game, line: &str) -> String {
    let spelt = |piece: &str| match game.numbered_card(piece).map(|card| game.card(card)) {
        Some(def) => format!("{}.{}", game.library()[def.faction].id, def.id),
        None => {
            let name = numbered_unit(game, piece).and_then(|unit| game.given_name(unit));
            name.unwrap_or(piece).to_owned()
        }
    };
    pieces(line).map(spelt).collect()
}

/// A move that takes Units from a Reserve, by their numbers. An id means the copy that arrived
/// first, and no edit can say which that is in a shuffled pile.
fn from_a_reserve(game: &Game, played: Move) -> Option<String> {
    let (head, words, mut among) = match played {
        Move::Edit(Edit::Remove(spot @ Spot(seat, Zone::Reserve), words)) => {
            (format!("remove {spot}"), words, game.units_in(seat, Zone::Reserve))
        }
        Move::Answer(_, words) => {
            let units = game.question()?.1.iter().filter_map(|option| match *option {
                Choice::Unit(unit) => Some(unit),
                _ => None,
            });
            ("choose".to_owned(), words, units.collect())
        }
        _ => return None,
    };
    words.iter().try_fold(head, |line, word| {
        let unit = answers::find_unit(game, word, &among).ok()??;
        among.retain(|&other| other != unit);
        matches!(game.zone(unit), Zone::Reserve | Zone::Drawn).then(|| format!("{line} {unit}"))
    })
}
