//! The lab and `play` with other decks, powers and the neutral side.

use serde_json::Value;

use crate::lab::{json, number, run, with_id};
use crate::support::{Folder, kharnage};

fn ids(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|row| row["id"].as_str().unwrap()).collect()
}

#[test]
fn all_factions_are_those_that_can_have_a_seat() {
    let folder = Folder::mechanics();
    folder.write("factions/broken.toml", "neutral = true\nabilities = ['nothing']");
    let seated = ["drill", "levy", "reavers", "wardens"];
    assert_eq!(ids(&json(&folder, "sim --matrix --games 1 --bot random")["factions"]), seated);
    let compared = json(&folder, "compare --vary rules.rounds=1 --games 1 --bot random");
    assert_eq!(ids(&compared["baseline"]["factions"]), seated);
    run(&folder, "fuzz --games 1").exits(0).prints("of 4 factions").complains("--set neutral=");
    for line in ["sim levy", "compare --vary rules.rounds=1", "find true levy", "fuzz", "play"] {
        run(&folder, &format!("{line} lair")).exits(2).complains("`lair` is neutral");
    }
    for faction in ["drill", "reavers", "wardens"] {
        std::fs::remove_file(folder.path().join(format!("factions/{faction}.toml"))).unwrap();
    }
    kharnage(folder.path(), &["play", "--humans", "6"], "quit\n").exits(0);
}

#[test]
fn sim_counts_other_decks_and_powers_and_names_the_neutral_side() {
    let folder = Folder::mechanics();
    folder.write("scripts/plunder.rhai", "fn can_use(me) { true }\nfn power(me) {}");
    let line = "sim wardens reavers --games 20 --bot random --set neutral=guild";
    let report = json(&folder, line);
    assert_eq!(report["neutral"], serde_json::json!({ "id": "guild", "name": "The Guild" }));
    let cards = &report["factions"][0]["cards"];
    assert_eq!(with_id(cards, "net")["deck"], "traps");
    assert!(with_id(cards, "ambush").get("deck").is_none());
    let times = |id| number(&with_id(cards, id)["times"]);
    assert_eq!(times("great_host") + times("trophies"), 20.0, "one order is drawn in each game");
    assert_eq!(times("net") + times("pit"), times("ambush"));
    let fired = |id| number(&with_id(&report["abilities"], id)["fired"]);
    assert_eq!(fired("plunder"), 80.0, "it is used once in each of four turns");
    assert!(fired("hire") > 0.0 && !report["factions"].to_string().contains("duellist"));

    let text = run(&folder, &format!("{line} --html page.html")).exits(0).stdout;
    for said in ["seed 0, with the neutral side guild", "traps card", "leaves its pile"] {
        assert!(text.contains(said) && folder.read("page.html").contains(said), "{said}");
    }
    let idle = json(&folder, "sim levy levy --games 1 --set neutral=guild --set rules.rounds=1");
    assert_eq!(with_id(&idle["abilities"], "hire")["fired"], 0);
}

#[test]
fn shards_merge_only_with_the_same_neutral_side() {
    let folder = Folder::mechanics();
    let line = "sim wardens levy --games 4 --bot random";
    for (file, neutral, part) in [("a", "lair", 1), ("b", "lair", 2), ("c", "guild", 2)] {
        folder.write("kharnage.toml", format!("neutral = '{neutral}'"));
        folder.write(file, run(&folder, &format!("{line} --shard {part}/2")).exits(0).stdout);
    }
    run(&folder, "merge a c").exits(2).complains("one has the neutral side `lair`, and the other");
    folder.write("kharnage.toml", "neutral = 'lair'");
    assert_eq!(json(&folder, "merge a b"), json(&folder, line));
}

#[test]
fn compare_varies_the_neutral_side_and_find_reads_it() {
    let folder = Folder::mechanics();
    let line = "compare levy reavers --games 6 --bot random --vary";
    let report = json(&folder, &format!("{line} neutral=,lair"));
    let [none, lair] = [0, 1].map(|at| &report["variants"][at]);
    assert!(none["verdict"].as_str().unwrap().starts_with("No difference"), "{none}");
    assert!(lair["neutral"]["id"] == "lair" && lair["verdict"] != none["verdict"], "{lair}");
    run(&folder, &format!("{line} neutral= --set neutral=lair"))
        .prints("Baseline: the project as it is, with the neutral side lair");
    run(&folder, &format!("{line} lair.dragon.defence=1"))
        .complains("`lair` is neutral, and is not on");

    run(&folder, "find neutral.army.is_empty() levy reavers --set neutral=lair").exits(0);
    run(&folder, "run found.scenario").exits(0).prints("dragon");
}

#[test]
fn fuzz_shrinks_a_fault_in_a_power_an_alternative_or_the_neutral_side() {
    let cases = [
        ("fn power(me) { 1 / 0; }", "levy.abilities=bad", "use bad"),
        ("fn action(me) { 1 / 0; }", "levy.march.actions=assault|bad", " bad"),
        ("fn on_attacked(me) { 1 / 0; }", "lair.dragon.abilities=bad", "target neutral"),
    ];
    for (script, set, last) in cases {
        let folder = Folder::mechanics();
        folder.write("scripts/bad.rhai", script);
        run(&folder, &format!("fuzz levy --set neutral=lair --set {set} -o f.scenario")).exits(1);
        let scenario = folder.read("f.scenario");
        let commands = scenario.lines().filter(|line| !line.starts_with('#')).count();
        assert!(commands <= 5 && scenario.trim_end().ends_with(last), "{scenario}");
        run(&folder, "run f.scenario").exits(1).complains("division by zero");
    }
}
