//! What is known of a whole file before its functions are followed.

use rhai::Token;
use rustc_hash::FxHashSet;

use crate::script::syntax::file::{File, Function};
use crate::script::syntax::{assignments, tree};

/// What all the functions of a file can see.
pub(in crate::script) struct Context<'a> {
    pub file: &'a File,
    pub functions: Vec<(&'a File, &'a Function)>,
    /// Whether it is an expression at the prompt, which has `p1` to `p6` and `unit`.
    pub is_expression: bool,
    /// The variables whose type may change.
    pub assigned: FxHashSet<String>,
    pub edits_lists: bool,
    /// Whether a value of unknown type could be a map, which can have any property.
    pub has_maps: bool,
    /// Whether it could at least be the options of an attack.
    pub has_options: bool,
}

impl<'a> Context<'a> {
    /// `others` are the files whose functions `file` can call, or that can call its.
    pub fn new(file: &'a File, others: &[&'a File], is_expression: bool) -> Context<'a> {
        let files = || [file].into_iter().chain(others.iter().copied());
        let functions = files().flat_map(|file| file.functions().iter().map(move |f| (file, f)));
        let edits = ["push", "append", "insert", "splice", "set", "pad", "for_each"];
        let edits_lists = (file.tokens.iter())
            .any(|(token, _)| matches!(token, Token::Identifier(it) if edits.contains(&&***it)));
        let has_maps = files().any(tree::has_maps);
        let has_options = files().any(|file| file.tokens.iter().any(|it| it.0 == Token::MapStart));
        let (functions, assigned) = (functions.collect(), assignments::retyped(file));
        Context { file, functions, is_expression, assigned, edits_lists, has_maps, has_options }
    }

    pub fn find(&self, name: &str, arity: Option<usize>) -> Option<usize> {
        self.functions.iter().position(|(_, function)| {
            function.name() == name
                && arity.is_none_or(|arity| arity == function.def.params.len())
                && !function.would_hide_its_method()
        })
    }
}
