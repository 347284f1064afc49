//! Literals, variables, and the operators that may skip a side.

use rhai::{Expr, Position};

use super::compiler::{Compiler, Covered};
use super::machine::{Halt, Machine, Memory, Operand};
use super::value::Val;
use crate::content::Arg;
use crate::script::api::{Handle, ScriptValue, hook_value};
use crate::script::syntax::tokens::unqualified;

impl Compiler<'_> {
    pub(super) fn exprs<'e>(
        &mut self,
        all: impl IntoIterator<Item = &'e Expr>,
    ) -> Covered<Vec<Operand>> {
        all.into_iter().map(|it| self.expr(it)).collect()
    }

    pub(super) fn expr(&mut self, expr: &Expr) -> Covered {
        let at = expr.start_position();
        Ok(match expr {
            Expr::Unit(_) => Operand::Constant(Val::Nothing),
            Expr::BoolConstant(truth, _) => Operand::Constant(Val::of_bool(*truth)),
            Expr::IntegerConstant(number, _) => Operand::Constant(Val::Int(*number)),
            Expr::StringConstant(text, _) => Operand::Constant(self.literal(text, at)?),
            Expr::Variable(it, ..) => self.variable(&it.1, at)?,
            Expr::InterpolatedString(parts, _) => self.interpolation(parts, at)?,
            Expr::Array(items, _) => {
                let items = self.exprs(items)?;
                Operand::node(move |machine| {
                    machine.steps += items.len() as u64 / 2;
                    let start = machine.push_all(&items)?;
                    let list = machine.gather(start);
                    machine.made_list(list)
                })
            }
            Expr::Map(it, _) => {
                let mut keys = Vec::new();
                for (place, (key, _)) in it.0.iter().enumerate() {
                    keys.push((&key.name, self.literal(&key.name, key.pos)?, place));
                }
                keys.sort_by_key(|&(name, ..)| name);
                let keys = keys.into_iter().map(|(_, key, place)| (key, place)).collect();
                map(keys, self.exprs(it.0.iter().map(|(_, value)| value))?)
            }
            Expr::And(parts, _) | Expr::Or(parts, _) => {
                let (parts, decides) = (self.exprs(parts.iter())?, matches!(expr, Expr::Or(..)));
                Operand::node(move |machine| {
                    for part in &parts {
                        machine.steps += 1;
                        if part.test(machine)? == decides {
                            return Ok(Val::of_bool(decides));
                        }
                    }
                    Ok(Val::of_bool(!decides))
                })
            }
            Expr::Coalesce(parts, _) => {
                let parts = self.exprs(parts.iter())?;
                Operand::node(move |machine| {
                    for part in &parts {
                        machine.steps += 1;
                        match part.get(machine)? {
                            Val::Nothing => {}
                            value => return Ok(value),
                        }
                    }
                    Ok(Val::Nothing)
                })
            }
            Expr::FnCall(call, at) => self.call(call, *at)?,
            Expr::Dot(..) | Expr::Index(..) => self.chain(expr)?,
            _ if self.closure_in(expr).is_some() => {
                return self.refuse("a closure that is not given straight to a list's method", at);
            }
            Expr::Stmt(it) => self.block(it.statements())?,
            Expr::FloatConstant(..) => return self.refuse("a fraction", at),
            Expr::CharConstant(..) => return self.refuse("a letter in single quotes", at),
            Expr::ThisPtr(_) => return self.refuse("`this`", at),
            _ => return self.refuse("this expression", at),
        })
    }

    fn variable(&mut self, name: &str, at: Position) -> Covered {
        if let Some(variable) = self.local(name) {
            return Ok(Operand::Slot(variable.slot));
        }
        let name = unqualified(name);
        let parameter = self.script.params.iter().position(|param| param.name == name);
        Ok(match (name, parameter) {
            ("game", _) => Operand::Constant(Val::of_handle(Handle::Game)),
            (_, Some(index)) => {
                Operand::node(move |machine| match &machine.call.parameters(machine.game)[index] {
                    Arg::Int(number) => Ok(Val::Int(*number)),
                    Arg::Bool(truth) => Ok(Val::of_bool(*truth)),
                    Arg::Text(text) => {
                        let text = Val::of_text(&mut machine.memory.heap, text);
                        machine.made(text)
                    }
                })
            }
            _ if self.functions.iter().any(|(_, it)| it.name() == name) => {
                return self.refuse("a function as a value", at);
            }
            _ if let Some(value) = self.fixed(name) => {
                // Its places are in another file.
                return self.expr(value).or_else(|why| self.refuse(why.what, at));
            }
            ("holder", _) => {
                Operand::node(|it| Ok(hook_value(&mut it.memory.heap, it.call.holder(), it.game)))
            }
            ("source", _) => {
                Operand::node(|it| Ok(hook_value(&mut it.memory.heap, it.call.source(), it.game)))
            }
            _ => return self.refuse(format!("the unknown variable `{name}`"), at),
        })
    }

    fn interpolation(&mut self, parts: &[Expr], at: Position) -> Covered {
        if self.function("to_string", None).is_some() {
            return self.refuse("a `to_string` of its own", at);
        }
        // Each part is turned into text before the next is worked out.
        let spelt = |part: Operand| match part {
            Operand::Constant(Val::Text(_)) => part,
            _ => Operand::node(move |machine| match part.get(machine)? {
                Val::List(_) | Val::Map(_) | Val::Range(..) => Err(Halt),
                value => machine.spelt(value),
            }),
        };
        let parts: Vec<Operand> = self.exprs(parts)?.into_iter().map(spelt).collect();
        Ok(Operand::node(move |machine| {
            machine.steps += parts.len() as u64 / 2;
            let start = machine.push_all(&parts)?;
            let Memory { heap, stack, .. } = &mut *machine.memory;
            let text = Machine::joined(heap, &stack[start..]);
            stack.truncate(start);
            text
        }))
    }
}

/// Each of `keys` has the place of its value among `values`.
fn map(keys: Vec<(Val, usize)>, values: Vec<Operand>) -> Operand {
    Operand::node(move |machine| {
        machine.steps += values.len() as u64 / 2;
        let first = machine.push_all(&values)?;
        let Memory { heap, stack, .. } = &mut *machine.memory;
        let start = heap.items.len();
        heap.items.extend(keys.iter().flat_map(|&(key, place)| [key, stack[first + place]]));
        stack.truncate(first);
        let entries = heap.items_from(start);
        machine.made_list(entries).map(|_| Val::Map(entries))
    })
}
