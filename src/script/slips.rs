//! Code that runs, but can hardly be what its author meant. Each finding is a warning.

use rhai::{ASTNode, Expr, Position, Stmt};

use super::api::Type;
use super::parse::{File, Function};
use crate::content::{Diagnostic, Form, Hook, HookKind, text};

/// In a script, values of different types are simply unequal.
pub(super) fn never_equal(file: &File, side: &Expr, of: Type, with: &Expr) -> Option<Diagnostic> {
    let is_id = matches!(last_property(side), Some("id" | "faction"));
    let hint = match (of, with) {
        (Type::Text | Type::Word(_), Expr::StringConstant(word, _)) if is_id => {
            let folded = text::fold(word);
            (folded != **word).then(|| format!("ids read in lower case: write \"{folded}\""))?
        }
        (Type::Number, Expr::StringConstant(..)) => "this is a number: leave out the quotes".into(),
        (Type::Words, Expr::StringConstant(word, _)) => {
            format!("this is a list: write `{word:?} in` before it")
        }
        (Type::Unit | Type::Card | Type::Player, Expr::StringConstant(..)) => {
            format!("this is a {}: compare its `.id`", of.name())
        }
        (_, Expr::IntegerConstant(..)) if of.item().is_some() => {
            "this is a list: compare its `.len()`".to_owned()
        }
        _ => return None,
    };
    Some(Diagnostic::warning("these can never be equal").at(file.place(with.position())).hint(hint))
}

fn last_property(expr: &Expr) -> Option<&str> {
    match expr {
        Expr::Dot(it, ..) => last_property(&it.rhs),
        Expr::Property(it, _) => Some(&it.2),
        _ => None,
    }
}

/// The slips in how a hook is written. `at` is its name.
pub(super) fn in_hook(
    file: &File,
    function: &Function,
    at: Position,
    hook: Hook,
    form: Form,
) -> Vec<Diagnostic> {
    let usual = hook.args(form);
    let names = &function.def.params;
    let mut slips = Vec::new();
    if names
        .iter()
        .zip(&usual)
        .any(|(name, usual_name)| name != usual_name && usual.contains(&&**name))
    {
        let message = format!("the arguments of `{}` seem to be out of order", function.name());
        let hint = format!("they come as ({}), whatever they are named", usual.join(", "));
        slips.push(Diagnostic::warning(message).at(file.place(at)).hint(hint));
    }
    let mut last = None;
    function.walk(|path| {
        if let [ASTNode::Stmt(statement)] = path {
            last = Some((*statement).clone());
        }
    });
    if let Some(at) = last.as_ref().and_then(bare_if).filter(|_| hook.kind() == HookKind::Modifier)
    {
        let warning = Diagnostic::warning("the modifier gives no value when this `if` is false");
        slips.push(warning.at(file.place(at)).hint("end it with `else { value }`".to_owned()));
    }
    slips
}

/// An `if` with no `else`, whose value would be the statement's.
fn bare_if(statement: &Stmt) -> Option<Position> {
    let Stmt::If(flow, at) = statement else { return None };
    match flow.branch.statements().last() {
        None => Some(*at),
        Some(otherwise) => bare_if(otherwise).or_else(|| bare_if(flow.body.statements().last()?)),
    }
}
