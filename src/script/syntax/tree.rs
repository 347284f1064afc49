//! Shapes of code that Rhai's tree does not show at a glance.

use rhai::{ASTFlags, Expr, FnPtr, Position, Stmt, Token};

use super::file::File;
use crate::script::api::ATTACK_OPTIONS;

/// The property at the end of `a.b` or `a[0].b.c`.
pub(in crate::script) fn last_property(expr: &Expr) -> Option<(&str, Position)> {
    match expr {
        Expr::Index(_, flags, _) if flags.contains(ASTFlags::BREAK) => None,
        Expr::Dot(it, ..) | Expr::Index(it, ..) => last_property(&it.rhs),
        Expr::Property(it, at) => Some((&it.2, *at)),
        _ => None,
    }
}

/// The second and later links of a chain such as `a.b[0].c()`, which Rhai nests to the right.
pub(in crate::script) fn rest_of_chain(chain: &Expr) -> Option<&Expr> {
    match chain {
        Expr::Index(_, flags, _) if flags.contains(ASTFlags::BREAK) => None,
        Expr::Dot(it, ..) | Expr::Index(it, ..) => {
            Some(&it.rhs).filter(|rest| matches!(rest, Expr::Dot(..) | Expr::Index(..)))
        }
        _ => None,
    }
}

/// The property, index or method that follows the start of a chain.
pub(in crate::script) fn first_link(chain: &Expr) -> Option<&Expr> {
    match (chain, rest_of_chain(chain)) {
        (_, Some(Expr::Dot(rest, ..) | Expr::Index(rest, ..))) => Some(&rest.lhs),
        (Expr::Dot(it, ..) | Expr::Index(it, ..), _) => Some(&it.rhs),
        _ => None,
    }
}

/// The properties, indexes and methods of a chain, in order.
pub(in crate::script) fn links(chain: &Expr) -> impl Iterator<Item = &Expr> {
    std::iter::successors(Some(chain), |joint| rest_of_chain(joint)).filter_map(first_link)
}

/// The strings that label the cases of the `switch` whose value starts at `start`. Rhai keeps only
/// their hashes.
pub(in crate::script) fn case_labels(file: &File, start: Position) -> Vec<Expr> {
    use Token::*;
    let (mut labels, mut depth) = (Vec::new(), 0);
    for around in file.tokens.windows(3).skip_while(|around| around[1].1 < start) {
        match (&around[0].0, &around[1], &around[2].0) {
            (_, (LeftBrace | MapStart, _), _) => depth += 1,
            (_, (RightBrace, _), _) if depth <= 1 => break,
            (_, (RightBrace, _), _) => depth -= 1,
            (
                LeftBrace | RightBrace | Comma | Pipe,
                (StringConstant(text), at),
                DoubleArrow | Pipe | If,
            ) if depth == 1 => {
                labels.push(Expr::StringConstant(text.as_str().into(), *at));
            }
            _ => {}
        }
    }
    labels
}

/// Whether it makes or catches a map that is more than the options of an attack.
pub(in crate::script) fn has_maps(file: &File) -> bool {
    file.tokens.windows(2).any(|pair| match (&pair[0].0, &pair[1].0) {
        (Token::Identifier(key), Token::Colon) => !ATTACK_OPTIONS.contains(&key.as_str()),
        (_, Token::Colon) | (Token::MapStart, Token::RightBrace) => true,
        (Token::Identifier(name), _) if **name == "parse_json" => true,
        pair => pair == (&Token::Catch, &Token::LeftParen),
    })
}

/// The words that could be keys of its maps: those before `:`, or between `.` and `=`.
pub(in crate::script) fn keys(file: &File) -> impl Iterator<Item = String> {
    file.tokens.windows(3).filter_map(|around| match [&around[0].0, &around[1].0, &around[2].0] {
        [_, Token::Identifier(key) | Token::StringConstant(key), Token::Colon]
        | [Token::Period, Token::Identifier(key), Token::Equals]
        | [Token::LeftBracket, Token::StringConstant(key), Token::RightBracket] => {
            Some(key.to_string())
        }
        _ => None,
    })
}

/// The name of the function that `expr` is, if it is a closure, and how many variables it captures.
pub(in crate::script) fn closure(expr: &Expr) -> Option<(String, usize)> {
    let (pointer, captured) = match expr {
        Expr::Stmt(it)
            if let [Stmt::Share(_), Stmt::Expr(curry)] = it.statements()
                && let Expr::FnCall(curry, _) = &**curry =>
        {
            (&curry.args[0], curry.args.len() - 1)
        }
        _ => (expr, 0),
    };
    let Expr::DynamicConstant(pointer, _) = pointer else { return None };
    Some((pointer.read_lock::<FnPtr>()?.fn_name().to_owned(), captured))
}
