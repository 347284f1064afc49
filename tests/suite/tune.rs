//! `kharnage tune`, on short games between plain factions.

use serde_json::Value;

use crate::lab::{json, number, run, with_id};
use crate::support::Folder;

const FAIR: &str = "# The militia.\n[units.pike]\ncount = 8   # most of them\nline = 1\n\
    Defense = 2 # shields\n\n\
    [units.bow]\ncount = 2\nline = 2\ndefence = 1\nicons = { assault = 2 }\n\n\
    [cards.muster]\ninitiative = 0\nactions = [\n  \"reinforce 6\",  # a few\n]\n\n\
    [cards.raid]\ninitiative = 1\nactions = [\"assault 1\"]\n";
const QUICK: &str = "--bot random --games 400";

/// `a` is `b` with that one text replaced.
fn project(old: &str, new: &str) -> Folder {
    let folder = Folder::empty();
    folder
        .write("kharnage.toml", "[rules]\nrounds = 1\nties = 'share'")
        .write("factions/b.toml", FAIR);
    folder.write("factions/a.toml", FAIR.replace(old, new));
    folder
}

fn changes(report: &Value) -> Vec<String> {
    let rows = report["changes"].as_array().unwrap().iter();
    rows.map(|row| format!("{}={}", row["path"].as_str().unwrap(), row["to"])).collect()
}

#[test]
fn it_mends_a_broken_faction_on_any_threads_and_changes_no_file() {
    let folder = project("Defense = 2", "Defense = 3");
    let report = json(&folder, &format!("tune a {QUICK} --threads 1"));
    assert_eq!(json(&folder, &format!("tune a {QUICK} --threads 3")), report);
    assert!(folder.read("factions/a.toml").contains("Defense = 3"));
    assert!(number(&with_id(&report["before"], "a")["win_rate"]) > 0.57);
    let sets = changes(&report).join(" --set ");
    let fresh = json(&folder, &format!("sim a b --bot random --games 4000 --seed 77 --set {sets}"));
    assert!((number(&fresh["factions"][0]["win_rate"]) - 0.5).abs() < 0.05, "{sets}");
    let effects = report["effects"].as_array().unwrap();
    assert!(effects.is_sorted_by(|a, b| number(&a["change"]).abs() >= number(&b["change"]).abs()));
    let defence = effects.iter().find(|row| row["path"] == "a.pike.defence").unwrap();
    assert!(
        defence["from"] == 3 && defence["to"] == 2 && number(&defence["change_ci"][1]) < 0.0,
        "{defence}"
    );
    assert_eq!(report["second_opinion"][0]["bot"], "search:24");
}

#[test]
fn a_fair_faction_gets_no_edit() {
    let run =
        run(&project("", ""), "tune --bot random --write").exits(0).prints("No edit is needed");
    assert!(!run.stderr.contains("Wrote"), "{}", run.stderr);
}

#[test]
fn write_changes_the_number_and_nothing_else() {
    for (old, new, only) in [
        ("Defense = 2", "Defense = 3", "a.pike.defence"),
        ("reinforce 6", "reinforce 7", "a.cards.muster.actions"),
        ("assault 1", "assault 2", "*.raid"),
        ("assault = 2", "assault = 3", "a.*.icons"),
    ] {
        let folder = project(old, new);
        run(&folder, &format!("tune a {QUICK} --write --only {only}"))
            .exits(0)
            .complains("Wrote factions/a.toml");
        assert_eq!(folder.read("factions/a.toml"), FAIR, "{only}");
    }
}

#[test]
fn write_gives_a_child_its_own_parameter_and_skips_a_step_that_faults() {
    let folder = project("", "");
    folder.write(
        "scripts/fame.rhai",
        "const shame = 2;\nfn score(me, value) { value + 0 / (shame - 3) + (shame - 1) * 9 }",
    );
    folder.write("factions/b.toml", format!("abilities = ['fame']\n{FAIR}"));
    folder.write("factions/a.toml", "extends = \"b\" # for now\n");
    let tune = format!("tune a {QUICK} --target 5 --only a.fame --write");
    run(&folder, &format!("{tune} --set a.fame.shame=2"))
        .exits(2)
        .complains("is it given by --set");
    run(&folder, &tune).exits(0).prints("of 1 single step");
    assert_eq!(
        folder.read("factions/a.toml"),
        "extends = \"b\" # for now\nabilities = [\"fame 1\"]\n"
    );
}

#[test]
fn it_says_what_it_cannot_do() {
    let folder = project("Defense = 2", "Defense = 9");
    let report = json(&folder, &format!("tune a {QUICK} --only a.raid.count"));
    assert_eq!((&report["out_of_reach"][0], changes(&report).len()), (&Value::from("a"), 0));
    run(&folder, "tune a --only a.pike.defnce").exits(2).complains("did you mean `a.pike.defence`");
    run(&folder, "tune a --players 3").exits(2).complains("tables of 3 take");
    run(&folder, "tune a --target 0.5").exits(2).complains("from 1 to 99");
    Folder::empty().run(&["tune", "--write"]).exits(2);
}
