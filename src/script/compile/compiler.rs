//! What is known while one script is compiled: its functions, its names, and the variables in scope.

use rhai::{Expr, Position};

use super::machine::Operand;
use super::value::{Heap, Val};
use crate::base::Place;
use crate::content::Script;
use crate::script::api::ScriptValue;
use crate::script::syntax::declare::constants;
use crate::script::syntax::file::{File, Function};

/// Far fewer than Rhai allows.
const MAX_SLOTS: usize = 200;
const MAX_LITERAL: usize = 1_000;

/// Why a function is left to Rhai.
#[derive(Clone)]
pub(super) struct Uncovered {
    /// "`try`".
    pub what: String,
    pub place: Place,
}

pub(super) type Covered<T = Operand> = Result<T, Uncovered>;

pub(super) struct Variable {
    name: String,
    pub slot: usize,
    pub is_constant: bool,
}

pub(super) struct Compiler<'a> {
    pub script: &'a Script,
    /// The script's, and then its helpers'. Where they define the same thing, the first wins.
    pub files: &'a [&'a File],
    /// Those with names, each with its file.
    pub functions: Vec<(&'a File, &'a Function)>,
    /// The strings that are written out. Every run's heap starts so.
    pub literals: Heap,

    /// The file of the function that is being compiled.
    pub file: &'a File,
    variables: Vec<Variable>,
    pub slots: usize,
    /// The variables in slots below this may not be changed from here: see [`Compiler::sealed`].
    first_open: usize,
    /// The functions that it calls.
    pub callees: Vec<usize>,
    /// Whether what has been compiled of it may ask, and may have an effect.
    pub asks: bool,
    pub acts: bool,
}

impl<'a> Compiler<'a> {
    pub fn new(script: &'a Script, files: &'a [&'a File]) -> Compiler<'a> {
        let all = files.iter().flat_map(|&file| file.functions().iter().map(move |it| (file, it)));
        Compiler {
            script,
            files,
            functions: all.filter(|(_, function)| function.position.is_some()).collect(),
            literals: Heap::default(),
            file: files[0],
            variables: Vec::new(),
            slots: 0,
            first_open: 0,
            callees: Vec::new(),
            asks: false,
            acts: false,
        }
    }

    pub fn begin(&mut self, file: &'a File) {
        (self.file, self.slots, self.first_open) = (file, 0, 0);
        self.variables.clear();
        self.callees.clear();
        (self.asks, self.acts) = (false, false);
    }

    pub fn refuse<T>(&self, what: impl Into<String>, at: Position) -> Covered<T> {
        Err(Uncovered { what: what.into(), place: self.file.place(at) })
    }

    /// A slot that no name leads to.
    pub fn spare_slot(&mut self, at: Position) -> Covered<usize> {
        self.slots += 1;
        if self.slots > MAX_SLOTS {
            self.refuse("so many variables", at)
        } else {
            Ok(self.slots - 1)
        }
    }

    pub fn declare(&mut self, name: &str, is_constant: bool, at: Position) -> Covered<usize> {
        let slot = self.spare_slot(at)?;
        self.variables.push(Variable { name: name.to_owned(), slot, is_constant });
        Ok(slot)
    }

    pub fn local(&self, name: &str) -> Option<&Variable> {
        self.variables.iter().rfind(|variable| variable.name == name)
    }

    /// The slot of a variable that is to be changed.
    pub fn target(&self, expr: &Expr) -> Covered<usize> {
        let Expr::Variable(it, _, at) = expr else {
            return self.refuse("a change to anything but a variable", expr.start_position());
        };
        match self.local(&it.1) {
            Some(variable) if variable.is_constant => self.refuse("a change to a constant", *at),
            Some(variable) if variable.slot >= self.first_open => Ok(variable.slot),
            Some(_) => {
                self.refuse("a change to an outer variable from a closure or an argument", *at)
            }
            None => self.refuse("a change to a constant", *at),
        }
    }

    /// What `compile` declares ends with it.
    pub fn scoped<T>(&mut self, compile: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.variables.len();
        let compiled = compile(self);
        self.variables.truncate(outer);
        compiled
    }

    /// Compiles code that may change no variable from outside it. Rhai has rules of its own for when
    /// a receiver, an argument or a captured variable is read, and this way they make no difference.
    pub fn sealed<T>(&mut self, compile: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.first_open, self.slots);
        let compiled = self.scoped(compile);
        self.first_open = outer;
        compiled
    }

    pub fn literal(&mut self, text: &str, at: Position) -> Covered<Val> {
        match text.len() > MAX_LITERAL || self.literals.text.len() > 20 * MAX_LITERAL {
            true => self.refuse("so much text", at),
            false => Ok(Val::of_text(&mut self.literals, text)),
        }
    }

    /// The value of a top-level constant that is no parameter.
    pub fn fixed(&self, name: &str) -> Option<&'a Expr> {
        self.files.iter().flat_map(|file| constants(file)).find(|it| it.0 == name).map(|it| it.1)
    }

    /// The script's own function that a call of that name would reach, in place of any other.
    pub fn function(&self, name: &str, arity: Option<usize>) -> Option<usize> {
        self.functions.iter().position(|(_, it)| {
            it.name() == name
                && arity.is_none_or(|arity| it.def.params.len() == arity)
                && !it.would_hide_its_method()
        })
    }
}
