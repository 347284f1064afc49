//! `==` and `<` for every kind of value.

use std::cmp::Ordering;

use rhai::{Array, Dynamic, Engine, Map};

use crate::script::api::{ScriptValue, Type};
use crate::script::run::meter;
use crate::script::run::value::{self, Attempt};

/// What comparing values of different types gives. Anything can be compared with `()`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::script::run) enum Mixing {
    /// In a script, where `attack.source == me` must work whatever each of them is.
    Unequal,
    /// In an expression, where it would let a mistaken test pass.
    Error,
}

/// `None` unless both are numbers, both text, or both `true` or `false`.
pub(super) fn order(left: &Dynamic, right: &Dynamic) -> Option<Ordering> {
    let float = |it: &Dynamic| it.as_float().or_else(|_| it.as_int().map(|n| n as f64)).ok();
    let is_text = |it: &Dynamic| it.is_string() || it.is_char();
    if let (Ok(left), Ok(right)) = (left.as_int(), right.as_int()) {
        Some(left.cmp(&right))
    } else if let (Ok(left), Ok(right)) =
        (left.as_immutable_string_ref(), right.as_immutable_string_ref())
    {
        Some(left.cmp(&right))
    } else if let (Ok(left), Ok(right)) = (left.as_bool(), right.as_bool()) {
        Some(left.cmp(&right))
    } else if is_text(left) && is_text(right) {
        Some(left.to_string().cmp(&right.to_string()))
    } else {
        Some(float(left)?.total_cmp(&float(right)?))
    }
}

pub(super) fn equal(left: &Dynamic, right: &Dynamic, mixing: Mixing) -> Attempt<bool> {
    if left.is_unit() || right.is_unit() {
        return Ok(left.is_unit() && right.is_unit());
    }
    if let (Some(ours), Some(theirs)) = (left.handle(), right.handle())
        && left.type_id() == right.type_id()
    {
        return Ok(ours == theirs);
    }
    if let (Ok(left), Ok(right)) = (left.as_array_ref(), right.as_array_ref()) {
        return all_equal(left.iter().zip(right.iter()), mixing)
            .map(|all| all && left.len() == right.len());
    }
    if let (Ok(left), Ok(right)) = (left.as_map_ref(), right.as_map_ref()) {
        return Ok(
            left.keys().eq(right.keys()) && all_equal(left.values().zip(right.values()), mixing)?
        );
    }
    match order(left, right) {
        Some(order) => Ok(order.is_eq()),
        None if mixing == Mixing::Unequal => Ok(false),
        None => Err(mismatch(left, right).into()),
    }
}

fn all_equal<'a>(
    pairs: impl Iterator<Item = (&'a Dynamic, &'a Dynamic)>,
    mixing: Mixing,
) -> Attempt<bool> {
    let mut all = true;
    for (left, right) in pairs {
        meter::charge(1)?;
        all &= equal(left, right, mixing)?;
    }
    Ok(all)
}

fn mismatch(left: &Dynamic, right: &Dynamic) -> String {
    let types = [value::type_of(left), value::type_of(right)];
    let has_id = types.iter().any(|of| matches!(of, Type::Unit | Type::Card | Type::Player));
    let hint = if has_id && types.contains(&Type::Text) {
        "; use `.id`, or `.ids` for a list"
    } else {
        ""
    };
    format!("cannot compare {} with {}{hint}", left.describe(), right.describe())
}

pub(in crate::script::run) fn register(engine: &mut Engine, mixing: Mixing) {
    for (sign, wanted) in [("==", true), ("!=", false)] {
        let test = move |left: &Dynamic, right: &Dynamic| Ok(equal(left, right, mixing)? == wanted);
        engine
            .register_fn(sign, move |left: Dynamic, right: Dynamic| -> Attempt<bool> {
                test(&left, &right)
            })
            .register_fn(sign, move |left: Array, right: Array| test(&left.into(), &right.into()))
            .register_fn(sign, move |left: Map, right: Map| test(&left.into(), &right.into()));
    }
    if mixing == Mixing::Error {
        // Rhai's own quick operators would come first, and give `false` for mixed types.
        engine.set_fast_operators(false);
        let tests: [fn(Ordering) -> bool; 4] =
            [Ordering::is_lt, Ordering::is_le, Ordering::is_gt, Ordering::is_ge];
        for (sign, test) in ["<", "<=", ">", ">="].into_iter().zip(tests) {
            engine.register_fn(sign, move |left: Dynamic, right: Dynamic| -> Attempt<bool> {
                match order(&left, &right) {
                    Some(order) => Ok(test(order)),
                    None if left.is_unit() || right.is_unit() => Ok(false),
                    None => Err(mismatch(&left, &right).into()),
                }
            });
        }
    }
}
