//! The repository's own scenarios, through insta, against the snapshots that `kharnage test` reads.

use crate::support::{Folder, kharnage, repository, scenarios_under};

#[test]
fn every_scenario_matches_its_snapshot() {
    for path in scenarios_under(&repository().join("scenarios")) {
        let run = kharnage(repository(), &["run", path.to_str().unwrap()], "").exits(0);
        let mut settings = insta::Settings::clone_current();
        settings.set_snapshot_path(path.parent().unwrap());
        settings.set_prepend_module_to_snapshot(false);
        settings.set_omit_expression(true);
        let name = path.file_stem().unwrap().to_str().unwrap();
        settings.bind(|| insta::assert_snapshot!(name, run.stdout));
    }
}

#[test]
fn the_scenarios_run_every_hook_and_catch_most_mistakes() {
    let args = ["test", "--coverage", "--mutate", "--format", "json"];
    let report = Folder::empty().run(&args).exits(0).json();
    assert_eq!(report["coverage"]["hooks"]["missed"], serde_json::json!([]));
    assert_eq!(report["stale"], serde_json::json!([]));
    let mutation = &report["mutation"];
    assert!(mutation["total"].as_u64().unwrap() > 0);
    assert!(mutation["percent"].as_f64().unwrap() >= 95.0, "{mutation:#}");
}
