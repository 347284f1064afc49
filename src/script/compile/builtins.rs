//! The usual methods of Rhai's own that take no closure.

use super::machine::{Flow, Halt, Machine};
use super::operators::{equal, order, range};
use super::value::{Heap, Span, Val};
use crate::script::api::{ScriptValue, merge_sort};

/// It gets its receiver, and then its arguments.
pub(super) type Builtin = fn(&mut Machine<'_>, &[&Val]) -> Flow;

/// It gets a list and its argument, if it has one. It gives the list as it is afterwards, and a result.
pub(super) type Change = fn(&mut Machine<'_>, Span, Val) -> Flow<(Val, Val)>;

/// Those that Rhai refuses for a constant.
pub(super) const NOT_FOR_CONSTANTS: [&str; 2] = ["get", "extract"];

fn position(machine: &mut Machine<'_>, list: Span, wanted: Val) -> Flow<Option<usize>> {
    machine.steps += list.len() as u64 / 4;
    let heap = &machine.memory.heap;
    for (at, &item) in heap.list(list).iter().enumerate() {
        if equal(heap, item, wanted).ok_or(Halt)? {
            return Ok(Some(at));
        }
    }
    Ok(None)
}

/// A negative `start` counts from the end, and one beyond either end is that end.
fn offset(list: Span, start: i64) -> usize {
    let distance = usize::try_from(start.unsigned_abs()).unwrap_or(usize::MAX).min(list.len());
    if start < 0 { list.len() - distance } else { distance }
}

fn extract(list: Span, start: i64, length: i64) -> Val {
    let start = offset(list, start);
    let length = usize::try_from(length).unwrap_or(0).min(list.len() - start);
    Val::List(list.part(start..start + length))
}

/// `list[index]`.
#[inline]
pub(super) fn item(heap: &Heap, list: Val, index: Val) -> Flow {
    let (Val::List(list), Val::Int(index)) = (list, index) else { return Err(Halt) };
    let at = if index < 0 { index + list.len() as i64 } else { index };
    usize::try_from(at).ok().and_then(|at| heap.list(list).get(at)).copied().ok_or(Halt)
}

pub(super) fn sorted(
    machine: &mut Machine<'_>,
    list: Span,
    is_less: &impl Fn(&mut Machine<'_>, Val, Val) -> Flow<bool>,
) -> Flow {
    let items = machine.memory.heap.list(list).to_vec();
    let items = merge_sort(items, &mut |a, b| is_less(machine, *a, *b))?;
    let heap = &mut machine.memory.heap;
    let start = heap.items.len();
    heap.items.extend(items);
    if heap.is_large() { Err(Halt) } else { Ok(Val::List(heap.items_from(start))) }
}

fn sorted_plainly(machine: &mut Machine<'_>, list: Span) -> Flow {
    sorted(machine, list, &|machine, a, b| {
        machine.lap()?;
        Ok(order(&machine.memory.heap, a, b)?.is_lt())
    })
}

fn recased(machine: &mut Machine<'_>, text: Span, recase: fn(&str) -> String) -> Flow {
    let recased = recase(machine.memory.heap.str(text));
    let text = Val::of_text(&mut machine.memory.heap, &recased);
    machine.made(text)
}

/// `count` takes in the receiver.
pub(super) fn builtin(name: &str, count: usize) -> Option<Builtin> {
    use Val::{Int, List, Text};
    macro_rules! cases {
        ($machine:pat, $($pattern:pat => $result:expr,)+) => {
            |$machine, values| match *values {
                $($pattern => Ok($result),)+
                _ => Err(Halt),
            }
        };
    }
    Some(match (name, count) {
        ("len", 1) => cases! { machine,
            [&List(list)] => Int(list.len() as i64),
            [&Text(text)] => {
                machine.steps += text.len() as u64 / 768;
                Int(machine.memory.heap.str(text).chars().count() as i64)
            },
        },
        ("is_empty", 1) => {
            cases! { _, [&List(span) | &Text(span)] => Val::of_bool(span.len() == 0), }
        }
        ("contains", 2) => cases! { machine,
            [&List(list), &wanted] => Val::of_bool(position(machine, list, wanted)?.is_some()),
            [&Text(text), &Text(part)] => {
                machine.steps += text.len() as u64 / 768;
                Val::of_bool(machine.memory.heap.str(text).contains(machine.memory.heap.str(part)))
            },
            [&Val::Range(numbers), &Int(n)] => Val::of_bool(numbers.range().contains(&n)),
        },
        ("index_of", 2) => cases! { machine,
            [&List(list), &wanted] => Int(position(machine, list, wanted)?.map_or(-1, |at| at as i64)),
        },
        ("get", 2) => cases! { machine,
            [&List(list), &Int(at)] => {
                machine.memory.heap.list(list).get(offset(list, at)).copied().unwrap_or(Val::Nothing)
            },
        },
        ("extract", 2 | 3) => cases! { _,
            [&List(list), &Int(start)] => extract(list, start, i64::MAX),
            [&List(list), &Int(start), &Int(length)] => extract(list, start, length),
        },
        ("order", 1) => cases! { machine, [&List(list)] => sorted_plainly(machine, list)?, },
        ("abs", 1) => cases! { _, [&Int(n)] => Int(n.checked_abs().ok_or(Halt)?), },
        ("min", 2) => cases! { _, [&Int(a), &Int(b)] => Int(a.min(b)), },
        ("max", 2) => cases! { _, [&Int(a), &Int(b)] => Int(a.max(b)), },
        ("range", 2) => cases! { _, [&start, &end] => range(start, end, 0)?, },
        ("to_lower", 1) => {
            cases! { machine, [&Text(text)] => recased(machine, text, str::to_lowercase)?, }
        }
        ("to_upper", 1) => {
            cases! { machine, [&Text(text)] => recased(machine, text, str::to_uppercase)?, }
        }
        ("starts_with", 2) => cases! { machine,
            [&Text(a), &Text(b)] => Val::of_bool(machine.memory.heap.bytes(a).starts_with(machine.memory.heap.bytes(b))),
        },
        ("ends_with", 2) => cases! { machine,
            [&Text(a), &Text(b)] => Val::of_bool(machine.memory.heap.bytes(a).ends_with(machine.memory.heap.bytes(b))),
        },
        ("to_string", 1) => cases! { machine,
            [&value] => {
                let value = machine.spelt(value)?;
                Machine::joined(&mut machine.memory.heap, &[value])?
            },
        },
        ("type_of", 1) => cases! { machine,
            [value] => {
                let name = Val::of_text(&mut machine.memory.heap, value.type_name().ok_or(Halt)?);
                machine.made(name)?
            },
        },
        _ => return None,
    })
}

/// A method that changes its list. `count` leaves out the list.
pub(super) fn change(name: &str, count: usize) -> Option<Change> {
    Some(match (name, count) {
        ("push", 1) => |machine, list, item| {
            Ok((machine.extended(list, |items| items.push(item))?, Val::Nothing))
        },
        ("pop", 0) => |machine, list, _| {
            let last = machine.memory.heap.list(list).last().copied().unwrap_or(Val::Nothing);
            Ok((extract(list, 0, list.len() as i64 - 1), last))
        },
        ("shift", 0) => |machine, list, _| {
            let first = machine.memory.heap.list(list).first().copied().unwrap_or(Val::Nothing);
            Ok((extract(list, 1, i64::MAX), first))
        },
        ("reverse", 0) => |machine, list, _| {
            let items = &mut machine.memory.heap.items;
            let start = items.len();
            items.extend_from_within(list.range());
            items[start..].reverse();
            Ok((machine.made_list(machine.memory.heap.items_from(start))?, Val::Nothing))
        },
        ("sort", 0) => |machine, list, _| Ok((sorted_plainly(machine, list)?, Val::Nothing)),
        _ => return None,
    })
}
