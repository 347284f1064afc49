//! Follows types through a function without running it, and notes what it calls and names.
//! Where a type cannot be known, only what would be wrong for every type is a fault.

use rhai::{ASTFlags, ASTNode, Expr, FnCallExpr, FnPtr, Position, Stmt, Token};
use rustc_hash::FxHashSet;

use super::api::{API, Member, Type, Use, Word, word_for};
use super::explain::{self, Mistake};
use super::parse::{File, Function};
use super::{sandbox, slips, survey};
use crate::base::{Diagnostic, Place};

/// A string that must name something in the project.
#[derive(Clone, Debug)]
pub(crate) struct Mention {
    pub word: Word,
    pub said: Said,
    pub place: Place,
    /// The methods that could be the one given it. None, if it is only compared with such a name.
    pub members: Vec<&'static Member>,
}

#[derive(Clone, Debug)]
pub(crate) enum Said {
    Literal(String),
    /// The value of the top-level `const` of that name.
    Constant(String),
    /// Worked out as the script runs.
    Computed,
}

/// What one function does, its closures included.
#[derive(Default)]
pub(super) struct Findings {
    pub faults: Vec<Diagnostic>,
    pub mentions: Vec<Mention>,
    /// Its effects and questions.
    pub effects: Vec<(&'static Member, Position)>,
    /// The script functions that it calls or hands on, as indices into [`Context::functions`].
    pub calls: Vec<(usize, Position)>,
}

/// What all the functions of a file can see.
pub(super) struct Context<'a> {
    file: &'a File,
    pub functions: Vec<(&'a File, &'a Function)>,
    /// Whether it is an expression at the prompt, which has `p1` to `p6` and `unit`.
    is_expression: bool,
    /// The variables whose type may change.
    assigned: FxHashSet<String>,
    edits_lists: bool,
    /// Whether a value of unknown type could be a map, which can have any property.
    has_maps: bool,
    /// Whether it could at least be the options of an attack.
    has_options: bool,
}

impl<'a> Context<'a> {
    /// `others` are the files whose functions `file` can call, or that can call its.
    pub fn new(file: &'a File, others: &[&'a File], is_expression: bool) -> Context<'a> {
        let files = || [file].into_iter().chain(others.iter().copied());
        let functions = files().flat_map(|file| file.functions().iter().map(move |f| (file, f)));
        let edits = ["push", "append", "insert", "splice", "set", "pad", "for_each"];
        let edits_lists = (file.tokens.iter())
            .any(|(token, _)| matches!(token, Token::Identifier(it) if edits.contains(&&***it)));
        let has_maps = files().any(survey::has_maps);
        let has_options = files().any(|file| file.tokens.iter().any(|it| it.0 == Token::MapStart));
        let (functions, assigned) = (functions.collect(), survey::retyped(file));
        Context { file, functions, is_expression, assigned, edits_lists, has_maps, has_options }
    }

    /// `args` are the types of the function's first arguments.
    pub fn function(&self, function: &Function, args: &[Type]) -> Findings {
        let mut walker = Walker::new(self);
        walker.enter(function, 0, args);
        walker.found
    }

    pub fn top_level(&self) -> Findings {
        let mut walker = Walker::new(self);
        walker.block(self.file.statements());
        walker.found
    }

    fn find(&self, name: &str, arity: Option<usize>) -> Option<usize> {
        self.functions.iter().position(|(_, function)| {
            function.name() == name
                && arity.is_none_or(|arity| arity == function.def.params.len())
                && !function.would_hide_its_method()
        })
    }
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
                for label in survey::case_labels(self.context.file, it.0.start_position()) {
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
                self.fault(explain::constant(&it.1), *at);
            }
            _ => {
                self.written = survey::last_property(target).map(|(_, at)| at);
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
        if self.context.is_expression && explain::seat_named(name).is_some() {
            return Type::Player;
        }
        if super::declare::constants(self.context.file).all(|constant| constant.0 != name) {
            match self.context.find(name, None) {
                Some(index) => self.found.calls.push((index, at)),
                None if self.context.is_expression => self.fault(explain::variable(name), at),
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
        let is_option =
            self.context.has_options && (is_new_key || matches!(name, "points" | "targets"));
        let could_be_map = on == Type::Any && (self.context.has_maps || is_option);
        if members.is_empty() {
            let is_rhais = !on.is_handle() && sandbox::has_property(name);
            if !could_be_map && !is_rhais {
                self.fault(explain::property(on, name), at);
            }
            return Type::Any;
        }
        if self.written == Some(at) && !could_be_map {
            self.fault(explain::read_only(name), at);
        }
        self.result(on, &members)
    }

    /// What the members that a name could mean all give.
    fn result(&self, on: Type, members: &[&Member]) -> Type {
        let gives = members[0].gives;
        let could_be_map = on == Type::Any && (self.context.has_maps || gives == Type::Number);
        let agree = members.iter().all(|member| member.gives == gives);
        if agree && !could_be_map { gives } else { Type::Any }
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
            item.map_or(Vec::new(), |item| vec![item; 1 + usize::from(sandbox::compares(name))]);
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
            if !could_be_map && !sandbox::has_function(name, types.len(), on.is_handle()) {
                let own = self.context.functions.iter().filter(|(_, it)| it.position.is_some());
                let own: Vec<_> = own.map(|(_, it)| (it.name(), it.def.params.len())).collect();
                self.fault(explain::call(receiver, name, call.args.len(), &own), at);
            }
            return rhai_result(on, name);
        };
        if member.kind != Use::Read {
            self.found.effects.push((member, at));
        }
        let names = member.args().unwrap_or_default();
        let given = call.args.iter().rev().zip(types.iter().rev());
        for (arg, (value, &of)) in names.iter().rev().zip(given) {
            if !could_be_map && !self.context.is_expression {
                self.found.faults.extend(slips::wrong_type(
                    self.context.file,
                    member,
                    arg,
                    of,
                    value,
                ));
            }
            if let Some(word) = word_for(arg) {
                self.mention(word, value, members.clone());
            } else if let ("options", Expr::Map(options, _)) = (*arg, value) {
                for (key, _) in &options.0 {
                    explain::attack_option(&key.name)
                        .into_iter()
                        .for_each(|it| self.fault(it, key.pos));
                }
            }
        }
        self.result(on, &members)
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
            self.found.faults.extend(slips::never_equal(self.context.file, side, of, with));
        }
        if let Type::Word(word) = of {
            self.mention(word, with, Vec::new());
        }
    }

    fn mention(&mut self, word: Word, value: &Expr, members: Vec<&'static Member>) {
        let said = match value {
            Expr::StringConstant(text, _) => Said::Literal(text.to_string()),
            Expr::Variable(it, ..) if self.local(&it.1).is_none() => {
                Said::Constant(it.1.to_string())
            }
            _ if let Some(branches) = survey::branches(value) => {
                return branches.into_iter().for_each(|it| self.mention(word, it, members.clone()));
            }
            _ => Said::Computed,
        };
        let place = self.context.file.place(value.position());
        self.found.mentions.push(Mention { word, said, place, members });
    }
}

/// The properties (`arity` is `None`) or methods of that name that such a value could have.
fn members(on: Type, name: &str, arity: Option<usize>) -> Vec<&'static Member> {
    let suits =
        |member: &Member| member.is_on(on) || (on == Type::Any && member.on != Type::Nothing);
    let fits = |member: &&Member| {
        member.name() == name && suits(member) && member.args().map(|args| args.len()) == arity
    };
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
