//! A running script's error, in a designer's words and with its file and line.

use rhai::EvalAltResult as Error;

use super::program::Program;
use super::value::{describe_named, type_named};
use crate::base::text::{and_list, count, printable};
use crate::engine::Stop;
use crate::script::api::{API, Member, ScriptValue, Type};
use crate::script::lint::messages;
use crate::script::syntax::builtins;
use crate::script::syntax::file::lower_first;

/// The longest message that a script can make with `throw`.
const MAX_MESSAGE: usize = 1_000;

/// `stop` is the cause if there is one, and `error` then only says where.
#[cold]
pub(super) fn explain(program: &Program, stop: Option<Stop>, error: Option<&Error>) -> Stop {
    let stop = stop.unwrap_or_else(|| {
        let message =
            error.map(|error| describe(error.unwrap_inner(), program)).unwrap_or_default();
        Stop::fault(printable(&message).chars().take(MAX_MESSAGE).collect::<String>())
    });
    match error.and_then(|error| locate(program, error, program.path()?)) {
        Some((path, line)) => stop.at(path, line),
        None => stop,
    }
}

/// The innermost line that is known. `path` is the file in which `error` was raised.
fn locate<'a>(program: &'a Program, error: &Error, path: &'a str) -> Option<(&'a str, usize)> {
    let inner = match error {
        Error::ErrorInFunctionCall(function, _, inner, _) => {
            locate(program, inner, program.path_of(function).unwrap_or(path))
        }
        _ => None,
    };
    inner.or_else(|| Some((path, error.position().line()?)))
}

fn describe(error: &Error, program: &Program) -> String {
    match error {
        Error::ErrorRuntime(value, _) if value.is_string() || value.is_int() => value.to_string(),
        Error::ErrorRuntime(value, _) => format!("the script threw {}", value.describe()),
        Error::ErrorFor(_) => "`for` needs a list or a range".to_owned(),
        Error::ErrorIndexingType(..) => {
            "`[…]` needs a list and a number, or a map and a string".to_owned()
        }
        Error::ErrorDotExpr(text, _) if let [_, name, _, on, ..] = quoted(text)[..] => {
            match text.starts_with("Unknown") {
                true => messages::property(type_named(on), name).to_string(),
                false => messages::read_only(name).to_string(),
            }
        }
        Error::ErrorFunctionNotFound(call, _) if let Some((name, list)) = call.split_once(" (") => {
            let list = list.strip_suffix(')').unwrap_or(list).split(", ");
            let types: Vec<_> = list.filter(|name| !name.is_empty()).collect();
            bad_call(name, &types, program)
        }
        Error::ErrorArrayBounds(0, index, _) => {
            format!("there is no item {index}: the list is empty")
        }
        Error::ErrorArrayBounds(length, index, _) => {
            format!("there is no item {index}: the list has {}, from 0", count(*length, "item"))
        }
        Error::ErrorMismatchDataType(wanted, found, _) if type_named(wanted) != Type::Any => {
            format!("expected {}, but found {}", describe_named(wanted), describe_named(found))
        }
        Error::ErrorAssignmentToConstant(name, _) => messages::constant(name).to_string(),
        Error::ErrorPropertyNotFound(name, _) => format!("the map has no key `{name}`"),
        Error::ErrorTooManyVariables(_) => "a function has too many variables".to_owned(),
        Error::ErrorDataRace(..) => {
            "a closure uses a variable that is being changed; give the closure a copy".into()
        }
        other => {
            let text = other.to_string();
            let place = format!(" ({})", other.position());
            lower_first(text.strip_suffix(&place).unwrap_or(&text))
        }
    }
}

/// `text`, split at its single quotes.
fn quoted(text: &str) -> Vec<&str> {
    text.split('\'').collect()
}

/// Rhai does not say whether the first of `types` came before a dot.
fn bad_call(name: &str, types: &[&str], program: &Program) -> String {
    let given = |types: &[&str]| and_list(types.iter().map(|of| describe_named(of)));
    let on = types.first().map_or(Type::Nothing, |name| type_named(name));
    let is_function = |member: &Member| member.on == Type::Nothing;
    let member = API.iter().find(|member| {
        let arity = member.arity().map(|arity| arity + usize::from(!is_function(member)));
        member.name() == name
            && arity == Some(types.len())
            && (is_function(member) || member.is_on(on))
    });
    if let Some(member) = member {
        let given = given(&types[usize::from(!is_function(member))..]);
        format!("`{}` cannot take {given}", member.usage())
    } else if !rhai::is_valid_identifier(name)
        || builtins::has_function(name, types.len(), on.is_handle())
    {
        format!("`{name}` cannot take {}", given(types))
    } else {
        let is_ours = on.is_handle() || API.iter().any(|it| it.name() == name && !is_function(it));
        let receiver = types.first().map(|_| on).filter(|_| is_ours);
        let arity = types.len() - usize::from(receiver.is_some());
        messages::call(receiver, name, arity, &program.signatures()).to_string()
    }
}
