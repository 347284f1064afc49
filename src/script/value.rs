//! The game's things as Rhai values, and back.

use rhai::{Array, Dynamic, Engine, Map};

use super::api::Type;
use super::meter;
use super::sandbox::Attempt;
use super::session::with_game;
use crate::base::text;
use crate::content::Arg;
use crate::engine::{CardId, Choice, Game, Holder, Seat, Stop, UnitId, Value};

#[derive(Clone, Copy)]
pub(super) struct TheGame;

/// The innermost attack under way, or none.
#[derive(Clone, Copy)]
pub(super) struct TheAttack;

#[derive(Clone, Copy)]
pub(super) struct Printed(pub UnitId);

/// A value that stands for something in the game.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Handle {
    Unit(UnitId),
    Card(CardId),
    Player(Seat),
    Printed(UnitId),
    Game,
    Attack,
}

impl Handle {
    pub fn of(value: &Dynamic) -> Option<Handle> {
        fn get<T: Copy + 'static>(value: &Dynamic) -> Option<T> {
            value.read_lock::<T>().map(|it| *it)
        }
        if !value.is_variant() && !value.is_shared() {
            return None;
        }
        (get(value).map(Handle::Unit))
            .or_else(|| get(value).map(Handle::Player))
            .or_else(|| get(value).map(Handle::Card))
            .or_else(|| get(value).map(|Printed(unit)| Handle::Printed(unit)))
            .or_else(|| get(value).map(|TheGame| Handle::Game))
            .or_else(|| get(value).map(|TheAttack| Handle::Attack))
    }

    pub fn id(self, game: &Game) -> Option<String> {
        match self {
            Handle::Unit(unit) => Some(game.unit(unit).id.clone()),
            Handle::Card(card) => Some(game.card(card).id.clone()),
            Handle::Player(seat) => Some(seat.to_string()),
            _ => None,
        }
    }

    /// As it is written into a string.
    fn word(self, game: &Game) -> String {
        let kind = || game.attack().map_or("no attack", |it| &game.library()[it.kind].id);
        match self {
            Handle::Printed(unit) => format!("{} as printed", game.unit(unit).id),
            Handle::Attack => kind().to_owned(),
            _ => self.id(game).unwrap_or_else(|| "game".to_owned()),
        }
    }
}

pub(super) fn register(engine: &mut Engine) {
    fn add<T: Copy + 'static>(engine: &mut Engine, name: &str) {
        engine.register_type_with_name::<T>(name);
        for function in ["to_string", "to_debug"] {
            engine.register_fn(function, |value: T| {
                let handle = Handle::of(&Dynamic::from(value));
                with_game(|game| Ok(handle.map(|handle| handle.word(game)).unwrap_or_default()))
            });
        }
    }
    add::<UnitId>(engine, "Unit");
    add::<CardId>(engine, "Card");
    add::<Seat>(engine, "Player");
    add::<Printed>(engine, "Printed");
    add::<TheGame>(engine, "Game");
    add::<TheAttack>(engine, "Attack");
    for function in ["to_string", "to_debug", "print", "debug"] {
        engine.register_fn(function, |list: Array| list_text(list.into()));
        engine.register_fn(function, |map: Map| list_text(map.into()));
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
    match Handle::of(value) {
        Some(Handle::Unit(_)) => Type::Unit,
        Some(Handle::Card(_)) => Type::Card,
        Some(Handle::Player(_)) => Type::Player,
        Some(Handle::Printed(_)) => Type::Printed,
        Some(Handle::Game) => Type::Game,
        Some(Handle::Attack) => Type::Attack,
        None => type_named(value.type_name()),
    }
}

/// "a Unit".
pub(super) fn describe(value: &Dynamic) -> &'static str {
    match type_of(value) {
        Type::Any => describe_named(value.type_name()),
        known => known.with_article(),
    }
}

/// Like [`describe`], for the type that Rhai calls `name`.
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
        other => other.word(game),
    };
    text::one_line(&written(value, &name)).into_owned()
}

fn written(value: &Dynamic, name: &impl Fn(Handle) -> String) -> String {
    match Handle::of(value) {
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

/// A list or a map in a string. Rhai's own way takes far longer than the steps that it counts.
fn list_text(value: Dynamic) -> Attempt<String> {
    let text = with_game(|game| Ok(written(&value, &|handle| handle.word(game))))?;
    meter::charge(text.len() / 2).map(|()| text)
}

#[inline]
pub(super) fn to_rhai(value: Value, game: &Game) -> Dynamic {
    match value {
        Value::Nothing | Value::Other(_) => Dynamic::UNIT,
        Value::Bool(truth) => truth.into(),
        Value::Int(number) => number.into(),
        Value::Icon(icon) => game.library()[icon].as_str().into(),
        Value::Unit(unit) => Dynamic::from(unit),
        Value::Player(seat) => Dynamic::from(seat),
        Value::Game => Dynamic::from(TheGame),
        Value::Attack => Dynamic::from(TheAttack),
    }
}

/// A hook's result.
#[inline]
pub(super) fn from_rhai(value: &Dynamic) -> Value {
    match (value.as_int(), value.as_bool()) {
        (Ok(number), _) => Value::Int(number),
        (_, Ok(truth)) => Value::Bool(truth),
        _ if value.is_unit() => Value::Nothing,
        _ => Value::Other(describe(value)),
    }
}

pub(super) fn argument(arg: &Arg) -> Dynamic {
    match arg {
        Arg::Int(number) => (*number).into(),
        Arg::Bool(truth) => (*truth).into(),
        Arg::Text(text) => text.as_str().into(),
    }
}

pub(super) fn maybe<T: Clone + 'static>(value: Option<T>) -> Dynamic {
    value.map_or(Dynamic::UNIT, Dynamic::from)
}

/// What a property gives as a list.
pub(super) struct List(Array);

impl List {
    pub fn of<T: Clone + 'static>(items: impl IntoIterator<Item = T>) -> List {
        List(items.into_iter().map(Dynamic::from).collect())
    }

    pub fn charged(self) -> Attempt<Array> {
        meter::charge_for_list(self.0.len()).map(|()| self.0)
    }
}

pub(super) fn to_choice(value: &Dynamic) -> Result<Choice, Stop> {
    match Handle::of(value) {
        Some(Handle::Unit(unit)) => Ok(Choice::Unit(unit)),
        Some(Handle::Card(card)) => Ok(Choice::Card(card)),
        Some(Handle::Player(seat)) => Ok(Choice::Player(seat)),
        _ if value.is_string() => Ok(Choice::Text(value.to_string())),
        _ => value.as_int().map(Choice::Int).map_err(|_| {
            let kinds = "a Unit, a card, a Player, a string or a whole number";
            Stop::misuse(format!("an option must be {kinds}, not {}", describe(value)))
        }),
    }
}

pub(super) fn from_choice(choice: Choice) -> Dynamic {
    match choice {
        Choice::Unit(unit) => Dynamic::from(unit),
        Choice::Card(card) => Dynamic::from(card),
        Choice::Player(seat) => Dynamic::from(seat),
        Choice::Text(text) => text.into(),
        Choice::Int(number) => number.into(),
    }
}
