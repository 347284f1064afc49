//! The invariants of docs/architecture.md that the compiler cannot keep.

use crate::support::{files_under, repository};

/// A module may import those of the rows above its own.
const LAYERS: &[&[&str]] = &[
    &["base"],
    &["content"],
    &["engine"],
    &["naming"],
    &["script"],
    &["project"],
    &["bots"],
    &["command"],
    &["table"],
    &["render"],
    &["session"],
    &["tools"],
    &["front"],
];

/// Each source file but the tests: its module, its path and its text.
fn sources() -> Vec<(String, String, String)> {
    let root = repository().join("src");
    let read = |path: std::path::PathBuf| {
        let name = path.strip_prefix(&root).unwrap().to_str()?.replace('\\', "/");
        let module = name.strip_suffix(".rs")?.split('/').next()?.to_owned();
        let text = std::fs::read_to_string(&path).unwrap();
        let code = text.split("#[cfg(test)]\nmod tests {").next()?.to_owned();
        let counts = !name.contains("tests") && !["lib", "main"].contains(&&*module);
        counts.then_some((module, name, code))
    };
    files_under(&root).into_iter().filter_map(read).collect()
}

fn layer(module: &str) -> usize {
    let found = LAYERS.iter().position(|row| row.contains(&module));
    found.unwrap_or_else(|| panic!("`{module}` has no place in the order of modules"))
}

/// The modules named by `crate::a` and `crate::{a, b::c}`.
fn imports(code: &str) -> Vec<&str> {
    let word = |text: &'_ str| text.find(|c: char| !c.is_alphanumeric()).unwrap_or(text.len());
    let mut found = Vec::new();
    for path in code.split("crate::").skip(1) {
        let list =
            path.strip_prefix('{').map_or(&path[..word(path)], |l| l.split(';').next().unwrap());
        let mut depth = 0;
        let items = list.split(|c| {
            depth += i32::from(c == '{') - i32::from(c == '}');
            c == ',' && depth == 0
        });
        found
            .extend(items.map(str::trim).map(|item| &item[..word(item)]).filter(|m| !m.is_empty()));
    }
    found
}

#[test]
fn imports_are_found_in_every_form() {
    let code = "use crate::a::{X, Y}; use crate::{b, c::{Z, W}, d::V}; crate::e::f();";
    assert_eq!(imports(code), ["a", "b", "c", "d", "e"]);
}

#[test]
fn no_module_imports_one_beside_or_below_it() {
    for (module, path, code) in sources() {
        for used in imports(&code).into_iter().filter(|used| *used != module) {
            assert!(layer(used) < layer(&module), "src/{path} imports `{used}`");
        }
    }
}

#[test]
fn each_outside_concern_stays_in_its_module() {
    let keepers: [(&str, &[&str]); 4] = [
        ("rhai::", &["script"]),
        ("rustyline::", &["front"]),
        ("clap::", &["front"]),
        ("IsTerminal", &["front"]),
    ];
    for (module, path, code) in sources() {
        for (word, modules) in keepers {
            assert!(!code.contains(word) || modules.contains(&&*module), "src/{path} has `{word}`");
        }
        if module == "engine" {
            for word in ["std::io", "std::fs", "std::env", "std::time", "println!"] {
                assert!(!code.contains(word), "src/{path} has `{word}`");
            }
        }
    }
}

#[test]
fn the_engine_names_no_faction() {
    let files = std::fs::read_dir(repository().join("factions")).unwrap();
    let ids: Vec<_> =
        files.map(|file| file.unwrap().path().file_stem().unwrap().to_owned()).collect();
    for (_, path, code) in sources().into_iter().filter(|(module, ..)| module == "engine") {
        let named = ids.iter().find(|id| code.contains(id.to_str().unwrap()));
        assert_eq!(named, None, "in src/{path}");
    }
}
