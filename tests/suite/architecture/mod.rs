//! The invariants of docs/architecture.md that the compiler cannot keep.

mod source;

use std::fs;

use crate::support::{files_under, repository};
use source::{Crate, File};

/// The name and text of each file under `src/`, but for `main.rs` and the tests.
fn texts() -> Vec<(String, String)> {
    let root = repository().join("src");
    let read = |path: std::path::PathBuf| {
        let name = path.strip_prefix(&root).unwrap().to_str()?.replace('\\', "/");
        let is_test = name.strip_suffix(".rs")?.split('/').any(|part| part == "tests");
        (!is_test && name != "main.rs").then(|| (name, fs::read_to_string(&path).unwrap()))
    };
    files_under(&root).into_iter().filter_map(read).collect()
}

fn source() -> Crate {
    Crate::new(texts().iter().map(|(name, text)| (&**name, &**text)))
}

/// Each import for which `is_wrong(file, imported file)`.
fn imports_where(is_wrong: impl Fn(&str, &str) -> bool) -> Vec<String> {
    let source = source();
    let imports = source.imports();
    let pairs = imports.iter().flat_map(|(file, all)| all.iter().map(move |used| (file, used)));
    let wrong = pairs.filter(|(file, used)| is_wrong(file, used));
    wrong.map(|(file, used)| format!("src/{file} imports src/{used}")).collect()
}

/// The files outside `keepers` for which `has` holds.
fn strays(source: &Crate, keepers: &[&str], has: impl Fn(&File) -> bool) -> Vec<String> {
    let found: Vec<_> = source.files().filter(|file| has(file)).collect();
    assert!(!found.is_empty(), "nothing in {keepers:?} needs this rule any more");
    let is_kept = |file: &&File| keepers.iter().any(|keeper| file.name.starts_with(keeper));
    found.into_iter().filter(|file| !is_kept(file)).map(|file| file.name.clone()).collect()
}

/// Whether `file` writes a path that has `wanted` in it, such as `std::fs`.
fn names(file: &File, wanted: &str) -> bool {
    let wanted: Vec<_> = wanted.split("::").collect();
    file.paths.iter().any(|path| path.windows(wanted.len()).any(|part| part == wanted))
}

const NONE: [&str; 0] = [];

#[test]
fn a_module_imports_only_those_before_it_in_lib_rs() {
    let lib = fs::read_to_string(repository().join("src/lib.rs")).unwrap();
    let declared = lib.lines().filter_map(|line| line.strip_prefix("mod ")?.strip_suffix(';'));
    let order: Vec<_> = declared.chain(["lib"]).collect();
    let place = |file: &str| {
        let found = order.iter().position(|&module| file.split(['/', '.']).next() == Some(module));
        found.unwrap_or_else(|| panic!("src/{file} has no place in src/lib.rs"))
    };
    assert_eq!(imports_where(|file, used| place(used) > place(file)), NONE);
}

#[test]
fn no_tool_imports_another() {
    fn tool(file: &str) -> Option<&str> {
        file.strip_prefix("tools/")?.split('/').next()
    }
    let is_wrong = |file: &str, used: &str| tool(file).zip(tool(used)).is_some_and(|(a, b)| a != b);
    assert_eq!(imports_where(is_wrong), NONE);
}

#[test]
fn only_the_program_starts_the_command_line() {
    let is_cli = |file: &str| file.starts_with("front/cli/");
    let may = |file: &str| is_cli(file) || ["lib.rs", "front/mod.rs"].contains(&file);
    assert_eq!(imports_where(|file, used| is_cli(used) && !may(file)), NONE);
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let circles = source().circles();
    assert!(circles.is_empty(), "\n{}", circles.join("\n"));
}

#[test]
fn each_outside_concern_stays_in_its_module() {
    let source = source();
    for (library, keeper) in [
        ("rhai", "script/"),
        ("rustyline", "front/repl/"),
        ("clap", "front/cli/"),
        ("notify", "project/"),
        ("lsp_server", "front/lsp/"),
        ("gen_lsp_types", "front/lsp/"),
    ] {
        let uses = |file: &File| file.paths.iter().any(|path| path.len() > 1 && path[0] == library);
        assert_eq!(strays(&source, &[keeper], uses), NONE, "`{library}` belongs in {keeper}");
    }
    assert_eq!(strays(&source, &["front/"], |file| names(file, "IsTerminal")), NONE);
}

#[test]
fn only_the_project_and_the_front_touch_the_disk() {
    const PATHS: [&str; 4] = ["std::fs", "std::os", "std::process::Command", "tempfile"];
    const METHODS: [&str; 10] = [
        "canonicalize",
        "exists",
        "is_dir",
        "is_file",
        "is_symlink",
        "metadata",
        "read_dir",
        "read_link",
        "symlink_metadata",
        "try_exists",
    ];
    let touches = |file: &File| {
        PATHS.iter().any(|path| names(file, path))
            || METHODS
                .iter()
                .any(|&m| file.methods.contains(m) || names(file, &format!("Path::{m}")))
    };
    assert_eq!(strays(&source(), &["project/", "front/"], touches), NONE);
}

#[test]
fn the_engine_knows_nothing_of_the_machine() {
    for file in source().files().filter(|file| file.name.starts_with("engine/")) {
        for path in ["std::io", "std::env", "std::time", "println"] {
            assert!(!names(file, path), "src/{} has `{path}`", file.name);
        }
    }
}

#[test]
fn the_engine_names_no_faction() {
    let files = fs::read_dir(repository().join("factions")).unwrap();
    let ids: Vec<_> =
        files.map(|file| file.unwrap().path().file_stem().unwrap().to_owned()).collect();
    for (name, text) in texts().into_iter().filter(|(name, _)| name.starts_with("engine/")) {
        let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        let named = ids.iter().find(|id| code.contains(id.to_str().unwrap()));
        assert_eq!(named, None, "in src/{name}");
    }
}
