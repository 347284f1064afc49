use super::*;

fn conformance() -> Project {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/conformance");
    Project::open(Some(&root), None).unwrap()
}

#[test]
fn the_starter_set_and_the_conformance_project_load_clean() {
    for (project, factions) in [(Project::starter(), 6), (conformance(), 8)] {
        assert_eq!(project.faults().to_string(), "");
        assert!(project.library(&[]).unwrap().factions.len() >= factions);
        assert!(!project.scenarios().is_empty());
    }
}
