//! Follows the uses of properties, methods, helpers and closures.

use rhai::{Expr, FnCallExpr, Position};

use super::findings::{CURSOR, Said};
use super::values::{Detail, Value};
use super::walker::{Frame, Walker};
use super::{messages, results, warnings};
use crate::script::api::{
    API, ATTACK_OPTIONS, Member, Type, Use, Word, points_with_bonus, unknown_option,
};
use crate::script::syntax::{builtins, tree};

/// How many helpers are followed inside one another.
const MAX_DEPTH: usize = 6;

impl<'a> Walker<'a> {
    /// Follows `expr` if it is a closure, and gives its result.
    pub(super) fn closure(&mut self, expr: &Expr, args: &[Value<'a>]) -> Option<Value<'a>> {
        let (name, captured) = tree::closure(expr)?;
        let index = self.context.find(&name, None)?;
        let closure = self.context.functions[index].1;
        Some(self.in_branch(|walker| walker.enter(closure, captured, args)))
    }

    /// Follows a call of the function at `index` with what it is given here, and gives its result.
    pub(super) fn helper(&mut self, index: usize, args: &[Value<'a>], at: Position) -> Value<'a> {
        let (file, function) = self.context.functions[index];
        if self.calls.is_empty() {
            self.found.calls.push((index, at));
        }
        // Which method of that name runs depends on the type of `this`.
        if self.fuel == 0
            || self.calls.len() == MAX_DEPTH
            || self.calls.iter().any(|call| call.0 == index)
            || self.context.has_typed_method(function.name())
        {
            self.not_followed(args, at);
            return Value::unknown();
        }
        let mut frame = Frame::new(self.context, file);
        frame.branches = usize::from(!self.calls.is_empty() && !self.always_runs());
        frame.picks_by_text = !self.calls.is_empty() && self.frame.picks_by_text;
        self.calls.push((index, self.frame.file.place(at)));
        let caller = std::mem::replace(&mut self.frame, frame);
        let mut result = self.enter(function, 0, args).handed_on().held();
        self.frame = caller;
        self.calls.pop();
        for case in &mut result.0 {
            case.depth = case.depth.min(self.calls.len());
            // It names a constant of the other file.
            if !std::ptr::eq(file, self.frame.file)
                && case.origin.is_some_and(|origin| std::ptr::eq(origin.0, file))
                && matches!(case.detail, Detail::Text(Said::Constant(_)))
            {
                case.detail = Detail::None;
            }
            // A string is wrong where it is written, and any other result where it is asked for.
            if !matches!(case.detail, Detail::Text(_)) {
                case.origin = None;
            }
        }
        result
    }

    /// Forgets what a variable holds, if `call` may have changed it in place.
    pub(super) fn after_method(&mut self, receiver: Option<&Expr>, call: &FnCallExpr) {
        let may_change = builtins::changes_receiver(&call.name)
            || self.context.find(&call.name, Some(call.args.len())).is_some();
        if let Some(Expr::Variable(it, ..)) = receiver.filter(|_| may_change)
            && let Some(value) = self.local(&it.1)
            && !value.of().is_handle()
            && value.of().item().is_none()
        {
            *value = Value::unknown();
        }
    }

    pub(super) fn property(&mut self, receiver: &Value<'a>, name: &str, at: Position) -> Value<'a> {
        self.note_test(receiver, None);
        self.found.before_cursor.extend((name == CURSOR).then(|| receiver.of()));
        let on = receiver.as_receiver();
        let members = members(on, name, None);
        let is_new_key = members.is_empty() && self.written == Some(at);
        let is_option = self.context.has_options && (is_new_key || ATTACK_OPTIONS.contains(&name));
        let could_be_map = on == Type::Any && (self.context.has_maps || is_option);
        if members.is_empty() {
            let is_rhais = !on.is_handle() && builtins::has_property(name);
            if could_be_map {
                return Value::unknown();
            } else if !is_rhais {
                self.fault(messages::property(on, name), at);
            }
            return results::of_function(name, std::slice::from_ref(receiver));
        }
        if self.written == Some(at) && !could_be_map {
            self.fault(messages::read_only(name), at);
        }
        if could_be_map { Value::unknown() } else { result(on, &members).into() }
    }

    /// `receiver` is what comes before the dot, if anything does.
    pub(super) fn call(
        &mut self,
        receiver: Option<Value<'a>>,
        call: &FnCallExpr,
        at: Position,
    ) -> Value<'a> {
        let name = call.name.as_str();
        let given = closure_arguments(name, receiver.as_ref());
        let mut values: Vec<_> =
            call.args.iter().map(|it| self.argument_value(it, &given)).collect();
        if call.is_operator_call() && name != "contains" || !rhai::is_valid_identifier(name) {
            if let ("==" | "!=", [left, right]) = (name, &call.args[..]) {
                self.compared((left, &values[0]), &values[1], right.position());
                self.compared((right, &values[1]), &values[0], left.position());
            } else if let ("!", [only]) = (name, &call.args[..]) {
                self.warn(warnings::no_condition(
                    self.frame.file,
                    &values[0],
                    only.start_position(),
                ));
            }
            return results::of_operator(name, &values);
        }
        if let Some(index) = self.context.find(name, Some(call.args.len())) {
            return self.helper(index, &values, at);
        }
        if self.context.is_expression && name == "unit" && receiver.is_none() && values.len() == 1 {
            return Type::Unit.into();
        }
        let before_dot = receiver.as_ref().map(Value::as_receiver);
        let could_be_map = before_dot == Some(Type::Any) && self.context.has_maps;
        values.splice(0..0, receiver);
        let mut members = members(Type::Nothing, name, Some(values.len()));
        let on = values.first().filter(|_| members.is_empty()).map(Value::as_receiver);
        if let Some(on) = on {
            members = self::members(on, name, Some(values.len() - 1));
        }
        let on = on.unwrap_or(Type::Nothing);
        let Some(&member) = members.first() else {
            // A Player has a `take` of its own, which needs an argument.
            let is_ours = before_dot.is_some()
                && API.iter().any(|it| it.on == on && it.name() == name && it.args.is_some());
            let is_rhais = !is_ours && builtins::has_function(name, values.len(), on.is_handle());
            let is_key = could_be_map && self.context.has_key(name);
            let is_absent = builtins::absent(name).is_some() && !is_key;
            if !is_rhais && (!could_be_map || is_absent) {
                let own = self.context.functions.iter().filter(|(_, it)| it.position.is_some());
                let own: Vec<_> = own.map(|(_, it)| (it.name(), it.def.params.len())).collect();
                self.fault(messages::call(before_dot, name, call.args.len(), &own), at);
            }
            let result = self.builtin(call, &values, at);
            if before_dot.is_none() {
                self.after_method(call.args.first(), call);
            }
            return if is_key { Value::unknown() } else { result };
        };
        if member.kind != Use::Read && self.calls.is_empty() {
            self.found.effects.push((member, at));
        }
        // From the end, since what comes first may be written before the dot or after it.
        let given = call.args.iter().rev().zip(values.iter().rev());
        for (index, (expr, value)) in (0..member.arity().unwrap_or(0)).rev().zip(given) {
            self.argument(&members, index, (expr, value), could_be_map);
            if index == 0 {
                self.note_counter(member, on, value, expr.position());
                if member.kind == Use::Announce {
                    self.mention(&[Word::Announcement], value, &members, expr.position());
                }
                self.note_take(member, value, at);
            }
        }
        match values.last() {
            _ if could_be_map => Value::unknown(),
            // It gives one of its options.
            Some(list) if (member.kind, member.gives) == (Use::Question, Type::Any) => list.item(),
            _ => result(on, &members).into(),
        }
    }

    /// A call of one of Rhai's own functions. `values` start with what comes before the dot.
    fn builtin(&mut self, call: &FnCallExpr, values: &[Value<'a>], at: Position) -> Value<'a> {
        let name = call.name.as_str();
        match (name, values, call.args.last()) {
            // Rhai reads `sought in list` so too.
            ("contains", [list, sought], Some(expr)) if list.written_items().is_some() => {
                self.sought((expr, sought), list);
            }
            ("exit", ..) => {
                self.frame.exits += 1;
                return Value::default();
            }
            ("Fn", ..) => self.not_followed(&[Value::unknown()], at),
            ("to_blob", ..) => self.warn([warnings::blob(self.frame.file.place(at))]),
            ("print" | "debug", ..) => return Type::Nothing.into(),
            _ => values.iter().for_each(|value| self.note_test(value, None)),
        }
        let cases = values.iter().skip(1).flat_map(|value| &value.0);
        for case in cases.filter(|_| results::takes_test(name)) {
            if let Detail::Gives(result) = &case.detail {
                self.warn(warnings::no_test(name, result, self.frame.file.place(at)));
            }
        }
        results::of_function(name, values)
    }

    /// Judges the argument at `index` of a call that could be of any of `members`.
    fn argument(
        &mut self,
        members: &[&'static Member],
        index: usize,
        (expr, value): (&Expr, &Value<'a>),
        could_be_map: bool,
    ) {
        let args: Vec<_> = members.iter().filter_map(|member| member.args?.get(index)).collect();
        if !could_be_map {
            self.warn(warnings::wrong_type(self.frame.file, members[0], &args, value, expr));
        }
        let words: Option<Vec<_>> = args.iter().map(|arg| arg.takes.word()).collect();
        if let Some(words) = words {
            self.mention(&words, value, members, expr.position());
        } else if let (Type::Options, Expr::Map(options, _)) = (args[0].takes, expr) {
            for (key, _) in &options.0 {
                unknown_option(&key.name).into_iter().for_each(|it| self.fault(it, key.pos));
            }
            let place = |name| options.0.iter().find(|it| it.0.name == name).map(|it| it.0.pos);
            if let (Some(points), Some(bonus)) = (place("points"), place("bonus")) {
                self.fault(points_with_bonus(), points.max(bonus));
            }
        }
    }
}

/// What a list's method of that name gives to its closure.
fn closure_arguments<'a>(name: &str, list: Option<&Value<'a>>) -> Vec<Value<'a>> {
    match (name, list) {
        ("zip", _) | (_, None) => Vec::new(),
        ("reduce" | "reduce_rev", Some(list)) => vec![Value::unknown(), list.item()],
        _ if !builtins::calls_closure(name) || name == "call" => Vec::new(),
        // Its closure gets the item as `this`, and the index as an argument.
        ("for_each", _) => vec![Type::Number.into()],
        (_, Some(list)) => vec![list.item(); 1 + usize::from(builtins::compares(name))],
    }
}

/// The properties (`arity` is `None`) or methods of that name that such a value could have.
fn members(on: Type, name: &str, arity: Option<usize>) -> Vec<&'static Member> {
    let suits =
        |member: &Member| member.is_on(on) || (on == Type::Any && member.on != Type::Nothing);
    let fits = |member: &&Member| member.name() == name && suits(member) && member.arity() == arity;
    API.iter().filter(fits).collect()
}

/// What the members that a name could mean all give.
fn result(on: Type, members: &[&Member]) -> Type {
    match members[0].gives {
        gives if members.iter().any(|member| member.gives != gives) => Type::Any,
        // It keeps some items of the list.
        Type::List if on.item().is_some() => on,
        gives => gives,
    }
}
