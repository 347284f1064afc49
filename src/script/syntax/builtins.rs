//! The functions of Rhai's own that scripts have.

use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::OnceLock;

use rhai::packages::{self, Package};
use rhai::{Array, Engine, Module};

/// Rhai's own library, without `sleep`, bytes and reflection.
fn library() -> Module {
    let mut library = Module::new();
    packages::ArithmeticPackage::init(&mut library);
    packages::LogicPackage::init(&mut library);
    packages::BasicMathPackage::init(&mut library);
    packages::BasicIteratorPackage::init(&mut library);
    packages::BasicFnPackage::init(&mut library);
    packages::BasicStringPackage::init(&mut library);
    packages::MoreStringPackage::init(&mut library);
    packages::BasicArrayPackage::init(&mut library);
    packages::BasicMapPackage::init(&mut library);
    // Otherwise each call of a function searches the packages for it.
    library.register_lazy_functions();
    library
}

/// Rhai with that library, and nothing of the game.
pub(in crate::script) fn language() -> Engine {
    thread_local! {
        static LIBRARY: Rc<Module> = library().into();
    }
    let mut engine = Engine::new_raw();
    engine.register_global_module(LIBRARY.with(Rc::clone));
    engine
}

/// Each of Rhai's own functions: its name, its arity, and whether a list is its first argument.
fn functions() -> &'static BTreeSet<(String, usize, bool)> {
    static FUNCTIONS: OnceLock<BTreeSet<(String, usize, bool)>> = OnceLock::new();
    FUNCTIONS.get_or_init(|| {
        let describe = |function: rhai::FuncInfo| {
            let it = function.metadata;
            let on_list = it.param_types.first() == Some(&std::any::TypeId::of::<Array>());
            Some((it.name.to_string(), it.num_params, on_list))
        };
        language().collect_fn_metadata(None, describe, true).into_iter().collect()
    })
}

/// Whether Rhai has such a function, and if `for_anything`, one that takes a value of any type.
pub(in crate::script) fn has_function(name: &str, arity: usize, for_anything: bool) -> bool {
    let keywords = ["call", "curry", "type_of", "is_shared", "is_def_fn", "is_def_var", "Fn"];
    let universal = ["to_string", "to_debug", "print", "debug"];
    let has = |on_list| functions().contains(&(name.to_owned(), arity, on_list));
    keywords.contains(&name)
        || (!for_anything || universal.contains(&name)) && (has(true) || has(false))
}

pub(in crate::script) fn has_property(name: &str) -> bool {
    has_function(&format!("get${name}"), 1, false)
}

/// `arity` leaves out the list.
pub(in crate::script) fn has_list_method(name: &str, arity: usize) -> bool {
    functions().contains(&(name.to_owned(), arity + 1, true))
}

pub(in crate::script) fn function_names() -> Vec<String> {
    let names = functions().iter().map(|(name, ..)| name.clone());
    names.filter(|name| rhai::is_valid_identifier(name)).collect()
}

/// Whether a list's method of that name gives its closure two items.
pub(in crate::script) fn compares(name: &str) -> bool {
    matches!(name, "sort" | "sort_by" | "order" | "order_by" | "dedup")
}
