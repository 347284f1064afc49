use super::*;

const HEIR: &str = "extends = 'Red'\n[units.spear]\ndefence = 5\nicons.magic = 0\ntags = ['short']";

#[test]
fn extends_merges_tables_at_every_depth_and_replaces_lists() {
    let library = load("", &[("heir", HEIR), ("a_grandchild", "extends = 'heir'")], &[]).unwrap();
    for faction in ["heir", "a_grandchild"] {
        let spear = unit(&library, faction, "spear");
        assert_eq!((spear.count, spear.defence, &spear.icons[..]), (4, 5, &[1, 0, 0][..]));
        assert_eq!(spear.tags, ["short"]);
        assert_eq!(spear.faction, library.faction(faction).ok());
    }
    assert_eq!(unit(&library, "red", "spear").defence, 2);
}

#[test]
fn a_cycle_breaks_the_factions_in_it_and_below_it() {
    let factions = [
        ("a", "extends = 'b'"),
        ("b", "extends = 'a'"),
        ("c", "extends = 'b'"),
        ("d", "extends = 'd'"),
    ];
    let library = load("", &factions, &[]).unwrap();
    for (id, cycle) in [("a", "a → b → a"), ("b", "a → b → a"), ("c", "a → b → a"), ("d", "d → d")]
    {
        assert!(library.faction(id).unwrap_err().brief().contains(cycle), "{id}");
    }
    assert!(library.faction("red").is_ok());
}

#[test]
fn a_faction_has_the_faults_of_its_parent_and_of_its_scripts_once() {
    let parent =
        "abilities = ['broken']\ncards.a = { initiative = 1, abilities = ['broken'] }\nnme = 1";
    let library = load("", &[("parent", parent), ("heir", "extends = 'parent'")], &[]).unwrap();
    assert_eq!(
        lines(library.faction("heir").unwrap_err()),
        ["3: nme: unknown key `nme`; did you mean `name`?", "broken.rhai does not parse"]
    );
}

#[test]
fn a_misspelt_parent_or_inherited_id_gets_its_nearest_match() {
    let factions = [("a", "extends = 'rde'"), ("b", "extends = 'red'\nunits.speer.count = 1")];
    let library = load("", &factions, &[]).unwrap();
    assert!(library.faction("a").unwrap_err().brief().ends_with("did you mean `red`?"));
    assert!(library.faction("b").unwrap_err().brief().ends_with("did you mean `spear`?"));
}

#[test]
fn an_override_reaches_heirs_unless_they_say_otherwise() {
    let overrides = [
        "red.spear.count=0",
        "RED.Spear.Defence = 9",
        "red.units.spear.count=7",
        "heir.king.defense=6",
    ];
    let library = load("", &[("heir", HEIR)], &overrides).unwrap();
    let of = |faction, id| (unit(&library, faction, id).count, unit(&library, faction, id).defence);
    assert_eq!([of("red", "spear"), of("heir", "spear")], [(7, 9), (7, 5)]);
    assert_eq!([of("red", "king"), of("heir", "king")], [(1, 4), (1, 6)]);
}

#[test]
fn an_override_may_add_what_is_checked_only_after_the_last() {
    let overrides = [
        "red.units.ram.line=4",
        "red.ram={ defence = 2, icons.siege = 3 }",
        "rules.lines=4",
        "rules.attacks.siege.icons=[\"siege\",\"magic\"]",
        "plain.extends=red",
    ];
    let library = load("", &[("plain", "")], &overrides).unwrap();
    assert_eq!(unit(&library, "plain", "ram").icons, [0, 0, 0, 3]);
    assert_eq!(library.rules.attacks[2].icons, [IconId(3), IconId(2)]);
}

#[test]
fn an_override_survives_a_shell_that_ate_its_quotes() {
    let overrides =
        ["house=[fog,marker]", "red.spear.abilities=shield 2", "red.name=1984", "red.colour=#f00"];
    let library = load("", &[], &overrides).unwrap();
    assert_eq!(library.house.len(), 2);
    assert_eq!(unit(&library, "red", "spear").abilities[0].args[..], [Arg::Int(2)]);
    let red = &library.factions[0];
    assert_eq!((&*red.face.name, red.colour), ("1984", Some([255, 0, 0])));
}

#[test]
fn a_bad_override_stops_the_run_and_is_underlined() {
    for (written, fault) in [
        ("red.speer.count=1", "speer: `red` has no Unit or card `speer`; did you mean `spear`?"),
        ("rde.spear.count=1", "rde: unknown faction or setting `rde`; did you mean `red`?"),
        ("red.spear.cuont=1", "cuont: unknown key `cuont`; did you mean `count`?"),
        ("red.spear.count=many", "many: `count` must be a whole number, not text"),
        ("shout=true", "shout: unknown faction or setting `shout`; did you mean `rules.shout`?"),
        ("rules.domination=[4,-2]", "-2: `domination` must be from 0 to 1,000,000"),
    ] {
        assert_eq!(lines(load("", &[], &[written]).unwrap_err()), [format!("1: {fault}")]);
    }
    for malformed in ["", "=", "red", "red=1", "red..count=1", "red.spear=3", "rules=1"] {
        assert!(load("", &[], &[malformed]).is_err(), "{malformed}");
    }
}
