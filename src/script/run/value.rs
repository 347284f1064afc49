//! The game's things as Rhai values, and back.

use std::ops::{Deref, Range, RangeInclusive};

use rhai::{Dynamic, EvalAltResult, ImmutableString};

use crate::base::text;
use crate::content::Arg;
use crate::engine::{Game, Holder, UnitId, Value};
use crate::script::api::{Handle, ScriptValue, Type};

/// What a function gives to Rhai.
pub(super) type Attempt<T> = Result<T, Box<EvalAltResult>>;

#[derive(Clone, Copy)]
pub(super) struct TheGame;

#[derive(Clone, Copy)]
pub(super) struct TheAttack;

#[derive(Clone, Copy)]
pub(super) struct Printed(pub UnitId);

pub(in crate::script) struct Text(ImmutableString);

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl ScriptValue for Dynamic {
    type Heap = ();
    type Text<'a> = Text;

    fn nothing() -> Dynamic {
        Dynamic::UNIT
    }

    fn of_bool(truth: bool) -> Dynamic {
        truth.into()
    }

    fn of_number(number: i64) -> Dynamic {
        number.into()
    }

    fn of_text((): &mut (), text: &str) -> Dynamic {
        text.into()
    }

    #[inline(always)]
    fn of_handle(handle: Handle) -> Dynamic {
        match handle {
            Handle::Unit(unit) => Dynamic::from(unit),
            Handle::Card(card) => Dynamic::from(card),
            Handle::Player(seat) => Dynamic::from(seat),
            Handle::Printed(unit) => Dynamic::from(Printed(unit)),
            Handle::Game => Dynamic::from(TheGame),
            Handle::Attack => Dynamic::from(TheAttack),
        }
    }

    fn of_handles((): &mut (), handles: impl Iterator<Item = Handle>) -> Dynamic {
        Dynamic::from_array(handles.map(Dynamic::of_handle).collect())
    }

    fn of_words((): &mut (), words: impl Iterator<Item: AsRef<str>>) -> Dynamic {
        Dynamic::from_array(words.map(|word| word.as_ref().into()).collect())
    }

    fn is_nothing(&self) -> bool {
        self.is_unit()
    }

    fn number(&self) -> Option<i64> {
        self.as_int().ok()
    }

    fn text(&self, (): &()) -> Option<Text> {
        self.as_immutable_string_ref().ok().map(|text| Text(text.clone()))
    }

    fn handle(&self) -> Option<Handle> {
        fn get<T: Copy + 'static>(value: &Dynamic) -> Option<T> {
            value.read_lock::<T>().map(|it| *it)
        }
        if !self.is_variant() && !self.is_shared() {
            return None;
        }
        (get(self).map(Handle::Unit))
            .or_else(|| get(self).map(Handle::Player))
            .or_else(|| get(self).map(Handle::Card))
            .or_else(|| get(self).map(|Printed(unit)| Handle::Printed(unit)))
            .or_else(|| get(self).map(|TheGame| Handle::Game))
            .or_else(|| get(self).map(|TheAttack| Handle::Attack))
    }

    fn range(&self) -> Option<Range<i64>> {
        let closed = || {
            self.read_lock::<RangeInclusive<i64>>()
                .map(|it| *it.start()..it.end().saturating_add(1))
        };
        self.read_lock::<Range<i64>>().map(|it| it.clone()).or_else(closed)
    }

    fn with_items<T>(&self, (): &(), read: impl FnOnce(&[Dynamic]) -> T) -> Option<T> {
        self.as_array_ref().ok().map(|items| read(&items))
    }

    fn with_entries<T>(&self, (): &(), read: impl FnOnce(&[(&str, &Dynamic)]) -> T) -> Option<T> {
        let map = self.as_map_ref().ok()?;
        Some(read(&map.iter().map(|(key, value)| (key.as_str(), value)).collect::<Vec<_>>()))
    }

    fn describe(&self) -> &'static str {
        match type_of(self) {
            Type::Any => describe_named(self.type_name()),
            known => known.with_article(),
        }
    }
}

/// The type that Rhai calls `name` in its messages.
pub(super) fn type_named(name: &str) -> Type {
    match name {
        "Unit" => Type::Unit,
        "Card" => Type::Card,
        "Player" => Type::Player,
        "Printed" => Type::Printed,
        "Game" => Type::Game,
        "Attack" => Type::Attack,
        "array" => Type::Units,
        "i64" => Type::Number,
        "bool" => Type::Bool,
        "()" => Type::Nothing,
        _ if name.to_lowercase().contains("string") => Type::Text,
        _ => Type::Any,
    }
}

pub(super) fn type_of(value: &Dynamic) -> Type {
    value.handle().map_or_else(|| type_named(value.type_name()), Type::of)
}

/// "a Unit", for the type that Rhai calls `name`.
pub(super) fn describe_named(name: &str) -> &'static str {
    match name {
        "f64" => "a fraction",
        "map" => "a map",
        "Fn" => "a closure",
        "char" => "a letter",
        _ => type_named(name).with_article(),
    }
}

/// For a person to read: strings are in quotes, and a Unit is told from its copies.
pub(super) fn show(value: &Dynamic, game: &Game) -> String {
    let name = |handle| match handle {
        Handle::Unit(unit) => format!("{} {unit}", game.who(Holder::Unit(unit))),
        Handle::Card(card) => game.who(Holder::Card(card)).to_string(),
        other => other.in_string(game),
    };
    text::one_line(&written(value, &name)).into_owned()
}

pub(super) fn written(value: &Dynamic, name: &impl Fn(Handle) -> String) -> String {
    match value.handle() {
        Some(handle) => name(handle),
        None if value.is_unit() => "()".to_owned(),
        None if value.is_fnptr() => "a closure".to_owned(),
        None if let Ok(list) = value.as_array_ref() => {
            let items: Vec<_> = list.iter().map(|item| written(item, name)).collect();
            format!("[{}]", items.join(", "))
        }
        None if let Ok(map) = value.as_map_ref() => {
            let entries = map.iter().map(|(key, item)| format!("{key}: {}", written(item, name)));
            format!("#{{{}}}", entries.collect::<Vec<_>>().join(", "))
        }
        None if value.is_string() => format!("\"{value}\""),
        None => value.to_string(),
    }
}

/// A hook's result.
#[inline]
pub(super) fn from_rhai(value: &Dynamic) -> Value {
    match (value.as_int(), value.as_bool()) {
        (Ok(number), _) => Value::Int(number),
        (_, Ok(truth)) => Value::Bool(truth),
        _ if value.is_unit() => Value::Nothing,
        _ => Value::Other(value.describe()),
    }
}

pub(super) fn argument(arg: &Arg) -> Dynamic {
    match arg {
        Arg::Int(number) => (*number).into(),
        Arg::Bool(truth) => (*truth).into(),
        Arg::Text(text) => text.as_str().into(),
    }
}
