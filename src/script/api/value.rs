//! What the table needs to know of a script's values, whatever runs the script.

use std::ops::{Deref, Range};

use crate::engine::{CardId, Game, Holder, Seat, UnitId};

/// A value that stands for something in the game.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u32)]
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

    /// As it is written into a string.
    pub fn in_string(self, game: &Game) -> String {
        let kind = || game.attack().map_or("no attack", |it| &game.library()[it.kind].id);
        match self {
            Handle::Printed(unit) => format!("{} as printed", game.unit(unit).id),
            Handle::Attack => kind().to_owned(),
            _ => self.id(game).unwrap_or_else(|| "game".to_owned()),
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
    /// Where its strings and lists are kept, unless it holds them itself.
    type Heap;
    type Text<'a>: Deref<Target = str>
    where
        Self: 'a;

    fn nothing() -> Self;
    fn of_bool(truth: bool) -> Self;
    fn of_number(number: i64) -> Self;
    fn of_handle(handle: Handle) -> Self;
    fn of_text(heap: &mut Self::Heap, text: &str) -> Self;
    fn of_handles(heap: &mut Self::Heap, handles: impl Iterator<Item = Handle>) -> Self;
    fn of_words(heap: &mut Self::Heap, words: impl Iterator<Item: AsRef<str>>) -> Self;

    fn is_nothing(&self) -> bool;
    fn number(&self) -> Option<i64>;
    fn handle(&self) -> Option<Handle>;
    fn range(&self) -> Option<Range<i64>>;
    fn text<'a>(&'a self, heap: &'a Self::Heap) -> Option<Self::Text<'a>>;
    /// `None` if it is no list.
    fn with_items<T>(&self, heap: &Self::Heap, read: impl FnOnce(&[Self]) -> T) -> Option<T>;
    /// Its keys in order, with their values, or `None` if it is no map.
    fn with_entries<T>(
        &self,
        heap: &Self::Heap,
        read: impl FnOnce(&[(&str, &Self)]) -> T,
    ) -> Option<T>;
    /// For a message: "a Unit".
    fn describe(&self) -> &'static str;
}

/// A value, with what it takes to read it.
pub(super) struct Held<'a, V: ScriptValue> {
    pub value: &'a V,
    pub heap: &'a V::Heap,
}

impl<V: ScriptValue> Held<'_, V> {
    pub fn with_items<T>(&self, read: impl FnOnce(&[V]) -> T) -> Option<T> {
        self.value.with_items(self.heap, read)
    }
}
