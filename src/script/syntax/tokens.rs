//! What Rhai's parser is given in place of a script's own tokens, and the limits that it works in.

use std::cell::RefCell;
use std::rc::Rc;

use rhai::{AST, Engine, LexError, OptimizationLevel, ParseError, Position, Token};

use super::comments::Scanned;

/// Rhai's own default differs between debug and release builds.
pub(super) const MAX_NESTING: usize = 128;
/// Rhai searches these one by one for each name that it reads.
pub(in crate::script) const MAX_VARIABLES: usize = 256;
const MAX_FUNCTIONS: usize = 1_000;

/// Ends each function's name while Rhai parses. Otherwise a closure fails to capture a variable
/// that has the name of a function, such as `points`.
pub(super) const DISGUISE: &str = "__fn";

/// Starts the name of a variable that is written `global::amount`, so that no `let` can hide it.
pub(in crate::script) const GLOBAL: &str = "global::";

/// `amount`, for `global::amount` too.
pub(in crate::script) fn unqualified(name: &str) -> &str {
    name.strip_prefix(GLOBAL).unwrap_or(name)
}

/// A function that only a rewritten file can call.
pub(in crate::script) struct Internal {
    /// As that file writes it. No script that parses has this sign.
    pub(super) sign: &'static str,
    /// As Rhai knows it. No script can spell this name.
    pub name: &'static str,
}

pub(in crate::script) const LEND: Internal = Internal { sign: "@", name: "lend$" };
pub(in crate::script) const LENT: Internal = Internal { sign: "$", name: "lent$" };

/// Who wrote a file's text.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Author {
    #[default]
    User,
    /// We did, from a file that was within the limits.
    Rewriter,
}

/// What the parser has read so far.
#[derive(Default)]
struct Reading {
    author: Author,
    /// The lines and columns of the names that follow `global::`, in order.
    globals: Vec<(usize, usize)>,
    tokens: Vec<(Token, Position)>,
    variables: usize,
    functions: usize,
}

impl Reading {
    /// Notes a token, and returns the one that the parser should get.
    fn read(&mut self, token: Token, position: Position) -> Token {
        // The second is a method of one type, as in `fn int.double()`.
        let names_function = matches!(
            self.tokens[..],
            [.., (Token::Fn, _)] | [.., (Token::Fn, _), _, (Token::Period, _)]
        );
        let follows_value = matches!(
            self.tokens.last().map(|(last, _)| last),
            Some(
                Token::Identifier(_)
                    | Token::IntegerConstant(_)
                    | Token::StringConstant(_)
                    | Token::RightParen
                    | Token::RightBracket
                    | Token::Unit
            )
        );
        match token {
            Token::Fn => (self.variables, self.functions) = (0, self.functions + 1),
            Token::Pipe | Token::Or if !follows_value => self.functions += 1,
            Token::Let | Token::Const => self.variables += 1,
            _ => {}
        }
        self.tokens.push((token.clone(), position));
        let refuse = |why: String| Token::LexError(Box::new(LexError::Runtime(why)));
        let named = |name: &str| Token::Identifier(Box::new(name.into()));
        let here = position.line().zip(position.position()).unwrap_or_default();
        match token {
            _ if self.variables > MAX_VARIABLES => {
                refuse(format!("a function can have at most {MAX_VARIABLES} variables"))
            }
            _ if self.functions > MAX_FUNCTIONS => {
                refuse("a file can have at most 1,000 functions and closures".to_owned())
            }
            Token::Identifier(name) if names_function => named(&format!("{name}{DISGUISE}")),
            Token::Identifier(name) if self.globals.binary_search(&here).is_ok() => {
                named(&format!("{GLOBAL}{name}"))
            }
            Token::Reserved(ref sign)
                if self.author == Author::Rewriter
                    && let Some(it) = [LEND, LENT].iter().find(|it| **sign == it.sign) =>
            {
                named(it.name)
            }
            token => token,
        }
    }
}

/// The tokens as they are written, as far as the parser read, and the tree.
pub(super) fn compile(
    script: &Scanned,
    author: Author,
) -> (Vec<(Token, Position)>, Result<AST, ParseError>) {
    let globals = script.globals.clone();
    let reading = Rc::new(RefCell::new(Reading { author, globals, ..Reading::default() }));
    let reader = reading.clone();
    let nesting = if author == Author::User { MAX_NESTING } else { 2 * MAX_NESTING };
    let mut parser = Engine::new_raw();
    parser
        .set_optimization_level(OptimizationLevel::None)
        .set_max_expr_depths(nesting, nesting)
        .disable_symbol("eval");
    #[expect(deprecated, reason = "Rhai marks its unstable interfaces so")]
    parser.on_parse_token(move |token, position, _| reader.borrow_mut().read(token, position));
    let ast = parser.compile(&script.code);
    (reading.take().tokens, ast)
}
