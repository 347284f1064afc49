//! Rhai's operators, for the types that scripts usually give them.

use std::cmp::Ordering;
use std::fmt::Write;

use super::machine::{Flow, Halt, Machine, Operand};
use super::value::{Heap, Numbers, Span, Val};
use crate::script::api::ScriptValue;

/// As `==` in a script. `None` if only Rhai can tell.
#[inline(always)]
pub(super) fn equal(heap: &Heap, left: Val, right: Val) -> Option<bool> {
    Some(match (left, right) {
        (Val::Int(a), Val::Int(b)) => a == b,
        (Val::Handle(a), Val::Handle(b)) => a == b,
        (Val::Text(a), Val::Text(b)) => a.len() == b.len() && heap.bytes(a) == heap.bytes(b),
        (Val::Nothing, Val::Nothing) | (Val::False, Val::False) | (Val::True, Val::True) => true,
        (Val::List(a), Val::List(b)) => return lists_equal(heap, a, b),
        (Val::Map(_) | Val::Range(..), _) | (_, Val::Map(_) | Val::Range(..)) => return None,
        _ => false,
    })
}

fn lists_equal(heap: &Heap, left: Span, right: Span) -> Option<bool> {
    let mut pairs = heap.list(left).iter().zip(heap.list(right));
    pairs.try_fold(left.len() == right.len(), |all, (&a, &b)| Some(equal(heap, a, b)? && all))
}

#[inline(always)]
pub(super) fn order(heap: &Heap, left: Val, right: Val) -> Flow<Ordering> {
    match (left, right) {
        (Val::Int(a), Val::Int(b)) => Ok(a.cmp(&b)),
        (Val::Text(a), Val::Text(b)) => Ok(heap.bytes(a).cmp(heap.bytes(b))),
        _ => Err(Halt),
    }
}

/// Adds a value to the end of the heap's text.
fn append(heap: &mut Heap, value: Val) -> Flow<()> {
    match value {
        Val::Text(span) => heap.text.extend_from_within(span.range()),
        Val::Int(number) => _ = write!(heap.text, "{number}"),
        Val::False => heap.text.push_str("false"),
        Val::True => heap.text.push_str("true"),
        Val::Nothing => {}
        _ => return Err(Halt),
    }
    if heap.is_large() { Err(Halt) } else { Ok(()) }
}

impl Machine<'_> {
    /// A Unit, a card or a Player as a string. Any other value as it is.
    pub(super) fn spelt(&mut self, value: Val) -> Flow {
        let Val::Handle(handle) = value else { return Ok(value) };
        let text = Val::of_text(&mut self.memory.heap, &handle.get().in_string(self.game));
        self.note(text)
    }

    /// The values, which are no handles, as one string.
    pub(super) fn joined(heap: &mut Heap, values: &[Val]) -> Flow {
        let start = heap.text.len();
        values.iter().try_for_each(|&value| append(heap, value))?;
        Ok(heap.text_from(start))
    }

    /// A list with more items at its end.
    pub(super) fn extended(&mut self, list: Span, add: impl FnOnce(&mut Vec<Val>)) -> Flow {
        let items = &mut self.memory.heap.items;
        // The last list of the heap can grow where it is, as its old span does not see that.
        if list.range().end != items.len() {
            items.extend_from_within(list.range());
        }
        let start = items.len() - list.len();
        add(items);
        self.made_list(self.memory.heap.items_from(start))
    }

    #[inline(never)]
    fn add_others(&mut self, left: Val, right: Val) -> Flow {
        match (left, right) {
            (Val::Text(_), Val::Text(_) | Val::Int(_)) | (Val::Int(_), Val::Text(_)) => {
                Machine::joined(&mut self.memory.heap, &[left, right])
            }
            (Val::List(a), Val::List(b)) => {
                self.extended(a, |items| items.extend_from_within(b.range()))
            }
            _ => Err(Halt),
        }
    }

    /// What it costs to look through a list.
    #[inline(always)]
    fn count_items(&mut self, value: Val) {
        if let Val::List(span) = value {
            self.steps += span.len() as u64 / 16;
        }
    }
}

#[inline(always)]
fn binary(
    left: Operand,
    right: Operand,
    apply: impl Fn(&mut Machine<'_>, Val, Val) -> Flow + 'static,
) -> Operand {
    // Most have a number on the right. Knowing that leaves few tests in `apply`.
    if let Operand::Constant(Val::Int(number)) = right {
        return Operand::node(move |machine| {
            let left = left.get(machine)?;
            machine.steps += 1;
            apply(machine, left, Val::Int(number))
        });
    }
    Operand::node(move |machine| {
        let (left, right) = (left.get(machine)?, right.get(machine)?);
        machine.steps += 1;
        apply(machine, left, right)
    })
}

#[inline(always)]
fn on_numbers(left: Val, right: Val, apply: impl Fn(i64, i64) -> Option<i64>) -> Flow {
    let (Val::Int(left), Val::Int(right)) = (left, right) else { return Err(Halt) };
    apply(left, right).map(Val::Int).ok_or(Halt)
}

pub(super) fn range(start: Val, end: Val, more: i64) -> Flow {
    let small = |value: Val, more| i32::try_from(value.number()?.checked_add(more)?).ok();
    small(start, 0).zip(small(end, more)).map(|(a, b)| Val::Range(Numbers::new(a, b))).ok_or(Halt)
}

/// `None` if that operator is not covered.
pub(super) fn between(sign: &str, left: Operand, right: Operand) -> Option<Operand> {
    macro_rules! numbers {
        ($checked:ident) => {
            binary(left, right, |_, a, b| on_numbers(a, b, i64::$checked))
        };
    }
    macro_rules! compare {
        ($test:ident) => {
            binary(left, right, |machine, a, b| {
                Ok(Val::of_bool(order(&machine.memory.heap, a, b)?.$test()))
            })
        };
    }
    macro_rules! equality {
        ($wanted:literal) => {
            binary(
                left,
                right,
                #[inline(always)]
                |machine, a, b| {
                    machine.count_items(a);
                    Ok(Val::of_bool(equal(&machine.memory.heap, a, b).ok_or(Halt)? == $wanted))
                },
            )
        };
    }
    Some(match sign {
        "+" => binary(left, right, |machine, a, b| match (a, b) {
            (Val::Int(_), Val::Int(_)) => on_numbers(a, b, i64::checked_add),
            _ => machine.add_others(a, b),
        }),
        "-" => numbers!(checked_sub),
        "*" => numbers!(checked_mul),
        "/" => numbers!(checked_div),
        "%" => numbers!(checked_rem),
        "==" => equality!(true),
        "!=" => equality!(false),
        "<" => compare!(is_lt),
        "<=" => compare!(is_le),
        ">" => compare!(is_gt),
        ">=" => compare!(is_ge),
        ".." => binary(left, right, |_, a, b| range(a, b, 0)),
        "..=" => binary(left, right, |_, a, b| range(a, b, 1)),
        _ => return None,
    })
}

pub(super) fn before(sign: &str, operand: Operand) -> Option<Operand> {
    Some(match sign {
        "!" => Operand::node(move |machine| Ok(Val::of_bool(!operand.test(machine)?))),
        "-" => return between("-", Operand::Constant(Val::Int(0)), operand),
        _ => return None,
    })
}
