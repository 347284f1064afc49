//! Which of a file's variables and properties may be changed.

use rhai::{ASTNode, Expr, Stmt, Token};
use rustc_hash::FxHashSet;

use super::file::File;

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
    let mut names = FxHashSet::default();
    file.walk(|path| {
        if let Some(ASTNode::Stmt(Stmt::Assignment(it))) = path.last()
            && !matches!(it.1.lhs, Expr::Dot(..))
        {
            names.extend(root(&it.1.lhs).map(str::to_owned));
        }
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
