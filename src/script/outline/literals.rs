//! The strings of a script, each with what the words around it say that it names.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::tokens::{Kind, Token, code, enclosing};
use crate::script::api::{API, Type, Word};

/// The most tokens of a chain such as `me.owner.army[0].id` that are looked through.
const CHAIN: usize = 32;

/// What a string stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Names(Word),
    /// The id of a Unit or a card, of any faction.
    Piece,
    Faction,
    Tag,
    TagOrAbility,
    Counter,
    /// An answer to a prompt: a Unit, a card or a script.
    Answer,
    Other,
}

#[derive(Clone, Debug)]
pub(crate) struct Literal {
    /// Without its quotes.
    pub span: Range<usize>,
    pub role: Role,
    /// The `const` or variable that starts with it.
    name: Option<String>,
    /// Whether a `${` follows, so that it is only the start of a string.
    pub is_cut: bool,
    /// Whether its use was not found, so that `role` is only what the file deals in.
    pub is_guess: bool,
}

impl Literal {
    /// The string that the constant `name` of `script` holds, in any letter case.
    pub fn of_constant(script: &str, name: &str) -> Option<Literal> {
        let is_it =
            |it: &Literal| it.name.as_ref().is_some_and(|own| own.eq_ignore_ascii_case(name));
        literals(script).into_iter().find(is_it)
    }
}

struct Code<'a> {
    tokens: Vec<Token<'a>>,
    enclosing: Vec<Option<usize>>,
    /// For each token, how many commas come before it in its bracket.
    commas: Vec<usize>,
}

/// The keys of maps are among them.
pub(crate) fn literals(script: &str) -> Vec<Literal> {
    let code = Code::read(script);
    let of_kind = |kind| code.tokens.iter().enumerate().filter(move |(_, it)| it.kind == kind);
    let mut variables = FxHashMap::default();
    for (at, word) in of_kind(Kind::Word).filter(|(at, _)| code.text(at.wrapping_sub(1)) != ".") {
        if let Some(role) = code.role(at).filter(|&role| role != Role::Other) {
            variables.entry(word.text).or_insert(role);
        }
    }
    // A string that gets to its use in a longer way is taken for what the file deals in.
    let has = |words: &[&str]| code.tokens.iter().any(|token| words.contains(&token.text));
    let guess = match () {
        () if has(&["summon", "transform"]) => Role::Names(Word::UnitId),
        () if has(&["attach", "detach", "perform"]) => Role::Names(Word::Action),
        () if has(&["id", "ids"]) => Role::Piece,
        () => Role::Other,
    };
    let literal = |(at, token): (usize, &Token)| {
        let name = code.declared_with(at);
        let of_name = || variables.get(name?).copied();
        let known = match name {
            Some("active_in") => Some(Role::Names(Word::Zone)),
            _ => code.role(at).or_else(of_name),
        };
        let (role, is_guess) = (known.unwrap_or(guess), known.is_none());
        let is_cut = token.text.ends_with("${");
        Literal { span: token.inside(), role, name: name.map(str::to_owned), is_cut, is_guess }
    };
    let key = |(_, token): (usize, &Token)| Literal {
        span: token.span(),
        role: Role::Other,
        name: None,
        is_cut: false,
        is_guess: true,
    };
    let strings = of_kind(Kind::Text).filter(|(_, token)| !token.text.starts_with('}'));
    strings
        .map(literal)
        .chain(of_kind(Kind::Word).filter(|&(at, _)| code.is_key(at)).map(key))
        .collect()
}

impl<'a> Code<'a> {
    fn read(script: &'a str) -> Code<'a> {
        let tokens = code(script);
        let enclosing = enclosing(&tokens);
        let mut seen = FxHashMap::<_, usize>::default();
        let count = |(token, bracket): (&Token, &Option<usize>)| {
            let commas = seen.entry(*bracket).or_default();
            *commas += usize::from(token.text == ",");
            *commas
        };
        let commas = tokens.iter().zip(&enclosing).map(count).collect();
        Code { tokens, enclosing, commas }
    }

    /// Empty beyond either end.
    fn text(&self, at: usize) -> &'a str {
        self.tokens.get(at).map_or("", |token| token.text)
    }

    fn back(&self, at: usize, steps: usize) -> &'a str {
        self.text(at.wrapping_sub(steps))
    }

    fn is_key(&self, at: usize) -> bool {
        matches!([self.back(at, 1), self.text(at + 1)], ["{" | ",", ":"])
            && self.enclosing[at].is_some_and(|open| self.back(open, 1) == "#")
    }

    /// The `[` of the list that has the token as an item, or else the token.
    fn operand(&self, at: usize) -> usize {
        let is_item =
            |&open: &usize| self.text(open) == "[" && matches!(self.back(at, 1), "[" | ",");
        self.enclosing[at].filter(is_item).unwrap_or(at)
    }

    fn declared_with(&self, at: usize) -> Option<&'a str> {
        let at = self.operand(at);
        (matches!(self.back(at, 3), "const" | "let") && self.back(at, 1) == "=")
            .then(|| self.back(at, 2))
    }

    fn role(&self, at: usize) -> Option<Role> {
        if self.text(at + 1) == "." {
            return None;
        }
        self.compared_with(at).and_then(of_property).or_else(|| self.as_argument(at))
    }

    fn as_argument(&self, at: usize) -> Option<Role> {
        let open = self.enclosing[at].filter(|&open| self.text(open) == "(")?;
        let (name, index) = (self.back(open, 1), self.commas[at]);
        match (name, index) {
            _ if !matches!(self.back(at, 1), "(" | ",") => None,
            ("has" | "having" | "lacking", 0) => Some(Role::TagOrAbility),
            ("counter" | "add_counter", 0) => Some(Role::Counter),
            ("unit", 0) => Some(Role::Piece),
            ("contains" | "index_of", 0) => of_property(self.back(open, 3)),
            _ => {
                let mut members = API.iter().filter(|member| member.name() == name);
                let takes = members.find_map(|member| member.args?.get(index))?.takes;
                (takes != Type::Any).then(|| takes.word().map_or(Role::Other, Role::Names))
            }
        }
    }

    /// The last word of what the token is compared with, by `==`, `!=`, `in` or `switch`.
    fn compared_with(&self, at: usize) -> Option<&'a str> {
        let operand = self.operand(at);
        // In `ids[0] == "spear"` the word that tells is before the index.
        let ending_at = |end: usize| match self.text(end) {
            "]" => self.back(end, 3),
            word => word,
        };
        match [self.back(operand, 2), self.back(operand, 1), self.text(at + 1), self.text(at + 2)] {
            ["=" | "!", "=", ..] => Some(ending_at(operand.wrapping_sub(3))),
            [word, "in", ..] if operand != at => Some(word),
            [.., "=", ">"] | [_, "{" | "," | "|" | "}", "|", _] => {
                Some(self.back(self.enclosing[at]?, 1))
            }
            [.., "in", _] => self.end_of_chain(at + 2),
            [.., "=" | "!", "="] => self.end_of_chain(at + 3),
            _ => None,
        }
    }

    fn end_of_chain(&self, start: usize) -> Option<&'a str> {
        let (mut last, bracket) = (None, *self.enclosing.get(start)?);
        for at in (start..self.tokens.len()).take(CHAIN).filter(|&at| self.enclosing[at] == bracket)
        {
            match self.text(at) {
                "." | "(" | ")" | "[" | "]" | "?" => {}
                word if self.back(at, 1) == "." => last = Some(word),
                _ if at == start => {}
                _ => break,
            }
        }
        last
    }
}

/// What a string names that is compared with the property `name`.
fn of_property(name: &str) -> Option<Role> {
    Some(match name {
        "id" | "ids" => Role::Piece,
        "abilities" => Role::Names(Word::ScriptId),
        "actions" | "next_action" => Role::Names(Word::Action),
        "faction" => Role::Faction,
        "tags" => Role::Tag,
        "options" => Role::Answer,
        _ => {
            let members =
                API.iter().filter(|member| member.name() == name && member.args.is_none());
            let words = members.map(|member| member.gives.word()).reduce(Option::or)?;
            words.map_or(Role::Other, Role::Names)
        }
    })
}
