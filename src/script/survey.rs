//! What the text of a file shows about how it will run.

use std::collections::BTreeSet;

use rhai::{ASTFlags, ASTNode, Expr, Position, Stmt, Token};
use rustc_hash::FxHashSet;

use super::meter::Tariff;
use super::parse::File;

/// Rhai's methods that change the list, map or string that they are called on.
const CHANGERS: [&str; 29] = [
    "append",
    "call",
    "chop",
    "clear",
    "crop",
    "dedup",
    "drain",
    "fill_with",
    "for_each",
    "insert",
    "make_lower",
    "make_upper",
    "mixin",
    "pad",
    "pop",
    "push",
    "remove",
    "replace",
    "retain",
    "reverse",
    "set",
    "shift",
    "sort",
    "sort_by",
    "sort_desc",
    "splice",
    "split",
    "trim",
    "truncate",
];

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

/// The variable at the start of `a`, `a.b` or `a[0].b()`.
fn root(expr: &Expr) -> Option<&str> {
    match expr {
        Expr::Variable(it, ..) => Some(&it.1),
        Expr::Dot(it, ..) | Expr::Index(it, ..) => root(&it.lhs),
        _ => None,
    }
}

/// The property at the end of `a.b` or `a[0].b.c`.
pub(super) fn last_property(expr: &Expr) -> Option<(&str, Position)> {
    match expr {
        Expr::Index(_, flags, _) if flags.contains(ASTFlags::BREAK) => None,
        Expr::Dot(it, ..) | Expr::Index(it, ..) => last_property(&it.rhs),
        Expr::Property(it, at) => Some((&it.2, *at)),
        _ => None,
    }
}

/// The two values of `if … { a } else { b }`.
pub(super) fn branches(expr: &Expr) -> Option<[&Expr; 2]> {
    let Expr::Stmt(block) = expr else { return None };
    let [Stmt::If(flow, _)] = block.statements() else { return None };
    let ([Stmt::Expr(yes)], [Stmt::Expr(no)]) = (flow.body.statements(), flow.branch.statements())
    else {
        return None;
    };
    Some([yes, no])
}

/// The strings that label the cases of the `switch` whose value starts at `start`. Rhai keeps only
/// their hashes.
pub(super) fn case_labels(file: &File, start: Position) -> Vec<Expr> {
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
pub(super) fn has_maps(file: &File) -> bool {
    file.tokens.windows(2).any(|pair| match (&pair[0].0, &pair[1].0) {
        (Token::Identifier(key), Token::Colon) => !matches!(key.as_str(), "points" | "targets"),
        (_, Token::Colon) | (Token::MapStart, Token::RightBrace) => true,
        pair => pair == (&Token::Catch, &Token::LeftParen),
    })
}

/// The variables that may come to hold another type, or items of another type.
pub(super) fn retyped(file: &File) -> FxHashSet<String> {
    assigned(file, |target| !matches!(target, Expr::Dot(..)))
}

/// The variables that may come to hold another Unit, card or Player. No method changes one of
/// those in place, unless it assigns to `this`.
pub(super) fn rebound(file: &File) -> FxHashSet<String> {
    if sets_this(file) { changed(file) } else { retyped(file) }
}

/// The first `u` of each `u.allies.filter(|v| v != u)`, if the file assigns to `u`, so that the
/// closure must share it, and no method changes it, so that a copy would do as well.
pub(super) fn locked_roots(file: &File) -> BTreeSet<Position> {
    let (assigned, changed) = (assigned(file, |_| true), changed_by_methods(file));
    let mut roots = BTreeSet::new();
    file.walk(|path| {
        let [chain @ .., call, ASTNode::Expr(Expr::Variable(captured, ..))] = path else { return };
        let name = captured.1.as_str();
        let captures = matches!(call, ASTNode::Expr(Expr::FnCall(call, _)) | ASTNode::Stmt(Stmt::FnCall(call, _))
            if call.name == "curry");
        let is_in_target = chain.windows(2).any(|pair| {
            matches!(pair, [ASTNode::Stmt(Stmt::Assignment(it)), ASTNode::Expr(part)] if std::ptr::eq(&it.1.lhs, *part))
        });
        if captures && !is_in_target && assigned.contains(name) && !changed.contains(name) {
            roots.extend(chain.iter().filter_map(|node| match node {
                ASTNode::Expr(Expr::Dot(it, ..) | Expr::Index(it, ..)) => match &it.lhs {
                    Expr::Variable(root, _, position) if root.1 == name => Some(*position),
                    _ => None,
                },
                _ => None,
            }));
        }
    });
    // Rhai stops counting lines and columns there.
    roots.retain(|at| at.line().max(at.position()) < Some(usize::from(u16::MAX)));
    roots
}

fn sets_this(file: &File) -> bool {
    let mut found = false;
    file.walk(|path| {
        found |= matches!(path.last(), Some(ASTNode::Stmt(Stmt::Assignment(it)))
            if matches!(it.1.lhs, Expr::ThisPtr(..)));
    });
    found
}

/// Whether it may make long text of characters that take several bytes.
pub(super) fn has_accents(file: &File) -> bool {
    let signs = ["\\u", "\\U", "\\x"];
    !file.code.is_ascii() || signs.iter().any(|sign| file.code.contains(sign))
}

fn assigned(file: &File, counts: fn(&Expr) -> bool) -> FxHashSet<String> {
    let mut names = FxHashSet::default();
    file.walk(|path| {
        if let Some(ASTNode::Stmt(Stmt::Assignment(it))) = path.last()
            && counts(&it.1.lhs)
        {
            names.extend(root(&it.1.lhs).map(str::to_owned));
        }
    });
    names
}

/// The variables that an assignment or a method may change.
pub(super) fn changed(file: &File) -> FxHashSet<String> {
    &assigned(file, |_| true) | &changed_by_methods(file)
}

fn changed_by_methods(file: &File) -> FxHashSet<String> {
    let mut names = FxHashSet::default();
    let has_this = has_this(file);
    let changes = |name: &str| has_this || CHANGERS.contains(&name);
    file.walk(|path| match path {
        [.., ASTNode::Expr(Expr::FnCall(call, _)) | ASTNode::Stmt(Stmt::FnCall(call, _))]
            if changes(&call.name) && call.name != "curry" =>
        {
            names.extend(call.args.first().and_then(root).map(str::to_owned));
        }
        [chain @ .., ASTNode::Expr(Expr::MethodCall(call, _))] if changes(&call.name) => {
            let links = chain.iter().rev().map_while(|node| match node {
                ASTNode::Expr(link @ (Expr::Dot(..) | Expr::Index(..))) => Some(root(link)),
                _ => None,
            });
            names.extend(links.flatten().map(str::to_owned));
        }
        _ => {}
    });
    names
}

pub(super) fn sets_properties(file: &File) -> bool {
    let mut found = false;
    file.walk(|path| {
        found |= matches!(path.last(), Some(ASTNode::Stmt(Stmt::Assignment(it)))
            if !matches!(it.1.lhs, Expr::Variable(..)));
    });
    found
}

fn has_this(file: &File) -> bool {
    file.tokens.iter().any(|token| matches!(&token.0, Token::Reserved(word) if **word == "this"))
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
