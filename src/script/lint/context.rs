//! What is known of a whole file before its functions are followed.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use rhai::Token;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::script::api::Type;
use crate::script::syntax::file::{File, Function};
use crate::script::syntax::{assignments, tree};

/// What all the functions of a file can see.
pub(in crate::script) struct Context<'a> {
    pub file: &'a File,
    pub functions: Vec<(&'a File, &'a Function)>,
    /// Whether it is an expression at the prompt, which has `p1` to `p6` and `unit`.
    pub is_expression: bool,
    /// Whether a value of unknown type could be a map, which can have any property.
    pub has_maps: bool,
    /// Whether it could at least be the options of an attack.
    pub has_options: bool,
    /// The type of `holder`.
    pub holder: Type,
    files: Vec<&'a File>,
    keys: OnceCell<FxHashSet<String>>,
    /// By the path of a file.
    changes: RefCell<FxHashMap<String, Rc<Changes>>>,
}

/// What one file may do to its variables.
pub(super) struct Changes {
    /// The variables whose type may change.
    pub assigned: FxHashSet<String>,
    pub edits_lists: bool,
}

impl<'a> Context<'a> {
    /// `others` are the files whose functions `file` can call, or that can call its.
    pub fn new(file: &'a File, others: &[&'a File], is_expression: bool) -> Context<'a> {
        let files = || [file].into_iter().chain(others.iter().copied());
        let functions = files().flat_map(|file| file.functions().iter().map(move |f| (file, f)));
        let has_maps = files().any(tree::has_maps);
        let has_options = files().any(|file| file.tokens.iter().any(|it| it.0 == Token::MapStart));
        let (functions, files) = (functions.collect(), files().collect());
        let (keys, changes) = (OnceCell::new(), RefCell::default());
        let holder = Type::Any;
        Context {
            file,
            functions,
            is_expression,
            has_maps,
            has_options,
            holder,
            files,
            keys,
            changes,
        }
    }

    pub(super) fn changes(&self, file: &File) -> Rc<Changes> {
        let read = || {
            let edits = ["push", "append", "insert", "splice", "set", "pad", "for_each"];
            let edits_lists = (file.tokens.iter()).any(
                |(token, _)| matches!(token, Token::Identifier(it) if edits.contains(&&***it)),
            );
            Rc::new(Changes { assigned: assignments::retyped(file), edits_lists })
        };
        self.changes.borrow_mut().entry(file.source.path.clone()).or_insert_with(read).clone()
    }

    /// Whether a map could have a key of that name, which a closure in it would make a method.
    pub(super) fn has_key(&self, name: &str) -> bool {
        self.keys
            .get_or_init(|| self.files.iter().flat_map(|it| tree::keys(it)).collect())
            .contains(name)
    }

    /// Whether there is a function such as `fn int.name()`.
    pub(super) fn has_typed_method(&self, name: &str) -> bool {
        self.functions.iter().any(|(_, it)| it.def.this_type.is_some() && it.name() == name)
    }

    pub fn find(&self, name: &str, arity: Option<usize>) -> Option<usize> {
        self.functions.iter().position(|(_, function)| {
            function.name() == name
                && arity.is_none_or(|arity| arity == function.def.params.len())
                && !function.would_hide_its_method()
        })
    }
}
