//! Rewrites a file so that no variable is locked while a closure that has captured it runs.
//!
//! Rhai locks a captured `list` for the whole of `list.filter(|n| n > list[0])`, and then refuses
//! the closure. So that chain is made to start with `lend(list).lent`, which `run/loans.rs` carries
//! out. Rhai's tree cannot be edited, so the text is. Every line keeps its number.

use rhai::{ASTNode, Expr, FnCallExpr, Position, Stmt, Token};
use rustc_hash::FxHashSet;

use super::builtins;
use super::file::{File, walk};
use super::tokens::{LEND, LENT};
use super::tree::{links, rest_of_chain};
use crate::script::api::API;

/// The word or sign at that position, and what replaces it.
type Edit = (Position, String, String);

/// `None` if `file` can run as it is. `defined` names every function that it can call.
pub(in crate::script) fn without_locks(file: &File, defined: &FxHashSet<&str>) -> Option<File> {
    let with_methods = edited(file, calls_as_methods(file, defined));
    let file = with_methods.as_ref().unwrap_or(file);
    edited(file, loans(file, defined)).or(with_methods)
}

/// Rhai gives `push(list, 1)` a copy of a captured `list`. `list.push(1)` gets the list itself.
fn calls_as_methods(file: &File, defined: &FxHashSet<&str>) -> Vec<Edit> {
    let mut edits = Vec::new();
    walk_with_captures(file, |path, captured| {
        if let Some(ASTNode::Expr(Expr::FnCall(call, at)) | ASTNode::Stmt(Stmt::FnCall(call, at))) =
            path.last()
            && builtins::changes_receiver(&call.name)
            && !defined.contains(call.name.as_str())
            && let Some((name, _)) = call.args.first().and_then(captured)
            && let [_, (Token::LeftParen, _), (Token::Identifier(_), first), (after, end), ..] =
                &file.tokens[file.tokens.partition_point(|token| token.1 < *at)..]
        {
            edits.push((*at, call.name.to_string(), format!("{name}.{}", call.name)));
            edits.push((*first, name, String::new()));
            edits.extend((*after == Token::Comma).then(|| (*end, ",".to_owned(), String::new())));
        }
    });
    edits
}

fn loans(file: &File, defined: &FxHashSet<&str>) -> Vec<Edit> {
    let runs_script = |call: &FnCallExpr| {
        let name = call.name.as_str();
        let is_native = builtins::has_function(name, call.args.len() + 1, false)
            || API.iter().any(|it| it.name() == name && it.args.is_some());
        // Any other name is that of a closure in a map.
        defined.contains(name) || builtins::calls_closure(name) || !is_native
    };
    let mut edits = Vec::new();
    let (mut lent, mut constants) = (FxHashSet::default(), Vec::new());
    walk_with_captures(file, |path, captured| match path {
        [.., ASTNode::Stmt(Stmt::Var(it, _, at))] => constants.push((it.0.name.to_string(), *at)),
        [.., ASTNode::Stmt(Stmt::Assignment(it)), ASTNode::Expr(target)]
            if std::ptr::eq(&it.1.lhs, *target) => {}
        [.., ASTNode::Expr(chain @ (Expr::Dot(it, ..) | Expr::Index(it, ..)))]
            if !is_rest_of_chain(path)
                && let Some((name, at)) = captured(&it.lhs) =>
        {
            let calls: Vec<_> = links(chain)
                .map(|link| if let Expr::MethodCall(call, _) = link { Some(&**call) } else { None })
                .collect();
            let has_closure = |call: &FnCallExpr| call.args.iter().any(is_capturing_closure);
            if calls.iter().flatten().any(|call| runs_script(call) || has_closure(call)) {
                // After `list.pop()` the chain has done with the list, so it needs no copy.
                let brackets = if calls[0].is_some_and(|it| !runs_script(it)) { "()" } else { "" };
                let start = format!("{}({name}).{}{brackets} ", LEND.sign, LENT.sign);
                lent.insert(name.clone());
                edits.push((at, name, start));
            }
        }
        _ => {}
    });
    // `lend` would get a copy of a constant. The parser has already refused to assign to it.
    let constants = constants.into_iter().filter(|(name, at)| {
        lent.contains(name) && file.source.text[file.offset(*at)..].starts_with("const")
    });
    edits.extend(constants.map(|(_, at)| (at, "const".to_owned(), "let".to_owned())));
    edits
}

/// Rhai nests `a[i].b` to the right, where `i.b` looks like a chain of its own.
fn is_rest_of_chain(path: &[ASTNode]) -> bool {
    let [.., ASTNode::Expr(outer), ASTNode::Expr(inner)] = path else { return false };
    rest_of_chain(outer).is_some_and(|rest| std::ptr::eq(rest, *inner))
}

fn is_capturing_closure(expr: &Expr) -> bool {
    matches!(expr, Expr::Stmt(it) if matches!(it.statements(), [Stmt::Share(_), _]))
}

/// Gives the name and position of an expression that is a captured variable.
type Captured<'a> = &'a dyn Fn(&Expr) -> Option<(String, Position)>;

fn walk_with_captures(file: &File, mut visit: impl FnMut(&[ASTNode], Captured)) {
    let functions = file.functions().iter().map(|it| (it.body(), it.position.is_none()));
    for (body, is_closure) in functions.chain([(file.statements(), false)]) {
        let mut shared = FxHashSet::default();
        walk(body, &mut |path| {
            if let Some(ASTNode::Stmt(Stmt::Share(names))) = path.last() {
                shared.extend(names.iter().map(|(it, _)| it.name.clone()));
            }
        });
        // A variable with no index is declared outside: a closure has captured it.
        let captured = |expr: &Expr| match expr {
            Expr::Variable(it, _, at) if it.0.map_or(is_closure, |_| shared.contains(&it.1)) => {
                rhai::is_valid_identifier(&it.1).then(|| (it.1.to_string(), *at))
            }
            _ => None,
        };
        if is_closure || !shared.is_empty() {
            walk(body, &mut |path| visit(path, &captured));
        }
    }
}

fn edited(file: &File, mut edits: Vec<Edit>) -> Option<File> {
    // Rhai stops counting lines and columns there.
    edits.retain(|(at, ..)| at.line().max(at.position()) < Some(usize::from(u16::MAX)));
    edits.sort();
    edits.dedup();
    if edits.is_empty() {
        return None;
    }
    let (old, mut text, mut done) = (&file.source.text, String::new(), 0);
    for (at, before, after) in edits {
        let start = file.offset(at);
        text.extend([old.get(done..start)?, &after]);
        done = old.len() - old[start..].strip_prefix(&before)?.len();
    }
    text += &old[done..];
    Some(file.rewritten(text)).filter(|file| file.parsed.is_ok())
}
