//! One file through Rhai's parser, with its errors put in a designer's words.

use std::cell::OnceCell;
use std::rc::Rc;
use std::sync::Arc;

use rhai::{
    AST, ASTNode, Expr, FnAccess, LexError, Module, ParseError, ParseErrorType, Position,
    ScriptFuncDef, Stmt, Token,
};

use super::comments::scan;
use super::tokens::{Author, DISGUISE, MAX_NESTING, compile};
use crate::base::{Diagnostic, Place, Source};
use crate::content::Hook;
use crate::script::api::API;

pub(in crate::script) struct Function {
    pub def: Rc<ScriptFuncDef>,
    /// Of its name. `None` for a closure.
    pub position: Option<Position>,
    body: OnceCell<Vec<Stmt>>,
}

impl Function {
    pub fn name(&self) -> &str {
        &self.def.name
    }

    /// Whether it has an argument of that name, other than a variable that it captures.
    pub fn has_own(&self, name: &str) -> bool {
        let mut captured = false;
        self.walk(|path| {
            captured |= matches!(path.last(), Some(ASTNode::Expr(Expr::Variable(it, ..)))
                if it.0.is_none() && it.1 == name);
        });
        !captured && self.def.params.iter().any(|param| param == name)
    }

    /// Whether it is a hook such as `fn points(me)`, which Rhai would call for `unit.points(kind)`.
    pub fn would_hide_its_method(&self) -> bool {
        self.def.access.is_public()
            && self.def.params.len() == 1
            && API.iter().any(|it| it.name() == self.name() && it.arity() == Some(1))
            && Hook::of_function(self.name()).is_some()
    }

    pub fn body(&self) -> &[Stmt] {
        // Rhai shows a function's statements only to a visitor.
        self.body.get_or_init(|| {
            let (mut module, mut body) = (Module::new(), Vec::new());
            module.set_script_fn(self.def.clone());
            AST::new_from_module(module).walk(&mut |path| {
                if let [ASTNode::Stmt(statement)] = path {
                    body.push((*statement).clone());
                }
                true
            });
            body
        })
    }

    pub fn walk(&self, mut visit: impl FnMut(&[ASTNode])) {
        walk(self.body(), &mut visit);
    }
}

/// Visits every statement and expression, each after those that hold it.
pub(super) fn walk(statements: &[Stmt], visit: &mut dyn FnMut(&[ASTNode])) {
    fn node(path: &[ASTNode], visit: &mut dyn FnMut(&[ASTNode])) -> bool {
        visit(path);
        // Rhai's own walk leaves out the value of a `break`.
        if let Some(ASTNode::Stmt(Stmt::BreakLoop(Some(value), ..))) = path.last() {
            value.walk(&mut path.to_vec(), &mut |path| node(path, visit));
        }
        true
    }
    for statement in statements {
        statement.walk(&mut Vec::new(), &mut |path| node(path, visit));
    }
}

/// A file that parses.
pub(in crate::script) struct Parsed {
    pub statements: Vec<Stmt>,
    /// In the order of the file, then the closures.
    pub functions: Vec<Function>,
}

pub(in crate::script) struct File {
    pub source: Arc<Source>,
    /// The `//!` lines.
    pub text: String,
    /// The file without its comments.
    pub code: String,
    /// As far as the parser read.
    pub tokens: Vec<(Token, Position)>,
    pub parsed: Result<Parsed, Diagnostic>,
    /// Where each line starts, in bytes.
    lines: Vec<usize>,
}

impl File {
    pub fn script(source: &Arc<Source>) -> File {
        File::read(source, Author::User)
    }

    /// The same file with other text, which may call our internal functions.
    pub(super) fn rewritten(&self, text: String) -> File {
        File::read(&Source::new(&self.source.path, text), Author::Rewriter)
    }

    fn read(source: &Arc<Source>, author: Author) -> File {
        let scanned = scan(&source.text);
        let (tokens, ast) = compile(&scanned, author);
        let breaks = source.text.match_indices('\n').map(|(at, _)| at + 1);
        let mut file = File {
            source: source.clone(),
            text: scanned.text,
            code: scanned.code,
            tokens,
            parsed: Ok(Parsed { statements: Vec::new(), functions: Vec::new() }),
            lines: [0].into_iter().chain(breaks).collect(),
        };
        file.parsed = match ast {
            Ok(ast) => Ok(file.take_apart(&ast)),
            Err(error) => Err(file.explain(&error)),
        };
        file
    }

    pub fn statements(&self) -> &[Stmt] {
        self.parsed.as_ref().map_or(&[], |parsed| &parsed.statements)
    }

    pub fn functions(&self) -> &[Function] {
        self.parsed.as_ref().map_or(&[], |parsed| &parsed.functions)
    }

    /// Visits every statement and expression of the file.
    pub fn walk(&self, mut visit: impl FnMut(&[ASTNode])) {
        walk(self.statements(), &mut visit);
        self.functions().iter().for_each(|function| function.walk(&mut visit));
    }

    /// In bytes.
    pub fn offset(&self, position: Position) -> usize {
        let text = &self.source.text;
        let start = position.line().and_then(|line| self.lines.get(line - 1));
        let Some(&start) = start else { return text.trim_end().len() };
        let column = position.position().map_or(0, |column| column - 1);
        let before = text[start..].chars().take(column).take_while(|&c| c != '\n');
        start + before.map(char::len_utf8).sum::<usize>()
    }

    /// The word, string or sign at `position`.
    pub fn place(&self, position: Position) -> Place {
        let start = self.offset(position);
        let rest = &self.source.text[start..];
        let word = |c: char| c.is_alphanumeric() || c == '_';
        let length = match rest.chars().next() {
            Some('"') => rest[1..].find(['"', '\n']).map_or(1, |at| at + 2),
            Some(first) if word(first) => rest.find(|c| !word(c)).unwrap_or(rest.len()),
            Some('\n') | None => 0,
            Some(first) => first.len_utf8(),
        };
        Place::new(&self.source, start..start + length)
    }

    fn take_apart(&self, ast: &AST) -> Parsed {
        // A name may be defined once for each number of arguments, and each type of `this`.
        let starts = self.tokens.iter().enumerate().filter(|(_, it)| it.0 == Token::Fn);
        let headers: Vec<_> = starts
            .filter_map(|(at, _)| {
                let (this, rest) = match &self.tokens[at + 1..] {
                    [
                        (Token::Identifier(it) | Token::StringConstant(it), _),
                        (Token::Period, _),
                        rest @ ..,
                    ] => (Some(type_name(it)), rest),
                    rest => (None, rest),
                };
                let [(Token::Identifier(name), position), list @ ..] = rest else { return None };
                let list = list.iter().take_while(|it| it.0 != Token::LeftBrace);
                let arity = list.filter(|it| matches!(it.0, Token::Identifier(_))).count();
                Some(((name.as_str(), arity, this), *position))
            })
            .collect();
        let mut functions: Vec<_> = (ast.iter_fn_def())
            .map(|def| {
                let name = def.name.strip_suffix(DISGUISE).unwrap_or(&def.name);
                let this = def.this_type.as_deref();
                let this = this.map(|it| type_name(it.strip_suffix(DISGUISE).unwrap_or(it)));
                let header = headers.iter().find(|it| it.0 == (name, def.params.len(), this));
                let def = Rc::new(ScriptFuncDef {
                    name: name.into(),
                    this_type: this.map(Into::into),
                    // A method of one type is never a hook.
                    access: if this.is_some() { FnAccess::Private } else { def.access },
                    ..(**def).clone()
                });
                Function { def, position: header.map(|header| header.1), body: OnceCell::new() }
            })
            .collect();
        functions.sort_by_key(|function| {
            let start = function.def.body.start_position();
            (function.position.is_none(), function.position.unwrap_or(start))
        });
        Parsed { statements: ast.statements().to_vec(), functions }
    }

    fn explain(&self, ParseError(kind, position): &ParseError) -> Diagnostic {
        let mut place = self.place(*position);
        if let Some(quote) = self.curly_quote(*position) {
            let hint = "a word processor changed it: write a straight `\"`";
            return Diagnostic::error("a curly quote cannot open or close a string")
                .at(quote)
                .hint(hint.to_owned());
        }
        let word = place.source.text[place.span.clone()].to_owned();
        let (message, hint) = match &**kind {
            _ if matches!(&*word, "import" | "export" | "eval") => {
                let hint = "put functions that scripts share in a file whose name starts with `_`";
                (format!("scripts have no `{word}`"), Some(hint))
            }
            _ if self.source.text[place.span.start..].starts_with("::") => (
                "scripts have no modules, so `::` can only follow `global`".to_owned(),
                Some("call a function of a `_` file by its name alone"),
            ),
            ParseErrorType::ExprTooDeep => (
                format!("this is nested more than {MAX_NESTING} levels deep"),
                Some("split it, with `let` or a `private fn`"),
            ),
            ParseErrorType::Reserved(name) => {
                let hint = match name.as_str() {
                    "var" => "a variable is made with `let`",
                    "null" | "nil" => "nothing is written `()`",
                    "match" | "case" => "Rhai has `switch`",
                    _ => "choose another name",
                };
                (format!("Rhai keeps `{name}` for itself"), Some(hint))
            }
            _ if self.is_keyword_as_name(kind, *position) => {
                (format!("Rhai keeps `{word}` for itself"), Some("choose another name"))
            }
            ParseErrorType::BadInput(LexError::Runtime(limit)) => (limit.clone(), None),
            _ if word.chars().any(|c| c.is_alphabetic() && !c.is_ascii())
                && !word.contains('"') =>
            {
                (
                    "syntax error: a name in a script cannot have accents".to_owned(),
                    Some("use a to z, digits and `_`; a string can hold any letter"),
                )
            }
            _ if matches!(&*word, "and" | "or" | "not") => (
                format!("syntax error: Rhai has no `{word}`"),
                Some("write `&&` for and, `||` for or, `!` for not"),
            ),
            other => {
                // What is missing belongs after the last token, which may be lines above.
                let before = self.tokens.iter().rev().find(|(_, at)| at < position);
                if let ParseErrorType::MissingToken(..) = other
                    && let Some(&(_, before)) = before
                    && (before.line() != position.line() || word.is_empty())
                {
                    place = self.place(before);
                }
                let text = other.to_string().replace(DISGUISE, "").replace('\'', "`");
                (format!("syntax error: {}", lower_first(&text)), None)
            }
        };
        Diagnostic::error(message).at(place).hint(hint.map(str::to_owned))
    }

    fn is_keyword_as_name(&self, error: &ParseErrorType, position: Position) -> bool {
        use ParseErrorType::{FnMissingName, MissingToken, PropertyExpected, VariableExpected};
        self.tokens.windows(2).any(|pair| {
            let [(before, _), (token, at)] = pair else { return false };
            let in_list =
                matches!(before, Token::LeftParen | Token::Comma | Token::Pipe | Token::MapStart);
            let wants_name = matches!(error, VariableExpected | FnMissingName | PropertyExpected)
                || in_list && matches!(error, MissingToken(..));
            *at == position
                && (token.is_standard_keyword() || *token == Token::Switch)
                && wants_name
        })
    }

    /// The first curly quote on that line, unless it is safe inside a string.
    fn curly_quote(&self, position: Position) -> Option<Place> {
        let number = position.line()?;
        let line = self.code.split('\n').nth(number - 1)?;
        let open = line.matches('"').count() % 2 == 1;
        let mut inside = false;
        let column = line.chars().position(|c| {
            inside ^= matches!(c, '"' | '`');
            "“”„‘’«»".contains(c) && (open || !inside)
        })?;
        let column = u16::try_from(column + 1).ok()?;
        Some(self.place(Position::new(number as u16, column)))
    }
}

/// Rhai's name for the type in `fn int.double()`.
fn type_name(written: &str) -> &str {
    match written {
        "int" => "i64",
        "float" => "f64",
        other => other,
    }
}

pub(in crate::script) fn lower_first(text: &str) -> String {
    let mut chars = text.chars();
    chars.next().into_iter().flat_map(char::to_lowercase).chain(chars).collect()
}
