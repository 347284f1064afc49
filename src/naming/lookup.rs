//! From a user's word to the Unit or seat that it means.

use super::portrait::Portrait;
use super::printed::Printed;
use crate::base::text;
use crate::content::{DeckId, UnitDefId};
use crate::engine::{CardId, Position, Seat, UnitId};

/// Why a word names no one Unit. Each holds the message.
#[derive(Clone, Debug)]
pub(crate) enum Lookup {
    /// No faction has it, or it names a seat that is not in the game.
    Unknown(String),
    /// It exists, but not among the candidates.
    Absent(String),
    Ambiguous(String),
}

impl Lookup {
    pub fn message(self) -> String {
        let (Lookup::Unknown(message) | Lookup::Absent(message) | Lookup::Ambiguous(message)) =
            self;
        message
    }
}

/// The Unit that `word` names, for a command or expression that could take any.
pub(crate) fn any_unit(position: &Position, word: &str) -> Result<UnitId, Lookup> {
    find_unit(position, word, position.units(), "in an army")
}

/// The Unit that an id, a given name, `p2.spear` or `@12` names. A name or number finds its
/// Unit anywhere. An id is looked for among `candidates`, which are described as `place`.
pub(crate) fn find_unit(
    position: &Position,
    word: &str,
    candidates: impl IntoIterator<Item = UnitId>,
    place: &str,
) -> Result<UnitId, Lookup> {
    if let Some(unit) = exact_unit(position, word)? {
        return Ok(unit);
    }
    let mut copies = copies(position, word, candidates)?;
    copies.sort_by_key(|&unit| position.arrival(unit));
    let mut kinds: Vec<UnitId> = Vec::new();
    for unit in copies {
        if !kinds.iter().any(|&kind| position.alike(kind, unit)) {
            kinds.push(unit);
        }
    }
    match kinds[..] {
        [] => Err(Lookup::Absent(format!("there is no {} {place}", text::fold(word)))),
        [unit] => Ok(unit),
        _ => {
            let each =
                kinds.iter().map(|&unit| format!("\n  {unit}: {}", Portrait::of(position, unit)));
            let list: String = each.take(20).collect();
            Err(Lookup::Ambiguous(format!("`{word}` could be several Units; name one:{list}")))
        }
    }
}

/// The Unit with that given name or number, if `word` is one.
pub(crate) fn exact_unit(position: &Position, word: &str) -> Result<Option<UnitId>, Lookup> {
    let Some(digits) = word.strip_prefix('@') else {
        return Ok(position.named(&text::folded(word)));
    };
    let unit = digits.parse().ok().and_then(|number| position.numbered_unit(number));
    unit.map(Some).ok_or_else(|| Lookup::Unknown(format!("no Unit has the number `{word}`")))
}

/// The card with that number, if `word` is one.
pub(crate) fn numbered_card(position: &Position, word: &str) -> Option<CardId> {
    position.numbered_card(word.strip_prefix('@')?.parse().ok()?)
}

/// The candidates that `spear`, `p2.spear` or `red.spear` could mean.
pub(crate) fn copies(
    position: &Position,
    word: &str,
    candidates: impl IntoIterator<Item = UnitId>,
) -> Result<Vec<UnitId>, Lookup> {
    let word = text::fold(word);
    let (prefix, id) = word.split_once('.').map_or((None, &*word), |(a, b)| (Some(a), b));
    let (mut owner, mut faction) = (None, None);
    match prefix {
        Some(seat) if is_seat(position, seat) => {
            owner = Some(seat_named(position, seat).map_err(Lookup::Unknown)?);
        }
        Some(name) => {
            let found = position.library().faction(name);
            faction = Some(found.map_err(|faults| Lookup::Unknown(faults.brief()))?);
        }
        None => {}
    }
    let fits = |&unit: &UnitId| {
        let def = position.unit(unit);
        (def.id == id || owner.is_some() && position.given_name(unit) == Some(id))
            && owner.is_none_or(|owner| owner == position.owner(unit))
            && faction.is_none_or(|faction| Some(faction) == def.faction)
    };
    let copies: Vec<UnitId> = candidates.into_iter().filter(fits).collect();
    if copies.is_empty() && !knows_id(position, id) {
        let units = position.all_units().map(|unit| &*position.unit(unit).id);
        let names = position.given_names();
        let made = position.made().map(|(_, def)| &*def.id);
        return Err(Lookup::Unknown(text::unknown("Unit", id, units.chain(names).chain(made))));
    }
    Ok(copies)
}

/// Whether any faction, `define` or `as` has this folded id.
pub(crate) fn knows_id(position: &Position, id: &str) -> bool {
    position.library().units.iter().any(|def| def.id == id)
        || position.library().cards.iter().any(|def| def.id == id)
        || position.made().any(|(_, def)| def.id == id)
        || position.named(id).is_some()
}

/// Whether a word that could also be an id is meant as a seat. A game with no neutral side leaves
/// `neutral` to whatever the project calls so.
pub(crate) fn is_seat(position: &Position, word: &str) -> bool {
    match Seat::side_named(word) {
        Some(Seat::NEUTRAL) if position.neutral().is_none() => {
            let (id, library) = (Seat::NEUTRAL_NAME, position.library());
            !knows_id(position, id) && Printed::ids(library).all(|other| other != id)
        }
        seat => seat.is_some(),
    }
}

pub(crate) fn seat_named(position: &Position, word: &str) -> Result<Seat, String> {
    match Seat::side_named(word) {
        Some(seat) if position.has_seat(seat) => Ok(seat),
        Some(Seat::NEUTRAL) => Err(
            "this game has no neutral side; `new … --set neutral=FACTION` puts one on the table"
                .to_owned(),
        ),
        _ => {
            let neutral =
                position.neutral().map(|seat| format!(", and {seat}")).unwrap_or_default();
            Err(format!(
                "`{word}` is no player: this game has p1 to p{}{neutral}",
                position.seats().len()
            ))
        }
    }
}

/// The Unit that `wall` or `blue.wall` prints. A bare id is one from `define`, or else of
/// the first of these seats' factions to have it.
pub(crate) fn find_def(
    position: &Position,
    word: &str,
    seats: &[Seat],
) -> Result<UnitDefId, String> {
    find_def_in(position, "", word, seats)
}

/// [`find_def`], for a word that is written in that scope.
pub(crate) fn find_def_in(
    position: &Position,
    scope: &str,
    word: &str,
    seats: &[Seat],
) -> Result<UnitDefId, String> {
    let word = text::fold(word);
    let (factions, id) = match word.split_once('.') {
        Some((faction, id)) => {
            (vec![position.library().faction_in(scope, faction).map_err(|d| d.brief())?], id)
        }
        None => match position.made().find(|(_, def)| def.id == word) {
            Some((def, _)) => return Ok(def),
            None => (seats.iter().map(|&seat| position.faction_id(seat)).collect(), &*word),
        },
    };
    if let Some(def) = factions.iter().find_map(|&faction| position.library().unit(faction, id)) {
        return Ok(def);
    }
    let names = text::and_list(factions.iter().map(|&faction| &position.library()[faction].id));
    if let Some(card) = factions.iter().find_map(|&faction| position.library().card(faction, id)) {
        let is_battle = position.library()[card].deck == DeckId::BATTLE;
        let kind = if is_battle { "Battle card" } else { "card" };
        return Err(format!("`{id}` is a {kind} of {names}, not a Unit"));
    }
    let seated = position.sides().map(|seat| position.faction(seat));
    let others = seated.chain(position.library().factions.iter());
    let others = others.filter(|f| f.units.iter().any(|&def| position.library()[def].id == id));
    if let Some(other) = others.filter_map(|faction| faction.key.strip_prefix(scope)).next() {
        return Err(format!("there is no `{id}` in {names}; did you mean `{other}.{id}`?"));
    }
    let own = factions.iter().flat_map(|&faction| &position.library()[faction].units);
    let ids =
        own.map(|&def| &position.library()[def].id).chain(position.made().map(|(_, def)| &def.id));
    Err(text::unknown("Unit", id, ids))
}
