//! Our own versions of some of Rhai's methods of lists and strings. Rhai's swallow errors in a
//! comparer, can be made to hang or to fill the memory, and are slow to call a closure.

use std::cmp::Ordering;
use std::rc::Rc;

use rhai::{Array, Dynamic, Engine, FnPtr, ImmutableString, NativeCallContext};

use super::compare::{Mixing, equal, order};
use super::meter::{self, Limit, MAX_ITEMS, MAX_TEXT, Size};
use super::program::Program;
use super::sandbox::Attempt;
use super::session::with_frame;

/// A closure that is given the items of a list.
struct Visitor<'a> {
    context: &'a NativeCallContext<'a>,
    closure: &'a FnPtr,
    /// How many arguments it takes, if it is the script's own.
    arity: Option<usize>,
    program: Option<Rc<Program>>,
}

impl<'a> Visitor<'a> {
    fn new(context: &'a NativeCallContext, closure: &'a FnPtr, usual: usize) -> Visitor<'a> {
        let takes = |arity: &usize| {
            let all = closure.curry().len() + arity;
            context.iter_namespaces().any(|lib| lib.get_script_fn(closure.fn_name(), all).is_some())
        };
        let arity = [usual, usual + 1, usual - 1].into_iter().find(takes);
        Visitor { context, closure, arity, program: with_frame(|frame| frame.program.clone()) }
    }

    fn call<const N: usize>(
        &self,
        this: Option<&mut Dynamic>,
        mut args: [Dynamic; N],
    ) -> Attempt<Dynamic> {
        let Visitor { context, closure, .. } = *self;
        let result = match &self.program {
            Some(program) if this.is_none() && self.arity == Some(N) => {
                let mut captured = closure.curry().to_vec();
                let mut args: Vec<_> = captured.iter_mut().chain(&mut args).collect();
                program.call(
                    context.engine(),
                    closure.fn_name(),
                    context.call_level() - 1,
                    &mut args,
                )
            }
            _ => closure.call_raw(context, this, args),
        };
        result.map(Dynamic::flatten).inspect_err(|error| _ = Limit::behind(error).map(meter::pass))
    }

    /// As in Rhai, it may take the item, the item and its index, or the item as `this`.
    fn visit(&self, (index, item): (usize, &mut Dynamic)) -> Attempt<Dynamic> {
        match self.arity {
            Some(0) => self.call(Some(item), []),
            Some(2) => self.call(None, [item.clone(), Dynamic::from_int(index as i64)]),
            _ => self.call(None, [item.clone()]),
        }
    }

    fn test(&self, item: (usize, &mut Dynamic)) -> Attempt<bool> {
        Ok(self.visit(item)?.as_bool().unwrap_or(false))
    }

    /// The index of the first item for which it gives `wanted`.
    fn position(&self, list: &mut Array, wanted: bool) -> Attempt<Option<usize>> {
        for (index, item) in list.iter_mut().enumerate() {
            if self.test((index, item))? == wanted {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    fn filter(&self, list: &mut Array) -> Attempt<Array> {
        let mut kept = Array::new();
        for (index, item) in list.iter_mut().enumerate() {
            if self.test((index, item))? {
                kept.push(item.clone());
            }
        }
        Ok(kept)
    }

    fn compare(&self, left: &Dynamic, right: &Dynamic) -> Attempt<Ordering> {
        let verdict = self.call(None, [left.clone(), right.clone()])?;
        match (verdict.as_int(), verdict.as_bool()) {
            (Ok(difference), _) => Ok(difference.cmp(&0)),
            (_, Ok(true)) => Ok(Ordering::Less),
            (_, Ok(false)) => Ok(Ordering::Greater),
            _ => Err("a closure that compares must give a number, `true` or `false`".into()),
        }
    }
}

/// A stable merge sort. Unlike the standard library's, it can fail, accepts a comparer that
/// contradicts itself, and asks the same comparisons in every release.
fn sorted(
    mut list: Array,
    compare: &impl Fn(&Dynamic, &Dynamic) -> Attempt<Ordering>,
) -> Attempt<Array> {
    if list.len() < 2 {
        return Ok(list);
    }
    let second = list.split_off(list.len() / 2);
    let mut first = sorted(list, compare)?.into_iter().peekable();
    let mut second = sorted(second, compare)?.into_iter().peekable();
    let mut merged = Array::with_capacity(first.len() + second.len());
    while let (Some(left), Some(right)) = (first.peek(), second.peek()) {
        let overtakes = compare(right, left)? == Ordering::Less;
        merged.extend(if overtakes { second.next() } else { first.next() });
    }
    merged.extend(first.chain(second));
    Ok(merged)
}

fn sorted_by(context: &NativeCallContext, list: &Array, comparer: &FnPtr) -> Attempt<Array> {
    let visitor = Visitor::new(context, comparer, 2);
    sorted(list.clone(), &|left, right| visitor.compare(left, right))
}

fn sorted_plainly(list: &Array, descending: bool) -> Attempt<Array> {
    sorted(list.clone(), &|left, right| {
        meter::charge(1)?;
        let unordered = "only numbers or strings sort themselves: give `sort` a closure";
        let order = order(left, right).ok_or(unordered)?;
        Ok(if descending { order.reverse() } else { order })
    })
}

fn reduce(
    context: NativeCallContext,
    list: &mut Array,
    f: FnPtr,
    start: Dynamic,
) -> Attempt<Dynamic> {
    let visitor = Visitor::new(&context, &f, 2);
    list.iter_mut().enumerate().try_fold(start, |sum, (index, item)| match visitor.arity {
        Some(1) => visitor.call(Some(item), [sum]),
        Some(3) => visitor.call(None, [sum, item.clone(), Dynamic::from_int(index as i64)]),
        _ => visitor.call(None, [sum, item.clone()]),
    })
}

fn dedup(list: &mut Array, same: impl Fn(&Dynamic, &Dynamic) -> Attempt<bool>) -> Attempt<()> {
    let mut kept = Array::new();
    for item in list.iter() {
        if !kept.last().map_or(Ok(false), |last| same(last, item))? {
            kept.push(item.clone());
        }
    }
    *list = kept;
    Ok(())
}

fn index_of(list: &Array, wanted: &Dynamic, mixing: Mixing) -> Attempt<i64> {
    meter::charge(list.len() / 4)?;
    for (index, item) in list.iter().enumerate() {
        if equal(item, wanted, mixing)? {
            return Ok(index as i64);
        }
    }
    Ok(-1)
}

fn pad_list(list: &mut Array, length: i64, item: Dynamic) -> Attempt<()> {
    if length > MAX_ITEMS as i64 {
        return Err(meter::pass(Limit::Items));
    }
    // Too many copies of a large item are refused long before the last is made.
    let length = usize::try_from(length).unwrap_or(0);
    let mut padded = Dynamic::from_array(list.clone());
    let mut reached = list.len();
    while reached < length {
        reached = (2 * reached + 1).min(length);
        padded.as_array_mut()?.resize(reached, item.clone());
        meter::charge_for(&padded)?;
    }
    *list = padded.into_array()?;
    Ok(())
}

fn pad_text(text: &mut ImmutableString, length: i64, padding: &str) -> Attempt<()> {
    if length > MAX_TEXT as i64 {
        return Err(meter::pass(Limit::Text));
    }
    let missing = usize::try_from(length).unwrap_or(0).saturating_sub(text.chars().count());
    meter::charge(missing / 8)?;
    text.make_mut().extend(padding.chars().cycle().take(missing));
    Ok(())
}

fn replace(text: &mut ImmutableString, from: &str, to: &str) -> Attempt<()> {
    let found = text.matches(from).count();
    let length = (text.len() - found * from.len()).saturating_add(found.saturating_mul(to.len()));
    if length > MAX_TEXT {
        return Err(meter::pass(Limit::Text));
    }
    meter::charge(length / 8)?;
    *text = text.replace(from, to).into();
    Ok(())
}

pub(super) fn register(engine: &mut Engine, mixing: Mixing) {
    register_visits(engine);
    register_sorts(engine);
    let find = move |list: &mut Array, item: Dynamic| index_of(list, &item, mixing);
    engine
        .register_fn("index_of", find)
        .register_fn("index_of", move |list: &mut Array, id: ImmutableString| find(list, id.into()))
        .register_fn("contains", move |list: &mut Array, item: Dynamic| -> Attempt<bool> {
            Ok(find(list, item)? >= 0)
        })
        .register_fn("dedup", move |list: &mut Array| {
            dedup(list, |a, b| equal(a, b, Mixing::Unequal))
        })
        .register_fn("dedup", |context: NativeCallContext, list: &mut Array, same: FnPtr| {
            let visitor = Visitor::new(&context, &same, 2);
            dedup(
                list,
                |a, b| Ok(visitor.call(None, [a.clone(), b.clone()])?.as_bool() == Ok(true)),
            )
        })
        .register_fn("pad", pad_list)
        .register_fn("pad", pad_text)
        .register_fn("pad", |text: &mut ImmutableString, length: i64, padding: char| {
            pad_text(text, length, padding.encode_utf8(&mut [0; 4]))
        })
        .register_fn("replace", replace)
        .register_fn("replace", |text: &mut ImmutableString, from: char, to: &str| {
            replace(text, from.encode_utf8(&mut [0; 4]), to)
        });
}

fn register_visits(engine: &mut Engine) {
    fn add<T: Clone + 'static>(
        engine: &mut Engine,
        name: &str,
        run: fn(&Visitor, &mut Array) -> Attempt<T>,
    ) {
        engine.register_fn(name, move |context: NativeCallContext, list: &mut Array, f: FnPtr| {
            run(&Visitor::new(&context, &f, 1), list)
        });
    }
    add(engine, "some", |visitor, list| Ok(visitor.position(list, true)?.is_some()));
    add(engine, "all", |visitor, list| Ok(visitor.position(list, false)?.is_none()));
    add(engine, "find", |visitor, list| {
        Ok(visitor.position(list, true)?.map_or(Dynamic::UNIT, |index| list[index].clone()))
    });
    add(engine, "map", |visitor, list| {
        // Rhai would only look at the size once the whole list is made.
        let mut size = Size::default();
        let visit = |item| {
            let result = visitor.visit(item)?;
            size.add(&result, 0).map(|()| result).map_err(meter::pass)
        };
        list.iter_mut().enumerate().map(visit).collect::<Attempt<Array>>()
    });
    add(engine, "filter", |visitor, list| visitor.filter(list));
    add(engine, "index_of", |visitor, list| {
        Ok(visitor.position(list, true)?.map_or(-1, |it| it as i64))
    });
    add(engine, "for_each", |visitor, list| {
        list.iter_mut().enumerate().try_for_each(|(index, item)| {
            // Here the item is `this`, and an argument is its index.
            match visitor.arity {
                Some(1) => visitor.call(Some(item), [Dynamic::from_int(index as i64)]).map(drop),
                _ => visitor.call(Some(item), []).map(drop),
            }
        })
    });
    engine.register_fn("reduce", reduce);
    engine.register_fn("reduce", |context: NativeCallContext, list: &mut Array, f: FnPtr| {
        reduce(context, list, f, Dynamic::UNIT)
    });
}

fn register_sorts(engine: &mut Engine) {
    for name in ["sort", "sort_by"] {
        engine.register_fn(name, |context: NativeCallContext, list: &mut Array, f: FnPtr| {
            sorted_by(&context, list, &f).map(|sorted| *list = sorted)
        });
    }
    for name in ["order", "order_by"] {
        engine.register_fn(name, |context: NativeCallContext, list: &mut Array, f: FnPtr| {
            sorted_by(&context, list, &f)
        });
    }
    for (sort, order, descending) in [("sort", "order", false), ("sort_desc", "order_desc", true)] {
        engine.register_fn(order, move |list: &mut Array| sorted_plainly(list, descending));
        engine.register_fn(sort, move |list: &mut Array| {
            sorted_plainly(list, descending).map(|sorted| *list = sorted)
        });
    }
}
