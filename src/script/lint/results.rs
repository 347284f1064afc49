//! What Rhai's own operators and functions give.

use super::values::Value;
use crate::script::api::Type;

pub(super) fn of_operator<'a>(sign: &str, sides: &[Value<'a>]) -> Value<'a> {
    let is_numeric = |side: &Value| side.of() == Type::Number || side.may_be_fraction();
    let is_text = |side: &Value| side.of().name() == Type::Text.name();
    let has_fraction = sides.iter().any(Value::may_be_fraction);
    match sign {
        "==" | "!=" | "<" | "<=" | ">" | ">=" | "!" => Type::Bool.into(),
        "+" if sides.first().is_some_and(is_text) => Type::Text.into(),
        // To add to an unknown value may make a string or a list.
        "+" if !sides.iter().all(is_numeric) => Value::unknown(),
        "+" | "-" | "*" | "/" | "%" | "**" if has_fraction => Value::fraction(),
        "+" | "-" | "*" | "/" | "%" | "**" if sides.iter().all(is_numeric) => Type::Number.into(),
        _ => Value::unknown(),
    }
}

/// Of a function, a method or a property. `args` start with what comes before the dot.
pub(super) fn of_function<'a>(name: &str, args: &[Value<'a>]) -> Value<'a> {
    let Some(first) = args.first() else { return Value::unknown() };
    let is_list = first.of().name() == Type::List.name();
    match name {
        "filter" | "order" | "order_by" | "extract" if is_list => first.clone(),
        "find" | "pop" | "shift" | "get" if is_list => first.item(),
        "map" if is_list => Type::List.into(),
        "len" | "to_int" | "index_of" | "parse_int" => Type::Number.into(),
        "contains" | "is_empty" | "some" | "all" | "starts_with" | "ends_with" => Type::Bool.into(),
        "to_string" | "to_upper" | "to_lower" | "type_of" => Type::Text.into(),
        "to_float" | "parse_float" | "floor" | "ceiling" | "round" | "sqrt" => Value::fraction(),
        "abs" | "min" | "max" => of_operator("-", args),
        _ => Value::unknown(),
    }
}

/// Whether a method of that name asks its closure for `true` or `false`.
pub(super) fn takes_test(name: &str) -> bool {
    matches!(name, "filter" | "some" | "all" | "find" | "index_of" | "retain" | "drain" | "dedup")
}
