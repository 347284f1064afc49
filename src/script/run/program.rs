//! A script or an expression with all that it needs to run. Rhai's values cannot cross threads, so
//! each thread builds its own, as they are first needed.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use rhai::{
    AST, Caches, Dynamic, Engine, EvalContext, FnPtr, GlobalRuntimeState, Module, Scope,
    ScriptFuncDef,
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::tariff::{self, Tariff};
use super::value::{self, Attempt};
use crate::base::Source;
use crate::content::{Arg, Script};
use crate::script::syntax::assignments;
use crate::script::syntax::captures::without_locks;
use crate::script::syntax::declare::{Helpers, constants, named};
use crate::script::syntax::file::File;

/// How many sets of one script's parameters a thread keeps.
const KEPT: usize = 8;

/// What a name means outside any function.
pub(super) enum Global {
    Parameter(usize),
    Fixed(Dynamic),
}

type Arguments = (Arc<[Arg]>, Rc<[Dynamic]>);

/// What Rhai needs for a call. Kept from one to the next, it remembers the functions looked up.
struct Workspace {
    global: GlobalRuntimeState,
    caches: Caches,
    scope: Scope<'static>,
}

pub(super) struct Program {
    pub ast: AST,
    /// What to call for each of the script's hooks.
    pub entries: Vec<String>,
    pub globals: FxHashMap<String, Global>,
    pub sets_properties: bool,
    pub has_accents: bool,
    pub tariff: Tariff,
    /// `None` for an expression.
    source: Option<Arc<Source>>,
    /// The file of each function.
    homes: FxHashMap<String, Arc<Source>>,
    arguments: RefCell<Vec<Arguments>>,
    #[expect(clippy::vec_box, reason = "one is moved out and back at each call")]
    workspaces: RefCell<Vec<Box<Workspace>>>,
}

impl Program {
    pub fn expression(file: &File) -> Program {
        Program::link(&[file])
    }

    pub fn script(script: &Script, helpers: &Helpers) -> Program {
        let file = File::script(&script.source);
        let files = helpers.files_of(&file);
        let mut program = Program::link(&files);
        for (index, param) in script.params.iter().enumerate() {
            program.globals.insert(param.name.clone(), Global::Parameter(index));
        }
        let entry = |hook: &crate::content::HookFn| {
            let name = hook.hook.function(hook.form);
            let mut functions = file.functions().iter();
            let is_moved = functions.any(|it| {
                (it.name(), it.def.params.len()) == (&name, hook.arity)
                    && it.would_hide_its_method()
            });
            if is_moved { aside(&name) } else { name }
        };
        program.entries = script.functions.iter().map(entry).collect();
        program.source = Some(script.source.clone());
        program
    }

    /// Where files define the same thing, the first wins.
    fn link(files: &[&File]) -> Program {
        let defined = files.iter().flat_map(|file| file.functions()).map(|it| it.name()).collect();
        let rewritten: Vec<_> = files.iter().map(|file| without_locks(file, &defined)).collect();
        let runnable: Vec<_> =
            rewritten.iter().zip(files).map(|(new, old)| new.as_ref().unwrap_or(old)).collect();
        let mut module = Module::new();
        let (mut homes, mut globals) = (FxHashMap::default(), FxHashMap::default());
        let mut linked = FxHashSet::default();
        for file in &runnable {
            for function in file.functions() {
                let mut def = function.def.clone();
                if function.would_hide_its_method() {
                    def =
                        Rc::new(ScriptFuncDef { name: aside(&def.name).into(), ..(*def).clone() });
                }
                if linked.insert((def.name.clone(), def.params.len(), def.this_type.clone())) {
                    homes.entry(def.name.to_string()).or_insert_with(|| file.source.clone());
                    module.set_script_fn(def);
                }
            }
            let values =
                constants(file).filter_map(|it| Some((it.0, it.1.get_literal_value(None)?)));
            let functions = named(file)
                .filter_map(|(it, _)| Some((it.name(), FnPtr::new(it.name()).ok()?.into())));
            for (name, value) in values.chain(functions) {
                globals.entry(name.to_owned()).or_insert(Global::Fixed(value));
            }
        }
        Program {
            ast: AST::new(runnable[0].statements().iter().cloned(), module),
            entries: Vec::new(),
            globals,
            has_accents: files.iter().any(|file| tariff::has_accents(file)),
            sets_properties: files.iter().any(|file| assignments::sets_properties(file)),
            tariff: tariff::tariff(files),
            source: None,
            homes,
            arguments: RefCell::default(),
            workspaces: RefCell::default(),
        }
    }

    #[inline]
    pub fn arguments(&self, args: &Arc<[Arg]>) -> Rc<[Dynamic]> {
        let mut known = self.arguments.borrow_mut();
        if let Some((_, values)) = known.iter().find(|(each, _)| each == args) {
            return values.clone();
        }
        let values: Rc<[Dynamic]> = args.iter().map(value::argument).collect();
        known.truncate(KEPT - 1);
        known.insert(0, (args.clone(), values.clone()));
        values
    }

    /// Calls one of its functions or closures, from a caller that Rhai counts as `level` deep.
    pub fn call(
        &self,
        rhai: &Engine,
        name: &str,
        level: usize,
        args: &mut [&mut Dynamic],
    ) -> Attempt<Dynamic> {
        let kept = self.workspaces.borrow_mut().pop();
        let mut workspace = kept.unwrap_or_else(|| {
            let mut global = rhai.new_global_runtime_state();
            global.lib.push(self.ast.shared_lib().clone());
            Box::new(Workspace { global, caches: Caches::new(), scope: Scope::new() })
        });
        let Workspace { global, caches, scope } = &mut *workspace;
        // This way of calling counts as two levels.
        global.level = level.saturating_sub(1);
        let result = EvalContext::new(rhai, global, caches, scope, None)
            .call_fn_raw(name, false, false, args);
        self.workspaces.borrow_mut().push(workspace);
        result
    }

    pub fn is_expression(&self) -> bool {
        self.source.is_none()
    }

    pub fn path(&self) -> Option<&str> {
        self.source.as_ref().map(|source| source.path.as_str())
    }

    pub fn path_of(&self, function: &str) -> Option<&str> {
        self.homes.get(function).map(|source| source.path.as_str())
    }

    /// The name and arity of each function that a script could call.
    pub fn signatures(&self) -> Vec<(&str, usize)> {
        let all = self.ast.iter_functions().map(|function| (function.name, function.params.len()));
        all.filter(|(name, _)| rhai::is_valid_identifier(name)).collect()
    }
}

/// A name that no script can call: Rhai takes it for a closure's.
fn aside(name: &str) -> String {
    format!("anon${name}")
}
