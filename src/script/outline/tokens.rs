//! The words, strings and signs of any text. Rhai's own reader stops at the first mistake.

use std::ops::Range;

use crate::script::syntax::comments::{Piece, pieces};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Word,
    Text,
    Comment,
    Sign,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Token<'a> {
    pub kind: Kind,
    pub start: usize,
    pub text: &'a str,
}

impl Token<'_> {
    pub fn span(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    /// Of a string: what is between its marks, or else up to its end.
    pub fn inside(&self) -> Range<usize> {
        let signs = self.text.len() - self.text.trim_start_matches('#').len();
        let (opening, rest) = self.text.split_at((signs + 1).min(self.text.len()));
        let closing = match opening {
            "`" | "}" if rest.ends_with("${") => "${".to_owned(),
            "}" => "`".to_owned(),
            _ => opening.chars().rev().collect(),
        };
        let start = self.start + opening.len();
        start..start + rest.strip_suffix(&closing).unwrap_or(rest).len()
    }

    fn opens(&self) -> bool {
        matches!(self.text, "(" | "[" | "{") || self.kind == Kind::Text && self.text.ends_with("${")
    }

    fn closes(&self) -> bool {
        matches!(self.text, ")" | "]") || self.text.starts_with('}')
    }
}

pub(crate) fn tokens(script: &str) -> Vec<Token<'_>> {
    let (mut tokens, mut end) = (Vec::<Token>::new(), 0);
    for (piece, text) in pieces(script) {
        let start = end;
        end += text.len();
        let kind = match piece {
            Piece::Space | Piece::Global => continue,
            Piece::Text => Kind::Text,
            Piece::Code if text.starts_with(|c: char| c.is_alphanumeric() || c == '_') => {
                Kind::Word
            }
            Piece::Code if !text.starts_with("/*") => Kind::Sign,
            Piece::Code | Piece::Comment => Kind::Comment,
        };
        match tokens.last_mut() {
            Some(last) if (last.kind, kind, last.span().end) == (Kind::Word, Kind::Word, start) => {
                last.text = &script[last.start..end];
            }
            _ => tokens.push(Token { kind, start, text }),
        }
    }
    tokens
}

/// The tokens that are no comments.
pub(super) fn code(script: &str) -> Vec<Token<'_>> {
    tokens(script).into_iter().filter(|token| token.kind != Kind::Comment).collect()
}

/// For each token, and then for the end, the index of the bracket that it is in. Functions do not
/// nest, so `fn` closes whatever was left open.
pub(crate) fn enclosing(tokens: &[Token]) -> Vec<Option<usize>> {
    let (mut open, mut all) = (Vec::new(), Vec::with_capacity(tokens.len() + 1));
    for (index, token) in tokens.iter().enumerate() {
        if token.text == "fn" {
            open.clear();
        } else if token.closes() {
            open.pop();
        }
        all.push(open.last().copied());
        open.extend(token.opens().then_some(index));
    }
    all.push(open.last().copied());
    all
}

/// The name after each `keyword`, such as `fn` or `const`.
pub(crate) fn declarations<'a>(script: &'a str, keyword: &str) -> Vec<Token<'a>> {
    let code = code(script);
    let pairs =
        code.windows(2).filter(|pair| pair[0].text == keyword && pair[1].kind == Kind::Word);
    pairs.map(|pair| pair[1]).collect()
}
