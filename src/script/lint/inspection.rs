//! The mistakes in scripts that load, and would only show in play.

use rhai::{Position, Token};

use super::context::Context;
use super::findings::{Findings, Mention, Said};
use super::inference::follow_function;
use super::warnings;
use crate::base::{Diagnostic, Place};
use crate::content::{ArgKind, Form, HolderKind, Hook, HookKind, ScriptId, Scripts};
use crate::script::api::{API, Member, Type, Use, Word};
use crate::script::syntax::builtins;
use crate::script::syntax::declare::{Helper, Helpers, constants, named};
use crate::script::syntax::file::{File, Function, hook_named};

#[derive(Default)]
pub(crate) struct Inspection {
    pub faults: Vec<Diagnostic>,
    /// Each with its script. In a `_` file there is none, and only literals are noted.
    pub mentions: Vec<(Option<ScriptId>, Mention)>,
}

/// Reads every branch of every file. `holders` gives the kinds of holder that a script is known
/// to have.
pub(crate) fn inspect(
    scripts: &Scripts,
    holders: impl Fn(ScriptId) -> Vec<HolderKind>,
) -> Inspection {
    let helpers = Helpers::read(&scripts.helpers);
    let files: Vec<_> = scripts.list.iter().map(|script| File::script(&script.source)).collect();
    let mut inspection = Inspection::default();
    for (index, file) in files.iter().enumerate() {
        let id = ScriptId(index as u32);
        let used: Vec<_> = helpers.used_by(file).iter().map(|helper| &helper.file).collect();
        // Without the functions of a broken `_` file, each call of one would seem a mistake.
        if used.iter().all(|helper| helper.parsed.is_ok()) {
            inspection.file(Some(id), file, &used, holder_type(file, &holders(id)));
        }
    }
    let uses: Vec<_> = files.iter().map(|file| (file, helpers.used_by(file))).collect();
    for helper in &helpers.0 {
        let is_this = |other: &&Helper| std::ptr::eq(*other, helper);
        let callers = uses.iter().filter(|(_, used)| used.iter().any(is_this)).map(|it| it.0);
        let mut others: Vec<_> = helpers.used_by(&helper.file).iter().map(|it| &it.file).collect();
        if others.iter().all(|other| other.parsed.is_ok()) {
            others.extend(callers);
            inspection.file(None, &helper.file, &others, Type::Any);
        }
    }
    inspection
}

impl Inspection {
    fn file(&mut self, script: Option<ScriptId>, file: &File, others: &[&File], me: Type) {
        let context = Context::new(file, others, false);
        let mut effects = Effects { context: &context, known: Vec::new() };
        for (function, at) in named(file) {
            let is_hook = script.is_some() && function.def.access.is_public();
            let hook = hook_named(function.name()).filter(|_| is_hook);
            let args = hook.map_or(Vec::new(), |(hook, form)| argument_types(hook, form, me));
            let mut found = follow_function(&context, function, &args);
            if let Some((hook, form)) = hook {
                self.faults.extend(warnings::in_hook(file, function, at, hook, form));
            }
            match hook {
                Some((hook, _)) if hook.kind() == HookKind::Modifier => {
                    self.faults.extend(effects.in_modifier(file, function.name(), &found));
                }
                Some(_) => {}
                None => self.faults.extend(shadowing(
                    function.name(),
                    function.def.params.len(),
                    file.place(at),
                )),
            }
            self.faults.append(&mut found.faults);
            for mut mention in found.mentions {
                if let (None, Said::Constant(name)) = (script, &mention.said) {
                    let value = constants(file).find(|constant| constant.0 == name);
                    let Some((_, rhai::Expr::StringConstant(text, _), _)) = value else { continue };
                    mention.said = Said::Literal(text.to_string());
                }
                self.mentions.push((script, mention));
            }
        }
    }
}

/// The type of `me`, if all the holders agree and the script does not ask.
fn holder_type(file: &File, holders: &[HolderKind]) -> Type {
    let asks = file.code.contains("type_of")
        || file.tokens.windows(2).any(|pair| match (&pair[0].0, &pair[1].0) {
            (Token::EqualsTo | Token::NotEqualsTo, Token::Identifier(name))
            | (Token::Identifier(name), Token::EqualsTo | Token::NotEqualsTo) => **name == "game",
            (token, _) => *token == Token::Try,
        });
    let mut types = holders.iter().map(|holder| match holder {
        HolderKind::Unit => Type::Unit,
        HolderKind::Card | HolderKind::Player => Type::Player,
        HolderKind::House => Type::Game,
    });
    types.next().filter(|&first| !asks && types.all(|other| other == first)).unwrap_or(Type::Any)
}

fn argument_types(hook: Hook, form: Form, me: Type) -> Vec<Type> {
    let of = |(_, kind)| match kind {
        ArgKind::Holder => me,
        ArgKind::Unit => Type::Unit,
        ArgKind::Player => Type::Player,
        ArgKind::Attack => Type::Attack,
        ArgKind::Icon => Type::Word(Word::Icon),
        ArgKind::Number | ArgKind::Truth => Type::Any,
    };
    hook.typed_args(form).map(of).collect()
}

/// A warning for a helper that Rhai would call in place of a method or function of that name.
fn shadowing(name: &str, arity: usize, place: Place) -> Option<Diagnostic> {
    let ours = API.iter().find(|member| member.name() == name && member.arity() == Some(arity));
    let hidden = match ours {
        Some(member) => format!("`{}`", member.usage()),
        None if builtins::has_list_method(name, arity) => format!("a list's `{name}`"),
        None => return None,
    };
    let warning = Diagnostic::warning(format!("the helper `{name}` shadows {hidden}"));
    Some(warning.at(place).hint("calls of that would come here instead: rename it".to_owned()))
}

/// Follows calls from a modifier to the effects that they lead to.
struct Effects<'a> {
    context: &'a Context<'a>,
    /// By function, once one is needed.
    known: Vec<Findings>,
}

impl Effects<'_> {
    fn in_modifier(&mut self, file: &File, modifier: &str, found: &Findings) -> Vec<Diagnostic> {
        let fault = |member: &Member, at: Position, hint: String| {
            let deed = match member.kind {
                Use::Question => "ask a question",
                Use::Roll => "roll",
                _ => "change the game",
            };
            let message = format!("`{modifier}` is a modifier, and cannot {deed}");
            Diagnostic::error(message).at(file.place(at)).hint(hint)
        };
        let mut faults = Vec::new();
        for &(member, at) in &found.effects {
            faults.push(fault(member, at, format!("call `{}` from a trigger", member.name())));
        }
        for &(callee, at) in &found.calls {
            if let Some((member, place)) = self.first_effect(callee) {
                faults.push(fault(
                    member,
                    at,
                    format!("this leads to `{}` at {place}", member.name()),
                ));
            }
        }
        faults
    }

    fn first_effect(&mut self, start: usize) -> Option<(&'static Member, Place)> {
        let functions = &self.context.functions;
        if self.known.is_empty() {
            let findings = |(_, function): &(&File, &Function)| {
                let follow = || follow_function(self.context, function, &[]);
                function.position.map_or_else(Findings::default, |_| follow())
            };
            self.known = functions.iter().map(findings).collect();
        }
        let mut seen = vec![false; functions.len()];
        let mut waiting = vec![start];
        while let Some(index) = waiting.pop() {
            if !std::mem::replace(&mut seen[index], true) {
                if let Some(&(member, at)) = self.known[index].effects.first() {
                    return Some((member, functions[index].0.place(at)));
                }
                waiting.extend(self.known[index].calls.iter().map(|call| call.0));
            }
        }
        None
    }
}
