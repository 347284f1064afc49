//! The scenarios and fault cases that every correct engine must pass.

use crate::support::{conformance, kharnage, scenarios_under};

#[test]
fn every_scenario_passes() {
    let paths = scenarios_under(&conformance().join("scenarios"));
    let args: Vec<&str> =
        ["run"].into_iter().chain(paths.iter().map(|p| p.to_str().unwrap())).collect();
    let run = kharnage(&conformance(), &args, "");
    assert_eq!((run.code, &*run.stderr), (0, ""));
}

#[test]
fn every_fault_gives_its_exit_code_and_its_words() {
    for path in scenarios_under(&conformance().join("faults")) {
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
