//! `--field` and `--players`, and the overrides that reach inside an ability or an action.

use crate::lab::{json, run, with_id};
use crate::support::{Folder, kharnage};

fn five() -> Folder {
    let folder = Folder::project();
    for id in ["crimson", "gold", "grey"] {
        std::fs::remove_file(folder.path().join(format!("factions/{id}.toml"))).unwrap();
    }
    folder
}

#[test]
fn a_field_is_every_table_that_holds_a_named_faction() {
    let folder = five();
    for (flags, tables, of_red, of_white) in [
        ("red --field", 4, 4, 1),
        ("red blue RED --field", 7, 4, 2),
        ("red --players 3", 6, 6, 3),
        ("--players 4", 5, 4, 4),
        ("red blue white green --matrix --players 3", 4, 3, 3),
    ] {
        let report = json(&folder, &format!("sim {flags} --games 12 --bot random"));
        let games = |id| with_id(&report["factions"], id)["games"].as_u64().unwrap();
        assert_eq!(
            [report["games"].as_u64().unwrap(), games("red"), games("white")],
            [tables, of_red, of_white].map(|n| n * 12)
        );
        let again = report["command"].as_str().unwrap().strip_prefix("kharnage ").unwrap();
        assert_eq!(json(&folder, again), report, "{again}");
    }
    run(&folder, "sim red --players 6")
        .exits(2)
        .complains("tables of 6 take 6 to 200 factions, not 5");
    run(&folder, "sim red --players 7").exits(2).complains("2 to 6 players");
    run(&folder, "sim rde --field").exits(2).complains("did you mean `red`");
}

#[test]
fn the_shards_of_a_field_add_up_and_compare_takes_its_flags() {
    let (folder, sim) = (five(), "sim red --players 3 --games 10");
    for part in 1..=2 {
        folder.write(
            format!("{part}.json"),
            run(&folder, &format!("{sim} --shard {part}/2")).exits(0).stdout,
        );
    }
    assert_eq!(json(&folder, "merge 1.json 2.json"), json(&folder, sim));
    run(&folder, "merge 1.json 2.json --html a.html").exits(0).prints("only at tables with red");
    assert!(folder.read("a.html").contains("at every table of 3"));
    folder
        .write("2.json", folder.read("2.json").replace("\"players\": 3", "\"players\": 99999999"));
    run(&folder, "merge 2.json").exits(2).complains("damaged");

    let compared =
        json(&folder, "compare --vary red.spear.defence=9 --players 4 --games 8 --bot random");
    assert_eq!(compared["games"], 32);
    let again = compared["command"].as_str().unwrap().strip_prefix("kharnage ").unwrap();
    assert_eq!(json(&folder, again), compared);
}

#[test]
fn set_reaches_a_default_one_holders_parameter_and_the_number_of_an_action() {
    let folder = Folder::empty();
    folder.write("kharnage.toml", "").write(
        "scripts/armour.rhai",
        "const amount = 1;\nconst times = 1;\nfn defence(me, value) { value + amount * times }",
    );
    folder.write("scripts/fame.rhai", "const worth = 1;\nfn score(me, value) { value + worth }");
    folder.write("factions/b.toml", "extends = 'a'").write(
        "factions/a.toml",
        "abilities = ['fame']\n[units]\nplain = { line = 1, defence = 10, abilities = ['armour'] }\n\
         given = { line = 1, defence = 10, abilities = ['armour 2 times=3'] }\n\
         [cards]\nmuster = { initiative = 0, actions = [] }\n\
         raid = { initiative = 1, actions = ['reinforce 1', 'assault 2 | shoot'] }",
    );
    let read = |set: &str, expression: &str| {
        let lines =
            format!("new b a --empty --set {set}\nset p1.army plain given\neval {expression}\n");
        kharnage(folder.path(), &[], &lines)
    };
    let (defences, actions) = ("p1.army.map(|u| u.defence)", "p1.hand[0].actions");
    for (set, expression, value) in [
        ("scripts.armour.amount=5", defences, "[15, 16]"),
        ("scripts.armour.times=0", defences, "[10, 16]"),
        ("a.plain.armour.times=4", defences, "[14, 16]"),
        ("b.units.given.Armour.AMOUNT=-1", defences, "[11, 7]"),
        ("b.given.armour.times=1 --set b.plain.armour=7", defences, "[17, 12]"),
        ("b.fame.worth=4", "[p1.score, p2.score]", "[4, 1]"),
        (
            "a.raid.reinforce=3 --set a.raid.shoot=1 --set b.raid.assault=0",
            actions,
            "[\"reinforce 3\", \"assault | shoot 1\"]",
        ),
    ] {
        read(set, expression).exits(0).prints(&format!("  {value}\n"));
    }
    for (set, fault) in [
        ("scripts.armor.amount=1", "did you mean `armour`"),
        ("scripts.armour.amont=1", "did you mean `amount`"),
        ("scripts.armour=1", "name a script and one of its parameters"),
        ("scripts.armour.amount=much", "must be a whole number"),
        ("a.plain.armour.amount=true", "must be a whole number"),
        ("a.plain.fame.worth=1", "`plain` does not have `fame`"),
        ("a.raid.reinforce=-1", "must be from 0"),
    ] {
        read(set, "1").exits(2).complains(fault).complains("--set");
    }
    run(&folder, "compare a b --vary scripts.fame.worth=1,2 --games 4")
        .exits(0)
        .prints("identical")
        .prints("same wins");
}
