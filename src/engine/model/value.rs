//! What passes between the engine and a hook.

use super::ids::{CardId, Holder, Seat, UnitId};
use crate::content::IconId;

/// The largest number, either way, that a script may hand to the game.
pub(crate) const MAX_VALUE: i64 = 1_000_000_000;

/// What a hook takes or returns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
// A tag of a whole word lets it be copied in whole words, which is much quicker.
#[repr(u64)]
pub(crate) enum Value {
    Nothing,
    Bool(bool),
    Int(i64),
    /// A script sees its id.
    Icon(IconId),
    /// One of the strings of the announcements under way: see [`Game::announced`].
    Text(u32),
    Unit(UnitId),
    Card(CardId),
    Player(Seat),
    Game,
    /// Always [`Game::attack`]: the innermost attack under way, or none.
    Attack,
    /// A result that the engine has no use for, described as in "a string".
    Other(&'static str),
}

impl Value {
    /// A truth is 1 or 0, and what is no number is 0.
    pub fn as_number(self) -> i64 {
        match self {
            Value::Int(number) => number,
            other => (other == Value::Bool(true)).into(),
        }
    }

    pub(in crate::engine) fn describe(self) -> &'static str {
        match self {
            Value::Nothing => "nothing",
            Value::Bool(_) => "true or false",
            Value::Int(_) => "a whole number",
            Value::Icon(_) | Value::Text(_) => "a string",
            Value::Card(_) => "a card",
            Value::Unit(_) => "a Unit",
            Value::Player(_) => "a Player",
            Value::Game => "the game",
            Value::Attack => "an attack",
            Value::Other(what) => what,
        }
    }
}

impl From<Holder> for Value {
    #[inline]
    fn from(holder: Holder) -> Value {
        match holder {
            Holder::Unit(unit) => Value::Unit(unit),
            Holder::Card(card) => Value::Card(card),
            Holder::Player(seat) => Value::Player(seat),
            Holder::House => Value::Game,
        }
    }
}

impl From<Option<Seat>> for Value {
    fn from(seat: Option<Seat>) -> Value {
        seat.map_or(Value::Nothing, Value::Player)
    }
}
