//! The types of receivers, arguments and results.

use super::value::Handle;
use super::words::Word;

/// What a value is, as far as can be told without running the script.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::script) enum Type {
    Game,
    Player,
    /// A Player, or `()` for nobody.
    Credit,
    Unit,
    Card,
    /// A Unit or a card.
    Piece,
    Attack,
    /// A Unit before any ability.
    Printed,
    Players,
    Units,
    Cards,
    /// Of strings.
    Words,
    /// A list that a member goes through. As a result, it is what the member kept of it.
    List,
    /// A list, or a range of numbers.
    Choices,
    /// The map that an attack takes.
    Options,
    Number,
    Bool,
    Text,
    /// A string for the players to read.
    Sentence,
    /// A string that names something.
    Word(Word),
    Nothing,
    /// Not known until it runs.
    Any,
}

impl Type {
    #[inline]
    pub fn of(handle: Handle) -> Type {
        match handle {
            Handle::Unit(_) => Type::Unit,
            Handle::Card(_) => Type::Card,
            Handle::Player(_) => Type::Player,
            Handle::Printed(_) => Type::Printed,
            Handle::Game => Type::Game,
            Handle::Attack => Type::Attack,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Type::Game => "game",
            Type::Player | Type::Credit => "Player",
            Type::Unit => "Unit",
            Type::Card => "Card",
            Type::Piece => "Unit or Card",
            Type::Attack => "Attack",
            Type::Printed => "printed",
            Type::Players
            | Type::Units
            | Type::Cards
            | Type::Words
            | Type::List
            | Type::Choices => "list",
            Type::Options => "map",
            Type::Number => "number",
            Type::Bool => "true or false",
            Type::Text | Type::Sentence | Type::Word(_) => "string",
            Type::Nothing => "()",
            Type::Any => "value",
        }
    }

    /// "a Unit".
    pub fn with_article(self) -> &'static str {
        match self {
            Type::Game => "`game`",
            Type::Player | Type::Credit => "a Player",
            Type::Unit => "a Unit",
            Type::Card => "a card",
            Type::Piece => "a Unit or a card",
            Type::Choices => "a list or a range",
            Type::Attack => "an attack",
            Type::Printed => "`printed`",
            Type::Players | Type::Units | Type::Cards | Type::Words | Type::List => "a list",
            Type::Options => "a map",
            Type::Number => "a number",
            Type::Bool => "`true` or `false`",
            Type::Text | Type::Sentence | Type::Word(_) => "a string",
            Type::Nothing => "`()`",
            Type::Any => "another kind of value",
        }
    }

    /// Whether it stands for something in the game.
    pub fn is_handle(self) -> bool {
        use Type::*;
        matches!(self, Game | Player | Unit | Card | Attack | Printed)
    }

    pub fn word(self) -> Option<Word> {
        if let Type::Word(word) = self { Some(word) } else { None }
    }

    /// What a list of this type holds.
    pub fn item(self) -> Option<Type> {
        match self {
            Type::Players => Some(Type::Player),
            Type::Units => Some(Type::Unit),
            Type::Cards => Some(Type::Card),
            Type::Words => Some(Type::Text),
            _ => None,
        }
    }
}
