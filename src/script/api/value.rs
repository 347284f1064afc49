//! What the table needs to know of a script's values, whatever runs the script.

use std::ops::{Deref, Range};

use crate::engine::{CardId, Game, Holder, Seat, UnitId};

/// A value that stands for something in the game.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::script) enum Handle {
    Unit(UnitId),
    Card(CardId),
    Player(Seat),
    Printed(UnitId),
    Game,
    /// The innermost attack under way, or none.
    Attack,
}

impl Handle {
    /// The Unit or card that it is, if it is one.
    pub fn piece(self) -> Option<Holder> {
        match self {
            Handle::Unit(unit) => Some(Holder::Unit(unit)),
            Handle::Card(card) => Some(Holder::Card(card)),
            _ => None,
        }
    }

    pub fn id(self, game: &Game) -> Option<String> {
        match self {
            Handle::Unit(unit) => Some(game.unit(unit).id.clone()),
            Handle::Card(card) => Some(game.card(card).id.clone()),
            Handle::Player(seat) => Some(seat.to_string()),
            _ => None,
        }
    }
}

impl From<UnitId> for Handle {
    fn from(unit: UnitId) -> Handle {
        Handle::Unit(unit)
    }
}

impl From<CardId> for Handle {
    fn from(card: CardId) -> Handle {
        Handle::Card(card)
    }
}

impl From<Seat> for Handle {
    fn from(seat: Seat) -> Handle {
        Handle::Player(seat)
    }
}

/// A value of a running script. Whatever runs scripts implements this for its own values, and
/// then has every member of the table.
pub(in crate::script) trait ScriptValue: Sized {
    type Text: Deref<Target = str>;

    fn nothing() -> Self;
    fn of_bool(truth: bool) -> Self;
    fn of_number(number: i64) -> Self;
    fn of_text(text: &str) -> Self;
    fn of_handle(handle: Handle) -> Self;
    fn of_items(items: impl Iterator<Item = Self>) -> Self;

    fn is_nothing(&self) -> bool;
    fn number(&self) -> Option<i64>;
    fn text(&self) -> Option<Self::Text>;
    fn handle(&self) -> Option<Handle>;
    fn range(&self) -> Option<Range<i64>>;
    /// `None` if it is no list.
    fn with_items<T>(&self, read: impl FnOnce(&[Self]) -> T) -> Option<T>;
    /// A list of some of its items, or `None` if it is no list. It may use this one up.
    fn take_items(&mut self, keep: impl FnMut(&Self) -> bool) -> Option<Self>;
    /// Its keys in order, with their values, or `None` if it is no map. It may use the map up.
    fn take_entries(&mut self) -> Option<Vec<(Self::Text, Self)>>;

    /// For a message: "a Unit".
    fn describe(&self) -> &'static str;
}
