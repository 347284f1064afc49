//! From a script's value to what a row of the table gets: one function for each [`Type`] that can
//! be a receiver or an argument.

#![expect(non_snake_case, reason = "the table finds each function by the name of its type")]

use super::options::attack_options;
use super::types::Type;
use super::value::{Handle, Held, ScriptValue};
use crate::engine::effects::AttackOptions;
use crate::engine::{self, CardId, Holder, Seat, Stop, UnitId};

/// The values of a call that are still to be taken.
pub(super) struct Given<'a, V: ScriptValue> {
    pub values: &'a [&'a V],
    pub heap: &'a V::Heap,
}

/// Rhai picks a member by the types of its values, so it never gets here with a wrong one.
#[cold]
pub(super) fn mismatch(wanted: Type) -> Stop {
    Stop::misuse(format!("expected {}", wanted.with_article()))
}

#[inline(always)]
fn next<'a, V: ScriptValue, T>(
    given: &mut Given<'a, V>,
    wanted: Type,
    read: impl FnOnce(&'a V) -> Option<T>,
) -> Result<T, Stop> {
    given.values.split_off_first().and_then(|value| read(value)).ok_or_else(|| mismatch(wanted))
}

/// What has a member.
pub(super) trait Receiver {
    /// Tells the game that a script is looking at it, which matters if it is hidden.
    #[inline]
    fn note(&self, _: &mut engine::Game) {}
}

impl Receiver for UnitId {
    #[inline]
    fn note(&self, game: &mut engine::Game) {
        game.note_inspected(Holder::Unit(*self));
    }
}

impl Receiver for CardId {
    #[inline]
    fn note(&self, game: &mut engine::Game) {
        game.note_inspected(Holder::Card(*self));
    }
}

impl Receiver for Seat {}

impl Receiver for Handle {
    fn note(&self, game: &mut engine::Game) {
        match self {
            Handle::Unit(unit) | Handle::Printed(unit) => unit.note(game),
            Handle::Card(card) => card.note(game),
            _ => {}
        }
    }
}

/// A list's members note the items that they look at.
impl<V: ScriptValue> Receiver for Held<'_, V> {}

macro_rules! handles {
    ($($type:ident -> $taken:ty: $pattern:pat => $value:expr;)*) => {$(
        #[inline]
        pub(super) fn $type<V: ScriptValue>(given: &mut Given<'_, V>) -> Result<$taken, Stop> {
            next(given, Type::$type, |value| match value.handle()? {
                $pattern => Some($value),
                _ => None,
            })
        }
    )*};
}

handles! {
    Unit -> UnitId: Handle::Unit(unit) => unit;
    Player -> Seat: Handle::Player(seat) => seat;
    Card -> CardId: Handle::Card(card) => card;
    Printed -> UnitId: Handle::Printed(unit) => unit;
}

/// There is only one, and it is never an argument. So its value, by which the member was picked,
/// need not be read again.
pub(super) fn Game<V: ScriptValue>(given: &mut Given<'_, V>) -> Result<Handle, Stop> {
    next(given, Type::Game, |_| Some(Handle::Game))
}

/// As for [`Game`].
pub(super) fn Attack<V: ScriptValue>(given: &mut Given<'_, V>) -> Result<Handle, Stop> {
    next(given, Type::Attack, |_| Some(Handle::Attack))
}

/// A function has no receiver, so this takes no value.
pub(super) fn Nothing<V: ScriptValue>(_: &mut Given<'_, V>) -> Result<Handle, Stop> {
    Ok(Handle::Game)
}

pub(super) fn Credit<V: ScriptValue>(given: &mut Given<'_, V>) -> Result<Option<Seat>, Stop> {
    next(given, Type::Credit, |value| match value.handle() {
        Some(Handle::Player(seat)) => Some(Some(seat)),
        _ => value.is_nothing().then_some(None),
    })
}

pub(super) fn Piece<V: ScriptValue>(given: &mut Given<'_, V>) -> Result<Holder, Stop> {
    next(given, Type::Piece, |value| value.handle()?.piece())
}

pub(super) fn Number<V: ScriptValue>(given: &mut Given<'_, V>) -> Result<i64, Stop> {
    next(given, Type::Number, |value| value.number())
}

#[inline]
pub(super) fn Text<'a, V: ScriptValue>(given: &mut Given<'a, V>) -> Result<V::Text<'a>, Stop> {
    let heap = given.heap;
    next(given, Type::Text, |value| value.text(heap))
}

// The table resolves a word once it has taken every value.
pub(super) use {Text as Sentence, Text as Word};

/// Each row has its own words for an item that it cannot use, so it reads them itself.
pub(super) fn List<'a, V: ScriptValue>(given: &mut Given<'a, V>) -> Result<Held<'a, V>, Stop> {
    let heap = given.heap;
    next(given, Type::List, |value| Some(Held { value, heap }))
}

pub(super) use {List as Any, List as Choices};

pub(super) fn Options<V: ScriptValue>(given: &mut Given<'_, V>) -> Result<AttackOptions, Stop> {
    let heap = given.heap;
    next(given, Type::Options, |map| map.with_entries(heap, |all| attack_options(all, heap)))?
}
