//! `review`, `test --watch`, and tests that meet Ctrl-C, links and read-only folders.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::os::unix::process::CommandExt;
use std::process::Command;

use crate::support::{BINARY, Folder, files_under, kharnage};
use crate::terminal::Terminal;
use crate::testing::{KILL, QUIET, pinned, set_defence};

fn open(folder: &Folder, args: &[&str]) -> Terminal {
    let mut command = Command::new(BINARY);
    command.current_dir(folder.path()).args(args).env("TERM", "xterm").env_remove("NO_COLOR");
    command.env("XDG_DATA_HOME", folder.path().join(".data"));
    Terminal::open(command)
}

/// Three pending snapshots with one cause, then one with another, then a first snapshot.
fn pending() -> Folder {
    let axe = KILL.replace("wall", "axe");
    let folder = pinned(&[("a", KILL), ("axe", &axe), ("b", KILL), ("c", KILL)]);
    folder.write("scenarios/new.scenario", QUIET);
    set_defence(&folder, "wall", 4);
    set_defence(&folder, "axe", 3);
    folder.run(&["test"]).exits(1).prints("5 snapshots pending");
    folder
}

#[test]
fn review_on_a_terminal_shows_a_coloured_diff_and_takes_each_answer() {
    let folder = pending();
    let [a, b, axe] =
        ["a.snap", "b.snap.new", "axe.snap"].map(|f| folder.read(&format!("scenarios/{f}")));
    let mut terminal = open(&folder, &["review"]);
    let mut answer = |keys: &str| {
        let screen = terminal.until(|screen| screen.contains("[q]uit?"));
        terminal.send(keys);
        screen
    };
    let first = answer("s\n");
    assert!(first.contains("\x1b[31m- ") && first.contains("\x1b[32m+ "), "{first}");
    assert!(first.contains("[1/5] scenarios/a.scenario") && first.contains("2 more scenarios"));
    assert!(answer("g\n").contains("[2/5] scenarios/b.scenario"));
    assert!(!answer("r\n").contains("[g]roup"));
    assert!(answer("a\n").contains("its first snapshot"));
    terminal.until(|screen| screen.contains("3 accepted, 1 rejected, 1 still pending"));
    assert_eq!(terminal.exit_code(), 0);

    assert_eq!(folder.read("scenarios/a.snap"), a);
    assert_eq!(folder.read("scenarios/b.snap"), b);
    assert_eq!(folder.read("scenarios/axe.snap"), axe);
    assert!(folder.has("scenarios/a.snap.new") && !folder.has("scenarios/axe.snap.new"));
    folder.run(&["test"]).exits(1).prints("3 passed, 2 failed");
}

#[test]
fn review_takes_piped_answers_and_leaves_the_rest_when_they_end() {
    let folder = pending();
    let review =
        |args: &[&str], answers| kharnage(folder.path(), &[&["review"], args].concat(), answers);
    review(&[], "").exits(0).prints("0 accepted, 0 rejected, 5 still pending");
    let listed = review(&["--format", "json"], "a\n").exits(0).json();
    assert_eq!(listed["pending"].as_array().unwrap().len(), 5);
    review(&[], "what\n\nAccept\r\nq\na\n")
        .prints("type one of")
        .prints("1 accepted, 0 rejected, 4");
    review(&["axe"], "a").exits(0).prints("1 accepted, 0 rejected, 0 still pending");
    review(&[], "g\ng\n").exits(0).prints("3 accepted");
    review(&[], "").exits(0).prints("no snapshots are pending");
    folder.run(&["test"]).exits(0);
}

#[test]
fn watch_reruns_after_each_kind_of_save() {
    let folder = pinned(&[("kill", KILL)]);
    let mut terminal = open(&folder, &["test", "--watch"]);
    let mut sees = |text: &str| {
        terminal.until(|screen| screen.split_once(text).is_some_and(|s| s.1.contains("watching")))
    };
    sees("1 passed");
    let original = folder.read("factions/blue.toml");
    set_defence(&folder, "wall", 4);
    assert!(sees("1 failed").contains("factions/blue.toml changed"));

    let at = |name: &str| folder.path().join(name);
    for (text, result) in [("name = ", "blue.toml:1"), (original.as_str(), "1 passed")] {
        folder.write("factions/tmp4913", text);
        fs::rename(at("factions/tmp4913"), at("factions/blue.toml")).unwrap();
        assert!(sees(result).contains("── factions/blue.toml changed"));
    }
    folder.write("kharnage.toml", "format = [");
    sees("kharnage.toml:1");
    folder.write("kharnage.toml", "format = 1");
    sees("1 passed");

    folder.write("lib/far.scenario", QUIET);
    symlink("../lib/far.scenario", at("scenarios/far.scenario")).unwrap();
    sees("2 scenarios:");
    folder.write("lib/far.scenario", "nonsense");
    sees("unknown command `nonsense`");

    fs::remove_dir_all(at("scenarios")).unwrap();
    sees("there are no scenarios");
    folder.write("scenarios/deep/one.scenario", QUIET);
    sees("1 scenario:");
    folder.write("scenarios/deep/two.scenario", QUIET);
    sees("2 scenarios:");
    terminal.send("\x03");
    assert_eq!(terminal.exit_code(), 0);
}

#[test]
fn ctrl_c_during_update_leaves_every_snapshot_whole() {
    let long = format!("{KILL}{}", "expect (0..9000).contains(1)\n".repeat(100_000));
    let folder = pinned(&[("a", KILL), ("b", KILL)]);
    let old = folder.read("scenarios/b.snap");
    folder.write("scenarios/b.scenario", long);
    set_defence(&folder, "wall", 4);
    let mut terminal = open(&folder, &["test", "--update"]);
    // The bar moves once a scenario has been settled.
    terminal.until(|screen| screen.contains("1/2"));
    terminal.send("\x03");
    terminal.until(|screen| screen.contains("interrupted after 1 of 2 scenarios; the others'"));
    assert_eq!(terminal.exit_code(), 130);

    assert_eq!(folder.read("scenarios/b.snap"), old);
    assert_eq!(fs::read_dir(folder.path().join("scenarios")).unwrap().count(), 4);
    folder.run(&["test", "a"]).exits(0);
}

#[test]
fn ctrl_c_ends_any_other_command_between_two_writes() {
    let folder = Folder::project();
    let units = (0..2_000).map(|n| format!("units.u{n} = {{ line = 1, defence = 1 }}\n"));
    folder.write("factions/a.toml", units.collect::<String>());
    folder.write("cards/a.unit.u0.png", "mine");
    let mut terminal = open(&folder, &["print", "a", "--png", "cards"]);
    terminal.until(|screen| screen.contains("is kept as"));
    terminal.send("\x03");
    assert_eq!(terminal.exit_code(), 130);

    assert_eq!(folder.read("cards/a.unit.u0.png.old"), "mine");
    fs::remove_file(folder.path().join("cards/a.unit.u0.png.old")).unwrap();
    for path in files_under(&folder.path().join("cards")) {
        assert!(fs::read(&path).unwrap().ends_with(b"IEND\xae\x42\x60\x82"), "{path:?}");
    }
}

#[test]
fn a_read_only_folder_is_named_and_nothing_in_it_changes() {
    let folder = pinned(&[("kill", KILL)]);
    set_defence(&folder, "wall", 4);
    folder.run(&["test"]).exits(1);
    let files = || ["snap", "snap.new"].map(|end| folder.read(&format!("scenarios/kill.{end}")));
    let before = files();
    // Permissions do not bind root, so then an ordinary user runs a copy that it can reach.
    let is_root = folder.path().metadata().unwrap().uid() == 0;
    let program = folder.path().join("kharnage");
    let copied = Command::new("cp").arg(BINARY).arg(&program).status().unwrap();
    assert!(copied.success());
    let chmod =
        |name, mode| fs::set_permissions(folder.path().join(name), Permissions::from_mode(mode));
    chmod(".", 0o755).and_then(|()| chmod("scenarios", 0o555)).unwrap();
    let run = |args: &[&str], code, text: &str| {
        let mut command = Command::new(&program);
        command.current_dir(folder.path()).args(args);
        if is_root {
            command.uid(65534).env_remove("TMPDIR");
        }
        let output = assert_cmd::Command::from_std(command).write_stdin("a\n").output().unwrap();
        let stdout = String::from_utf8(output.stdout).unwrap();
        assert!(output.status.code() == Some(code) && stdout.contains(text), "{stdout}");
    };
    run(&["test"], 1, "cannot write scenarios/kill.snap.new: it or its folder is read-only");
    run(
        &["test", "--update"],
        2,
        "cannot write scenarios/kill.snap: it or its folder is read-only",
    );
    run(&["review"], 2, "cannot write scenarios/kill.snap: it or its folder is read-only");
    chmod("scenarios", 0o755).unwrap();
    assert_eq!(files(), before);
}

#[test]
fn links_lead_neither_reads_nor_writes_out_of_the_project() {
    let (folder, outside) = (Folder::project(), Folder::empty());
    outside.write("private", "private words\n").write("more/x.scenario", KILL);
    folder.write("scenarios/a.scenario", KILL);
    for name in ["a.snap", "a.snap.new", "b.scenario"] {
        symlink(outside.path().join("private"), folder.path().join("scenarios").join(name))
            .unwrap();
    }
    symlink(outside.path().join("more"), folder.path().join("scenarios/more")).unwrap();
    for args in [&["review"][..], &["test"], &["test", "--update"]] {
        let run = folder.run(args).exits(2);
        let all = run.stdout + &run.stderr;
        assert!(all.contains("is outside the project") && !all.contains("private words"), "{all}");
    }
    fs::remove_file(folder.path().join("scenarios/a.snap")).unwrap();
    folder.run(&["test", "a"]).exits(1).prints("scenarios/more is outside the project");
    assert_eq!(outside.read("private"), "private words\n");
    assert!(!outside.has("more/x.snap"));
}

#[test]
fn control_characters_in_names_and_snapshots_never_reach_the_terminal() {
    let folder = pinned(&[("bell\x07", KILL)]);
    folder
        .write("scenarios/bell\x07.snap", "> new \x1b]0;title\x07\n")
        .write("scenarios/\x07.snap", "");
    for (args, end) in [("test", "pending"), ("review", "[q]uit?")] {
        let screen = open(&folder, &[args]).until(|screen| screen.contains(end));
        assert!(screen.contains("title") && !screen.contains('\x07'), "{screen:?}");
    }
}
