//! One row of the table.

use super::types::Type;
use super::value::ScriptValue;
use crate::engine::{Game, Stop, Viewer};

/// What calling a member can do. All but `Read` are refused in a modifier and an expression.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Use {
    Read,
    /// It changes the game.
    Effect,
    /// An effect that runs the `prevent_destroy` hooks, which may ask.
    Destroy,
    /// An effect that runs the `respond` hooks, which may ask.
    Announce,
    /// An effect that only draws on chance.
    Roll,
    Question,
}

impl Use {
    /// Whether [`Game::begin_effect`] comes before it.
    pub(in crate::script) const fn is_effect(self) -> bool {
        matches!(self, Use::Effect | Use::Destroy | Use::Announce | Use::Roll)
    }
}

#[derive(Debug)]
pub(in crate::script) struct Argument {
    /// Only for people to read.
    pub name: &'static str,
    pub takes: Type,
}

/// A property, a method, or a function.
#[derive(Debug)]
pub(crate) struct Member {
    /// What has it. `Nothing` for a function.
    pub(in crate::script) on: Type,
    pub(super) name: &'static str,
    /// `None` for a property.
    pub(in crate::script) args: Option<&'static [Argument]>,
    pub(in crate::script) gives: Type,
    pub kind: Use,
    pub about: &'static str,
}

/// Carries a member out. The values are its receiver, if it has one, and then its arguments. To
/// read what the [`Viewer`] may not see is a fault.
///
/// It charges the game for the engine's work. The caller charges for making the result.
pub(in crate::script) type Implementation<V> =
    fn(&mut Game, &mut <V as ScriptValue>::Heap, Viewer, &[&V]) -> Result<V, Stop>;

impl Member {
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// As a script would write it: `unit.boost(stat, n, until)`.
    pub fn usage(&self) -> String {
        match self.on {
            Type::Nothing => self.signature(),
            Type::Printed => format!("unit.printed.{}", self.signature()),
            on => format!("{}.{}", on.name().to_lowercase(), self.signature()),
        }
    }

    /// `line` or `boost(stat, n, until)`.
    pub(in crate::script) fn signature(&self) -> String {
        let Some(names) = self.arguments() else { return self.name.to_owned() };
        format!("{}({})", self.name, names.join(", "))
    }

    /// The names of its arguments. `None` for a property.
    pub fn arguments(&self) -> Option<Vec<&'static str>> {
        Some(self.args?.iter().map(|arg| arg.name).collect())
    }

    /// What it gives, such as "a Unit", if it gives anything that can be told beforehand.
    pub fn result(&self) -> Option<&'static str> {
        (!matches!(self.gives, Type::Nothing | Type::Any)).then(|| self.gives.with_article())
    }

    /// Without the receiver. `None` for a property.
    pub(in crate::script) fn arity(&self) -> Option<usize> {
        self.args.map(<[_]>::len)
    }

    pub(in crate::script) fn is_on(&self, on: Type) -> bool {
        self.on == on || (self.on == Type::List && on.item().is_some_and(Type::is_handle))
    }
}
