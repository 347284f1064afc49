use std::path::Path;
use std::sync::Arc;

use super::*;

fn conformance() -> Project {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/conformance");
    Project::open(Some(&root), None).unwrap()
}

#[test]
fn the_starter_set_and_the_conformance_project_load_clean() {
    for (project, factions) in [(Project::starter(), 9), (conformance(), 8)] {
        assert_eq!(project.faults().to_string(), "");
        assert!(project.library(&[]).unwrap().factions.len() >= factions);
        assert!(!project.scenarios().is_empty());
    }
}

const FACTION: &str = "[units.a]\nline = 1\ndefence = 1\nabilities = ['shield']\n";
const SHIELD: &str = "const amount = 1;\nfn defence(me, value) { value + amount }\n";

fn folder(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (path, text) in files {
        write::write_own(&folder.path().join(path), text.as_bytes()).unwrap();
    }
    folder
}

fn open(folder: &tempfile::TempDir) -> Project {
    Project::open(Some(folder.path()), None).unwrap()
}

#[test]
fn names_match_in_any_case_and_backups_are_ignored() {
    let folder = folder(&[
        ("KHARNAGE.TOML", ""),
        ("Factions/E\u{301}LFES.TOML", FACTION),
        ("Factions/.#élfes.toml", "junk"),
        ("Factions/élfes.toml~", "junk"),
        ("Factions/élfes.bak.toml", "junk"),
        ("Factions/old/élfes.toml", "junk"),
        ("SCRIPTS/my best/Shield.RHAI", SHIELD),
        ("SCRIPTS/.git/shield.rhai", "junk"),
        ("scenarios/b/A.Scenario", ""),
        ("scenarios/._a.scenario", ""),
    ]);
    let project = open(&folder);
    assert_eq!(project.faults().to_string(), "");
    assert!(project.library(&[]).unwrap().faction_ids().eq(["élfes"]));
    assert_eq!(project.scenarios(), ["scenarios/b/A.Scenario"]);
}

#[test]
fn two_files_with_one_id_are_an_error_that_names_both() {
    let project = Project::from_files([
        ("factions/a.toml", ""),
        ("factions/A.toml", ""),
        ("factions/b (1).toml", ""),
        ("scripts/shield.rhai", SHIELD),
        ("scripts/old/shield.rhai", SHIELD),
    ]);
    let faults = project.faults().brief();
    assert!(faults.contains("factions/A.toml and factions/a.toml"), "{faults}");
    assert!(faults.contains("scripts/old/shield.rhai and scripts/shield.rhai"), "{faults}");
    assert!(faults.contains("`b (1)` cannot be the id of a faction"), "{faults}");
}

#[test]
fn a_file_is_read_up_to_four_mebibytes() {
    let padded = |length: usize| format!("{}\n", "#".repeat(length - 1));
    let (fits, over) = (padded(4 << 20), padded((4 << 20) + 1));
    let folder = folder(&[
        ("kharnage.toml", ""),
        ("factions/fits.toml", &fits),
        ("factions/over.toml", &over),
    ]);
    let faults = open(&folder).faults().brief();
    assert_eq!(faults, "cannot read factions/over.toml: it is larger than the limit of 4 MiB");
}

#[test]
fn only_a_change_of_text_counts_as_a_change() {
    let folder = folder(&[
        ("kharnage.toml", ""),
        ("factions/a.toml", FACTION),
        ("scripts/shield.rhai", SHIELD),
    ]);
    let project = open(&folder);
    let write = |path, text: &str| std::fs::write(folder.path().join(path), text).unwrap();
    write("factions/a.toml", &format!("\u{feff}{}", FACTION.replace('\n', "\r\n")));
    assert!(project.changed().is_empty());
    assert_eq!(project.reopen().unwrap().fingerprint(), project.fingerprint());

    write("factions/b.toml", "");
    write("scripts/shield.rhai", &SHIELD.replace('1', "2"));
    assert_eq!(project.changed(), ["factions/b.toml", "scripts/shield.rhai"]);
    assert_ne!(project.reopen().unwrap().fingerprint(), project.fingerprint());
}

const SAVED: [(&str, &str); 5] = [
    ("kharnage.toml", ""),
    ("factions/a.toml", FACTION),
    ("scripts/shield.rhai", SHIELD),
    ("scenarios/a.scenario", "old"),
    ("art/a.svg", "old"),
];

/// All that the rest of the program can learn of a project's files.
fn seen(project: &Project, path: &str) -> String {
    let (library, _) = project.loaded(&[]);
    let files = (project.scenarios(), project.scenario_folder(), project.read(path));
    format!("{library:?} {} {files:?} {}", project.faults(), project.fingerprint())
}

#[test]
fn an_unsaved_file_of_any_kind_counts_as_if_it_were_saved() {
    let as_windows_saves_it = format!("\u{feff}{}", SHIELD.replace('1', "2").replace('\n', "\r\n"));
    for (path, text) in [
        ("kharnage.toml", "[rules]\nrounds = 9"),
        ("factions/a.toml", "[units.a"),
        ("factions/b.toml", "extends = 'a'"),
        ("factions/.b.toml", "ignored"),
        ("factions/old/b.toml", "ignored"),
        ("scripts/shield.rhai", &as_windows_saves_it),
        ("scripts/shield.rhai", "not\0text"),
        ("scripts/new/_help.rhai", "fn one() { 1 }"),
        ("scripts/new/shield.rhai", SHIELD),
        ("scenarios/a.scenario", "new"),
        ("scenarios/new/b.scenario", "new"),
        ("scenarios/a.snap", "new"),
        ("art/a.svg", "new"),
    ] {
        let folder = folder(&SAVED);
        let (on_disk, in_memory) = (open(&folder), Project::from_files(SAVED));
        let before = seen(&on_disk, path);
        let unsaved = [&on_disk, &in_memory].map(|project| project.with_unsaved([(path, text)]));
        let after = unsaved.each_ref().map(|project| seen(project, path));
        assert_ne!(after[0], before, "{path}");
        assert_eq!(seen(&on_disk, path), before, "{path}");
        assert_eq!(seen(&open(&folder), path), before, "{path}");
        assert_eq!(seen(&unsaved[0].reopen().unwrap(), path), after[0], "{path}");
        assert!(unsaved[0].changed().is_empty(), "{path}");

        write::write_own(&folder.path().join(path), text.as_bytes()).unwrap();
        assert_eq!(after, [(); 2].map(|()| seen(&open(&folder), path)), "{path}");
    }
}

#[test]
fn an_unsaved_file_is_found_however_its_path_is_spelt() {
    let project = Project::from_files(SAVED).with_unsaved([
        (".\\Factions\\A.toml", "name = 'New'"),
        ("Scenarios//A.scenario", "new"),
        ("../factions/b.toml", ""),
        ("/factions/c.toml", ""),
    ]);
    assert_eq!(project.faults().to_string(), "");
    assert!(project.library(&[]).unwrap().faction_ids().eq(["a"]));
    assert_eq!(project.faction_file("a"), ("factions/a.toml".to_owned(), Some("name = 'New'")));
    assert_eq!(project.scenarios(), ["scenarios/a.scenario"]);
    assert_eq!(project.read_text("scenarios/a.scenario").unwrap(), "new");
}

#[test]
fn what_an_unsaved_file_does_not_change_is_not_loaded_again() {
    let project = Project::from_files(SAVED);
    let shared = |path: &str, text: &str| {
        let new = project.with_unsaved([(path, text)]);
        let text_of =
            |project: &Project| project.written("a", &["units", "a", "abilities"])[0].as_ptr();
        [
            text_of(&new) == text_of(&project),
            Arc::ptr_eq(new.scripts(), project.scripts()),
            Arc::ptr_eq(&new.loaded(&[]).0, &project.loaded(&[]).0),
        ]
    };
    assert_eq!(shared("factions/b.toml", ""), [false, true, false]);
    assert_eq!(shared("scripts/_b.rhai", ""), [true, false, false]);
    assert_eq!(shared("scripts/shield.rhai", SHIELD), [true; 3]);
    assert_eq!(shared("scenarios/a.scenario", "new"), [true; 3]);
}

#[test]
fn no_path_leads_out_of_the_project() {
    let outer = folder(&[("secret", "x"), ("p/kharnage.toml", ""), ("p/art/a.png", "a")]);
    let root = outer.path().join("p");
    let project = Project::open(None, Some(&root.join("art/../art/a.png"))).unwrap();
    assert_eq!(project.read("./art\\a.png").unwrap(), b"a");
    for path in [
        "../secret",
        "art/../../secret",
        "C:/secret",
        outer.path().join("secret").to_str().unwrap(),
    ] {
        assert!(project.read(path).unwrap_err().contains("outside the project"), "{path}");
    }
    assert!(files::confine(&root, "new/../newer/file").unwrap().ends_with("p/newer/file"));
    assert!(files::confine(&root, "new/../../secret").is_err());
}

#[cfg(unix)]
#[test]
fn links_are_followed_only_inside_the_project_and_never_in_a_loop() {
    let outer = folder(&[
        ("out/secret.toml", "secret"),
        ("p/kharnage.toml", ""),
        ("p/common/shield.rhai", SHIELD),
        ("p/factions/a.toml", FACTION),
        ("p/scripts/x/_x.rhai", ""),
    ]);
    let root = outer.path().join("p");
    for (link, target) in [
        ("scripts/common", "../common"),
        ("scripts/x/up", ".."),
        ("scripts/self", "self"),
        ("scripts/out", "../../out"),
        ("factions/b.toml", "../../out/secret.toml"),
    ] {
        std::os::unix::fs::symlink(target, root.join(link)).unwrap();
    }
    let project = Project::open(Some(&root), None).unwrap();
    assert!(project.library(&[]).unwrap().faction("a").is_ok());
    assert_eq!(
        project.faults().brief(),
        "factions/b.toml is outside the project; scripts/out is outside the project; \
         scripts/self is a link that loops or leads nowhere; \
         scripts/x/up is a link that loops back to a folder above it"
    );
    assert!(files::confine(&root, "scripts/out/new.txt").is_err());
}

#[cfg(unix)]
#[test]
fn a_pipe_is_refused_without_waiting_and_a_write_keeps_permissions() {
    use std::os::unix::fs::PermissionsExt;
    let folder = folder(&[("new", "")]);
    let [pipe, new, plain] = ["pipe", "new", "plain"].map(|name| folder.path().join(name));
    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    assert!(files::read_text(&pipe).unwrap_err().contains("a pipe or a device"));

    let mode = |path: &Path| path.metadata().unwrap().permissions().mode() & 0o777;
    std::fs::write(&plain, "").unwrap();
    assert_eq!(mode(&new), mode(&plain));
    std::fs::set_permissions(&new, PermissionsExt::from_mode(0o750)).unwrap();
    write::write_own(&new, b"newer").unwrap();
    assert_eq!((mode(&new), files::read_text(&new).unwrap().as_str()), (0o750, "newer"));
}

#[test]
fn the_schemas_of_the_starter_set_are_up_to_date() {
    for (path, bytes) in scaffold::schemas() {
        let kept = files::read_text(&Path::new(env!("CARGO_MANIFEST_DIR")).join(&path)).unwrap();
        assert!(kept.as_bytes() == bytes, "{path} is stale: run `kharnage schema --write`");
    }
}
