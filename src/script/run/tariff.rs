//! What a file's operations cost, judged from its text.

use rhai::{ASTNode, Expr, Stmt, Token};

use crate::script::syntax::assignments::has_this;
use crate::script::syntax::file::File;

/// Rhai's methods that go through a string letter by letter.
const SEARCHERS: [&str; 24] = [
    "chars",
    "contains",
    "crop",
    "debug",
    "get",
    "index_of",
    "make_lower",
    "make_upper",
    "parse_float",
    "parse_int",
    "pop",
    "remove",
    "replace",
    "set",
    "split",
    "split_rev",
    "sub_string",
    "to_blob",
    "to_chars",
    "to_debug",
    "to_lower",
    "to_upper",
    "trim",
    "truncate",
];

/// What one file's operations cost, where its text shows that they may be slow.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tariff {
    /// The steps for each of Rhai's operations: more than 1 if the file has a huge literal, or
    /// can catch errors, which are slow to make.
    pub operation: i64,
    /// Whether it has an operation that goes through a string letter by letter.
    pub searches_text: bool,
    /// Whether it has `this`, which Rhai reads unseen.
    pub has_this: bool,
}

impl Tariff {
    pub const PLAIN: Tariff = Tariff { operation: 1, searches_text: false, has_this: false };
}

pub(super) fn tariff(files: &[&File]) -> Tariff {
    let mut tariff = Tariff::PLAIN;
    for file in files {
        tariff.has_this |= has_this(file);
        if file.tokens.iter().any(|token| token.0 == Token::Try) {
            tariff.operation = tariff.operation.max(3);
        }
        tariff.searches_text |= file.tokens.windows(2).any(|pair| match (&pair[0].0, &pair[1].0) {
            (Token::Identifier(name), _) if SEARCHERS.contains(&name.as_str()) => true,
            (Token::Minus | Token::MinusAssign | Token::In, next) => {
                !matches!(next, Token::IntegerConstant(_))
            }
            (Token::Reserved(word), _) => matches!(word.as_str(), "debug" | "Fn"),
            (token, _) => *token == Token::NotIn,
        });
        // A literal is copied by one operation, and read through no variable.
        let mut sizes: Vec<usize> = Vec::new();
        file.walk(|path| {
            let size = match path.last() {
                Some(ASTNode::Expr(Expr::StringConstant(text, _))) => text.len() / 8,
                Some(ASTNode::Expr(Expr::Array(items, _))) => items.len() / 4 + 1,
                Some(ASTNode::Expr(Expr::Map(it, _))) => it.0.len() + 1,
                Some(ASTNode::Stmt(Stmt::Switch(it, _))) => it.1.ranges.len() / 16,
                _ => 0,
            };
            sizes.resize(path.len() - 1, 0);
            sizes.push(0);
            let is_list =
                |node: &ASTNode| matches!(node, ASTNode::Expr(Expr::Array(..) | Expr::Map(..)));
            let lists = path.iter().rev().skip(1).take_while(|node| is_list(node)).count();
            let outermost = &mut sizes[path.len() - 1 - lists];
            *outermost += size;
            // Ordinary lists and sentences cost nothing.
            tariff.operation = tariff.operation.max(outermost.saturating_sub(128) as i64 / 2);
        });
    }
    tariff
}

/// Whether it may make long text of characters that take several bytes.
pub(super) fn has_accents(file: &File) -> bool {
    let signs = ["\\u", "\\U", "\\x"];
    !file.code.is_ascii() || signs.iter().any(|sign| file.code.contains(sign))
}
