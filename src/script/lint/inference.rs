//! Follows types through a function without running it, and notes what it calls and names.
//! Where a type cannot be known, only what would be wrong for every type is a fault.

use rhai::{ASTFlags, ASTNode, Expr, FnCallExpr, FnPtr, Position, Stmt};

use super::context::Context;
use super::findings::{Findings, Mention, Said};
use super::{messages, warnings};
use crate::base::Diagnostic;
use crate::script::api::{API, ATTACK_OPTIONS, Member, Mistake, Type, Use, Word, unknown_option};
use crate::script::syntax::declare::constants;
use crate::script::syntax::file::Function;
use crate::script::syntax::{builtins, tree};

/// `args` are the types of the function's first arguments.
pub(super) fn follow_function(context: &Context, function: &Function, args: &[Type]) -> Findings {
    let mut walker = Walker::new(context);
    walker.enter(function, 0, args);
    walker.found
}

pub(in crate::script) fn follow_top_level(context: &Context) -> Findings {
    let mut walker = Walker::new(context);
    walker.block(context.file.statements());
    walker.found
}

struct Walker<'a> {
    context: &'a Context<'a>,
    scope: Vec<(String, Type)>,
    found: Findings,
    /// The last property of the assignment that is being followed.
    written: Option<Position>,
}

impl<'a> Walker<'a> {
    fn new(context: &'a Context<'a>) -> Walker<'a> {
        Walker { context, scope: Vec::new(), found: Findings::default(), written: None }
    }

    fn fault(&mut self, mistake: Mistake, at: Position) {
        let fault = Diagnostic::error(mistake.message).hint(mistake.hint);
        self.found.faults.push(fault.at(self.context.file.place(at)));
    }

    fn declare(&mut self, name: &str, of: Type) {
        let changes = self.context.assigned.contains(name)
            || (of.item().is_some() && self.context.edits_lists);
        self.scope.push((name.to_owned(), if changes { Type::Any } else { of }));
    }

    fn local(&self, name: &str) -> Option<Type> {
        self.scope.iter().rev().find(|(local, _)| local == name).map(|&(_, of)| of)
    }

    /// The first `captured` arguments of a closure are variables that are already in scope.
    fn enter(&mut self, function: &Function, captured: usize, args: &[Type]) {
        let depth = self.scope.len();
        for (at, name) in function.def.params.iter().skip(captured).enumerate() {
            self.declare(name, args.get(at).copied().unwrap_or(Type::Any));
        }
        let mut body = Vec::new();
        function.walk(|path| {
            if let [ASTNode::Stmt(statement)] = path {
                body.push((*statement).clone());
            }
        });
        self.block(&body);
        self.scope.truncate(depth);
    }

    fn block(&mut self, statements: &[Stmt]) {
        let depth = self.scope.len();
        for statement in statements {
            self.statement(statement);
        }
        self.scope.truncate(depth);
    }

    fn statement(&mut self, statement: &Stmt) {
        let depth = self.scope.len();
        match statement {
            Stmt::Var(it, ..) => {
                let of = self.expr(&it.1);
                return self.declare(&it.0.name, of);
            }
            Stmt::If(it, _) | Stmt::While(it, _) | Stmt::Do(it, ..) => {
                self.expr(&it.expr);
                self.block(it.body.statements());
                self.block(it.branch.statements());
            }
            Stmt::For(it, _) => {
                let list = self.expr(&it.2.expr);
                self.declare(&it.0.name, list.item().unwrap_or(Type::Any));
                it.1.iter().for_each(|counter| self.declare(&counter.name, Type::Number));
                self.block(it.2.body.statements());
            }
            Stmt::TryCatch(it, _) => {
                self.block(it.body.statements());
                if let Expr::Variable(error, ..) = &it.expr {
                    self.declare(&error.1, Type::Any);
                }
                self.block(it.branch.statements());
            }
            Stmt::Switch(it, _) => {
                let of = self.expr(&it.0);
                for label in tree::case_labels(self.context.file, it.0.start_position()) {
                    self.compared(&it.0, of, &label);
                }
                self.all(it.1.expressions.iter().flat_map(|case| [&case.lhs, &case.rhs]));
            }
            Stmt::Assignment(it) => self.assignment(&it.1.lhs, &it.1.rhs),
            Stmt::FnCall(call, at) => _ = self.call(None, call, *at),
            Stmt::Block(it) => self.block(it.statements()),
            Stmt::Expr(it) | Stmt::Return(Some(it), ..) | Stmt::BreakLoop(Some(it), ..) => {
                self.expr(it);
            }
            _ => {}
        }
        self.scope.truncate(depth);
    }

    fn assignment(&mut self, target: &Expr, value: &Expr) {
        self.expr(value);
        match target {
            Expr::Variable(it, _, at) if self.local(&it.1).is_none() => {
                self.fault(messages::constant(&it.1), *at);
            }
            _ => {
                self.written = tree::last_property(target).map(|(_, at)| at);
                self.expr(target);
            }
        }
    }

    fn all<'e>(&mut self, exprs: impl IntoIterator<Item = &'e Expr>) {
        exprs.into_iter().for_each(|expr| _ = self.expr(expr));
    }

    fn expr(&mut self, expr: &Expr) -> Type {
        if self.closure(expr, &[]) {
            return Type::Any;
        }
        match expr {
            Expr::IntegerConstant(..) => return Type::Number,
            Expr::StringConstant(..) => return Type::Text,
            Expr::Variable(it, _, at) => return self.variable(&it.1, *at),
            Expr::FnCall(call, at) => return self.call(None, call, *at),
            Expr::Dot(it, ..)
                if let (Expr::Array(items, _), Expr::MethodCall(call, _)) = (&it.lhs, &it.rhs)
                    && let ("contains", [sought]) = (call.name.as_str(), &call.args[..]) =>
            {
                self.sought(sought, items)
            }
            Expr::Dot(it, ..) | Expr::Index(it, ..) => {
                let on = self.expr(&it.lhs);
                return self.chain(on, expr, &it.rhs);
            }
            Expr::InterpolatedString(parts, _) | Expr::Array(parts, _) => self.all(parts),
            Expr::And(parts, _) | Expr::Or(parts, _) | Expr::Coalesce(parts, _) => {
                self.all(parts.iter());
            }
            Expr::Map(it, _) => self.all(it.0.iter().map(|(_, value)| value)),
            Expr::Stmt(it) => self.block(it.statements()),
            _ => {}
        }
        Type::Any
    }

    /// Follows `expr` if it is a closure, and says whether it is.
    fn closure(&mut self, expr: &Expr, args: &[Type]) -> bool {
        let (pointer, captured) = match expr {
            Expr::Stmt(it)
                if let [Stmt::Share(_), Stmt::Expr(curry)] = it.statements()
                    && let Expr::FnCall(curry, _) = &**curry =>
            {
                (&curry.args[0], curry.args.len() - 1)
            }
            _ => (expr, 0),
        };
        let Expr::DynamicConstant(pointer, _) = pointer else { return false };
        let name = pointer.read_lock::<FnPtr>().map(|pointer| pointer.fn_name().to_owned());
        let Some(index) = name.and_then(|name| self.context.find(&name, None)) else {
            return false;
        };
        self.enter(self.context.functions[index].1, captured, args);
        true
    }

    fn variable(&mut self, name: &str, at: Position) -> Type {
        if let Some(of) = self.local(name) {
            return of;
        }
        if name == "game" {
            return Type::Game;
        }
        if self.context.is_expression && messages::seat_named(name).is_some() {
            return Type::Player;
        }
        if constants(self.context.file).all(|constant| constant.0 != name) {
            match self.context.find(name, None) {
                Some(index) => self.found.calls.push((index, at)),
                None if self.context.is_expression => self.fault(messages::variable(name), at),
                None => {}
            }
        }
        Type::Any
    }

    /// Rhai nests a chain to the right: `rest` is what follows the `.` or `[` that is `joint`.
    fn chain(&mut self, on: Type, joint: &Expr, rest: &Expr) -> Type {
        let is_index = matches!(joint, Expr::Index(..));
        let ends = matches!(joint, Expr::Index(_, flags, _) if flags.contains(ASTFlags::BREAK));
        let (link, next) = match rest {
            Expr::Dot(it, ..) | Expr::Index(it, ..) if !ends => (&it.lhs, Some(&it.rhs)),
            _ => (rest, None),
        };
        let gives = match link {
            _ if is_index => {
                self.expr(link);
                on.item().unwrap_or(Type::Any)
            }
            Expr::Property(it, at) => self.property(on, &it.2, *at),
            Expr::MethodCall(call, at) => self.call(Some(on), call, *at),
            _ => Type::Any,
        };
        next.map_or(gives, |next| self.chain(gives, rest, next))
    }

    fn property(&mut self, on: Type, name: &str, at: Position) -> Type {
        let members = members(on, name, None);
        let is_new_key = members.is_empty() && self.written == Some(at);
        let is_option = self.context.has_options && (is_new_key || ATTACK_OPTIONS.contains(&name));
        let could_be_map = on == Type::Any && (self.context.has_maps || is_option);
        if members.is_empty() {
            let is_rhais = !on.is_handle() && builtins::has_property(name);
            if !could_be_map && !is_rhais {
                self.fault(messages::property(on, name), at);
            }
            return Type::Any;
        }
        if self.written == Some(at) && !could_be_map {
            self.fault(messages::read_only(name), at);
        }
        self.result(on, &members)
    }

    /// What the members that a name could mean all give.
    fn result(&self, on: Type, members: &[&Member]) -> Type {
        let gives = members[0].gives;
        let could_be_map = on == Type::Any && (self.context.has_maps || gives == Type::Number);
        let agree = members.iter().all(|member| member.gives == gives);
        match gives {
            _ if !agree || could_be_map => Type::Any,
            // The members that keep some items of a list take only Units.
            Type::List => Type::Units,
            _ => gives,
        }
    }

    /// `receiver` is what comes before the dot, if anything does.
    fn call(&mut self, receiver: Option<Type>, call: &FnCallExpr, at: Position) -> Type {
        let name = call.name.as_str();
        // This is how Rhai reads `sought in [items]`.
        if let (None, "contains", [Expr::Array(items, _), sought]) =
            (receiver, name, &call.args[..])
        {
            self.sought(sought, items);
            return Type::Any;
        }
        let item = match name {
            "reduce" | "reduce_rev" | "zip" => None,
            // Its closure gets the item as `this`, and the index as an argument.
            "for_each" => Some(Type::Number),
            _ => receiver.and_then(Type::item),
        };
        let hints =
            item.map_or(Vec::new(), |item| vec![item; 1 + usize::from(builtins::compares(name))]);
        let mut types: Vec<_> = (call.args.iter())
            .map(|arg| if self.closure(arg, &hints) { Type::Any } else { self.expr(arg) })
            .collect();
        if call.is_operator_call() || !rhai::is_valid_identifier(name) {
            if let ("==" | "!=", [left, right]) = (name, &call.args[..]) {
                self.compared(left, types[0], right);
                self.compared(right, types[1], left);
            }
            return Type::Any;
        }
        if let Some(index) = self.context.find(name, Some(call.args.len())) {
            self.found.calls.push((index, at));
            return Type::Any;
        }
        if self.context.is_expression && name == "unit" && receiver.is_none() && types.len() == 1 {
            return Type::Unit;
        }
        types.splice(0..0, receiver);
        let function = members(Type::Nothing, name, Some(types.len()));
        let on = types.first().copied().filter(|_| function.is_empty()).unwrap_or(Type::Nothing);
        let mut members = function;
        if members.is_empty() && on != Type::Nothing {
            members = self::members(on, name, Some(types.len() - 1));
        }
        let could_be_map = receiver == Some(Type::Any) && self.context.has_maps;
        let Some(&member) = members.first() else {
            if !could_be_map && !builtins::has_function(name, types.len(), on.is_handle()) {
                let own = self.context.functions.iter().filter(|(_, it)| it.position.is_some());
                let own: Vec<_> = own.map(|(_, it)| (it.name(), it.def.params.len())).collect();
                self.fault(messages::call(receiver, name, call.args.len(), &own), at);
            }
            return rhai_result(on, name);
        };
        if member.kind != Use::Read {
            self.found.effects.push((member, at));
        }
        // From the end, since what comes first may be written before the dot or after it.
        let given = call.args.iter().rev().zip(types.iter().rev());
        for (index, (value, &of)) in (0..member.arity().unwrap_or(0)).rev().zip(given) {
            self.argument(&members, index, value, if could_be_map { Type::Any } else { of });
        }
        self.result(on, &members)
    }

    /// Judges the argument at `index` of a call that could be of any of `members`.
    fn argument(&mut self, members: &[&'static Member], index: usize, value: &Expr, of: Type) {
        let args: Vec<_> = members.iter().filter_map(|member| member.args?.get(index)).collect();
        if !self.context.is_expression && !args.iter().any(|arg| warnings::suits(arg, of)) {
            let warning = warnings::wrong_type(self.context.file, members[0], args[0], of, value);
            self.found.faults.push(warning);
        }
        let words: Option<Vec<_>> = args.iter().map(|arg| arg.takes.word()).collect();
        if let Some(words) = words {
            self.mention(&words, value, members);
        } else if let (Type::Options, Expr::Map(options, _)) = (args[0].takes, value) {
            for (key, _) in &options.0 {
                unknown_option(&key.name).into_iter().for_each(|it| self.fault(it, key.pos));
            }
        }
    }

    fn sought(&mut self, sought: &Expr, items: &[Expr]) {
        let of = self.expr(sought);
        for item in items {
            self.expr(item);
            self.compared(sought, of, item);
        }
    }

    fn compared(&mut self, side: &Expr, of: Type, with: &Expr) {
        if !self.context.is_expression {
            self.found.faults.extend(warnings::never_equal(self.context.file, side, of, with));
        }
        if let Type::Word(word) = of {
            self.mention(&[word], with, &[]);
        }
    }

    fn mention(&mut self, words: &[Word], value: &Expr, members: &[&'static Member]) {
        let said = match value {
            Expr::StringConstant(text, _) => Said::Literal(text.to_string()),
            Expr::Variable(it, ..) if self.local(&it.1).is_none() => {
                Said::Constant(it.1.to_string())
            }
            _ if let Some(branches) = tree::branches(value) => {
                return branches.into_iter().for_each(|it| self.mention(words, it, members));
            }
            _ => Said::Computed,
        };
        let place = self.context.file.place(value.position());
        let (words, members) = (words.to_vec(), members.to_vec());
        self.found.mentions.push(Mention { words, said, place, members });
    }
}

/// The properties (`arity` is `None`) or methods of that name that such a value could have.
fn members(on: Type, name: &str, arity: Option<usize>) -> Vec<&'static Member> {
    let suits =
        |member: &Member| member.is_on(on) || (on == Type::Any && member.on != Type::Nothing);
    let fits = |member: &&Member| member.name() == name && suits(member) && member.arity() == arity;
    API.iter().filter(fits).collect()
}

/// What one of Rhai's own methods gives.
fn rhai_result(on: Type, name: &str) -> Type {
    match (name, on.item()) {
        ("filter" | "order" | "order_by" | "extract", Some(_)) => on,
        ("find" | "pop" | "shift" | "get", Some(item)) => item,
        _ => Type::Any,
    }
}
