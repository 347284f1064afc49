//! Code that runs, but can hardly be what its author meant. Each finding is a warning.

use rhai::{Expr, Position};

use super::values::{Case, Detail, Value};
use crate::base::{Diagnostic, Place, text};
use crate::content::{ArgKind, Form, Hook, HookKind};
use crate::script::api::{Argument, Member, Type};
use crate::script::syntax::builtins;
use crate::script::syntax::file::{File, Function};
use crate::script::syntax::tree::last_property;

const TO_INT: &str = "make it whole with `.to_int()`, or write `n * 3 / 2` for `n * 1.5`";

/// In a script, values of different types are simply unequal. `with` is at `at`.
pub(super) fn never_equal(
    file: &File,
    side: &Expr,
    of: Type,
    with: &Value,
    at: Position,
) -> Option<Diagnostic> {
    let is_id = matches!(last_property(side), Some(("id" | "faction", _)));
    let hint = match (of, with.literal()) {
        (Type::Text | Type::Word(_), Some(word)) if is_id => {
            let folded = text::fold(word);
            (folded != word).then(|| format!("ids read in lower case: write \"{folded}\""))?
        }
        (Type::Number, Some(_)) => "this is a number: leave out the quotes".into(),
        (Type::Words, Some(word)) => format!("this is a list: write `{word:?} in` before it"),
        (Type::Unit | Type::Card | Type::Player, Some(_)) => {
            format!("this is a {}: compare its `.id`", of.name())
        }
        _ if with.of() == Type::Number && of.item().is_some() => {
            "this is a list: compare its `.len()`".to_owned()
        }
        _ => return None,
    };
    Some(Diagnostic::warning("these can never be equal").at(file.place(at)).hint(hint))
}

/// "a string", if `value` cannot be of that type, or may be a fraction.
fn misfit(value: &Value, wanted: Type) -> Option<&'static str> {
    let always = value.0.iter().all(|case| case.other_than(wanted).is_some());
    value.0.iter().find(|case| always || case.is_fraction())?.other_than(wanted)
}

/// An argument that is none of `args`, which `member` or another of its name takes there. It is no
/// error, as a `try` may be waiting for that.
pub(super) fn wrong_type(
    file: &File,
    member: &Member,
    args: &[&Argument],
    value: &Value,
    expr: &Expr,
) -> Option<Diagnostic> {
    // Inference knows no maps, and `log` makes a sentence of anything.
    let is_judged = |of| !matches!(of, Type::Options | Type::Sentence | Type::Any);
    let misfits = args.iter().map(|it| misfit(value, it.takes).filter(|_| is_judged(it.takes)));
    let found = *misfits.collect::<Option<Vec<_>>>()?.first()?;
    let (wanted, hint) = match args[0].takes {
        Type::Number if value.may_be_fraction() => ("a whole number", TO_INT.to_owned()),
        of => (of.with_article(), format!("it is the `{}` of `{}`", args[0].name, member.usage())),
    };
    let warning = Diagnostic::warning(format!("this must be {wanted}, not {found}"));
    Some(warning.at(file.place(expr.start_position())).hint(hint))
}

/// How to make `true` or `false` of such a value.
fn test_for(of: Type) -> Option<String> {
    let test = match of {
        Type::Number => "> 0",
        _ if of.name() == Type::List.name() => ".len() > 0",
        _ if of.is_handle() => "!= ()",
        _ => return None,
    };
    Some(format!("compare it, as with `{test}`"))
}

/// What an `if`, a loop, `!`, `&&` or `||` would refuse.
pub(super) fn no_condition(file: &File, value: &Value, at: Position) -> Option<Diagnostic> {
    let message = format!("this must be `true` or `false`, not {}", misfit(value, Type::Bool)?);
    Some(Diagnostic::warning(message).at(file.place(at)).hint(test_for(value.of())))
}

/// A closure whose `result` is taken by `method` for `false`, whatever it is.
pub(super) fn no_test(method: &str, result: &Value, place: Place) -> Option<Diagnostic> {
    let is_wrong = |case: &&Case| case.other_than(Type::Bool).is_some();
    let case = (result.0.iter().filter(is_wrong).find(|case| case.of != Type::Nothing))
        .or(result.0.first().filter(|_| result.of() == Type::Nothing))?;
    let found = case.other_than(Type::Bool)?;
    let message = format!("the closure of `{method}` gives {found}, which counts as `false`");
    Some(Diagnostic::warning(message).at(place).hint(test_for(case.of)))
}

pub(super) fn blob(place: Place) -> Diagnostic {
    let hint = builtins::absent("to_blob").map(str::to_owned);
    Diagnostic::warning("scripts have no methods for what `to_blob` gives").at(place).hint(hint)
}

/// The cases of a hook's result that the game would refuse.
fn wrong_results(hook: &str, kind: HookKind, result: &Value, wanted: Type) -> Vec<Diagnostic> {
    let is_condition = kind == HookKind::Condition;
    let warn = |case: &Case| {
        let found = case.other_than(wanted)?;
        let wanted_one =
            if wanted == Type::Number { "a whole number" } else { wanted.with_article() };
        let message = format!("`{hook}` must give {wanted_one}, not {found}");
        let (message, hint) = match case.detail {
            Detail::MissingElse if is_condition => (
                format!("`{hook}` gives no answer when this `if` is false"),
                Some("end it with `else { false }`".to_owned()),
            ),
            _ if is_condition && case.of == Type::Nothing => {
                (message, Some("end it with a test".to_owned()))
            }
            Detail::MissingElse => (
                "the modifier gives no value when this `if` is false".to_owned(),
                Some("end it with `else { value }`".to_owned()),
            ),
            Detail::Fraction if wanted == Type::Number => (message, Some(TO_INT.to_owned())),
            _ if case.of == Type::Nothing => {
                (message, Some("end it with the new value".to_owned()))
            }
            _ => (message, test_for(case.of).filter(|_| wanted == Type::Bool)),
        };
        Some(Diagnostic::warning(message).at(case.place()?).hint(hint))
    };
    result.0.iter().filter_map(warn).collect()
}

/// The mistakes in how a hook is written. `at` is its name.
pub(super) fn in_hook(
    file: &File,
    function: &Function,
    at: Position,
    hook: Hook,
    form: Form,
    result: &Value,
) -> Vec<Diagnostic> {
    let usual = hook.args(form);
    let names = &function.def.params;
    let mut slips = Vec::new();
    // The subject of `enemy_reach` is an opponent too.
    let is_misplaced =
        |name: &str| usual.contains(&name) && (name, form) != ("opponent", Form::Enemy);
    if names.iter().zip(&usual).any(|(name, usual)| name != usual && is_misplaced(name)) {
        let message = format!("the arguments of `{}` seem to be out of order", function.name());
        let hint = format!("they come as ({}), whatever they are named", usual.join(", "));
        slips.push(Diagnostic::warning(message).at(file.place(at)).hint(hint));
    }
    match (hook.kind(), hook.typed_args(Form::Own).nth(1)) {
        (HookKind::Modifier, Some((_, ArgKind::Number))) => {
            slips.extend(wrong_results(function.name(), hook.kind(), result, Type::Number));
        }
        (HookKind::Modifier | HookKind::Condition, _) => {
            slips.extend(wrong_results(function.name(), hook.kind(), result, Type::Bool))
        }
        (HookKind::Replacement, _) => {
            // Here `()` is `false`.
            let cases = result.0.iter().filter(|case| case.of != Type::Nothing).cloned();
            slips.extend(wrong_results(
                function.name(),
                hook.kind(),
                &Value(cases.collect()),
                Type::Bool,
            ));
        }
        _ => {}
    }
    slips
}
