//! The words for a name that does not exist, whether `check` finds it or a running script does.

use crate::base::text::{count, nearest, suggestion};
use crate::engine::{SEATS, Seat};
use crate::script::api::{API, Member, Mistake, Type};
use crate::script::syntax::builtins;

/// The side that a variable of an expression stands for.
pub(in crate::script) fn seat_named(name: &str) -> Option<Seat> {
    Seat::side_named(name).filter(|&seat| seat == Seat::NEUTRAL || seat.index() < *SEATS.end())
}

pub(in crate::script) fn variable(name: &str) -> Mistake {
    let hint = match nearest(name, ["game", Seat::NEUTRAL_NAME]) {
        Some(near) => format!("did you mean `{near}`?"),
        None => format!("there are `game`, `p1` to `p6`, and `unit(\"{name}\")` for a Unit"),
    };
    Mistake { message: format!("unknown variable `{name}`"), hint: Some(hint) }
}

pub(in crate::script) fn constant(name: &str) -> Mistake {
    let hint = format!("make a variable from it, with `let {name} = {name};`");
    Mistake { message: format!("`{name}` cannot be changed"), hint: Some(hint) }
}

pub(in crate::script) fn read_only(name: &str) -> Mistake {
    let effect = match name {
        "defence" => Some("boost".to_owned()),
        "line" => Some("move_to".to_owned()),
        "tokens" | "domination" | "points" => Some(format!("add_{name}")),
        _ => None,
    };
    let hint = effect.map(|effect| format!("call `{effect}` instead"));
    Mistake { message: format!("the property `{name}` cannot be set"), hint }
}

fn members_of(on: Type) -> impl Iterator<Item = &'static Member> {
    API.iter()
        .filter(move |member| member.on != Type::Nothing && (on == Type::Any || member.is_on(on)))
}

/// "a Unit has no property `x`".
fn lacks(on: Type, what: &str, name: &str) -> String {
    match on {
        Type::Any => format!("unknown {what} `{name}`"),
        _ => format!("{} has no {what} `{name}`", on.with_article()),
    }
}

/// A hint for a name that exists, but not on that type.
fn elsewhere(on: Type, name: &str) -> Option<String> {
    let has = |other| members_of(other).any(|member| member.name() == name);
    match on {
        Type::Nothing => Some("it is empty here: test it first with `!= ()`".to_owned()),
        Type::Unit | Type::Card if has(Type::Player) => {
            Some(format!("a Player has: write `.owner.{name}`"))
        }
        _ if on.item().is_some_and(has) => {
            Some("its items have: pick one, as with `[0]`".to_owned())
        }
        _ => {
            let member = members_of(Type::Any).find(|member| member.name() == name)?;
            Some(format!("there is `{}`", member.usage()))
        }
    }
}

fn did_you_mean<'a>(name: &str, names: impl Iterator<Item = &'a str>) -> Option<String> {
    nearest(name, names.filter(|other| *other != name))
        .map(|near| format!("did you mean `{near}`?"))
}

pub(in crate::script) fn property(on: Type, name: &str) -> Mistake {
    if let Some(instead) = builtins::absent(name).filter(|_| !on.is_handle()) {
        let hint = if name == "tag" { "did you mean a Unit's `tags`?" } else { instead };
        return Mistake { message: format!("scripts have no `{name}`"), hint: Some(hint.into()) };
    }
    let properties = || members_of(on).filter(|it| it.args.is_none()).map(|it| it.name());
    let rhais = ["len", "is_empty"].into_iter().filter(|_| !on.is_handle());
    let hint = match members_of(on).find(|member| member.name() == name) {
        Some(method) => Some(format!("it is a method: write `{}`", method.signature())),
        None => elsewhere(on, name)
            .or_else(|| did_you_mean(name, members_of(on).map(|it| it.name()).chain(rhais)))
            .or_else(|| suggestion(name, properties().filter(|_| on != Type::Any))),
    };
    Mistake { message: lacks(on, "property", name), hint }
}

/// `arity` leaves out the `receiver`. `own` are the script's functions, with their arities.
pub(in crate::script) fn call(
    receiver: Option<Type>,
    name: &str,
    arity: usize,
    own: &[(&str, usize)],
) -> Mistake {
    let on = receiver.unwrap_or(Type::Any);
    let functions = API.iter().filter(|member| member.on == Type::Nothing && receiver.is_none());
    let members: Vec<_> = members_of(on).filter(|_| receiver.is_some()).chain(functions).collect();
    let same: Vec<_> = members.iter().filter(|member| member.name() == name).collect();
    let forms: Vec<_> = same.iter().map(|member| format!("`{}`", member.signature())).collect();
    let miscounted = format!("`{name}` cannot take {}", count(arity, "argument"));
    let unknown = match receiver {
        Some(on) => lacks(on, "method", name),
        None => format!("unknown function `{name}`"),
    };
    let (message, hint) = if let Some(method) = same.iter().find(|it| it.args.is_some()) {
        let forms =
            if on == Type::Any { format!("`{}`", method.signature()) } else { forms.join(" or ") };
        (miscounted, Some(format!("write {forms}")))
    } else if !same.is_empty() {
        (unknown, Some("it is a property: leave out the brackets".to_owned()))
    } else if let Some(&(_, takes)) = own.iter().find(|own| own.0 == name) {
        match receiver {
            Some(_) if takes == arity + 1 => (unknown, Some(format!("call it as `{name}(…)`"))),
            _ => (miscounted, Some(format!("it takes {takes}"))),
        }
    } else if let Some(instead) = builtins::absent(name).filter(|_| !on.is_handle()) {
        (format!("scripts have no `{name}`"), Some(instead.to_owned()))
    } else if !on.is_handle() && builtins::function_names().iter().any(|other| other == name) {
        (miscounted, None)
    } else {
        let rhais = if on.is_handle() { Vec::new() } else { builtins::function_names() };
        let ours = members.iter().map(|it| it.name()).chain(own.iter().map(|own| own.0));
        let hint = elsewhere(on, name)
            .or_else(|| did_you_mean(name, ours))
            .or_else(|| did_you_mean(name, rhais.iter().map(String::as_str)));
        (unknown, hint)
    };
    Mistake { message, hint }
}
