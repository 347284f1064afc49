//! `init`, `new`, `schema` and `completions`.

use crate::support::{Folder, Run};

#[track_caller]
fn is_clean(check: Run) {
    let check = check.exits(0);
    assert!(!format!("{}{}", check.stdout, check.stderr).contains("warning:"), "{check:?}");
}

#[test]
fn a_new_project_passes_check_and_test_and_plays_to_the_end() {
    let folder = Folder::empty();
    folder.run(&["init", "my cards"]).exits(0);
    is_clean(folder.run(&["-C", "my cards", "check"]));
    folder.run(&["-C", "my cards", "test"]).exits(0);
    folder.write("game.scenario", "new knights knights\nauto game --bot random\nexpect game.over");
    folder.run(&["-C", "my cards", "run", "game.scenario"]).exits(0);
    assert!(folder.read("my cards/.gitignore").contains("*.snap.new"));
    assert!(folder.read("my cards/.gitattributes").contains("*.snap"));
}

#[test]
fn the_copy_of_the_starter_set_passes_check_and_test() {
    let folder = Folder::empty();
    folder.run(&["init", "--starter"]).exits(0);
    assert!(folder.has("factions/dwarves.toml") && folder.has("README.md"));
    is_clean(folder.run(&["check"]));
    folder.run(&["test"]).exits(0);
}

#[test]
fn new_files_work_as_they_are() {
    for init in [&["init"][..], &["init", "--starter"]] {
        let folder = Folder::empty();
        folder.run(init).exits(0);
        folder.run(&["new", "faction", "Fées"]).exits(0).prints("factions/fées.toml");
        is_clean(folder.run(&["check"]));
        folder
            .run(&["new", "script", "mine/parry.rhai"])
            .exits(0)
            .prints("scripts/mine/parry.rhai");
        folder.run(&["new", "script", "dig_in", "--action"]).exits(0);
        folder.run(&["new", "script", "_mine"]).exits(0);
        folder.run(&["new", "scenario", "first"]).exits(0);
        folder.run(&["check"]).exits(0);
        folder.run(&["test", "first"]).exits(0);
        let game = "new fées fées --empty\nset p2.army soldier\ngive soldier parry 2\ndo p2 dig_in 3\n\
                    do p1 shoot 9\ntarget p2\nexpect p2.army[0].defence == 7";
        folder.play(game).exits(0);
    }
}

#[test]
fn nothing_is_ever_overwritten() {
    let folder = Folder::empty();
    folder.write("README.md", "mine").write("scripts/shield.rhai", "mine");
    folder.run(&["init", "."]).exits(2).complains("shield.rhai exists already");
    assert!(!folder.has("kharnage.toml") && !folder.has("factions"));

    std::fs::remove_file(folder.path().join("scripts/shield.rhai")).unwrap();
    folder.run(&["init", "."]).exits(0).prints("Kept your README.md");
    assert_eq!(folder.read("README.md"), "mine");
    folder.run(&["init", "."]).exits(2).complains("is a project already");
    for [what, name] in [["faction", "KNIGHTS"], ["script", "other/shield"], ["scenario", "shield"]]
    {
        folder.run(&["new", what, name]).exits(2).complains("exists already");
    }
}

#[test]
fn new_needs_a_project_and_a_name_that_stays_in_it() {
    let folder = Folder::empty();
    folder.run(&["new", "faction", "elves"]).exits(2).complains("kharnage init");
    folder.run(&["init"]).exits(0);
    for name in ["../out", "/out", "two words", ""] {
        folder.run(&["new", "script", name]).exits(2).complains("cannot be an id");
    }
}

#[test]
fn written_toml_points_to_a_schema_that_knows_its_keys() {
    let folder = Folder::project();
    folder.run(&["new", "faction", "elves"]).exits(0);
    let faction = folder.read("factions/elves.toml");
    let path = faction.lines().next().unwrap().strip_prefix("#:schema ").unwrap();
    let printed = folder.run(&["schema", "faction"]).exits(0);
    assert_eq!(folder.read(&format!("factions/{path}")), printed.stdout);
    let unit = &printed.json()["properties"]["units"]["additionalProperties"];
    assert_eq!(unit["properties"]["defense"]["minimum"], 1);
    assert_eq!(unit["additionalProperties"], false);
    let both = folder.run(&["schema"]).exits(0).json();
    assert_eq!(both["definitions"]["project"]["properties"]["format"]["maximum"], 1);
}

#[test]
fn each_shell_gets_completions() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        Folder::empty().run(&["completions", shell]).exits(0).prints("dry-run");
    }
}

#[test]
fn new_refuses_a_name_that_would_be_read_as_something_else() {
    let folder = Folder::project();
    for action in ["reinforce", "black_flag", "Assault"] {
        folder.run(&["new", "script", action, "--action"]).exits(2).complains("already means");
    }
    folder.run(&["new", "faction", "rules"]).exits(2).complains("already means");
    folder.run(&["new", "script", "assault"]).exits(0);
}

#[test]
fn init_writes_a_workflow_only_when_asked_and_can_add_one_later() {
    const WORKFLOW: &str = ".github/workflows/kharnage.yml";
    let (new, old) = (Folder::empty(), Folder::empty());
    new.run(&["init", "--ci"]).exits(0).prints("Started a project").prints("fill in KHARNAGE_FROM");
    assert!(new.read(WORKFLOW).contains("KHARNAGE_FROM: \"\""));
    is_clean(new.run(&["check"]));

    old.run(&["init"]).exits(0);
    assert!(!old.has(".github"));
    let added = old.run(&["init", "--ci", "--format", "json"]).exits(0).json();
    assert_eq!(added["created"], serde_json::json!([WORKFLOW]));
    assert_eq!(old.read(WORKFLOW), new.read(WORKFLOW));
    old.write(WORKFLOW, "mine").run(&["init", "--ci"]).exits(2).complains("exists already");
    assert_eq!(old.read(WORKFLOW), "mine");
}

#[test]
fn a_checkout_with_windows_line_ends_gives_the_same_results() {
    let (plain, windows) = (Folder::empty(), Folder::empty());
    plain.run(&["init", "--starter"]).exits(0);
    for path in crate::support::files_under(plain.path()) {
        let text = std::fs::read_to_string(&path).unwrap().replace('\n', "\r\n");
        windows.write(path.strip_prefix(plain.path()).unwrap(), text);
    }
    for line in ["check", "test", "sim humans orcs --games 4 --bot random --shard 1/1"] {
        let [plain, windows] =
            [&plain, &windows].map(|it| crate::lab::run(it, line).exits(0).stdout);
        assert_eq!(plain, windows, "{line}");
    }
}
