//! No write destroys a user's work.

use std::fs;
use std::os::unix::fs::symlink;

use crate::support::{Folder, files_under, repository};

const SVG: &str = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 9 9'/>";
const TEST: &str = "new knights knights --seed 1\nexpect game.round == 1\n";

fn project() -> Folder {
    let folder = Folder::empty();
    folder.run(&["init"]).exits(0);
    folder
}

fn run(folder: &Folder, line: &str) -> crate::support::Run {
    folder.run(&line.split(' ').collect::<Vec<_>>())
}

fn link(folder: &Folder, name: &str, target: impl AsRef<std::path::Path>) {
    let path = folder.path().join(name);
    _ = fs::remove_file(&path);
    symlink(target, path).unwrap();
}

fn contents(folder: &Folder) -> Vec<(std::path::PathBuf, Vec<u8>)> {
    files_under(folder.path()).into_iter().map(|p| (p.clone(), fs::read(p).unwrap())).collect()
}

/// Each ends where its file is named.
const ANY_NAME: [&str; 5] = [
    "test --junit",
    "sim knights knights --games 2 --html",
    "compare knights knights --games 2 --vary rules.rounds=1 --html",
    "sim knights knights --game 0 --save",
    "find true knights knights --save",
];

#[test]
fn an_output_replaces_only_what_its_command_made_and_nobody_edited() {
    let others = [("export -o", "k.csv"), ("export -o", "k.xlsx"), ("print -o", "k.pdf")];
    for (command, name) in ANY_NAME.map(|command| (command, "out")).into_iter().chain(others) {
        let (folder, old) = (project(), format!("{name}.old"));
        let line = format!("{command} {name}");
        run(&folder, &line).exits(0);
        run(&folder, &format!("{line} --set knights.herald.count=9")).exits(0);
        assert!(!folder.has(&old), "{line}");
        for edit in ["first", "second"] {
            folder.write(name, edit);
            run(&folder, &line).exits(0).complains(&format!("is kept as {old}"));
        }
        run(&folder, &line).exits(0);
        assert_eq!([folder.read(&old), folder.read(&format!("{old}.2"))], ["second", "first"]);
    }
}

#[test]
fn the_output_of_another_command_is_kept() {
    let folder = project();
    run(&folder, "export -o k.csv").exits(0);
    run(&folder, "test --junit k.csv").exits(0).complains("k.csv.old");
}

#[test]
fn no_output_changes_a_projects_source() {
    let folder = project();
    let knights = folder.read("factions/knights.toml");
    folder.write("factions/knights.toml", format!("art = 'a.svg'\n{knights}")).write("a.svg", SVG);
    folder.write("lib/shield.rhai", folder.read("scripts/shield.rhai"));
    link(&folder, "scripts/shield.rhai", "../lib/shield.rhai");
    link(&folder, "k.csv", "factions/knights.toml");
    link(&folder, ".schemas/faction.json", "../factions/knights.toml");
    let before = contents(&folder);
    let names = "kharnage.toml factions/knights.toml factions/new.toml lib/shield.rhai a.svg k.csv \
                 scenarios/shield.scenario scenarios/shield.snap";
    for name in names.split(' ') {
        for command in ANY_NAME {
            run(&folder, &format!("{command} {name}")).exits(2).complains("source");
        }
        folder.play(&format!("new knights knights\nsave {name}")).exits(1);
    }
    for line in ["export -o k.csv", "schema --write", "test --junit scenarios/new.scenario"] {
        run(&folder, line).exits(2).complains("source");
    }
    assert_eq!(contents(&folder), before);
    run(&folder, "find true knights knights --save scenarios/new.scenario").exits(0);
}

#[test]
fn save_replaces_a_saved_game_and_no_other_kind_of_file() {
    let folder = project();
    let save = |seed| folder.play(&format!("new knights knights --seed {seed}\nsave mine"));
    let game = "new knights knights --seed 1";
    for other in [
        TEST,
        "# My notes\n",
        "new knights knights --empty\ndo p1 shoot\n",
        &format!("{game} # mine\n"),
        &format!("{game}\nreject pass\n"),
        &format!("{game}\nauto game\n"),
    ] {
        folder.write("mine", other);
        save(2).exits(1).complains("mine is not a saved game");
        assert_eq!(folder.read("mine"), other);
    }
    for name in ["played", "edited", "unfinished"] {
        let path = repository().join(format!("tests/released/b815e26/games/{name}.scenario"));
        let released = fs::read_to_string(path).unwrap();
        folder.write("mine", &released);
        save(2).exits(0).prints("kept as mine.old");
        save(3).exits(0);
        assert_eq!(folder.read("mine"), "new knights knights --seed 3\n");
        assert_eq!(folder.read("mine.old"), released);
    }
}

#[test]
fn pin_with_force_keeps_a_scenario_that_it_did_not_write() {
    let folder = project();
    folder.write("scenarios/shield.scenario", TEST);
    for seed in [1, 2] {
        folder.play(&format!("new knights knights --seed {seed}\npin shield --force")).exits(0);
        assert_eq!(folder.read("scenarios/shield.scenario.old"), TEST);
    }
    run(&folder, "check --strict").exits(0);
}

#[test]
fn a_write_goes_through_a_link_that_was_named_or_stays_inside() {
    let (folder, outside) = (project(), Folder::empty());
    link(&folder, "k.csv", outside.path().join("new.csv"));
    run(&folder, "export -o k.csv").exits(0);
    assert!(outside.read("new.csv").contains("Soldier"));

    folder.write("kept/shield.snap", "");
    link(&folder, "scenarios/shield.snap", "../kept/shield.snap");
    run(&folder, "test --update").exits(0);
    assert!(folder.read("kept/shield.snap").contains("kill bearer"));
    folder.write("kept/shield.snap", "");
    run(&folder, "test").exits(1);
    crate::support::kharnage(folder.path(), &["review"], "a\n").exits(0);
    assert!(folder.read("kept/shield.snap").contains("kill bearer"));

    link(&folder, "scenarios/shield.snap", "../README.md");
    run(&folder, "test --update").exits(2).prints("a link to another kind of file");
    fs::create_dir(folder.path().join("table")).unwrap();
    link(&folder, "table/kharnage.json", outside.path().join("new.csv"));
    run(&folder, "print --tts table").exits(2).complains("leads outside");
    assert!(outside.read("new.csv").contains("Soldier"));
}

#[test]
fn imports_at_once_keep_every_edit() {
    let folder = project();
    let ids = ["soldier", "archer", "herald", "captain"];
    for defence in 11..16 {
        std::thread::scope(|scope| {
            for id in ids {
                folder.write(format!("{id}.csv"), format!("id,defence\n{id},{defence}\n"));
                let (folder, line) = (&folder, format!("import {id}.csv --faction knights"));
                scope.spawn(move || run(folder, &line).exits(0));
            }
        });
        let faction = folder.read("factions/knights.toml");
        assert_eq!(faction.matches(&format!("defence = {defence}")).count(), ids.len());
    }
}

#[test]
fn no_command_makes_a_name_that_windows_reserves_or_that_test_skips() {
    let folder = project();
    folder.write("a.csv", "id,line,defence\na,1,1\n");
    let before = contents(&folder);
    for line in [
        "new faction con",
        "new script aux/parry",
        "new scenario NUL",
        "init lpt1",
        "import a.csv --faction com1",
        "export -o prn.csv",
        "print --png aux",
    ] {
        run(&folder, line).exits(2).complains("Windows reserves");
    }
    let refuses = |line: &str, why| {
        folder.play(&format!("new knights knights\n{line}")).exits(1).complains(why);
    };
    for line in ["pin con", "pin what?", "save nul.scenario"] {
        refuses(line, "Windows");
    }
    for line in ["pin raid.old", "pin a.bak.d/b", "pin ~a"] {
        refuses(line, "`test` would skip");
    }
    assert_eq!(contents(&folder), before);
}

#[test]
fn check_names_the_files_that_look_meant_and_are_ignored() {
    let (folder, faction) = (project(), "[units.a]\nline = 1\n");
    let quiet = [
        ("game.scenario", TEST),
        ("other.toml", "a = 1"),
        ("scenarios/notes.txt", "Ideas"),
        ("scenarios/shield.scenario.old", TEST),
        ("scenarios/shield.bak.scenario", TEST),
        ("scenarios/start.txt", TEST),
        ("scenarios/loads.scenario", "load start.txt"),
        ("factions/.drafts/a.toml", faction),
    ];
    for (path, text) in quiet {
        folder.write(path, text);
    }
    run(&folder, "check --strict").exits(0);
    let named = [
        ("elves.toml", faction),
        ("faction/elves.toml", faction),
        ("factions/elves.tml", faction),
        ("factions/mine/elves.toml", faction),
        ("factions/parry.rhai", ""),
        ("scenarios/aux.scenario", TEST),
        ("scenarios/b.scenario.txt", TEST),
        ("scenarios/c", TEST),
        ("scenarios/raid.old.scenario", TEST),
    ];
    for (path, text) in named {
        folder.write(path, text);
    }
    folder.write("scenarios/raid.old.snap", "");
    let report = run(&folder, "check --format json").exits(0).json();
    let files = report["diagnostics"].as_array().unwrap().iter().map(|d| d["file"].as_str());
    assert_eq!(files.flatten().collect::<Vec<_>>(), named.map(|(path, _)| path));

    fs::remove_file(folder.path().join("kharnage.toml")).unwrap();
    run(&folder, "check").prints("factions is ignored, as this folder has no kharnage.toml");
}
