//! The scenarios and fault cases that every correct engine must pass.

use std::path::PathBuf;

use crate::support::{conformance, kharnage};

fn scenarios_in(folder: &str) -> Vec<PathBuf> {
    let entries = walkdir::WalkDir::new(conformance().join(folder)).sort_by_file_name();
    let paths = entries.into_iter().map(|entry| entry.unwrap().into_path());
    let found: Vec<_> =
        paths.filter(|path| path.extension().is_some_and(|e| e == "scenario")).collect();
    assert!(!found.is_empty(), "no scenario in {folder}");
    found
}

#[test]
fn every_scenario_passes() {
    let paths = scenarios_in("scenarios");
    let args: Vec<&str> =
        ["run"].into_iter().chain(paths.iter().map(|p| p.to_str().unwrap())).collect();
    let run = kharnage(&conformance(), &args, "");
    assert_eq!((run.code, &*run.stderr), (0, ""));
}

#[test]
fn every_fault_gives_its_exit_code_and_its_words() {
    for path in scenarios_in("faults") {
        let text = std::fs::read_to_string(&path).unwrap();
        let header = |key: &str| text.lines().find_map(|line| line.strip_prefix(key)).unwrap();
        let run = kharnage(&conformance(), &["run", path.to_str().unwrap()], "");
        let run = run.exits(header("# exit: ").parse().unwrap());
        let message = run.stderr.split("\nprompt: ").next().unwrap();
        for word in header("# says: ").split(", ") {
            assert!(message.contains(word), "{}: no `{word}` in:\n{message}", path.display());
        }
    }
}
