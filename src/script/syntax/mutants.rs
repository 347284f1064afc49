//! Small mistakes made on purpose, to see whether the scenarios would notice them.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use rhai::{Position, Token};

use super::declare::{declare, named};
use super::file::{File, Function};
use crate::base::Source;
use crate::content::{Arg, Form, Hook, Param, Script, ScriptId, Scripts};

/// A script with one thing changed.
#[derive(Clone, Debug)]
pub(crate) struct Mutant {
    /// From 1.
    pub line: usize,
    /// The hooks that could behave differently.
    pub functions: Vec<(Hook, Form)>,
    pub description: String,
    /// The whole file. Every line keeps its number.
    pub text: String,
}

impl Mutant {
    /// `scripts` with this in place of `original`, or `None` if it does not load. Only `users`
    /// are read again: the script that it changes, or those that call its `_` file.
    pub fn among(
        &self,
        scripts: &Scripts,
        original: &Arc<Source>,
        users: &[ScriptId],
    ) -> Option<Scripts> {
        let changed = Source::new(&original.path, &self.text);
        let swap = |source: &Arc<Source>| {
            if Arc::ptr_eq(source, original) { changed.clone() } else { source.clone() }
        };
        let files =
            users.iter().flat_map(|&id| scripts[id].helpers.iter().chain([&scripts[id].source]));
        let files: BTreeMap<_, _> = files.map(|source| (&source.path, swap(source))).collect();
        let helpers = scripts.helpers.iter().map(swap).collect();
        let mut mutated =
            Scripts { helpers, list: scripts.list.clone(), faults: scripts.faults.clone() };
        for script in declare(files.into_values().collect()).list {
            let id = scripts.find(&script.key).filter(|_| script.faults.is_empty())?;
            mutated.list[id.0 as usize] = script;
        }
        Some(mutated)
    }
}

/// A named function, as the tokens from its `fn` to its last brace.
struct Body<'a> {
    name: &'a str,
    tokens: &'a [(Token, Position)],
    hook: Option<(Hook, Form)>,
}

impl Body<'_> {
    fn names(&self, name: &str) -> bool {
        self.tokens[2..].iter().any(|(token, _)| is_named(token, name))
    }
}

fn is_named(token: &Token, name: &str) -> bool {
    matches!(token, Token::Identifier(word) if word.as_str() == name)
}

/// Every mutant of a script, by line. A script with faults has none.
pub(crate) fn mutants(script: &Script) -> Vec<Mutant> {
    if !script.faults.is_empty() {
        return Vec::new();
    }
    let file = File::script(&script.source);
    let bodies = bodies(&file);
    let mut mutants = within(&file, &bodies);
    mutants.extend(script.params.iter().filter_map(|param| moved(&file, &bodies, param)));
    mutants.retain(|mutant| !mutant.functions.is_empty());
    mutants.sort_by_key(|mutant| mutant.line);
    mutants
}

/// Every mutant of a `_` file, by line. They name no hooks, as those are in its callers.
pub(crate) fn helper_mutants(source: &Arc<Source>) -> Vec<Mutant> {
    let file = File::script(source);
    let bodies: Vec<_> =
        bodies(&file).into_iter().map(|body| Body { hook: None, ..body }).collect();
    let mut mutants = within(&file, &bodies);
    mutants.sort_by_key(|mutant| mutant.line);
    mutants
}

/// Each hook dropped, and each sign flipped.
fn within(file: &File, bodies: &[Body]) -> Vec<Mutant> {
    let mut mutants = Vec::new();
    for body in bodies {
        let mut add = |at: Position, functions, description, length, with: &str| {
            let start = file.offset(at);
            let text = edit(file, [(start..start + length, with.to_owned())]);
            mutants.push(Mutant { line: at.line().unwrap_or(1), functions, description, text });
        };
        if let Some(hook) = body.hook {
            let description = format!("the hook `{}` dropped", body.name);
            let brace = body.tokens.iter().find(|token| token.0 == Token::LeftBrace);
            match brace.filter(|_| matches!(hook.0, Hook::Action | Hook::Power)) {
                // A card with no action would not load, and with no power there is no `use` prompt.
                // Any scenario would seem to catch those.
                Some(brace) => add(brace.1, vec![hook], description, 1, "{ return;"),
                None => add(body.tokens[0].1, vec![hook], description, 0, "private "),
            }
        }
        for around in body.tokens.windows(3) {
            let Some((from, to)) = flip(&around[0].0, &around[1].0, &around[2].0) else { continue };
            let description = match to {
                "" => "a minus sign dropped".to_owned(),
                _ => format!("`{from}` changed to `{to}`"),
            };
            add(around[1].1, hooks_reaching(bodies, vec![body]), description, from.len(), to);
        }
    }
    mutants
}

fn bodies(file: &File) -> Vec<Body<'_>> {
    let body = |(function, at): (&'_ Function, Position)| {
        let start = file.tokens.partition_point(|token| token.1 < at).checked_sub(1)?;
        let end = function.def.body.end_position();
        let end = file.tokens.partition_point(|token| token.1 <= end);
        let hook = Hook::of_function(function.name()).filter(|_| function.def.access.is_public());
        let Token::Identifier(name) = &file.tokens[start + 1].0 else { return None };
        Some(Body { name, tokens: file.tokens.get(start..end.max(start + 2))?, hook })
    };
    named(file).filter_map(body).collect()
}

/// The hooks among `changed`, and those that call one of them, however indirectly.
fn hooks_reaching<'a>(bodies: &'a [Body], mut changed: Vec<&'a Body<'a>>) -> Vec<(Hook, Form)> {
    let mut next = 0;
    while let Some(&callee) = changed.get(next) {
        // A property can have a hook's name, so only a helper is taken to be called.
        for caller in bodies.iter().filter(|body| callee.hook.is_none() && body.names(callee.name))
        {
            if !changed.iter().any(|known| std::ptr::eq(*known, caller)) {
                changed.push(caller);
            }
        }
        next += 1;
    }
    let mut hooks: Vec<_> = changed.iter().filter_map(|body| body.hook).collect();
    hooks.sort();
    hooks
}

/// A sign and its opposite.
fn flip(before: &Token, token: &Token, after: &Token) -> Option<(&'static str, &'static str)> {
    let is_number = |token: &Token| {
        !matches!(
            token,
            Token::StringConstant(_) | Token::InterpolatedString(_) | Token::LeftBracket
        )
    };
    let is_sum = is_number(before) && is_number(after);
    Some(match token {
        Token::EqualsTo => ("==", "!="),
        Token::NotEqualsTo => ("!=", "=="),
        Token::LessThan => ("<", ">="),
        Token::LessThanEqualsTo => ("<=", ">"),
        Token::GreaterThan => (">", "<="),
        Token::GreaterThanEqualsTo => (">=", "<"),
        Token::Plus if is_sum => ("+", "-"),
        Token::Minus if is_sum => ("-", "+"),
        Token::PlusAssign if is_sum => ("+=", "-="),
        Token::MinusAssign if is_sum => ("-=", "+="),
        Token::UnaryMinus | Token::IntegerConstant(..0) if is_number(before) => ("-", ""),
        _ => return None,
    })
}

/// The parameter changed wherever it is read, so that a value from a card changes too.
fn moved(file: &File, bodies: &[Body], param: &Param) -> Option<Mutant> {
    let name = &param.name;
    let (with, description) = match param.default {
        Arg::Int(_) => (format!("({name} + 1)"), format!("the parameter `{name}` raised by 1")),
        Arg::Bool(_) => (format!("(!{name})"), format!("the parameter `{name}` reversed")),
        Arg::Text(_) => return None,
    };
    let mut edits = Vec::new();
    let mut changed = Vec::new();
    for body in bodies.iter().filter(|body| !hides(file, body, name)) {
        let reads = body.tokens.windows(3).filter(|around| {
            is_named(&around[1].0, name)
                && !matches!(around[0].0, Token::Period | Token::Elvis | Token::Fn)
                && !matches!(around[2].0, Token::Colon | Token::LeftParen | Token::Unit)
        });
        let before = edits.len();
        edits.extend(reads.map(|around| (file.place(around[1].1).span, with.clone())));
        changed.extend((edits.len() > before).then_some(body));
    }
    let functions = hooks_reaching(bodies, changed);
    Some(Mutant { line: param.place.line(), functions, description, text: edit(file, edits) })
}

/// Whether a variable of the function's own has that name.
fn hides(file: &File, body: &Body, name: &str) -> bool {
    let mut header = body.tokens[2..].iter().take_while(|token| token.0 != Token::LeftBrace);
    let declares = |pair: &[(Token, Position)]| {
        matches!(pair[0].0, Token::Let | Token::Const | Token::For) && is_named(&pair[1].0, name)
    };
    let (start, end) = (body.tokens[0].1, body.tokens[body.tokens.len() - 1].1);
    header.any(|token| is_named(&token.0, name))
        || body.tokens.windows(2).any(declares)
        || (file.functions().iter())
            .filter(|closure| closure.position.is_none())
            .filter(|closure| (start..=end).contains(&closure.def.body.start_position()))
            .any(|closure| closure.has_own(name))
}

/// `edits` are in order, and do not overlap.
fn edit(file: &File, edits: impl IntoIterator<Item = (Range<usize>, String)>) -> String {
    let original = &file.source.text;
    let (mut text, mut done) = (String::new(), 0);
    for (span, with) in edits {
        text.extend([&original[done..span.start], &with]);
        done = span.end;
    }
    text + &original[done..]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::script::declare;

    fn declared(text: &str) -> Arc<Script> {
        declare(vec![Source::new("a.rhai", text)]).list.remove(0)
    }

    #[test]
    fn each_mutant_changes_one_thing_and_still_loads() {
        let text = "const n = 1; // é + 1\n\
            private fn big(u) { u.line >= n }\n\
            fn defence(me, value) { value - me.allies.filter(|u| big(u) && u.flags == n).len() }\n\
            fn on_deploy(me) { log(\"é\" + me.allies[-1].id); me.owner.add_tokens(-2) }\n\
            fn score(me, n) { [1].map(|n| n); n }\n\
            fn worth(me) { [1].map(|n| n)[0] }";
        let found = mutants(&declared(text));
        let summary = found.iter().map(|mutant| {
            assert_eq!(declared(&mutant.text).faults, [], "{}", mutant.text);
            let hooks: Vec<_> = mutant.functions.iter().map(|(hook, _)| hook.name()).collect();
            format!("{} {} ({})", mutant.line, mutant.description, hooks.join(" "))
        });
        let wanted = [
            "1 the parameter `n` raised by 1 (defence)",
            "2 `>=` changed to `<` (defence)",
            "3 the hook `defence` dropped (defence)",
            "3 `-` changed to `+` (defence)",
            "3 `==` changed to `!=` (defence)",
            "4 the hook `on_deploy` dropped (on_deploy)",
            "4 a minus sign dropped (on_deploy)",
            "5 the hook `score` dropped (score)",
            "6 the hook `worth` dropped (worth)",
        ];
        assert_eq!(summary.collect::<Vec<_>>(), wanted);
        assert_eq!(found[0].text, text.replace("= n", "= (n + 1)"));
        assert_eq!(found[6].text, text.replace("(-2)", "(2)"));
    }
}
