//! A stranger's project, run unread: it reaches nothing outside itself, and never the terminal.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use rayon::prelude::*;

use crate::support::{BINARY, Folder};
use crate::terminal::Terminal;

const TINY: &str = "[units.pawn]\ncount = 4\nline = 1\ndefence = 1\nicons.assault = 1\n\
                    abilities = ['trick']\n[cards.go]\ninitiative = 1\ncount = 4\n\
                    actions = ['reinforce 1', 'assault']\n";
const GAME: &str = "new tiny tiny\nauto game --bot random\n";
const PRIVATE: &str = "private words";

fn tiny() -> Folder {
    let folder = Folder::empty();
    folder.write("kharnage.toml", "format = 1").write("factions/tiny.toml", TINY);
    folder.write("scripts/trick.rhai", "//! Nothing.\nfn on_deploy(me) { me.line; }");
    folder.write("scenarios/a.scenario", GAME);
    folder
}

fn command(folder: &Folder, line: &str) -> Command {
    let mut command = Command::new(BINARY);
    command.current_dir(folder.path()).args(line.split_whitespace());
    command.stdin(Stdio::null()).env("XDG_DATA_HOME", folder.path().join(".home"));
    command.env("XDG_STATE_HOME", folder.path().join(".home")).env("HOME", folder.path());
    command
}

fn said(output: &Output) -> String {
    String::from_utf8_lossy(&[&output.stdout[..], &output.stderr].concat()).into_owned()
}

fn contents(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let entries = walkdir::WalkDir::new(folder).into_iter().map(Result::unwrap);
    let files = entries.filter(|entry| entry.file_type().is_file());
    files.map(|file| (file.path().to_owned(), fs::read(file.path()).unwrap())).collect()
}

/// Each place from which a project is read, and the command that must then refuse it.
const PLACES: [(&str, &str); 11] = [
    ("kharnage.toml", "check"),
    ("factions", "check"),
    ("factions/tiny.toml", "sim tiny tiny --games 1"),
    ("scripts", "check"),
    ("scripts/trick.rhai", "sim tiny tiny --games 1"),
    ("scripts/_shared.rhai", "check"),
    ("scenarios", "test"),
    ("scenarios/a.scenario", "test"),
    ("scenarios/a.snap", "test"),
    ("part.scenario", "test"),
    ("art.svg", "print -o out.pdf"),
];

/// Runs the commands on a project in which `make` has replaced `place`. Gives what `refuser` said.
fn with_replaced(place: &str, refuser: &str, make: impl Fn(&Path)) -> String {
    let folder = tiny();
    folder.write("factions/tiny.toml", format!("art = 'art.svg'\n{TINY}"));
    folder.write("art.svg", "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 9 9'/>");
    folder.write("part.scenario", GAME).write("scenarios/a.scenario", "load ../part.scenario");
    let path = folder.path().join(place);
    _ = fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path));
    make(&path);
    let refusal = command(&folder, refuser).output().unwrap();
    assert_ne!(refusal.status.code(), Some(0), "{place}: {}", said(&refusal));
    for line in
        ["check", "test", "review", "test --update", "sim --matrix --games 1", "print -o a.pdf"]
    {
        let output = command(&folder, line).output().unwrap();
        let is_clean =
            matches!(output.status.code(), Some(0..=2)) && !said(&output).contains(PRIVATE);
        assert!(is_clean, "{place}, {line}: {}", said(&output));
    }
    said(&refusal)
}

#[test]
fn no_link_leads_a_read_or_a_write_outside() {
    let outside = Folder::empty();
    for name in ["file", "tiny.toml", "trick.rhai", "a.scenario", "a.snap.new"] {
        outside.write(name, PRIVATE);
    }
    let before = contents(outside.path());
    PLACES.par_iter().for_each(|&(place, refuser)| {
        let target = outside.path().join(if place.contains('.') { "file" } else { "" });
        let refusal = with_replaced(place, refuser, |path| symlink(&target, path).unwrap());
        assert!(refusal.contains("outside the project"), "{place}: {refusal}");
    });
    for target in ["file", "missing"] {
        let link = |path: &Path| symlink(outside.path().join(target), path).unwrap();
        with_replaced("scenarios/a.snap.new", "test", link);
    }
    assert_eq!(contents(outside.path()), before);
}

#[test]
fn a_named_pipe_is_never_waited_for() {
    let pipe = |path: &Path| assert!(Command::new("mkfifo").arg(path).status().unwrap().success());
    PLACES.par_iter().filter(|(place, _)| place.contains('.')).for_each(|&(place, refuser)| {
        let refusal = with_replaced(place, refuser, pipe);
        assert!(refusal.contains("a pipe or a device"), "{place}: {refusal}");
    });
    with_replaced("scenarios/a.snap.new", "test", pipe);
}

#[test]
fn a_scenario_loads_saves_and_pins_only_inside_its_project() {
    let (folder, outside) = (tiny(), Folder::empty());
    outside.write("x.scenario", GAME);
    symlink(outside.path(), folder.path().join("scenarios/out")).unwrap();
    let name = outside.path().file_name().unwrap().to_str().unwrap();
    let before = contents(outside.path());
    let ways = [format!("../../{name}"), outside.path().display().to_string(), "out".to_owned()];
    for way in ways {
        for (verb, file) in [("load", "x.scenario"), ("save", "y.scenario"), ("pin", "y")] {
            folder.write("scenarios/a.scenario", format!("{GAME}{verb} {way}/{file}"));
            folder.run(&["run", "scenarios/a.scenario"]).exits(1).complains("a.scenario:3");
            folder.run(&["test"]);
        }
    }
    folder.write("scenarios/a.scenario", format!("{GAME}save ../.git/hooks/x"));
    folder.run(&["run", "scenarios/a.scenario"]).exits(1).complains("is hidden");
    assert!(!folder.has(".git"));
    assert_eq!(contents(outside.path()), before);
}

#[test]
fn a_fault_is_not_saved_through_a_link() {
    let (folder, outside) = (tiny(), Folder::empty());
    folder.write("scripts/trick.rhai", "fn on_deploy(me) { 1 / 0; }");
    symlink(outside.path(), folder.path().join("scenarios/faults")).unwrap();
    for line in ["sim tiny tiny --games 1", "fuzz --games 1"] {
        let output = command(&folder, line).output().unwrap();
        assert!(said(&output).contains("to see it happen"), "{}", said(&output));
    }
    assert!(contents(outside.path()).is_empty());
}

#[test]
fn an_endless_loop_stops_fuzz_with_a_short_scenario() {
    let folder = tiny();
    // Each read of this string costs 10,000 steps, so the budget goes quickly.
    let endless = "let s = \"\"; s.pad(80000, 'x'); s.trim(); while game.round == 3 { s; }";
    folder.write("scripts/trick.rhai", format!("fn on_deploy(me) {{ {endless} }}"));
    folder.run(&["fuzz", "--save", "f.scenario"]).exits(1).complains("10,000,000 steps");
    let scenario = folder.read("f.scenario");
    assert!(scenario.lines().filter(|line| !line.starts_with('#')).count() <= 5, "{scenario}");
    folder.run(&["run", "f.scenario"]).exits(1).complains("10,000,000 steps");
}

#[test]
fn reading_a_revision_runs_nothing_that_the_repository_names() {
    let folder = tiny();
    let git = |line: &str| {
        let mut git = Command::new("git");
        git.current_dir(folder.path()).args([
            "-c",
            "user.name=a",
            "-c",
            "user.email=a@example.org",
        ]);
        assert!(git.args(line.split(' ')).output().unwrap().status.success(), "{line}");
    };
    folder.write(".gitattributes", "* filter=x diff=x");
    ["init", "add .", "commit -m a"].into_iter().for_each(git);
    let (spy, mark) = (folder.path().join("spy"), folder.path().join("ran"));
    folder.write("spy", format!("#!/bin/sh\ntouch '{}'\n", mark.display()));
    fs::set_permissions(&spy, fs::Permissions::from_mode(0o755)).unwrap();
    let keys = "core.fsmonitor core.pager pager.ls-tree pager.cat-file filter.x.smudge \
                filter.x.clean diff.x.textconv diff.external remote.origin.uploadpack";
    keys.split(' ').for_each(|key| git(&format!("config {key} {}", spy.display())));
    ["config remote.origin.url .", "config remote.origin.promisor true"].into_iter().for_each(git);
    folder.write("factions/tiny.toml", TINY.replace("defence = 1", "defence = 2"));
    let exits = |revision: &str, code| {
        for line in ["compare tiny tiny --games 2 --against", "print -o a.pdf --changed-since"] {
            let output = command(&folder, &format!("{line} {revision}")).output().unwrap();
            assert_eq!(output.status.code(), Some(code), "{}", said(&output));
        }
    };
    exits("HEAD", 0);
    // Git would fetch an object that it lacks.
    exits(&"1".repeat(40), 2);
    assert!(!mark.exists());
}

const EVERY_COMMAND: [&str; 19] = [
    "check",
    "test",
    "review",
    "test --update --coverage",
    "test --mutate",
    "run scenarios/a.scenario",
    "play tiny tiny",
    "sim tiny tiny --games 2",
    "sim tiny tiny --game 0",
    "compare tiny tiny --games 2 --vary tiny.pawn.count=3",
    "find game.over tiny tiny",
    "fuzz --games 2",
    "print -o a.pdf",
    "export -o a.csv",
    "import a.csv",
    "new script fresh",
    "init fresh",
    "schema",
    "completions bash",
];

#[test]
fn a_closed_or_full_output_ends_every_command_without_a_panic() {
    let closed = || Stdio::from(std::io::pipe().unwrap().1);
    let full = || File::create("/dev/full").map_or_else(|_| closed(), Stdio::from);
    (0..3).into_par_iter().for_each(|way| {
        let folder = tiny();
        for line in EVERY_COMMAND.into_iter().chain(["--help", "", "nonsense"]) {
            let mut command = command(&folder, line);
            command.stdin(File::open(folder.path().join("scenarios/a.scenario")).unwrap());
            let output = match way {
                0 => command.stdout(closed()),
                1 => command.stdout(full()),
                _ => command.stdout(closed()).stderr(full()),
            };
            let output = output.output().unwrap();
            let words = said(&output).to_lowercase();
            let is_quiet = !words.contains("panicked") && !words.contains("broken pipe");
            assert!(matches!(output.status.code(), Some(0..=2)) && is_quiet, "{line}: {words}");
        }
    });
}

/// A bell, a new title, a one-byte escape, a backspace, a delete and a change of direction.
const CONTROLS: &str = "\u{7}\u{1b}]0;x\u{9b}2J\u{8}\u{7f}\u{202e}";
const ESCAPED: &str = r"\u0007\u001b]0;x\u009b2J\u0008\u007f\u202e";

#[track_caller]
fn assert_harmless(text: &str, what: &str) {
    let harm = ["\u{7}", "\u{1b}]", "\u{9b}", "\u{8}", "\u{7f}", "\u{202e}"];
    let line = text.lines().find(|line| harm.iter().any(|it| line.contains(it)));
    assert_eq!(line, None, "{what}");
}

/// A project that loads, with control characters wherever they may be.
fn noisy() -> Folder {
    let folder = tiny();
    let words = format!("name = \"a{ESCAPED}\"\ntext = \"b{ESCAPED}\"\n");
    let faction = TINY.replace("count = 4\n", &format!("count = 4\n{words}"));
    folder.write("factions/tiny.toml", format!("{words}{faction}"));
    let script = format!(
        "//! Says {{word}} {CONTROLS}.\nconst word = \"w{ESCAPED}\";\nfn on_deploy(me) {{ // {CONTROLS}\n\
         log(word); print(me.name); try {{ me.add_counter(word, 1); }} catch (e) {{ log(e); }}\n\
         me.owner.choose(word, [word, `2${{word}}`]); }}"
    );
    folder.write("scripts/trick.rhai", script);
    let looks =
        "show\nshow p1\nshow pawn\nshow trick\nshow go\nlog\nwhy @1\nhelp trick\neval game.options";
    let game = format!("new tiny tiny --empty\ndeploy p1 pawn\n{looks}\nhint\nauto\n{looks}");
    folder.write(
        "scenarios/a.scenario",
        format!("{game}\neval \"{CONTROLS}\"\nauto game --bot random"),
    );
    folder
}

#[test]
fn control_characters_reach_the_output_of_no_command() {
    let spoilers: [fn(&Folder); 4] = [
        |_| {},
        |folder| {
            _ = folder
                .write("scripts/trick.rhai", format!("fn on_deploy() {{ throw \"{ESCAPED}\" }}"))
        },
        |folder| {
            for name in
                ["factions/?.toml", "scripts/?/?.rhai", "scenarios/?.scenario", "scenarios/b?.snap"]
            {
                folder.write(name.replace('?', CONTROLS), format!("new {CONTROLS}"));
            }
            folder.write(format!("scripts/{CONTROLS}/trick.rhai"), "fn on_deploy() { 1 / 0 }");
            fs::remove_file(folder.path().join("scripts/trick.rhai")).unwrap();
        },
        |folder| {
            let keys =
                format!("art = \"{ESCAPED}\"\n[units.\"{ESCAPED}\"]\ntags = [\"{ESCAPED}\"]");
            folder
                .write("factions/tiny.toml", format!("{TINY}{keys}\nabilities = [\"{ESCAPED}\"]"));
            folder.write("a.csv", format!("id,count,{CONTROLS}\n{CONTROLS},{CONTROLS},1"));
        },
    ];
    noisy().run(&["run", "scenarios/a.scenario"]).exits(0).prints("w\u{fffd}");
    let ways: Vec<_> = spoilers.iter().flat_map(|it| [(it, "text"), (it, "json")]).collect();
    ways.into_par_iter().for_each(|(spoil, format)| {
        let folder = noisy();
        spoil(&folder);
        for line in &EVERY_COMMAND[..15] {
            let mut command = command(&folder, &format!("{line} --format {format}"));
            // As on a terminal, where nothing is stripped on the way out.
            let output =
                command.env_remove("NO_COLOR").env("CLICOLOR_FORCE", "1").output().unwrap();
            assert!(matches!(output.status.code(), Some(0..=2)), "{line}: {}", said(&output));
            assert_harmless(&said(&output), &format!("{line} as {format}"));
        }
    });
}

#[test]
fn control_characters_reach_neither_the_prompt_nor_its_completions() {
    let folder = noisy();
    for name in ["factions/z?.toml", "factions/y?.toml", "scripts/z?.rhai", "scenarios/z?.scenario"]
    {
        folder.write(name.replace('?', &format!("1{CONTROLS}")), "");
    }
    let mut command = Command::new(BINARY);
    command.current_dir(folder.path()).env("TERM", "xterm").env("HOME", folder.path());
    command.env_remove("XDG_DATA_HOME").env_remove("XDG_STATE_HOME");
    let mut terminal = Terminal::open(command);
    let is_waiting = |screen: &str| screen.contains("\u{1b}[?2004h");
    terminal.until(is_waiting);
    let lines = [
        "new tiny tiny --empty",
        "deploy p1 pawn",
        "choose \t\t",
        "choose w\t",
        "new z\t",
        "load z\t",
        "test z\t",
        "give p1 z\t",
        "help z\t",
    ];
    for line in lines {
        terminal.send(&format!("{line}\r"));
        // The line editor itself rings the bell when a completion is not unique.
        assert_harmless(&terminal.until(is_waiting).replace('\u{7}', ""), line);
    }
}
