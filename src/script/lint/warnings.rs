//! Code that runs, but can hardly be what its author meant. Each finding is a warning.

use rhai::{ASTNode, Expr, Position, Stmt};

use crate::base::{Diagnostic, text};
use crate::content::{Form, Hook, HookKind};
use crate::script::api::{Argument, Member, Type};
use crate::script::syntax::file::{File, Function};
use crate::script::syntax::tree::last_property;

/// In a script, values of different types are simply unequal.
pub(super) fn never_equal(file: &File, side: &Expr, of: Type, with: &Expr) -> Option<Diagnostic> {
    let is_id = matches!(last_property(side), Some(("id" | "faction", _)));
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

/// Whether a value of that type could be given as `arg`.
pub(super) fn suits(arg: &Argument, of: Type) -> bool {
    // Inference knows no maps, and `log` makes a sentence of anything.
    let is_judged = !matches!(arg.takes, Type::Options | Type::Sentence);
    !is_judged || of == Type::Any || of.name() == arg.takes.name()
}

/// An argument that `member` would refuse. It is no error, as a `try` may be waiting for that.
pub(super) fn wrong_type(
    file: &File,
    member: &Member,
    arg: &Argument,
    of: Type,
    value: &Expr,
) -> Diagnostic {
    let (wanted, found) = (arg.takes.with_article(), of.with_article());
    Diagnostic::warning(format!("this must be {wanted}, not {found}"))
        .at(file.place(value.start_position()))
        .hint(format!("it is the `{}` of `{}`", arg.name, member.usage()))
}

/// The mistakes in how a hook is written. `at` is its name.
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
    // The subject of `enemy_reach` is an opponent too.
    let is_misplaced =
        |name: &str| usual.contains(&name) && (name, form) != ("opponent", Form::Enemy);
    if names.iter().zip(&usual).any(|(name, usual)| name != usual && is_misplaced(name)) {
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

/// An `if` with no `else`, whose value would be the statement's. One that ends in `return` is left
/// alone, as an earlier `if` may have covered the other case.
fn bare_if(statement: &Stmt) -> Option<Position> {
    let Stmt::If(flow, at) = statement else { return None };
    match flow.branch.statements().last() {
        None if matches!(flow.body.statements().last(), Some(Stmt::Return(..))) => None,
        None => Some(*at),
        Some(otherwise) => bare_if(otherwise).or_else(|| bare_if(flow.body.statements().last()?)),
    }
}
