//! From what a row of the table works out to a script's value: one function for each `Type` that
//! can be a result. So a row whose code disagrees with its type does not compile.

#![expect(non_snake_case, reason = "the table finds each function by the name of its type")]

use std::borrow::Borrow;

use super::value::{Handle, ScriptValue};
use crate::engine::{CardId, Choice, Game, Seat, UnitId, Value};

macro_rules! handles {
    ($($one:ident, $many:ident: $id:ty;)*) => {$(
        pub(super) fn $one<V: ScriptValue>(id: impl Into<Option<$id>>) -> V {
            id.into().map_or_else(V::nothing, |id| V::of_handle(Handle::$one(id)))
        }

        pub(super) fn $many<V: ScriptValue>(ids: impl IntoIterator<Item: Borrow<$id>>) -> V {
            V::of_items(ids.into_iter().map(|id| V::of_handle(Handle::$one(*id.borrow()))))
        }
    )*};
}

handles! {
    Unit, Units: UnitId;
    Card, Cards: CardId;
    Player, Players: Seat;
}

pub(super) fn Printed<V: ScriptValue>(unit: UnitId) -> V {
    V::of_handle(Handle::Printed(unit))
}

pub(super) fn Number<V: ScriptValue>(number: impl Into<i64>) -> V {
    V::of_number(number.into())
}

pub(super) fn Bool<V: ScriptValue>(truth: bool) -> V {
    V::of_bool(truth)
}

pub(super) fn Text<V: ScriptValue>(text: impl AsRef<str>) -> V {
    V::of_text(text.as_ref())
}

pub(super) fn Words<V: ScriptValue>(words: impl IntoIterator<Item: AsRef<str>>) -> V {
    V::of_items(words.into_iter().map(Text))
}

pub(super) fn Nothing<V: ScriptValue>((): ()) -> V {
    V::nothing()
}

pub(super) fn Any<V: ScriptValue>(value: V) -> V {
    value
}

pub(super) use {Any as List, Text as Word};

/// What the engine hands a hook.
#[inline]
pub(in crate::script) fn hook_value<V: ScriptValue>(value: Value, game: &Game) -> V {
    match value {
        Value::Nothing | Value::Other(_) => V::nothing(),
        Value::Bool(truth) => Bool(truth),
        Value::Int(number) => Number(number),
        Value::Icon(icon) => Text(&game.library()[icon]),
        Value::Text(at) => Text(game.announced(at)),
        Value::Unit(unit) => Unit(unit),
        Value::Card(card) => Card(card),
        Value::Player(seat) => Player(seat),
        Value::Game => V::of_handle(Handle::Game),
        Value::Attack => V::of_handle(Handle::Attack),
    }
}

pub(super) fn chosen<V: ScriptValue>(choice: Choice) -> V {
    match choice {
        Choice::Unit(unit) => Unit(unit),
        Choice::Card(card) => Card(card),
        Choice::Player(seat) => Player(seat),
        Choice::Text(text) => Text(text),
        Choice::Int(number) => Number(number),
    }
}
