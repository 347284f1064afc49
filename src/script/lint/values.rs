//! What can be told of a value without running the script.

use std::rc::Rc;

use rhai::Position;

use super::findings::{Route, Said};
use crate::base::Place;
use crate::script::api::Type;
use crate::script::syntax::file::File;

/// The most cases that are kept for a variable.
const MAX_CASES: usize = 64;

/// What is known of a value beyond its type.
#[derive(Clone)]
pub(super) enum Detail<'a> {
    None,
    Fraction,
    /// The `()` of an `if` that has no `else`.
    MissingElse,
    Text(Said),
    Items(Rc<Value<'a>>),
    /// It is a closure or a function, with this result.
    Gives(Rc<Value<'a>>),
    /// It is an argument of a helper, which is known where the helper is called.
    Argument,
}

/// One thing that a value may be.
#[derive(Clone)]
pub(super) struct Case<'a> {
    pub of: Type,
    pub detail: Detail<'a>,
    /// Where it is made.
    pub origin: Option<(&'a File, Position)>,
    /// How many calls of helpers were being followed there.
    pub depth: usize,
    pub route: Route,
}

impl Case<'_> {
    pub fn place(&self) -> Option<Place> {
        self.origin.map(|(file, at)| file.place(at))
    }

    pub fn is_fraction(&self) -> bool {
        matches!(self.detail, Detail::Fraction)
    }

    /// "a number", if it is known to be something other than `wanted`.
    pub fn other_than(&self, wanted: Type) -> Option<&'static str> {
        match self.of {
            _ if self.is_fraction() => Some("a fraction"),
            Type::Any => None,
            Type::Nothing if wanted == Type::Credit => None,
            Type::Unit | Type::Card if wanted == Type::Piece => None,
            of => (of.name() != wanted.name()).then(|| of.with_article()),
        }
    }
}

/// All that a value may be. Code that never ends with a value, such as a `return`, has no case.
#[derive(Clone, Default)]
pub(super) struct Value<'a>(pub Vec<Case<'a>>);

impl<'a> Value<'a> {
    pub fn new(of: Type, detail: Detail<'a>) -> Value<'a> {
        Value(vec![Case { of, detail, origin: None, depth: 0, route: Route::Direct }])
    }

    pub fn unknown() -> Value<'a> {
        Type::Any.into()
    }

    pub fn fraction() -> Value<'a> {
        Value::new(Type::Any, Detail::Fraction)
    }

    /// The type of all its cases.
    pub fn of(&self) -> Type {
        let mut types = self.0.iter().map(|case| case.of);
        types.next().filter(|&first| types.all(|other| other == first)).unwrap_or(Type::Any)
    }

    /// The type whose members it has. A `?.` may follow `()`, and a list that is written out may
    /// hold anything.
    pub fn as_receiver(&self) -> Type {
        Some(self.of()).filter(|of| !matches!(of, Type::Nothing | Type::List)).unwrap_or(Type::Any)
    }

    pub fn may_be_fraction(&self) -> bool {
        self.0.iter().any(Case::is_fraction)
    }

    /// The string, if it can be only one and that is written out.
    pub fn literal(&self) -> Option<&str> {
        match &self.0[..] {
            [Case { detail: Detail::Text(Said::Literal(text)), .. }] => Some(text),
            _ => None,
        }
    }

    pub fn or(mut self, other: Value<'a>) -> Value<'a> {
        self.0.extend(other.0);
        self
    }

    /// Its items, if it is a list that is written out.
    pub fn written_items(&self) -> Option<&Value<'a>> {
        match &self.0[..] {
            [Case { detail: Detail::Items(items), .. }] if !items.0.is_empty() => Some(items),
            _ => None,
        }
    }

    /// Any one of its items.
    pub fn item(&self) -> Value<'a> {
        match self.written_items() {
            Some(items) => {
                Value(items.0.iter().take(MAX_CASES + 1).cloned().collect()).handed_on().held()
            }
            None => self.of().item().unwrap_or(Type::Any).into(),
        }
    }

    /// As it comes out of a variable, a list or a helper, where a test may rule out some cases.
    pub fn handed_on(mut self) -> Value<'a> {
        if self.0.len() > MAX_CASES {
            self.0.truncate(MAX_CASES - 1);
            self = self.or(Value::unknown());
        }
        let route = if self.0.len() == 1 { Route::Followed } else { Route::Possible };
        self.0.iter_mut().for_each(|case| case.route = case.route.max(route));
        self
    }

    /// As a variable holds it. One that may hold several types is tested before it is used.
    pub fn held(mut self) -> Value<'a> {
        if self.0.is_empty() {
            return Value::unknown();
        }
        if self.of() == Type::Any {
            self.0.iter_mut().for_each(|case| case.of = Type::Any);
        }
        self
    }
}

impl From<Type> for Value<'_> {
    fn from(of: Type) -> Self {
        Value::new(of, Detail::None)
    }
}
