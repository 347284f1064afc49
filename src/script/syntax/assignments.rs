//! Which of a file's variables and properties may be changed.

use std::collections::BTreeSet;

use rhai::{ASTNode, Expr, Position, Stmt, Token};
use rustc_hash::FxHashSet;

use super::file::File;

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

/// The variable at the start of `a`, `a.b` or `a[0].b()`.
fn root(expr: &Expr) -> Option<&str> {
    match expr {
        Expr::Variable(it, ..) => Some(&it.1),
        Expr::Dot(it, ..) | Expr::Index(it, ..) => root(&it.lhs),
        _ => None,
    }
}

/// The variables that may come to hold another type, or items of another type.
pub(in crate::script) fn retyped(file: &File) -> FxHashSet<String> {
    assigned(file, |target| !matches!(target, Expr::Dot(..)))
}

/// The variables that may come to hold another Unit, card or Player. No method changes one of
/// those in place, unless it assigns to `this`.
pub(in crate::script) fn rebound(file: &File) -> FxHashSet<String> {
    if sets_this(file) { changed(file) } else { retyped(file) }
}

/// The first `u` of each `u.allies.filter(|v| v != u)`, if the file assigns to `u`, so that the
/// closure must share it, and no method changes it, so that a copy would do as well.
pub(in crate::script) fn locked_roots(file: &File) -> BTreeSet<Position> {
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
pub(in crate::script) fn changed(file: &File) -> FxHashSet<String> {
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

pub(in crate::script) fn sets_properties(file: &File) -> bool {
    let mut found = false;
    file.walk(|path| {
        found |= matches!(path.last(), Some(ASTNode::Stmt(Stmt::Assignment(it)))
            if !matches!(it.1.lhs, Expr::Variable(..)));
    });
    found
}

pub(in crate::script) fn has_this(file: &File) -> bool {
    file.tokens.iter().any(|token| matches!(&token.0, Token::Reserved(word) if **word == "this"))
}
