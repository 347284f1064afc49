use super::*;

fn faults(faction: &str) -> Vec<String> {
    let library = load("", &[("test", faction)], &[]).unwrap();
    assert!(library.faction("red").is_ok(), "a fault in one faction stopped another");
    lines(library.faction("test").err().unwrap_or_default())
}

fn fatal(settings: &str) -> Vec<String> {
    lines(load(settings, &[], &[]).err().unwrap_or_default())
}

#[test]
fn every_fault_is_reported_at_once_in_the_order_of_the_file() {
    let faction = r#"colour = "bleu"
[units.a]
line = 4
defnce = 1
icons = { asault = 1 }
abilities = ["sheild 2", "shield amuont=2", "smite"]
tags = "big"
flags = "1"
[cards.b]
actions = ["asault"]
"#;
    assert_eq!(
        faults(faction),
        [
            "1: \"bleu\": unknown colour `bleu`; write a code such as \"#8b4513\", or an English name such as \"teal\"",
            "3: 4: there is no line 4: an army has 3 lines; `lines`, under `[rules]` in kharnage.toml, sets how many",
            "4: defnce: unknown key `defnce`; did you mean `defence`?",
            "5: asault: unknown icon `asault`; did you mean `assault`?",
            "6: sheild: unknown ability `sheild`; did you mean `shield`?",
            "6: amuont: unknown parameter `amuont` of `shield`; did you mean `amount`?",
            "6: smite: `smite` is an action, not an ability; list it under a card's `actions`",
            "7: \"big\": `tags` must be a list, not text; write it in brackets: [\"big\"]",
            "8: \"1\": `flags` must be a whole number, not text; remove the quotes",
            "9: b: `b` has no `initiative`; add `initiative` to this table",
            "10: asault: unknown action `asault`; did you mean `assault`?",
        ]
    );
}

#[test]
fn a_syntax_error_neither_hides_other_faults_nor_invents_any() {
    let found = faults("name = “Elves”\n[units.a]\nline = one\ndefence = 0\n");
    assert_eq!(found.len(), 3, "{found:?}");
    assert!(found[0].starts_with("1: “: curly quotes"));
    assert!(found[1].starts_with("3: one: invalid TOML"));
    assert!(found[2].starts_with("4: 0: `defence` must be from 1"));
    assert_eq!(faults("[units.a\nline = 1\ndefence = 1\n").len(), 1);
    assert!(faults("name = \"Elves”\n")[0].contains("curly quotes"));
}

#[test]
fn odd_spaces_accents_and_capitals_load_as_clean_text_does() {
    let faction = "Name\u{a0}=\u{a0}\"A\u{a0}“b”\"\n[Units.Épéiste]\n\tLINE = 2\u{a0}\n\u{200b}Defence = 1\n\
                   tags = ['Élite', 'élite']\nabilities = ['Shield\u{a0}2']";
    let library = load("", &[("test", faction)], &[]).unwrap();
    assert_eq!(library[library.faction("TEST").unwrap()].face.name, "A\u{a0}“b”");
    let unit = unit(&library, "test", "épéiste");
    assert_eq!((unit.line, &unit.tags[..]), (2, &["élite".to_owned()][..]));
    assert_eq!(unit.abilities[0].spell(&library.scripts), "shield 2");
}

#[test]
fn control_characters_are_harmless_once_loaded() {
    let faction = r#"name = "a\u001b[2J\nb"
text = "one\r\ntwo\u0007""#;
    let library = load("", &[("test", faction)], &[]).unwrap();
    let face = &library[library.faction("test").unwrap()].face;
    assert_eq!((&*face.name, &*face.text), ("a\u{fffd}[2J b", "one\ntwo\u{fffd}"));
    let library = load("", &[("test", "\"\\u001b[2J\" = 1 # \u{1b}[2J")], &[]).unwrap();
    assert!(!library.faction("test").unwrap_err().render(false).contains('\u{1b}'));
}

#[test]
fn one_thing_cannot_be_said_twice() {
    let twice = |text| faults(text).concat();
    assert!(
        twice("[units.a]\nline = 1\ndefence = 1\ndefense = 2")
            .starts_with("4: defense: `defence` is given twice")
    );
    assert!(twice("cards.a.initiative = 1\ncards.A.initiative = 2").contains("`a` is given twice"));
    assert!(
        twice("extends = 'red'\n[cards.raid]\ninitiative = 0").contains("`muster` and `raid` both")
    );
    assert!(
        twice("extends = 'red'\n[units.king]\nline = 1\ndefence = 1")
            .contains("both a Unit and a General")
    );
    assert_eq!(twice("extends = 'red'\ncards.muster.count = 0\ncards.raid.initiative = 0"), "");
    assert_eq!(twice("[cards.defense]\ninitiative = 1\n[cards.defence]\ninitiative = 2"), "");
}

#[test]
fn numbers_are_taken_up_to_their_limits_and_no_further() {
    for key in [
        "defence = N",
        "defence = 1\nflags = N",
        "defence = 1\nicons.magic = N",
        "defence = 1\nabilities = ['shield N']",
    ] {
        let with = |n| faults(&format!("[units.a]\nline = 1\n{}", key.replace('N', n))).concat();
        assert_eq!(with("1000000"), "");
        for beyond in ["1000001", "-1000001", "99999999999999999999"] {
            assert!(with(beyond).contains("to 1,000,000"), "{key} {beyond}");
        }
    }
    for key in ["rounds", "lines", "hand_size"] {
        assert!(fatal(&format!("rules.{key} = 1000")).is_empty());
        for beyond in [0, 1001] {
            assert!(fatal(&format!("rules.{key} = {beyond}"))[0].ends_with("from 1 to 1,000"));
        }
    }
}

#[test]
fn a_faction_has_at_most_ten_thousand_cards() {
    let with = |count| faults(&format!("extends = 'red'\nunits.spear.count = {count}")).concat();
    assert_eq!(with(9_997), "");
    assert!(with(9_998).contains("`test` has 10,001 cards, and a faction has at most 10,000"));
}

#[test]
fn a_project_has_at_most_a_hundred_attack_kinds() {
    let kinds = |n| (0..n).map(|k| format!("rules.attacks.k{k}.icons = []\n")).collect::<String>();
    assert!(fatal(&kinds(98)).is_empty());
    assert!(fatal(&kinds(99))[0].contains("at most 100"));
}

#[test]
fn a_flood_of_faults_is_cut_short() {
    let found = faults(&(0..5_000).map(|n| format!("key{n} = 1\n")).collect::<String>());
    assert_eq!(found.len(), Diagnostics::MOST + 1);
    assert_eq!(found[Diagnostics::MOST], "test.toml has more faults than the 100 shown");
    assert_eq!(faults(&"= =\n".repeat(100_000)).len(), 1);
    assert_eq!(faults(&format!("name = {}", "[".repeat(50_000))).len(), 1);
}

#[test]
fn settings_that_are_wrong_stop_every_game() {
    assert_eq!(fatal("format = 2\nfuture = true").len(), 1);
    assert!(fatal("format = 2")[0].contains("unknown format 2"));
    assert_eq!(fatal("rounds = 2"), ["1: rounds: unknown key `rounds`; move it under `[rules]`"]);
    assert!(fatal("[rules]\nties = 'shar'")[0].ends_with("did you mean `share`?"));
    assert!(fatal("house = ['shield']")[0].ends_with("a house rule can run `any_defence`"));
    assert!(fatal("[rules.attacks.reinforce]")[0].contains("cannot be an attack kind"));
}
