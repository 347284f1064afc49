//! `kharnage test`: verdicts, reports, and what it writes.

use std::fs;

use serde_json::{Value, json};

use crate::support::{Folder, kharnage};

/// p1 has 5 points, and pays 3 of them for a wall.
pub const KILL: &str =
    "new red blue --empty\nset p2.army wall gun\ndo p1 assault 5\ntarget p2\nkill wall\n";
pub const QUIET: &str = "new red blue --empty\nset p1.army spear\nend round\n";

/// A project with those scenarios, and their snapshots.
pub fn pinned(scenarios: &[(&str, &str)]) -> Folder {
    let folder = Folder::project();
    for (name, text) in scenarios {
        folder.write(format!("scenarios/{name}.scenario"), text);
    }
    folder.run(&["test", "--update"]).exits(0);
    folder
}

pub fn set_defence(folder: &Folder, unit: &str, defence: u32) {
    let text = folder.read("factions/blue.toml");
    let (before, after) = text.split_once(&format!("[units.{unit}]")).unwrap();
    let (between, rest) = after.split_once("defence = ").unwrap();
    let edited = format!("{before}[units.{unit}]{between}defence = {defence}{}", &rest[1..]);
    folder.write("factions/blue.toml", edited);
}

fn report(folder: &Folder, args: &[&str], code: i32) -> Value {
    folder.run(&[&["test", "--format", "json"], args].concat()).exits(code).json()
}

fn each(list: &Value, key: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item[key].clone()).collect()
}

#[test]
fn a_missing_snapshot_fails_until_it_is_accepted() {
    let folder = Folder::project();
    folder.write("scenarios/kill.scenario", KILL);
    folder.run(&["test"]).exits(1).prints("scenarios/kill.scenario: it has no snapshot");
    assert!(!folder.has("scenarios/kill.snap"));
    let pending = folder.read("scenarios/kill.snap.new");

    folder.run(&["test", "--update"]).exits(0).prints("updated scenarios/kill.snap");
    assert_eq!(folder.read("scenarios/kill.snap"), pending);
    assert!(!folder.has("scenarios/kill.snap.new"));
    assert_eq!(folder.run(&["test"]).exits(0).stdout, "1 scenario: 1 passed\n");
}

#[test]
fn a_changed_defence_shows_as_a_diff_and_leaves_the_snapshot_alone() {
    let folder = pinned(&[("kill", KILL), ("quiet", QUIET)]);
    let snapshot = folder.read("scenarios/kill.snap");
    set_defence(&folder, "wall", 4);
    let run = folder.run(&["test"]).exits(1).prints("2 scenarios: 1 passed, 1 failed");
    for (sign, price) in [('-', " 3"), ('+', " 4")] {
        let mut lines = run.stdout.lines().filter(|line| line.starts_with(sign));
        assert!(lines.any(|line| line.contains("wall") && line.contains(price)), "{}", run.stdout);
    }
    assert!(!run.stdout.contains('\x1b'));
    assert_eq!(folder.read("scenarios/kill.snap"), snapshot);
    assert!(folder.has("scenarios/kill.snap.new"));

    set_defence(&folder, "wall", 3);
    folder.run(&["test"]).exits(0);
    assert!(!folder.has("scenarios/kill.snap.new"));
}

#[test]
fn one_changed_defence_is_one_cause_whatever_the_seats_names_and_points() {
    let mirrored = "new blue red --empty\nset p1.army wall as hero wall\ndo p2 shoot 9\ntarget p1\nkill hero\n";
    let too_dear = KILL.replace("assault 5", "assault 3");
    let beside_a_gun = too_dear.replace("wall gun", "wall axe");
    let then_expects = format!("{KILL}expect game.points == 2\n");
    let axe = KILL.replace("wall", "axe");
    let folder = pinned(&[
        ("a", &too_dear),
        ("axe", &axe),
        ("b", KILL),
        ("c", mirrored),
        ("d", &beside_a_gun),
        ("e", &then_expects),
    ]);
    set_defence(&folder, "wall", 4);
    folder.run(&["test"]).exits(1).prints("5 scenarios first differ").prints("5 failed (1 cause)");

    set_defence(&folder, "axe", 1);
    let paths = |names: &[&str]| -> Value {
        names.iter().map(|name| format!("scenarios/{name}.scenario")).collect()
    };
    let groups = each(&report(&folder, &[], 1)["groups"], "scenarios");
    assert_eq!(groups, json!([paths(&["b", "a", "c", "d", "e"]), paths(&["axe"])]));
}

#[test]
fn a_scenario_that_stops_keeps_its_snapshot_and_stops_no_other() {
    let folder = pinned(&[("a", KILL), ("b", KILL), ("c", KILL)]);
    let snapshot = folder.read("scenarios/a.snap");
    folder.write("scenarios/a.scenario", format!("{KILL}expect game.points == 7\n"));
    folder.write("scenarios/b.scenario", b"\0\x01\x02\0\0\xff");
    let found = report(&folder, &["--update"], 2);
    assert_eq!(each(&found["scenarios"], "status"), json!(["failed", "error", "passed"]));
    assert_eq!(found["scenarios"][0]["line"], 6);
    assert_eq!(folder.read("scenarios/a.snap"), snapshot);
    assert!(!folder.has("scenarios/a.snap.new"));
    folder.run(&["test", "a"]).exits(1).prints("scenarios/a.scenario:6");
    folder.run(&["test", "b"]).exits(2).prints("cannot read scenarios/b.scenario");
}

#[test]
fn a_broken_faction_is_shown_once_and_spares_the_scenarios_without_it() {
    let folder = pinned(&[("a", KILL), ("b", QUIET), ("c", "new red red\n")]);
    let snapshot = folder.read("scenarios/a.snap");
    folder
        .write("factions/blue.toml", folder.read("factions/blue.toml").replacen("line", "lime", 1));
    let run = folder.run(&["test", "--update"]).exits(2).prints("1 passed, 2 failed (1 cause)");
    assert_eq!(run.stderr, "error: factions/blue.toml cannot be loaded\n");
    assert_eq!(run.stdout.matches("did you mean `line`?").count(), 1, "{}", run.stdout);
    assert_eq!(folder.read("scenarios/a.snap"), snapshot);

    folder.write("kharnage.toml", "format = \n");
    folder.run(&["test"]).exits(2).complains("kharnage.toml:1");
}

#[test]
fn the_report_is_the_same_on_any_number_of_threads() {
    let names: Vec<_> = (0..24).map(|n| format!("{}/{n}", n % 3)).collect();
    let texts = [KILL, QUIET, &KILL.replace("wall", "axe")];
    let all: Vec<_> = names.iter().map(String::as_str).zip(texts.into_iter().cycle()).collect();
    let folder = pinned(&all);
    set_defence(&folder, "wall", 4);
    set_defence(&folder, "axe", 3);
    let [one, many] = ["1", "8"].map(|threads| {
        let mut command = std::process::Command::new(crate::support::BINARY);
        command.arg("test").current_dir(folder.path()).env("RAYON_NUM_THREADS", threads);
        String::from_utf8(command.output().unwrap().stdout).unwrap()
    });
    assert!(one.contains("8 passed, 16 failed (2 causes)"), "{one}");
    assert_eq!(one, many);
}

#[test]
fn a_filter_is_a_word_or_a_path_and_must_match() {
    let folder = pinned(&[("mêlée à deux/kill", KILL), ("quiet", QUIET)]);
    folder.run(&["test", "MÊLÉE"]).exits(0).prints("1 scenario:");
    folder.run(&["test", "quiet", "kil.scenario"]).exits(2).complains("did you mean `kill`?");
    let inside = folder.path().join("scenarios/mêlée à deux");
    kharnage(&inside, &["test", "."], "").exits(0).prints("1 scenario:");
    let (elsewhere, file) = (Folder::empty(), inside.join("kill.scenario"));
    elsewhere.run(&["test", file.to_str().unwrap()]).exits(0).prints("1 scenario: 1 passed");
}

#[test]
fn a_stale_snapshot_is_reported_and_kept() {
    let folder = pinned(&[("kill", KILL), ("gone", QUIET)]);
    fs::remove_file(folder.path().join("scenarios/gone.scenario")).unwrap();
    folder.run(&["test", "--update"]).exits(0).prints("scenarios/gone.snap is a stale snapshot");
    assert_eq!(report(&folder, &[], 0)["stale"], json!(["scenarios/gone.snap"]));
    assert_eq!(report(&folder, &["kill"], 0)["stale"], json!([]));
}

#[test]
fn junit_has_each_scenario_and_keeps_text_as_text() {
    let folder = pinned(&[("a&b/kill", KILL), ("quiet", QUIET)]);
    set_defence(&folder, "wall", 4);
    folder.run(&["test", "--junit", "out/tests.xml"]).exits(1);
    let xml = folder.read("out/tests.xml");
    for part in ["tests=\"2\"", "failures=\"1\"", "name=\"a&amp;b/kill\"", "&gt; kill wall"] {
        assert!(xml.contains(part), "no {part} in {xml}");
    }
    let cases = xml.lines().filter(|line| line.contains("<testcase "));
    assert_eq!(cases.filter(|case| case.contains(" time=\"")).count(), 2, "{xml}");
    assert!(!xml.contains('\x1b') && !xml.contains("[31m"));
    folder
        .run(&["test", "--junit", "out"])
        .exits(2)
        .prints("1 failed")
        .complains("cannot write out");
}

#[test]
fn files_as_people_save_them_pass_and_are_not_rewritten() {
    let text = "new red blue --empty\ndefine épée\nset p2.army épée\ndo p1 shoot 1\ntarget p2\nkill épée\n";
    let clean = pinned(&[("été", text)]).read("scenarios/été.snap");
    let ways: [fn(&str) -> Vec<u8>; 9] = [
        |text| text.replace('\n', "\r\n").into(),
        |text| format!("\u{feff}{text}").into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| encoding_rs::WINDOWS_1252.encode(text).0.into(),
        |text| text.replace('\n', "  \n").into(),
        |text| text.replace(' ', "\u{a0}").into(),
        |text| {
            text.replace("\n  ", "\n\t").replace("\t  ", "\t\t").replace("kill ", "kill\t").into()
        },
        |text| text.trim_end().into(),
        |text| text.replace('é', "e\u{301}").into(),
    ];
    let folder = Folder::project();
    for (index, way) in ways.iter().enumerate() {
        folder.write(format!("scenarios/{index}/ÉTÉ.SCENARIO"), way(text));
        folder.write(format!("scenarios/{index}/e\u{301}te\u{301}.Snap"), way(&clean));
    }
    for backup in [".hidden.scenario", "a.scenario~", "#a.scenario#", ".a.snap.swp"] {
        folder.write(format!("scenarios/{backup}"), "nonsense");
    }
    assert_eq!(folder.run(&["test", "--update"]).exits(0).stdout, "9 scenarios: 9 passed\n");
}

#[test]
fn an_unreadable_snapshot_is_named_and_can_be_replaced() {
    let folder = pinned(&[("kill", KILL)]);
    folder.write("scenarios/kill.snap", b"\0\x01\x02\0\0\xff");
    folder.run(&["test"]).exits(2).prints("cannot read scenarios/kill.snap");
    folder.run(&["test", "--update"]).exits(0);
    folder.run(&["test"]).exits(0);
}

#[test]
fn what_a_scenario_saves_stays_out_of_the_project() {
    let text = format!("{KILL}save kept.scenario\nload kept.scenario\nexpect game.points == 2\n");
    let folder = pinned(&[("a", &text), ("b", &text.replace("5", "6").replace("== 2", "== 3"))]);
    folder.run(&["test"]).exits(0).prints("2 scenarios: 2 passed");
    assert!(!folder.has("kept.scenario") && !folder.has("scenarios/kept.scenario"));
}

#[test]
fn the_built_in_starter_set_is_tested_but_never_written() {
    let folder = Folder::empty();
    folder.run(&["test", "shield"]).exits(0).prints("of the built-in starter set");
    for args in [&["test", "--update"][..], &["test", "--watch"], &["review"]] {
        folder.run(args).exits(2).complains("kharnage init --starter");
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

/// One faction, with two Units, three cards and three hooks, of which a scenario uses some.
fn small(check: &str) -> Folder {
    let folder = Folder::empty();
    let faction = "[units.pike]\nline = 1\ndefence = 1\nabilities = [\"stout\"]\n\
        [units.idle]\nline = 1\ndefence = 1\n\
        [cards.first]\ninitiative = 1\n[cards.spare]\ninitiative = 2\n";
    let script = "const amount = 1;\nfn defence(me, value) {\n    value + amount\n}\n\
        fn on_destroyed(me) { log(\"ouch\"); }\n";
    let scenario = format!("new a a --empty\nset p1.army pike\n{check}\nplay first first\n");
    folder.write("kharnage.toml", "format = 1\n").write("factions/a.toml", faction);
    folder.write("scripts/stout.rhai", script).write("scenarios/one.scenario", scenario);
    folder.run(&["test", "--update"]).exits(0);
    folder
}

#[test]
fn coverage_lists_what_no_scenario_exercises() {
    let folder = small("expect p1.army[0].defence == 2");
    (folder.run(&["test", "--coverage"]).exits(0))
        .prints("factions/a.toml:5: a.idle is never in an army\n")
        .prints("factions/a.toml:10: a.spare is never played\n")
        .prints("scripts/stout.rhai:5: stout.on_destroyed never runs\n")
        .prints("coverage: 3 of 6 (50%)");
    folder.run(&["test", "--fail-under", "50"]).exits(0);
    folder.run(&["test", "--fail-under", "50.5%"]).exits(1).prints("which is under 50.5%");
    folder.run(&["test", "--fail-under", "101"]).exits(2).complains("from 0 to 100");
    let hooks = &report(&folder, &["--coverage"], 0)["coverage"]["hooks"];
    assert_eq!(each(&hooks["missed"], "id"), json!(["stout.on_destroyed"]));
}

#[test]
fn mutation_lists_the_mistakes_that_no_scenario_catches() {
    let loose = small("expect p1.army[0].defence > 1");
    let script = loose.read("scripts/stout.rhai");
    (loose.run(&["test", "--mutate"]).exits(0))
        .prints("stout.rhai:1: the parameter `amount` raised by 1: not caught by 1 scenario\n")
        .prints("stout.rhai:5: the hook `on_destroyed` dropped: no scenario runs it\n")
        .prints("changes caught: 2 of 4 (50%)");
    assert_eq!(loose.read("scripts/stout.rhai"), script);
    assert!(!loose.has("scenarios/one.snap.new"));
    loose.run(&["test", "--mutate", "--fail-under", "75"]).exits(1);

    let exact = small("expect p1.army[0].defence == 2");
    exact.run(&["test", "--mutate", "--fail-under", "75"]).exits(0);
    exact.run(&["test", "--mutate", "one"]).exits(0).prints("3 of 3 (100%)");
    exact.write("scenarios/two.scenario", "expect false\n");
    exact.run(&["test", "--mutate"]).exits(1).prints("every scenario must pass first");
}

#[test]
fn mutation_reaches_helpers_and_an_action_is_not_caught_for_free() {
    let folder = small("");
    folder.write("scripts/boon.rhai", "fn action(me) { twice(1); }\n");
    folder.write("scenarios/two.scenario", "new a a --empty\ndo p1 boon\n");
    folder.write("scripts/_sums.rhai", "fn twice(n) {\n    n + n\n}\n");
    (folder.run(&["test", "--update", "--mutate"]).exits(0))
        .prints("scripts/_sums.rhai:2: `+` changed to `-`: not caught")
        .prints("scripts/boon.rhai:1: the hook `action` dropped: not caught");
    folder.write("scripts/boon.rhai", "fn action(me) { me.add_tokens(twice(1)); }\n");
    let missed = each(&report(&folder, &["--update", "--mutate"], 0)["mutation"]["missed"], "file");
    assert!(missed.as_array().unwrap().iter().all(|file| file == "scripts/stout.rhai"), "{missed}");
}

#[test]
fn a_mistake_in_a_helper_is_tried_only_where_a_caller_runs() {
    let folder = small("");
    folder.write("scripts/boon.rhai", "fn action(me) { twice(1); }\n");
    folder.write("scripts/_calls.rhai", "fn twice(n) { sum(n, n) }\n");
    folder.write("scripts/_sums.rhai", "fn sum(a, b) { a + b }\n");
    folder.write("scripts/_idle.rhai", "fn less(n) { n - 1 }\n");
    folder.write("scenarios/two.scenario", "new a a --empty\ndo p1 boon\n");
    (folder.run(&["test", "--update", "--mutate"]).exits(0))
        .prints("scripts/_sums.rhai:1: `+` changed to `-`: not caught by 1 scenario")
        .prints("scripts/_idle.rhai:1: `-` changed to `+`: no scenario runs it");
}

#[test]
fn a_mistake_is_played_under_overrides_and_after_a_reload() {
    for start in ["--set a.abilities=[dual]", "--set house=[] --set a.abilities=[dual]\nreload"] {
        let folder = small("");
        let dual = "fn action(me) {}\nfn score(me, value) { value + 2 }\n";
        let scenario = format!("new a a --empty {start}\nexpect p1.score == 2\n");
        folder.write("scripts/dual.rhai", dual).write("scenarios/two.scenario", scenario);
        folder.run(&["test", "--update", "--mutate", "two"]).exits(0).prints("2 of 2");
    }
}

#[test]
fn a_dropped_hook_is_not_caught_because_its_faction_would_not_load() {
    let folder = small("");
    let dual = "fn action(me) {}\nfn score(me, value) { value }\n";
    let scenario = "new a a --empty --set a.abilities=[dual]\nexpect p1.score == 0\n";
    folder.write("scripts/dual.rhai", dual).write("scenarios/two.scenario", scenario);
    (folder.run(&["test", "--update", "--mutate", "two"]).exits(0))
        .prints("the hook `score` dropped: not caught by 1 scenario");
}
