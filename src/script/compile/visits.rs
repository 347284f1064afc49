//! A list's methods that take a closure. The closure is compiled in place, so it reads the
//! variables around it as they are, and nothing is captured.

use rhai::{Expr, Position};

use super::builtins::sorted;
use super::compiler::{Compiler, Covered};
use super::machine::{Flow, Halt, Machine, Operand};
use super::value::{Span, Val};
use crate::script::api::ScriptValue;
use crate::script::syntax::file::Function;
use crate::script::syntax::tree;

struct Closure {
    /// The slot of its first argument. A second has the next.
    first: usize,
    arity: usize,
    body: Operand,
}

impl Closure {
    #[inline(always)]
    fn call(&self, machine: &mut Machine<'_>, first: Val, second: Val) -> Flow {
        machine.set(self.first, first);
        if self.arity == 2 {
            machine.set(self.first + 1, second);
        }
        machine.enter(&self.body)
    }

    /// It takes the item, or the item and its index.
    #[inline(always)]
    fn visit(&self, machine: &mut Machine<'_>, list: Span, at: usize) -> Flow {
        self.call(machine, machine.memory.heap.list(list)[at], Val::Int(at as i64))
    }

    /// The index of the first item for which it gives `wanted`. What is no `true` counts as `false`.
    #[inline(always)]
    fn position(&self, machine: &mut Machine<'_>, list: Span, wanted: bool) -> Flow<Option<usize>> {
        for at in 0..list.len() {
            if matches!(self.visit(machine, list, at)?, Val::True) == wanted {
                return Ok(Some(at));
            }
        }
        Ok(None)
    }
}

fn over(list: Operand, visit: impl Fn(&mut Machine<'_>, Span) -> Flow + 'static) -> Operand {
    Operand::node(move |machine| match list.get(machine)? {
        Val::List(list) => visit(machine, list),
        _ => Err(Halt),
    })
}

impl<'a> Compiler<'a> {
    /// The function that `expr` is, if it is a closure, and how many variables it captures.
    pub(super) fn closure_in(&self, expr: &Expr) -> Option<(&'a Function, usize)> {
        let (name, captured) = tree::closure(expr)?;
        Some((self.file.functions().iter().find(|it| it.name() == name)?, captured))
    }

    fn closure(&mut self, expr: &Expr, at: Position) -> Covered<Closure> {
        let Some((function, captured)) = self.closure_in(expr) else {
            return self.refuse("this closure", at);
        };
        self.sealed(|this| {
            let (first, own) = (this.slots, &function.def.params[captured..]);
            for name in own {
                this.declare(name, false, at)?;
            }
            Ok(Closure { first, arity: own.len(), body: this.block(function.body())? })
        })
    }

    /// `more` are the arguments after the closure.
    pub(super) fn visit(
        &mut self,
        name: &str,
        list: Operand,
        closure: &Expr,
        mut more: Vec<Operand>,
        at: Position,
    ) -> Covered {
        let closure = self.closure(closure, at)?;
        Ok(match (name, closure.arity, more.len()) {
            ("some", 1 | 2, 0) => over(list, move |machine, list| {
                Ok(Val::of_bool(closure.position(machine, list, true)?.is_some()))
            }),
            ("all", 1 | 2, 0) => over(list, move |machine, list| {
                Ok(Val::of_bool(closure.position(machine, list, false)?.is_none()))
            }),
            ("index_of", 1 | 2, 0) => over(list, move |machine, list| {
                Ok(Val::Int(closure.position(machine, list, true)?.map_or(-1, |at| at as i64)))
            }),
            ("find", 1 | 2, 0) => over(list, move |machine, list| {
                let found = closure.position(machine, list, true)?;
                Ok(found.map_or(Val::Nothing, |at| machine.memory.heap.list(list)[at]))
            }),
            ("filter", 1 | 2, 0) => over(list, move |machine, list| {
                let start = machine.memory.stack.len();
                for at in 0..list.len() {
                    if let Val::True = closure.visit(machine, list, at)? {
                        machine.memory.stack.push(machine.memory.heap.list(list)[at]);
                    }
                }
                let kept = machine.gather(start);
                machine.made(Val::List(kept))
            }),
            ("map", 1 | 2, 0) => over(list, move |machine, list| {
                let start = machine.memory.stack.len();
                for at in 0..list.len() {
                    let result = closure.visit(machine, list, at)?;
                    machine.memory.stack.push(result);
                }
                let results = machine.gather(start);
                machine.made_list(results)
            }),
            ("reduce", 2, 0 | 1) => {
                let start = more.pop().unwrap_or(Operand::Constant(Val::Nothing));
                over(list, move |machine, list| {
                    (0..list.len()).try_fold(start.get(machine)?, |sum, at| {
                        closure.call(machine, sum, machine.memory.heap.list(list)[at])
                    })
                })
            }
            ("order" | "order_by", 2, 0) => over(list, move |machine, list| {
                sorted(machine, list, &|machine, a, b| match closure.call(machine, a, b)? {
                    Val::Int(difference) => Ok(difference < 0),
                    Val::True => Ok(true),
                    Val::False => Ok(false),
                    _ => Err(Halt),
                })
            }),
            _ => return self.refuse(format!("`{name}` with such a closure"), at),
        })
    }
}
