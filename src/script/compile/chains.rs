//! Chains of properties, indexes and methods, such as `me.owner.army[0].has("beast")`.

use rhai::{ASTFlags, Expr, FnCallExpr, Position};

use super::builtins;
use super::compiler::{Compiler, Covered};
use super::machine::{Halt, Operand};
use super::statements::sequence;
use super::value::Val;
use crate::script::syntax::tokens::unqualified;
use crate::script::syntax::tree::{first_link, rest_of_chain};

struct Link<'e> {
    expr: &'e Expr,
    is_index: bool,
    /// `?.` and `?[` end the chain at `()`.
    is_optional: bool,
    /// Its index or its arguments, but for a closure.
    args: Vec<Operand>,
}

impl Compiler<'_> {
    /// As in Rhai, every index and argument of a chain is worked out before its start.
    pub(super) fn chain(&mut self, chain: &Expr) -> Covered {
        let (Expr::Dot(it, ..) | Expr::Index(it, ..)) = chain else { return self.expr(chain) };
        let (root, mut before, mut links) = (&it.lhs, Vec::new(), Vec::new());
        for joint in std::iter::successors(Some(chain), |joint| rest_of_chain(joint)) {
            let Some(expr) = first_link(joint) else { break };
            let is_index = matches!(joint, Expr::Index(..));
            let written = match expr {
                _ if is_index => std::slice::from_ref(expr),
                Expr::MethodCall(call, _) => &call.args[..],
                _ => &[],
            };
            let mut args = Vec::new();
            for (place, arg) in written.iter().enumerate() {
                if is_index || place > 0 || self.closure_in(arg).is_none() {
                    let value = self.sealed(|this| this.expr(arg))?;
                    args.push(self.hoisted(value, arg, &mut before)?);
                }
            }
            let is_optional = joint.options().contains(ASTFlags::NEGATED);
            links.push(Link { expr, is_index, is_optional, args });
        }
        let start = self.sealed(|this| this.expr(root))?;
        before.push(self.links(start, root, true, &mut links.into_iter())?);
        Ok(sequence(before))
    }

    fn links<'e>(
        &mut self,
        on: Operand,
        root: &Expr,
        is_first: bool,
        links: &mut impl Iterator<Item = Link<'e>>,
    ) -> Covered {
        let Some(link) = links.next() else { return Ok(on) };
        if !link.is_optional {
            let next = self.link(on, root, is_first, link)?;
            return self.links(next, root, false, links);
        }
        let slot = self.spare_slot(link.expr.position())?;
        let next = self.link(Operand::Slot(slot), root, is_first, link)?;
        let rest = self.links(next, root, false, links)?;
        Ok(Operand::node(move |machine| match on.get(machine)? {
            Val::Nothing => Ok(Val::Nothing),
            value => {
                machine.set(slot, value);
                rest.get(machine)
            }
        }))
    }

    fn link(&mut self, on: Operand, root: &Expr, is_first: bool, link: Link<'_>) -> Covered {
        let Link { expr, mut args, .. } = link;
        match expr {
            _ if link.is_index
                && let Some(index) = args.pop() =>
            {
                Ok(Operand::node(move |machine| {
                    let (list, index) = (on.get(machine)?, index.get(machine)?);
                    machine.steps += 1;
                    builtins::item(&machine.memory.heap, list, index)
                }))
            }
            Expr::Property(it, at) => self.method(&it.2, true, vec![on], *at),
            Expr::MethodCall(call, at) => self.method_call(on, (root, is_first), call, args, *at),
            _ => self.refuse("this expression", expr.start_position()),
        }
    }

    fn method_call(
        &mut self,
        on: Operand,
        (root, is_first): (&Expr, bool),
        call: &FnCallExpr,
        mut args: Vec<Operand>,
        at: Position,
    ) -> Covered {
        let name = call.name.as_str();
        if self.function(name, Some(call.args.len())).is_some() {
            return self.refuse("a helper that is called as a method", at);
        }
        if builtins::NOT_FOR_CONSTANTS.contains(&name) && self.is_constant(root) {
            return self.refuse(format!("`{name}` of a constant"), at);
        }
        let variable = |this: &Self| match is_first {
            true => this.target(root),
            false => this.refuse(format!("`{name}` of anything but a variable"), at),
        };
        if let Some(closure) = call.args.first().filter(|_| args.len() < call.args.len()) {
            let sorts = matches!(name, "sort" | "sort_by");
            let visit = self.visit(if sorts { "order" } else { name }, on, closure, args, at)?;
            let Some(slot) = sorts.then(|| variable(self)).transpose()? else { return Ok(visit) };
            return Ok(Operand::node(move |machine| {
                let sorted = visit.get(machine)?;
                machine.set(slot, sorted);
                Ok(Val::Nothing)
            }));
        }
        let Some(change) = builtins::change(name, args.len()) else {
            args.insert(0, on);
            return self.method(name, false, args, at);
        };
        let (slot, arg) = (variable(self)?, args.pop().unwrap_or(Operand::Constant(Val::Nothing)));
        Ok(Operand::node(move |machine| {
            let (Val::List(list), arg) = (machine.slot(slot), arg.get(machine)?) else {
                return Err(Halt);
            };
            machine.steps += 1;
            let (list, result) = change(machine, list, arg)?;
            machine.set(slot, list);
            Ok(result)
        }))
    }

    fn is_constant(&self, root: &Expr) -> bool {
        let Expr::Variable(it, ..) = root else { return false };
        let name = unqualified(&it.1);
        self.local(&it.1).map_or(self.fixed(name).is_some(), |variable| variable.is_constant)
    }
}
