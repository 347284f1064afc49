//! Calls: of operators, of the script's own functions, of the table's members, and of Rhai's.

use rhai::{FnCallExpr, Position};

use super::builtins::{self, Builtin};
use super::compiler::{Compiler, Covered};
use super::machine::{Flow, Halt, Machine, Operand};
use super::operators;
use super::value::{Packed, Val};
use crate::script::api::{Implementation, ScriptValue, Type, Use, implementations};

/// The place of a list among the types that have members. The others come before it.
const LIST: usize = Packed::TYPES.len();

#[inline(always)]
fn receiver(value: &Val) -> usize {
    match value {
        Val::Handle(handle) => handle.type_index().min(LIST),
        Val::List(_) => LIST,
        _ => LIST + 1,
    }
}

/// What one name does for each type of receiver.
#[derive(Clone, Copy)]
struct Method {
    members: [Option<Implementation<Val>>; LIST + 2],
    builtin: Option<Builtin>,
}

impl Method {
    fn on<const N: usize>(self, operands: Vec<Operand>) -> Option<Operand> {
        with_values::<N>(
            operands,
            #[inline(always)]
            move |machine, values| self.apply(machine, values),
        )
    }

    #[inline(always)]
    fn apply(&self, machine: &mut Machine<'_>, values: &[&Val]) -> Flow {
        match (self.members[receiver(values[0])], self.builtin) {
            (Some(member), _) => machine.use_member(member, values),
            (None, Some(builtin)) => {
                machine.steps += 1;
                builtin(machine, values)
            }
            (None, None) => Err(Halt),
        }
    }
}

/// Evaluates `N` values in order, and hands them on.
fn with_values<const N: usize>(
    operands: Vec<Operand>,
    apply: impl Fn(&mut Machine<'_>, &[&Val]) -> Flow + 'static,
) -> Option<Operand> {
    let operands: [Operand; N] = operands.try_into().ok()?;
    Some(Operand::node(move |machine| {
        let mut values = [Val::Nothing; N];
        for (value, operand) in values.iter_mut().zip(&operands) {
            *value = operand.get(machine)?;
        }
        apply(machine, &values.each_ref())
    }))
}

impl Compiler<'_> {
    /// `arity` leaves out the receiver, and is `None` for a property.
    fn member(
        &mut self,
        on: Type,
        name: &str,
        arity: Option<usize>,
    ) -> Option<Implementation<Val>> {
        let mut all = implementations::<Val>();
        let (member, code) =
            all.find(|(it, _)| it.on == on && it.name() == name && it.arity() == arity)?;
        self.asks |= member.kind == Use::Question;
        self.acts |= member.kind.is_effect();
        Some(code)
    }

    /// A property, or a method whose receiver and arguments are `values`.
    pub(super) fn method(
        &mut self,
        name: &str,
        is_property: bool,
        values: Vec<Operand>,
        at: Position,
    ) -> Covered {
        let arity = (!is_property).then(|| values.len() - 1);
        let mut receivers = Packed::TYPES.into_iter().chain([Type::List]);
        let members = std::array::from_fn(|_| self.member(receivers.next()?, name, arity));
        let is_callable = !is_property || matches!(name, "len" | "is_empty");
        let builtin = builtins::builtin(name, values.len()).filter(|_| is_callable);
        let method = Method { members, builtin };
        let compiled = match values.len() {
            _ if builtin.is_none() && members.iter().all(Option::is_none) => None,
            1 => method.on::<1>(values),
            2 => method.on::<2>(values),
            3 => method.on::<3>(values),
            _ => method.on::<4>(values),
        };
        compiled.map_or_else(|| self.refuse(format!("`{name}`"), at), Ok)
    }

    /// A call that has no dot before it, or an operator.
    pub(super) fn call(&mut self, call: &FnCallExpr, at: Position) -> Covered {
        let name = call.name.as_str();
        if !rhai::is_valid_identifier(name) && name != "type_of" {
            let mut sides = self.exprs(&call.args)?.into_iter();
            let compiled = match (sides.next(), sides.next()) {
                (Some(left), Some(right)) => operators::between(name, left, right),
                (only, _) => only.and_then(|only| operators::before(name, only)),
            };
            return compiled.map_or_else(|| self.refuse(format!("`{name}`"), at), Ok);
        }
        if call.capture_parent_scope || builtins::NOT_FOR_CONSTANTS.contains(&name) {
            return self.refuse(format!("`{name}`, called so"), at);
        }
        let args = self.sealed(|this| this.exprs(&call.args))?;
        if let Some(index) = self.function(name, Some(args.len())) {
            self.callees.push(index);
            return Ok(Operand::node(move |machine| {
                let base = machine.push_all(&args)?;
                machine.call_function(index, base)
            }));
        }
        match self.member(Type::Nothing, name, Some(args.len())) {
            Some(function) if args.len() == 1 => {
                let takes_anything = name == "log";
                let compiled = with_values::<1>(args, move |machine, values| match *values[0] {
                    value if takes_anything && value.text(&machine.memory.heap).is_none() => {
                        let value = machine.spelt(value)?;
                        let line = Machine::joined(&mut machine.memory.heap, &[value])?;
                        machine.use_member(function, &[&line])
                    }
                    _ => machine.use_member(function, values),
                });
                compiled.map_or_else(|| self.refuse(format!("`{name}`"), at), Ok)
            }
            _ if args.is_empty() => self.refuse(format!("`{name}`"), at),
            _ => self.method(name, false, args, at),
        }
    }
}
