//! Follows values through a function without running it, and notes what it calls and names.
//! Where a type cannot be known, only what would be wrong for every type is a fault.

use std::rc::Rc;

use rhai::{ASTFlags, Expr, FlowControl, OpAssignment, Position, Stmt};

use super::context::Context;
use super::findings::{CURSOR, Findings, Said};
use super::values::{Detail, Value};
use super::walker::Walker;
use super::{messages, results, warnings};
use crate::script::api::Type;
use crate::script::syntax::declare::constants;
use crate::script::syntax::file::{File, Function};
use crate::script::syntax::tokens::unqualified;
use crate::script::syntax::tree;

/// `args` are the types of a hook's arguments, and `None` for a helper. Also gives its result.
pub(super) fn follow_function<'a>(
    context: &'a Context<'a>,
    (file, function): (&'a File, &Function),
    args: Option<&[Type]>,
) -> (Findings, Value<'a>) {
    let args: Vec<_> = match args {
        Some(types) => types.iter().map(|&of| of.into()).collect(),
        None => vec![Value::new(Type::Any, Detail::Argument); function.def.params.len()],
    };
    let mut walker = Walker::new(context, file);
    let result = walker.enter(function, 0, &args);
    (walker.found, result)
}

pub(in crate::script) fn follow_top_level(context: &Context) -> Findings {
    let mut walker = Walker::new(context, context.file);
    walker.block(context.file.statements());
    walker.found
}

impl<'a> Walker<'a> {
    /// The first `captured` arguments of a closure are variables that are already in scope.
    pub(super) fn enter(
        &mut self,
        it: &Function,
        captured: usize,
        args: &[Value<'a>],
    ) -> Value<'a> {
        let (depth, exits) = (self.frame.scope.len(), self.frame.exits);
        let outer = std::mem::take(&mut self.frame.returned);
        for (at, name) in it.def.params.iter().skip(captured).enumerate() {
            self.declare(name, args.get(at).cloned().unwrap_or_else(Value::unknown));
        }
        let last = self.block(it.body());
        self.frame.scope.truncate(depth);
        self.frame.exits = exits;
        let result = std::mem::replace(&mut self.frame.returned, outer).or(last);
        self.made(result, it.def.body.start_position())
    }

    fn block(&mut self, statements: &[Stmt]) -> Value<'a> {
        let depth = self.frame.scope.len();
        let (mut last, mut ends) = (Type::Nothing.into(), true);
        for statement in statements.iter().filter(|it| !it.is_noop()) {
            last = self.statement(statement);
            ends &= !last.0.is_empty();
        }
        self.frame.scope.truncate(depth);
        if ends { last } else { Value::default() }
    }

    fn branch(&mut self, statements: &[Stmt]) -> Value<'a> {
        self.in_branch(|walker| walker.block(statements))
    }

    fn statement(&mut self, statement: &Stmt) -> Value<'a> {
        let (depth, exits) = (self.frame.scope.len(), self.frame.exits);
        // A loop that something leaves may give any value, or never reach its end.
        let after_loop = |walker: &Self| {
            if walker.frame.exits == exits { Type::Nothing.into() } else { Value::unknown() }
        };
        let value = match statement {
            Stmt::Var(it, _, at) => {
                let value = self.expr(&it.1);
                self.declare(&it.0.name, value);
                return self.made(Type::Nothing.into(), *at);
            }
            Stmt::If(it, _) => self.decision(it),
            Stmt::While(it, _) | Stmt::Do(it, ..) => {
                self.condition(&it.expr);
                self.branch(it.body.statements());
                after_loop(self)
            }
            Stmt::For(it, _) => {
                let list = self.expr(&it.2.expr);
                self.declare(&it.0.name, list.item());
                it.1.iter().for_each(|counter| self.declare(&counter.name, Type::Number.into()));
                self.branch(it.2.body.statements());
                after_loop(self)
            }
            Stmt::TryCatch(it, _) => {
                self.tries += 1;
                self.branch(it.body.statements());
                self.tries -= 1;
                if let Expr::Variable(error, ..) = &it.expr {
                    self.declare(&error.1, Value::unknown());
                }
                self.branch(it.branch.statements());
                Value::unknown()
            }
            Stmt::Switch(it, _) => {
                let value = self.expr(&it.0);
                for label in tree::case_labels(self.frame.file, it.0.start_position()) {
                    let text = self.expr(&label);
                    self.compared((&it.0, &value), &text, label.position());
                }
                let cases = it.1.expressions.iter().flat_map(|case| {
                    self.in_branch(|walker| {
                        walker.expr(&case.lhs);
                        walker.expr(&case.rhs).0
                    })
                });
                Value(cases.collect())
            }
            Stmt::Assignment(it) => {
                self.assignment(&it.1.lhs, &it.0, &it.1.rhs);
                Type::Nothing.into()
            }
            Stmt::FnCall(call, at) => self.call(None, call, *at),
            Stmt::Block(it) => self.block(it.statements()),
            Stmt::Expr(it) => self.expr(it),
            Stmt::Return(it, flags, at) | Stmt::BreakLoop(it, flags, at) => {
                let value = it.as_ref().map_or(Type::Nothing.into(), |it| self.expr(it));
                // With that flag it is a `throw`.
                if matches!(statement, Stmt::Return(..)) && !flags.contains(ASTFlags::BREAK) {
                    let value = self.made(value, *at);
                    self.frame.returned.0.extend(value.0);
                }
                self.frame.exits += 1;
                Value::default()
            }
            _ => Value::unknown(),
        };
        self.frame.scope.truncate(depth);
        self.made(value, statement.position())
    }

    fn decision(&mut self, it: &FlowControl) -> Value<'a> {
        let has_returned = !self.frame.returned.0.is_empty();
        self.condition(&it.expr);
        let yes = self.branch(it.body.statements());
        let no = match it.branch.statements() {
            // An earlier `if` with a `return` may have covered the other case.
            [] if has_returned && yes.0.is_empty() => Value::unknown(),
            [] => Value::new(Type::Nothing, Detail::MissingElse),
            statements => self.branch(statements),
        };
        yes.or(no)
    }

    fn condition(&mut self, expr: &Expr) {
        let value = self.expr(expr);
        // This is how Rhai reads `loop`.
        if !matches!(expr, Expr::Unit(_)) {
            self.warn(warnings::no_condition(self.frame.file, &value, expr.start_position()));
        }
    }

    fn assignment(&mut self, target: &Expr, sign: &OpAssignment, value: &Expr) {
        let value = self.expr(value);
        let Expr::Variable(it, _, at) = target else {
            self.written = tree::last_property(target).map(|(_, at)| at);
            self.expr(target);
            return;
        };
        let Some(old) = self.local(&it.1).cloned() else {
            return self.fault(messages::constant(unqualified(&it.1)), *at);
        };
        let new = match sign.get_op_assignment_info() {
            Some((.., sign)) => results::of_operator(sign, &[old, value]),
            None if value.may_be_fraction() => value,
            None => self.unsettled(old.or(value)),
        };
        let new = if new.may_be_fraction() { new } else { self.unsettled(new) };
        let new = self.made(new, *at).handed_on().held();
        self.local(&it.1).into_iter().for_each(|local| *local = new.clone());
    }

    pub(super) fn expr(&mut self, expr: &Expr) -> Value<'a> {
        self.argument_value(expr, &[])
    }

    /// If `expr` is a closure or a function, it will be given `args`.
    pub(super) fn argument_value(&mut self, expr: &Expr, args: &[Value<'a>]) -> Value<'a> {
        self.fuel = self.fuel.saturating_sub(usize::from(!self.calls.is_empty()));
        let value = match expr {
            _ if let Some(result) = self.closure(expr, args) => {
                Value::new(Type::Any, Detail::Gives(Rc::new(result)))
            }
            Expr::IntegerConstant(..) => Type::Number.into(),
            Expr::FloatConstant(..) => Value::fraction(),
            Expr::BoolConstant(..) => Type::Bool.into(),
            Expr::Unit(_) => Type::Nothing.into(),
            Expr::StringConstant(text, _) => {
                Value::new(Type::Text, Detail::Text(Said::Literal(text.to_string())))
            }
            Expr::InterpolatedString(parts, _) => {
                parts.iter().for_each(|part| _ = self.expr(part));
                Type::Text.into()
            }
            Expr::Array(items, _) => {
                let items = Value(items.iter().flat_map(|item| self.expr(item).0).collect());
                Value::new(Type::List, Detail::Items(Rc::new(items)))
            }
            Expr::Variable(it, _, at) => self.variable(&it.1, *at, args),
            Expr::FnCall(call, at) => self.call(None, call, *at),
            Expr::Dot(it, ..) | Expr::Index(it, ..) => {
                let on = self.expr(&it.lhs);
                self.chain(on, Some(&it.lhs), expr)
            }
            Expr::And(parts, _) | Expr::Or(parts, _) => {
                self.in_branch(|walker| parts.iter().for_each(|part| walker.condition(part)));
                Type::Bool.into()
            }
            Expr::Coalesce(parts, _) => self.in_branch(|walker| {
                let cases = parts.iter().flat_map(|part| walker.expr(part).0);
                let cases = Value(cases.filter(|case| case.of != Type::Nothing).collect());
                cases.or(Value::unknown()).handed_on().held()
            }),
            Expr::Map(it, _) => {
                it.0.iter().for_each(|(_, value)| _ = self.expr(value));
                Value::unknown()
            }
            Expr::Stmt(it) => self.block(it.statements()),
            _ => Value::unknown(),
        };
        self.made(value, expr.position())
    }

    fn variable(&mut self, name: &str, at: Position, args: &[Value<'a>]) -> Value<'a> {
        if let Some(value) = self.local(name) {
            return value.clone();
        }
        let name = unqualified(name);
        if name == CURSOR {
            let locals = self.frame.scope.iter().rev();
            self.found.at_cursor.extend(locals.map(|(name, value)| (name.clone(), value.of())));
        }
        if name == "game" {
            return Type::Game.into();
        }
        if self.context.is_expression && messages::seat_named(name).is_some() {
            return Type::Player.into();
        }
        match constants(self.frame.file).find(|constant| constant.0 == name).map(|it| it.1) {
            Some(Expr::StringConstant(..)) => {
                Value::new(Type::Text, Detail::Text(Said::Constant(name.to_owned())))
            }
            Some(Expr::IntegerConstant(..)) => Type::Number.into(),
            Some(Expr::FloatConstant(..)) => Value::fraction(),
            Some(Expr::BoolConstant(..)) => Type::Bool.into(),
            Some(list @ Expr::Array(items, _))
                if items.len() <= 64
                    && items.iter().all(|it| matches!(it, Expr::StringConstant(..))) =>
            {
                self.expr(list).handed_on()
            }
            Some(_) => Value::unknown(),
            None if let Some(index) = self.context.find(name, None) => {
                let result = self.in_branch(|walker| walker.helper(index, args, at));
                Value::new(Type::Any, Detail::Gives(Rc::new(result)))
            }
            None if name == "holder" && !self.context.is_expression => self.context.holder.into(),
            None => {
                if self.context.is_expression {
                    self.fault(messages::variable(name), at);
                }
                Value::unknown()
            }
        }
    }

    /// Follows the link after the `.` or `[` that is `joint`, and then the rest of the chain.
    /// `root` is what `on` is written as, at the first link.
    fn chain(&mut self, on: Value<'a>, root: Option<&Expr>, joint: &Expr) -> Value<'a> {
        let gives = match tree::first_link(joint) {
            Some(link) if matches!(joint, Expr::Index(..)) => {
                self.expr(link);
                // The items of a list such as `["defence", "round"]` are not kept apart.
                let is_record = on.written_items().is_some_and(|items| items.0.len() > 1)
                    && matches!(link, Expr::IntegerConstant(..));
                self.made(if is_record { Value::unknown() } else { on.item() }, link.position())
            }
            Some(Expr::Property(it, at)) => {
                let value = self.property(&on, &it.2, *at);
                self.made(value, *at)
            }
            Some(Expr::MethodCall(call, at)) => {
                let value = self.call(Some(on), call, *at);
                self.after_method(root, call);
                self.made(value, *at)
            }
            _ => Value::unknown(),
        };
        match tree::rest_of_chain(joint) {
            Some(rest) => self.chain(gives, None, rest),
            None => gives,
        }
    }
}
