//! Our own versions of some of Rhai's methods of lists and maps. Rhai's swallow errors in a
//! comparer, let `try` catch a limit that a closure passes, and are slow to call a closure.

use std::cmp::Ordering;
use std::rc::Rc;

use rhai::{Array, Dynamic, Engine, FnPtr, ImmutableString, Map, NativeCallContext};

use super::compare::{Mixing, equal, order};
use crate::script::api::merge_sort;
use crate::script::run::frames::with_frame;
use crate::script::run::meter::{self, Limit, Size};
use crate::script::run::program::Program;
use crate::script::run::value::Attempt;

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

    /// As in Rhai, it may take a key and its value, or the key with the value as `this`.
    fn visit_entry(&self, key: &str, value: &mut Dynamic) -> Attempt<Dynamic> {
        match self.arity {
            Some(2) => self.call(None, [key.into(), value.clone()]),
            _ => self.call(Some(value), [key.into()]),
        }
    }

    /// The entries for which it gives `true`, and the others.
    fn part_entries(&self, map: &mut Map) -> Attempt<[Map; 2]> {
        let mut parts = [Map::new(), Map::new()];
        for (key, value) in map {
            let passes = self.visit_entry(key, value)?.as_bool() == Ok(true);
            parts[usize::from(!passes)].insert(key.clone(), value.clone());
        }
        Ok(parts)
    }

    /// Keeps the items for which it gives `kept`, and returns the others.
    fn keep(&self, list: &mut Array, kept: bool) -> Attempt<Array> {
        let mut parts = [Array::new(), Array::new()];
        for (index, item) in list.iter_mut().enumerate() {
            parts[usize::from(self.test((index, item))? != kept)].push(item.clone());
        }
        let [staying, leaving] = parts;
        *list = staying;
        Ok(leaving)
    }

    /// The index of the first item from `start` on for which it gives `wanted`.
    fn position(&self, list: &mut Array, start: i64, wanted: bool) -> Attempt<Option<usize>> {
        let start = offset(list, start);
        for (index, item) in list.iter_mut().enumerate().skip(start) {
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

/// A negative `start` counts from the end.
fn offset(list: &Array, start: i64) -> usize {
    let distance = usize::try_from(start.unsigned_abs()).unwrap_or(usize::MAX);
    if start < 0 { list.len().saturating_sub(distance) } else { distance }
}

/// Rhai would only look at the size once the whole list is made.
fn gather(results: impl Iterator<Item = Attempt<Dynamic>>) -> Attempt<Array> {
    let mut size = Size::default();
    let mut check = |result: Dynamic| size.add(&result, 0).map(|()| result).map_err(meter::pass);
    results.map(|result| check(result?)).collect()
}

fn sorted_by(context: &NativeCallContext, list: &Array, comparer: &FnPtr) -> Attempt<Array> {
    let visitor = Visitor::new(context, comparer, 2);
    merge_sort(list.clone(), &mut |left, right| Ok(visitor.compare(left, right)?.is_lt()))
}

fn sorted_plainly(list: &Array, descending: bool) -> Attempt<Array> {
    merge_sort(list.clone(), &mut |left, right| {
        meter::charge(1)?;
        let unordered = "only numbers or strings sort themselves: give `sort` a closure";
        let order = order(left, right).ok_or(unordered)?;
        Ok(if descending { order.is_gt() } else { order.is_lt() })
    })
}

fn reduce<'a>(
    visitor: &Visitor,
    mut items: impl Iterator<Item = (usize, &'a mut Dynamic)>,
    start: Dynamic,
) -> Attempt<Dynamic> {
    items.try_fold(start, |sum, (index, item)| match visitor.arity {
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

pub(in crate::script::run) fn register(engine: &mut Engine, mixing: Mixing) {
    register_visits(engine);
    register_searches(engine);
    register_map_visits(engine);
    register_sorts(engine);
    register_named_visitors(engine);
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
    add(engine, "some", |visitor, list| Ok(visitor.position(list, 0, true)?.is_some()));
    add(engine, "all", |visitor, list| Ok(visitor.position(list, 0, false)?.is_none()));
    add(engine, "map", |visitor, list| {
        gather(list.iter_mut().enumerate().map(|it| visitor.visit(it)))
    });
    add(engine, "filter", |visitor, list| visitor.filter(list));
    add(engine, "retain", |visitor, list| visitor.keep(list, true));
    add(engine, "drain", |visitor, list| visitor.keep(list, false));
    add(engine, "for_each", |visitor, list| {
        list.iter_mut().enumerate().try_for_each(|(index, item)| {
            // Here the item is `this`, and an argument is its index.
            match visitor.arity {
                Some(1) => visitor.call(Some(item), [Dynamic::from_int(index as i64)]).map(drop),
                _ => visitor.call(Some(item), []).map(drop),
            }
        })
    });
    for (name, backwards) in [("reduce", false), ("reduce_rev", true)] {
        let run = move |context: NativeCallContext, list: &mut Array, f: FnPtr, start: Dynamic| {
            let (visitor, items) = (Visitor::new(&context, &f, 2), list.iter_mut().enumerate());
            if backwards {
                reduce(&visitor, items.rev(), start)
            } else {
                reduce(&visitor, items, start)
            }
        };
        engine.register_fn(name, run);
        engine.register_fn(name, move |context: NativeCallContext, list: &mut Array, f: FnPtr| {
            run(context, list, f, Dynamic::UNIT)
        });
    }
    engine.register_fn(
        "zip",
        |context: NativeCallContext, list: &mut Array, other: Array, f: FnPtr| {
            let visitor = Visitor::new(&context, &f, 2);
            gather(list.iter().cloned().zip(other).zip(0..).map(|((a, b), index)| {
                match visitor.arity {
                    Some(3) => visitor.call(None, [a, b, Dynamic::from_int(index)]),
                    _ => visitor.call(None, [a, b]),
                }
            }))
        },
    );
}

/// Each of these may be told where to start.
fn register_searches(engine: &mut Engine) {
    let mut add = |name: &str, run: fn(&Visitor, &mut Array, i64) -> Attempt<Dynamic>| {
        let from = move |context: NativeCallContext, list: &mut Array, f: FnPtr, start: i64| {
            run(&Visitor::new(&context, &f, 1), list, start)
        };
        engine.register_fn(name, from);
        engine.register_fn(name, move |context: NativeCallContext, list: &mut Array, f: FnPtr| {
            from(context, list, f, 0)
        });
    };
    add("index_of", |visitor, list, start| {
        Ok(visitor.position(list, start, true)?.map_or(-1, |it| it as i64).into())
    });
    add("find", |visitor, list, start| {
        Ok(visitor.position(list, start, true)?.map_or(Dynamic::UNIT, |index| list[index].clone()))
    });
    add("find_map", |visitor, list, start| {
        let start = offset(list, start);
        let mut results = list.iter_mut().enumerate().skip(start).map(|item| visitor.visit(item));
        results
            .find(|result| !result.as_ref().is_ok_and(Dynamic::is_unit))
            .unwrap_or(Ok(Dynamic::UNIT))
    });
}

fn register_map_visits(engine: &mut Engine) {
    let mut add = |name: &str, run: fn(&Visitor, &mut Map) -> Attempt<Map>| {
        engine.register_fn(name, move |context: NativeCallContext, map: &mut Map, f: FnPtr| {
            run(&Visitor::new(&context, &f, 1), map)
        });
    };
    add("map", |visitor, map| {
        let values = gather(map.iter_mut().map(|(key, value)| visitor.visit_entry(key, value)))?;
        Ok(map.keys().cloned().zip(values).collect())
    });
    add("filter", |visitor, map| visitor.part_entries(map).map(|[passed, _]| passed));
    add("retain", |visitor, map| {
        let [passed, failed] = visitor.part_entries(map)?;
        *map = passed;
        Ok(failed)
    });
    add("drain", |visitor, map| {
        let [passed, failed] = visitor.part_entries(map)?;
        *map = failed;
        Ok(passed)
    });
}

/// Rhai also takes a function's name for a closure, and would then go round our versions.
fn register_named_visitors(engine: &mut Engine) {
    fn forward(
        context: &NativeCallContext,
        list: &mut Array,
        name: &str,
        more: Option<Dynamic>,
    ) -> Attempt<Dynamic> {
        let start = [list.clone().into(), FnPtr::new(name)?.into()];
        let mut args: Array = start.into_iter().chain(more).collect();
        let mut borrowed: Vec<_> = args.iter_mut().collect();
        let result = context.call_native_fn_raw(context.fn_name(), true, &mut borrowed)?;
        *list = args.swap_remove(0).into_array()?;
        Ok(result)
    }
    for method in
        ["map", "filter", "some", "all", "dedup", "reduce", "reduce_rev", "sort", "drain", "retain"]
    {
        engine.register_fn(method, |context: NativeCallContext, list: &mut Array, name: &str| {
            forward(&context, list, name, None)
        });
    }
    for method in ["reduce", "reduce_rev"] {
        engine.register_fn(
            method,
            |context: NativeCallContext, list: &mut Array, name: &str, start: Dynamic| {
                forward(&context, list, name, Some(start))
            },
        );
    }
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
