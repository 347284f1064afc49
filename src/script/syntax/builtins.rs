//! The functions of Rhai's own that scripts have.

use std::any::TypeId;
use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::OnceLock;

use rhai::packages::{self, Package};
use rhai::{Array, Engine, FnPtr, Module};

/// Rhai keeps these in one package with `sleep`, so we have our own. Each with its arity.
const ADDED: [(&str, usize); 4] = [("exit", 0), ("exit", 1), ("take", 1), ("parse_json", 1)];

/// The functions of the Rhai book that scripts do not have, by what to do instead.
const ABSENT: [(&str, &str); 5] = [
    ("sleep timestamp elapsed", "a script has no clock: count with `game.round` or a counter"),
    (
        "blob to_blob as_string to_array parse_le_int parse_be_int parse_le_float parse_be_float \
         write_le write_be write_utf8 write_ascii",
        "blobs are turned off: use a list of numbers",
    ),
    ("tag set_tag", "Rhai's tags on values are turned off: use a map or a counter"),
    ("parse_decimal to_decimal", "decimals are turned off: use whole numbers or fractions"),
    ("get_fn_metadata_list", "`is_def_fn(name, arity)` tells whether a function exists"),
];

/// What to do instead, if the Rhai book has that function and scripts do not.
pub(in crate::script) fn absent(name: &str) -> Option<&'static str> {
    ABSENT.iter().find(|(names, _)| names.split(' ').any(|it| it == name)).map(|it| it.1)
}

/// Whether Rhai's function of that name may change its first argument.
pub(in crate::script) fn changes_receiver(name: &str) -> bool {
    let names = "append chop clear crop dedup drain fill_with for_each insert make_lower \
        make_upper mixin pad pop push remove replace retain reverse set set_bit set_bits shift \
        sort sort_by sort_desc splice split take trim truncate";
    names.split(' ').any(|it| it == name)
}

/// Whether Rhai's function of that name may call a closure.
pub(in crate::script) fn calls_closure(name: &str) -> bool {
    static NAMES: OnceLock<BTreeSet<String>> = OnceLock::new();
    let describe = |function: rhai::FuncInfo| {
        let it = function.metadata;
        it.param_types.contains(&TypeId::of::<FnPtr>()).then(|| it.name.to_string())
    };
    let names = || language().collect_fn_metadata(None, describe, true).into_iter().collect();
    name == "call" || NAMES.get_or_init(names).contains(name)
}

/// Rhai's own library, without what is [`absent`]. `run/natives/` adds [`ADDED`].
fn library() -> Module {
    let mut library = Module::new();
    packages::ArithmeticPackage::init(&mut library);
    packages::LogicPackage::init(&mut library);
    packages::BitFieldPackage::init(&mut library);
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
            let on_list = it.param_types.first() == Some(&TypeId::of::<Array>());
            Some((it.name.to_string(), it.num_params, on_list))
        };
        let added = ADDED.map(|(name, arity)| (name.to_owned(), arity, false));
        language().collect_fn_metadata(None, describe, true).into_iter().chain(added).collect()
    })
}

/// Whether Rhai has such a function, and if `for_anything`, one that takes a value of any type.
pub(in crate::script) fn has_function(name: &str, arity: usize, for_anything: bool) -> bool {
    let keywords = ["call", "curry", "type_of", "is_shared", "is_def_fn", "is_def_var", "Fn"];
    let universal = ["to_string", "to_debug", "print", "debug", "exit", "take"];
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

pub(in crate::script) fn list_methods() -> BTreeSet<&'static str> {
    let names = functions().iter().filter(|it| it.2).map(|(name, ..)| name.as_str());
    names.filter(|name| rhai::is_valid_identifier(name)).collect()
}

pub(in crate::script) fn function_names() -> Vec<String> {
    let names = functions().iter().map(|(name, ..)| name.clone());
    names.filter(|name| rhai::is_valid_identifier(name)).collect()
}

/// Whether a list's method of that name gives its closure two items.
pub(in crate::script) fn compares(name: &str) -> bool {
    matches!(name, "sort" | "sort_by" | "order" | "order_by" | "dedup")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_function_of_rhai_is_there_or_is_absent_by_name_and_in_the_manual() {
        let name = |function: rhai::FuncInfo| Some(function.metadata.name.to_string());
        let (all, ours) = (Engine::new().collect_fn_metadata(None, name, true), function_names());
        let missing = all.iter().filter(|it| rhai::is_valid_identifier(it) && !ours.contains(it));
        assert_eq!(missing.filter(|it| absent(it).is_none()).collect::<Vec<_>>(), [""; 0]);
        let page = include_str!("../../../docs/scripts.md");
        for name in ABSENT.iter().flat_map(|(names, _)| names.split(' ')) {
            assert!(page.contains(&format!("`{name}`")), "{name}");
        }
    }
}
