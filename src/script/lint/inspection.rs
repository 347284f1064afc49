//! The mistakes in scripts that load, and would only show in play.

use std::collections::BTreeSet;

use rhai::{Expr, Position, Token};

use super::context::Context;
use super::findings::{CounterUse, Findings, Mention, Route, Said};
use super::inference::follow_function;
use super::warnings;
use crate::base::{Diagnostic, Place};
use crate::content::{ArgKind, Form, HolderKind, Hook, ScriptId, Scripts};
use crate::script::api::{API, Member, Type, Use, Word};
use crate::script::syntax::builtins;
use crate::script::syntax::declare::{Helper, Helpers, constants, named};
use crate::script::syntax::file::{File, Function};

#[derive(Default)]
pub(crate) struct Inspection {
    pub faults: Vec<Diagnostic>,
    /// Each with its script. In a `_` file there is none, and only literals are noted.
    pub mentions: Vec<(Option<ScriptId>, Mention)>,
    /// Each with its script, as for `mentions`.
    pub counters: Vec<(Option<ScriptId>, CounterUse)>,
    /// Each `take` of what may be a card, with its script as for `mentions`.
    pub card_takes: Vec<(Option<ScriptId>, Place)>,
    /// The faults in helpers when they have the arguments of one call.
    in_calls: Vec<Diagnostic>,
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
            inspection.file(Some(id), file, &used, &holders(id));
        }
    }
    let uses: Vec<_> = files.iter().map(|file| (file, helpers.used_by(file))).collect();
    for helper in &helpers.0 {
        let is_this = |other: &&Helper| std::ptr::eq(*other, helper);
        let callers = uses.iter().filter(|(_, used)| used.iter().any(is_this)).map(|it| it.0);
        let mut others: Vec<_> = helpers.used_by(&helper.file).iter().map(|it| &it.file).collect();
        if others.iter().all(|other| other.parsed.is_ok()) {
            others.extend(callers);
            inspection.file(None, &helper.file, &others, &[]);
        }
    }
    // A helper that is wrong for every call is reported once.
    let spot =
        |it: &Diagnostic| it.place.as_ref().map(|at| (at.source.path.clone(), at.span.start));
    let mut known: BTreeSet<_> = inspection.faults.iter().map(spot).collect();
    inspection.faults.extend(inspection.in_calls.drain(..).filter(|it| known.insert(spot(it))));
    inspection
}

impl Inspection {
    fn file(
        &mut self,
        script: Option<ScriptId>,
        file: &File,
        others: &[&File],
        holders: &[HolderKind],
    ) {
        let mut context = Context::new(file, others, false);
        let me = holder_type(file, holders, Type::Player);
        if ![file].iter().chain(others).any(|file| tests_holder(file)) {
            context.holder = holder_type(file, holders, Type::Card);
        }
        let mut effects = Effects { context: &context, known: Vec::new() };
        let (mut mentions, mut counters, mut tests) = (Vec::new(), Vec::new(), BTreeSet::new());
        for (function, at) in named(file) {
            let is_hook = script.is_some() && function.def.access.is_public();
            let hook = Hook::of_function(function.name()).filter(|_| is_hook);
            let args = hook.map(|(hook, form)| argument_types(hook, form, me));
            let (mut found, result) = follow_function(&context, (file, function), args.as_deref());
            if let Some((hook, form)) = hook {
                self.faults.extend(warnings::in_hook(file, function, at, hook, form, &result));
            }
            match hook {
                Some((hook, form)) if hook.kind().only_reads() => {
                    self.faults.extend(effects.in_reader(file, (hook, form), &found));
                }
                Some(_) => {}
                None => self.faults.extend(shadowing(
                    function.name(),
                    function.def.params.len(),
                    file.place(at),
                )),
            }
            self.faults.append(&mut found.faults);
            self.in_calls.append(&mut found.in_calls);
            mentions.append(&mut found.mentions);
            counters.append(&mut found.counters);
            self.card_takes.extend(found.card_takes.into_iter().map(|place| (script, place)));
            tests.extend(found.tests);
        }
        // The constants of a `_` file are no parameters.
        let fixed = |said: &Said| match said {
            Said::Constant(name) if script.is_none() => {
                constants(file).find_map(|constant| match constant {
                    (own, Expr::StringConstant(text, _), _) if own == name => {
                        Some(Said::Literal(text.to_string()))
                    }
                    _ => None,
                })
            }
            _ => None,
        };
        for mut mention in mentions {
            let own =
                tests.range((mention.said.clone(), None)..).take_while(|it| it.0 == mention.said);
            mention.tests.extend(own.map(|test| test.1.clone()));
            if let Some(said) = fixed(&mention.said) {
                (mention.said, mention.route) = (said, mention.route.max(Route::Followed));
            }
            self.mentions.push((script, mention));
        }
        for counter in counters {
            let name = fixed(&counter.name).unwrap_or(counter.name);
            self.counters.push((script, CounterUse { name, ..counter }));
        }
    }
}

/// Whether it may tell one kind of `holder` from another, as with `holder == me`.
fn tests_holder(file: &File) -> bool {
    let compares = |three: &[(Token, Position)]| match (&three[0].0, &three[1].0, &three[2].0) {
        (Token::Identifier(a), Token::EqualsTo | Token::NotEqualsTo, Token::Identifier(b)) => {
            **a == "holder" || **b == "holder"
        }
        _ => false,
    };
    file.code.contains("type_of") || file.tokens.windows(3).any(compares)
}

/// The type of `me` or `holder`, if all the holders agree and the script does not ask. The two
/// differ only `on_a_card`.
fn holder_type(file: &File, holders: &[HolderKind], on_a_card: Type) -> Type {
    let asks = file.code.contains("type_of")
        || file.tokens.windows(2).any(|pair| match (&pair[0].0, &pair[1].0) {
            (Token::EqualsTo | Token::NotEqualsTo, Token::Identifier(name))
            | (Token::Identifier(name), Token::EqualsTo | Token::NotEqualsTo) => **name == "game",
            (token, _) => *token == Token::Try,
        });
    let mut types = holders.iter().map(|&holder| type_of_holder(holder, on_a_card));
    types.next().filter(|&first| !asks && types.all(|other| other == first)).unwrap_or(Type::Any)
}

pub(super) fn type_of_holder(holder: HolderKind, on_a_card: Type) -> Type {
    match holder {
        HolderKind::Unit => Type::Unit,
        HolderKind::Card => on_a_card,
        HolderKind::Player => Type::Player,
        HolderKind::House => Type::Game,
    }
}

pub(super) fn argument_types(hook: Hook, form: Form, me: Type) -> Vec<Type> {
    let of = |(_, kind)| match kind {
        ArgKind::Holder => me,
        ArgKind::Unit => Type::Unit,
        ArgKind::Player => Type::Player,
        ArgKind::Attack => Type::Attack,
        ArgKind::Icon => Type::Word(Word::Icon),
        ArgKind::Number => Type::Number,
        ArgKind::Truth => Type::Bool,
        ArgKind::Text if hook == Hook::Respond => Type::Word(Word::Announcement),
        ArgKind::Text => Type::Text,
        ArgKind::Choice => Type::Any,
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

/// Follows calls from a modifier or a `can_use` to the effects that they lead to.
struct Effects<'a> {
    context: &'a Context<'a>,
    /// By function, once one is needed.
    known: Vec<Findings>,
}

impl Effects<'_> {
    fn in_reader(
        &mut self,
        file: &File,
        (hook, form): (Hook, Form),
        found: &Findings,
    ) -> Vec<Diagnostic> {
        let (role, instead) = match hook {
            Hook::CanUse => (
                "only says whether the power is on offer",
                format!("`{}`", Hook::Power.function(form)),
            ),
            _ => ("is a modifier", "a trigger".to_owned()),
        };
        let fault = |member: &Member, at: Position, hint: String| {
            let deed = match member.kind {
                Use::Question => "ask a question",
                Use::Roll => "roll",
                _ => "change the game",
            };
            let message = format!("`{}` {role}, and cannot {deed}", hook.function(form));
            Diagnostic::error(message).at(file.place(at)).hint(hint)
        };
        let mut faults = Vec::new();
        for &(member, at) in &found.effects {
            faults.push(fault(member, at, format!("call `{}` from {instead}", member.name())));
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
            let findings = |&(file, function): &(_, &Function)| {
                let follow = || follow_function(self.context, (file, function), None).0;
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
