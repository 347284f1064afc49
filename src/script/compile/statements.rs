//! Statements, and the bodies of functions.

use rhai::{ASTFlags, Expr, FlowControl, OpAssignment, Stmt};

use super::compiler::{Compiler, Covered};
use super::machine::{Flow, Function, Halt, Jump, Machine, Operand};
use super::operators;
use super::value::Val;

const NOTHING: Operand = Operand::Constant(Val::Nothing);

/// Runs a loop's body once. `Some` is the value of a `break`.
#[inline(always)]
fn lap(machine: &mut Machine<'_>, body: &Operand) -> Flow<Option<Val>> {
    machine.lap()?;
    match body.get(machine) {
        Ok(_) => Ok(None),
        Err(Halt) => match machine.jump.take_if(|jump| *jump != Jump::Return) {
            Some(Jump::Break) => Ok(Some(machine.result)),
            Some(_) => Ok(None),
            None => Err(Halt),
        },
    }
}

fn assign(slot: usize, value: Operand) -> Operand {
    Operand::node(move |machine| {
        let value = value.get(machine)?;
        machine.steps += 1;
        machine.set(slot, value);
        Ok(Val::Nothing)
    })
}

/// Its value is the last one's.
pub(super) fn sequence(mut all: Vec<Operand>) -> Operand {
    let Some(last) = all.pop() else { return NOTHING };
    all.retain(|each| matches!(each, Operand::Node(_)));
    if all.is_empty() {
        return last;
    }
    Operand::node(move |machine| {
        for each in &all {
            each.get(machine)?;
        }
        last.get(machine)
    })
}

impl Compiler<'_> {
    pub(super) fn whole_function(&mut self, index: usize) -> Covered<Function> {
        let (file, function) = self.functions[index];
        let at = function.position.unwrap_or_default();
        self.begin(file);
        if self
            .functions
            .iter()
            .any(|(_, it)| it.name() == function.name() && it.def.this_type.is_some())
        {
            return self.refuse("a method of a type", at);
        }
        for name in &function.def.params {
            self.declare(name, false, at)?;
        }
        let (mut body, mut may_ask_late) = (Vec::new(), false);
        for statement in function.body() {
            self.asks = false;
            body.push(self.statement(statement)?);
            may_ask_late |= self.asks && self.acts;
        }
        may_ask_late |= !self.callees.is_empty();
        Ok(Function { slots: self.slots, body: sequence(body), may_ask_late })
    }

    pub(super) fn block(&mut self, statements: &[Stmt]) -> Covered {
        self.scoped(|this| statements.iter().map(|it| this.statement(it)).collect::<Covered<_>>())
            .map(sequence)
    }

    /// A slot with a value that is worked out first.
    pub(super) fn hoisted(
        &mut self,
        value: Operand,
        expr: &Expr,
        before: &mut Vec<Operand>,
    ) -> Covered {
        if !matches!(value, Operand::Node(_)) {
            return Ok(value);
        }
        let slot = self.spare_slot(expr.start_position())?;
        before.push(Operand::node(move |machine| {
            let value = value.get(machine)?;
            machine.set(slot, value);
            Ok(Val::Nothing)
        }));
        Ok(Operand::Slot(slot))
    }

    fn statement(&mut self, statement: &Stmt) -> Covered {
        let at = statement.position();
        Ok(match statement {
            Stmt::Noop(_) => NOTHING,
            Stmt::Expr(it) => self.expr(it)?,
            Stmt::FnCall(call, at) => self.call(call, *at)?,
            Stmt::Block(it) => self.block(it.statements())?,
            Stmt::Var(it, flags, _) => {
                let value = self.expr(&it.1)?;
                assign(self.declare(&it.0.name, flags.contains(ASTFlags::CONSTANT), at)?, value)
            }
            Stmt::Assignment(it) => self.assignment(&it.1.lhs, &it.0, &it.1.rhs)?,
            Stmt::If(it, _) => {
                let test = self.expr(&it.expr)?;
                let (yes, no) =
                    (self.block(it.body.statements())?, self.block(it.branch.statements())?);
                Operand::node(move |machine| {
                    machine.steps += 1;
                    if test.test(machine)? { yes.get(machine) } else { no.get(machine) }
                })
            }
            Stmt::Switch(it, _) => self.switch(&it.0, &it.1, at)?,
            Stmt::While(it, _) => self.repeat(it)?,
            Stmt::For(it, _) => {
                let all = self.expr(&it.2.expr)?;
                self.scoped(|this| {
                    let counter =
                        it.1.as_ref().map(|it| this.declare(&it.name, false, at)).transpose()?;
                    let item = this.declare(&it.0.name, false, at)?;
                    Ok(for_each(all, item, counter, this.block(it.2.body.statements())?))
                })?
            }
            // With that flag it is a `throw`.
            Stmt::Return(_, flags, _) if flags.contains(ASTFlags::BREAK) => {
                Operand::node(|_| Err(Halt))
            }
            Stmt::Return(value, flags, _) | Stmt::BreakLoop(value, flags, _) => {
                let value = value.as_ref().map_or(Ok(NOTHING), |it| self.expr(it))?;
                let jump = match statement {
                    Stmt::Return(..) => Jump::Return,
                    _ if flags.contains(ASTFlags::BREAK) => Jump::Break,
                    _ => Jump::Continue,
                };
                Operand::node(move |machine| {
                    machine.result = value.get(machine)?;
                    machine.jump = Some(jump);
                    Err(Halt)
                })
            }
            Stmt::TryCatch(..) => return self.refuse("`try`", at),
            Stmt::Do(..) => return self.refuse("`do`", at),
            _ => return self.refuse("this statement", at),
        })
    }

    fn assignment(&mut self, target: &Expr, sign: &OpAssignment, value: &Expr) -> Covered {
        let slot = self.target(target)?;
        let Some((.., sign)) = sign.get_op_assignment_info() else {
            return Ok(assign(slot, self.expr(value)?));
        };
        let value = self.sealed(|this| this.expr(value))?;
        let is_arithmetic = matches!(sign, "+" | "-" | "*" | "/" | "%");
        match operators::between(sign, Operand::Slot(slot), value).filter(|_| is_arithmetic) {
            Some(value) => Ok(assign(slot, value)),
            None => self.refuse(format!("`{sign}=`"), target.position()),
        }
    }

    /// `while` and `loop`.
    fn repeat(&mut self, it: &FlowControl) -> Covered {
        let test = match it.expr {
            Expr::Unit(_) => Operand::Constant(Val::True),
            _ => self.expr(&it.expr)?,
        };
        let body = self.block(it.body.statements())?;
        Ok(Operand::node(move |machine| {
            while test.test(machine)? {
                if let Some(value) = lap(machine, &body)? {
                    return Ok(value);
                }
            }
            Ok(Val::Nothing)
        }))
    }
}

fn for_each(all: Operand, item: usize, counter: Option<usize>, body: Operand) -> Operand {
    Operand::node(move |machine| {
        let all = all.get(machine)?;
        let count = match all {
            Val::List(list) => list.len(),
            Val::Range(numbers) => numbers.range().count(),
            _ => return Err(Halt),
        };
        for at in 0..count {
            let value = match all {
                Val::List(list) => machine.memory.heap.list(list)[at],
                Val::Range(numbers) => Val::Int(numbers.range().start + at as i64),
                _ => Val::Nothing,
            };
            machine.set(item, value);
            if let Some(counter) = counter {
                machine.set(counter, Val::Int(at as i64));
            }
            if let Some(value) = lap(machine, &body)? {
                return Ok(value);
            }
        }
        Ok(Val::Nothing)
    })
}
