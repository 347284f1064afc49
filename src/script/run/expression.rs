//! Expressions, for `eval`, `expect` and `find`. They read a game, and change nothing.

use std::cell::RefCell;
use std::fmt;
use std::rc::Rc;
use std::sync::Arc;

use rhai::{Dynamic, Token};

use super::frames::{self, Frame};
use super::meter;
use super::natives::language::or_exit;
use super::program::Program;
use super::sandbox::with_engine;
use super::value::show;
use crate::base::stats::Figure;
use crate::base::text::one_line;
use crate::base::{Diagnostic, Diagnostics, Source};
use crate::engine::{Fault, Game, Viewer};
use crate::script::api::{ScriptValue, Use};
use crate::script::lint::context::Context;
use crate::script::lint::inference::follow_top_level;
use crate::script::syntax::file::File;

#[derive(Clone, Debug)]
pub(crate) enum ExprError {
    /// An `expect` that does not hold, with the values that show why.
    False(String),
    /// The expression itself is at fault.
    Bad(String),
    /// A script that it led to is at fault.
    Fault(Fault),
}

impl fmt::Display for ExprError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            ExprError::False(message) | ExprError::Bad(message) => f.write_str(message),
            ExprError::Fault(fault) => fault.fmt(f),
        }
    }
}

/// An expression in which no mistake can be seen. It can be shared between threads.
#[derive(Clone, Debug)]
pub(crate) struct Expr(Arc<Source>);

thread_local! {
    /// The last that this thread used.
    static BUILT: RefCell<Option<(Arc<Source>, Rc<Program>)>> = RefCell::default();
}

impl Expr {
    pub fn compile(text: &str) -> Result<Expr, ExprError> {
        let bad = |fault| ExprError::Bad(Diagnostics::from(fault).brief());
        let file = read(text);
        if let Some(fault) = first_mistake(&file) {
            return Err(bad(fault));
        }
        BUILT.set(Some((file.source.clone(), Rc::new(Program::expression(&file)))));
        Ok(Expr(file.source))
    }

    /// Why `text` would not compile, with a place in it if there is one.
    pub fn mistake(text: &str) -> Option<Diagnostic> {
        first_mistake(&read(text))
    }

    pub fn holds(&self, game: &mut Game) -> Result<bool, ExprError> {
        let value = self.value(game, Viewer::Designer)?;
        value.as_bool().map_err(|_| {
            let (found, shown) = (value.describe(), show(&value, game));
            ExprError::Bad(format!("expected `true` or `false`, but this is {found}: {shown}"))
        })
    }

    /// Its value, which must be a whole number or a condition.
    pub fn figure(&self, game: &mut Game) -> Result<Figure, ExprError> {
        let value = self.value(game, Viewer::Designer)?;
        let condition = value.as_bool().map(|it| Figure { value: it.into(), is_condition: true });
        let number = |_| value.as_int().map(|value| Figure { value, is_condition: false });
        condition.or_else(number).map_err(|_| {
            let (found, shown) = (value.describe(), show(&value, game));
            ExprError::Bad(format!(
                "expected a whole number, `true` or `false`, but this is {found}: {shown}"
            ))
        })
    }

    fn value(&self, game: &mut Game, viewer: Viewer) -> Result<Dynamic, ExprError> {
        let program = BUILT.with_borrow_mut(|built| {
            built.take_if(|(source, _)| !Arc::ptr_eq(source, &self.0));
            let build = || (self.0.clone(), Rc::new(Program::expression(&File::script(&self.0))));
            built.get_or_insert_with(build).1.clone()
        });
        let frame = Frame::bare(program, viewer);
        let result = game.inspect(|game| {
            frames::run(game, frame, |program| {
                let value = or_exit(with_engine(program, |it| it.eval_ast(&program.ast)))?;
                meter::charge_for(&value).map(|()| value)
            })
        });
        result.map_err(|stop| match Fault::from(stop) {
            Fault { message, place: None, .. } => ExprError::Bad(message),
            fault => ExprError::Fault(fault),
        })
    }
}

fn read(text: &str) -> File {
    File::script(&Source::new("", text))
}

fn first_mistake(file: &File) -> Option<Diagnostic> {
    if let Err(fault) = &file.parsed {
        return Some(fault.clone());
    }
    if file.statements().is_empty() {
        return Some(Diagnostic::error("the expression is empty"));
    }
    let found = follow_top_level(&Context::new(file, &[], true));
    let effect = found.effects.first().map(|&(member, at)| {
        let deed = if member.kind == Use::Question { "ask nothing" } else { "change nothing" };
        let message = format!("an expression can {deed}, so it cannot call `{}`", member.name());
        Diagnostic::error(message).at(file.place(at))
    });
    found.faults.into_iter().next().or(effect)
}

/// The value of an expression, for a person to read. To read what `viewer` may not is an error.
pub(crate) fn evaluate(game: &mut Game, text: &str, viewer: Viewer) -> Result<String, ExprError> {
    Expr::compile(text)?.value(game, viewer).map(|value| show(&value, game))
}

pub(crate) fn expect(game: &mut Game, text: &str) -> Result<(), ExprError> {
    if Expr::compile(text)?.holds(game)? {
        return Ok(());
    }
    Err(ExprError::False(Witness { game, patience: 64 }.why_false(text)))
}

/// Works out the parts of a false expression one by one. They change nothing, so they give again
/// what they gave in the whole.
struct Witness<'a> {
    game: &'a mut Game,
    /// How many more parts may be worked out.
    patience: usize,
}

impl Witness<'_> {
    fn value(&mut self, text: &str) -> Option<String> {
        self.patience = self.patience.checked_sub(1)?;
        evaluate(self.game, text, Viewer::Designer).ok()
    }

    fn why_false(&mut self, text: &str) -> String {
        let text = unwrapped(text);
        let either = split(text, |token| *token == Token::Or);
        if either.len() > 1 {
            let reasons: Vec<_> = either.into_iter().map(|part| self.why_false(part)).collect();
            return reasons.join("\nand ");
        }
        let both = split(text, |token| *token == Token::And);
        if both.len() > 1
            && let Some(part) =
                both.into_iter().find(|it| self.value(it).as_deref() == Some("false"))
        {
            return self.why_false(part);
        }
        format!("`{}` is false{}", one_line(text), self.sides(text).unwrap_or_default())
    }

    fn sides(&mut self, text: &str) -> Option<String> {
        use Token::*;
        let text = text.strip_prefix('!').map_or(text, unwrapped);
        let equality = split(text, |token| matches!(token, EqualsTo | NotEqualsTo));
        let order = split(text, |token| {
            matches!(
                token,
                LessThan | LessThanEqualsTo | GreaterThan | GreaterThanEqualsTo | In | NotIn
            )
        });
        if let ([left, right], _) | ([_], [left, right]) = (&equality[..], &order[..]) {
            return Some(format!(
                "\n   left: {}\n  right: {}",
                self.value(left)?,
                self.value(right)?
            ));
        }
        // For `list.contains(x)` and the like, it is the list that tells.
        let links = split(text, |token| *token == Period);
        let last = links.last().filter(|link| link.ends_with(')'))?;
        let owner = text[..text.len() - last.len()].trim_end().strip_suffix('.')?;
        Some(format!("\n  {}: {}", one_line(owner), self.value(owner)?))
    }
}

/// Each token of `text`, with where it starts and how many brackets are around it.
fn nesting(text: &str) -> Vec<(Token, usize, usize)> {
    let file = read(text);
    let mut depth = 0_usize;
    let place = |(token, at): &(Token, rhai::Position)| {
        use Token::*;
        depth = depth
            .saturating_sub(usize::from(matches!(token, RightParen | RightBracket | RightBrace)));
        let around = depth;
        depth += usize::from(matches!(
            token,
            LeftParen | LeftBracket | QuestionBracket | LeftBrace | MapStart
        ));
        (token.clone(), file.offset(*at), around)
    };
    file.tokens.iter().filter(|(token, _)| *token != Token::EOF).map(place).collect()
}

/// `text`, cut at each of those signs that is outside all brackets.
fn split(text: &str, is_sign: impl Fn(&Token) -> bool) -> Vec<&str> {
    let (mut parts, mut start) = (Vec::new(), 0);
    for (token, at, depth) in nesting(text) {
        if depth == 0
            && is_sign(&token)
            && at >= start
            && text[at..].starts_with(token.literal_syntax())
        {
            parts.push(text[start..at].trim());
            start = at + token.literal_syntax().len();
        }
    }
    parts.push(text[start..].trim());
    parts
}

/// `text` without the brackets around all of it.
fn unwrapped(text: &str) -> &str {
    let text = text.trim();
    let inside = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    let is_one_pair = || nesting(text).iter().filter(|(.., depth)| *depth == 0).count() == 2;
    inside.filter(|_| is_one_pair()).map_or(text, unwrapped)
}
