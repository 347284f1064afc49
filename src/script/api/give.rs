//! From what a row of the table works out to a script's value: one function for each `Type` that
//! can be a result. So a row whose code disagrees with its type does not compile.

#![expect(non_snake_case, reason = "the table finds each function by the name of its type")]

use std::borrow::Borrow;

use super::value::{Handle, ScriptValue};
use crate::engine::{CardId, Choice, Game, Seat, UnitId, Value};

macro_rules! handles {
    ($($one:ident, $many:ident: $id:ty;)*) => {$(
        #[inline]
        pub(super) fn $one<V: ScriptValue>(_: &mut V::Heap, id: impl Into<Option<$id>>) -> V {
            id.into().map_or_else(V::nothing, |id| V::of_handle(Handle::$one(id)))
        }

        #[inline]
        pub(super) fn $many<V: ScriptValue>(
            heap: &mut V::Heap,
            ids: impl IntoIterator<Item: Borrow<$id>>,
        ) -> V {
            V::of_handles(heap, ids.into_iter().map(|id| Handle::$one(*id.borrow())))
        }
    )*};
}

handles! {
    Unit, Units: UnitId;
    Card, Cards: CardId;
    Player, Players: Seat;
}

pub(super) fn Printed<V: ScriptValue>(_: &mut V::Heap, unit: UnitId) -> V {
    V::of_handle(Handle::Printed(unit))
}

pub(super) fn Number<V: ScriptValue>(_: &mut V::Heap, number: impl Into<i64>) -> V {
    V::of_number(number.into())
}

pub(super) fn Bool<V: ScriptValue>(_: &mut V::Heap, truth: bool) -> V {
    V::of_bool(truth)
}

pub(super) fn Text<V: ScriptValue>(heap: &mut V::Heap, text: impl AsRef<str>) -> V {
    V::of_text(heap, text.as_ref())
}

pub(super) use Text as Word;

pub(super) fn Words<V: ScriptValue>(
    heap: &mut V::Heap,
    words: impl IntoIterator<Item: AsRef<str>>,
) -> V {
    V::of_words(heap, words.into_iter())
}

pub(super) fn List<V: ScriptValue>(heap: &mut V::Heap, handles: Vec<Handle>) -> V {
    V::of_handles(heap, handles.into_iter())
}

pub(super) fn Nothing<V: ScriptValue>(_: &mut V::Heap, (): ()) -> V {
    V::nothing()
}

/// One of the things that a row of no fixed type gives.
pub(super) trait Thing {
    fn give<V: ScriptValue>(self, heap: &mut V::Heap) -> V;
}

impl Thing for Handle {
    fn give<V: ScriptValue>(self, _: &mut V::Heap) -> V {
        V::of_handle(self)
    }
}

impl Thing for Choice {
    fn give<V: ScriptValue>(self, heap: &mut V::Heap) -> V {
        match self {
            Choice::Unit(unit) => Unit(heap, unit),
            Choice::Card(card) => Card(heap, card),
            Choice::Player(seat) => Player(heap, seat),
            Choice::Text(text) => Text(heap, text),
            Choice::Int(number) => Number(heap, number),
        }
    }
}

pub(super) fn Any<V: ScriptValue>(heap: &mut V::Heap, thing: Option<impl Thing>) -> V {
    thing.map_or_else(V::nothing, |thing| thing.give(heap))
}

#[inline]
pub(super) fn handle(value: Value) -> Option<Handle> {
    match value {
        Value::Unit(unit) => Some(Handle::Unit(unit)),
        Value::Card(card) => Some(Handle::Card(card)),
        Value::Player(seat) => Some(Handle::Player(seat)),
        Value::Game => Some(Handle::Game),
        Value::Attack => Some(Handle::Attack),
        _ => None,
    }
}

/// What the engine hands a hook.
#[inline(always)]
pub(in crate::script) fn hook_value<V: ScriptValue>(
    heap: &mut V::Heap,
    value: Value,
    game: &Game,
) -> V {
    match value {
        Value::Bool(truth) => V::of_bool(truth),
        Value::Int(number) => V::of_number(number),
        Value::Icon(icon) => V::of_text(heap, &game.library()[icon]),
        Value::Text(at) => V::of_text(heap, game.announced(at)),
        Value::Unit(unit) => V::of_handle(Handle::Unit(unit)),
        Value::Player(seat) => V::of_handle(Handle::Player(seat)),
        Value::Attack => V::of_handle(Handle::Attack),
        _ => Any(heap, handle(value)),
    }
}
