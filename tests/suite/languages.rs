//! `--lang`, `translate`, and what `check` says of a project's languages.

use std::collections::BTreeSet;

use crate::print::{elves, field, print};
use crate::support::{Folder, Run, kharnage, repository};

/// The words of a text, in lower case.
fn words(text: &str) -> BTreeSet<String> {
    text.split(|c: char| !c.is_alphabetic()).map(str::to_lowercase).collect()
}

fn play(folder: &Folder, args: &[&str], input: &str) -> Run {
    kharnage(folder.path(), &[&["play", "--seed", "3", "--bot", "random"], args].concat(), input)
}

/// Each card's printed name, rules and flavour.
fn printed(folder: &Folder, lang: &str) -> String {
    folder.run(&["export", "-o", "cards.tsv", "--printed", "--lang", lang]).exits(0);
    folder.read("cards.tsv").replace('\u{a0}', "~")
}

#[test]
fn the_starter_set_is_all_translated_and_fits_its_cards() {
    let folder = Folder::empty();
    folder.run(&["init", "--starter"]).exits(0);
    let done = folder.run(&["translate", "fr", "--format", "json"]).exits(0).json();
    assert_eq!((&done["missing"], &done["out_of_date"]), (&0.into(), &0.into()));
    let ours = std::fs::read_to_string(repository().join("languages/fr.toml")).unwrap();
    assert_eq!(folder.read("languages/fr.toml"), ours, "run `kharnage translate fr`");
    folder.run(&["check", "--strict"]).exits(0);
    let report = print(&folder, &["--lang", "fr", "--extras"]).exits(0).json();
    assert_eq!(report["warnings"], serde_json::json!([]));
    assert_eq!(field(&report, "cards", "name")["dwarves.ironbreaker"], "Ironbreaker");
    assert!(printed(&folder, "fr").contains("Brise-fer\tBouclier. +1 en Défense"));
}

#[test]
fn a_whole_game_in_french_has_no_english_and_is_saved_as_in_english() {
    let english = "the of with for and is to in p unit units card round turn line defence assault \
        shoot which yes no pass play kill target hill gold traps none";
    let lineups: [&[&str]; 2] = [
        &["halflings", "humans", "undead", "--set", "neutral=tavern"],
        &[
            "goblins",
            "orcs",
            "mercenaries",
            "dwarves",
            "--set",
            "neutral=roost",
            "--set",
            "house=[cheer]",
        ],
    ];
    for lineup in lineups {
        let (french, other) = (Folder::empty(), Folder::empty());
        let looks = "aide\nvoir J2\nvoir colline\njournal\ncibler J1\nquoi\n99\n";
        let answers = "1\n".repeat(300);
        let run = play(&french, &[lineup, &["--lang", "fr"]].concat(), &[looks, &answers].concat());
        let run = run.exits(0).prints("victoire").prints("Partie enregistrée");
        let said = words(&[run.stdout, run.stderr].concat());
        let found: Vec<_> = english.split_whitespace().filter(|it| said.contains(*it)).collect();
        assert_eq!(found, [""; 0]);
        play(&other, lineup, &answers).exits(0);
        assert_eq!(french.read("1"), other.read("1"));
    }
}

#[test]
fn answers_are_taken_by_name_in_the_players_language() {
    let folder = Folder::empty();
    let faction = "abilities = ['ask']
        generals.barbe_rousse = { name = 'Anne', line = 1, defence = 2, abilities = ['ask'] }
        cards.start = { initiative = 0, actions = [] }
        cards.raid = { name = 'À l’abordage !', count = 4, initiative = 1, actions = ['black_flag'] }";
    let ask = "//! Asks for {price} [shoot].\nconst price = 2;
        fn on_turn_start(me) { if holder == game.active { me.confirm(`Pay ${price} gold, ${me.id}?`); } }";
    let french =
        "[phrases]\n'Pay {price} gold, {me.id}?' = '{me.id}, payer {price} {price|écu|écus} ?'";
    folder.write("kharnage.toml", "language = 'fr'").write("factions/red.toml", faction);
    folder.write("scripts/ask.rhai", ask).write("languages/fr.toml", french);
    let input = "jouer a l'abordage\nchoose oui\nGENERAL anne\nenregistrer partie\n";
    let run = play(&folder, &["red", "red"], input).exits(0).prints("J1 déploie Anne en ligne 1");
    let run = run.prints("J1, payer 2 écus\u{a0}?").prints("Ask. Asks for 2 [Tir].");
    assert!(!run.stdout.contains("barbe_rousse") && run.stderr.is_empty(), "{run:?}");
    assert!(
        folder.read("partie").contains("play raid\nplay raid\nchoose yes\ngeneral barbe_rousse\n")
    );
    // The designer's own words do not follow the language.
    folder.run(&["run", "partie"]).exits(0).prints("p1 deploys barbe_rousse in line 1");
}

#[test]
fn translate_keeps_what_is_there_and_check_lists_the_rest() {
    let folder = elves();
    let own = "# Mine.\n[factions.Elves.units.scout]\nname = 'Pisteuse' # Short.\n
        [scripts.shield]\ntext = { from = '+{amount} Defence.', to = \"C'est +{amount} : {amount|écu|écus} !\" }\n";
    folder.write("languages/fr.toml", own);
    folder.run(&["check"]).exits(0).prints("languages/fr.toml lacks 5 texts");
    folder.run(&["translate", "fr"]).exits(0).prints("0 out of date");
    let file = folder.read("languages/fr.toml");
    assert!(file.contains("# Mine.") && file.contains("name.to = 'Pisteuse' # Short."), "{file}");
    folder.run(&["translate", "FR"]).exits(0);
    assert_eq!(folder.read("languages/fr.toml"), file);
    folder.run(&["check"]).prints("`factions.elves.generals.queen.name` is not translated");
    assert!(printed(&folder, "fr").contains("Pisteuse\tBouclier. C’est +2~: écus~!"));

    // A number is no part of a text, and a variant has the translations of what it inherits.
    folder.write("factions/dark.toml", "extends = 'elves'\nunits.scout.abilities = ['shield 1']");
    assert!(printed(&folder, "fr").contains("Pisteuse\tBouclier. C’est +1~: écu~!"));
    assert!(!folder.run(&["check"]).stdout.contains("out of date"));

    let script = folder.read("scripts/shield.rhai");
    folder.write("scripts/shield.rhai", script.replace("Defence.", "Defence, always."));
    folder.run(&["check"]).prints("`scripts.shield.text` is out of date");
    assert!(printed(&folder, "fr").contains("Bouclier. +2 Defence, always."));
    print(&folder, &["--lang", "fr"]).exits(0).complains("is incomplete, or out of date");
    folder.run(&["translate", "fr"]).exits(0).prints("1 out of date");
    folder.run(&["check"]).prints("delete `was`");
    let file = folder.read("languages/fr.toml");
    let corrected =
        file.replace("text.was = \"+{amount} Defence.\"\n", "").replace("C'est", "Toujours");
    folder.write("languages/fr.toml", corrected);
    assert!(printed(&folder, "fr").contains("Toujours +2"));
}

#[test]
fn a_pack_brings_its_translation() {
    let (bob, folder) = (elves(), Folder::empty());
    bob.write(
        "languages/fr.toml",
        "factions.elves.units.scout.name = { from = 'Éclaireuse', to = 'Pisteuse' }",
    );
    folder.write("kharnage.toml", "").write("factions/mine.toml", "extends = 'bob:elves'");
    folder.run(&["add", bob.path().to_str().unwrap(), "--as", "bob"]).exits(0);
    folder.run(&["export", "mine", "bob:elves", "-o", "a.csv", "--printed", "--lang=fr"]).exits(0);
    assert_eq!(folder.read("a.csv").matches("Pisteuse").count(), 2);
}

#[test]
fn a_project_rewords_a_message_or_adds_a_language() {
    let folder = elves();
    let stamps = || field(&print(&folder, &[]).exits(0).json(), "cards", "stamp");
    let before = stamps();
    folder.write("languages/en.ftl", "rank-general = Hero\n");
    let after = stamps();
    assert!(
        before["elves.queen"] != after["elves.queen"]
            && before["elves.scout"] == after["elves.scout"]
    );

    print(&folder, &["--lang", "pl"]).exits(2).complains("`kharnage translate pl` starts another");
    folder.run(&["translate", "pl"]).exits(0).prints("languages/pl.ftl");
    let polish =
        "reinforce-text = Dobierz { $n } { $n ->\n [one] kartę\n [few] karty\n *[many] kart\n}.\n";
    folder.write("languages/pl.ftl", folder.read("languages/pl.ftl") + polish);
    let cards = printed(&folder, "pl");
    assert!(cards.contains("Dobierz 1 kartę.\nBlack flag.") && cards.contains("Dobierz 3 karty."));
    folder.run(&["check"]).exits(0).prints("languages/pl.ftl lacks ");
}

#[test]
fn a_fault_in_a_language_names_its_file_and_line() {
    let deep = format!("\nline = {}", "{".repeat(100_000));
    for (path, text, message) in [
        ("languages/fr.ftl", "\nline = Rang { $nn }", "`line` has no `$nn`"),
        ("languages/fr.ftl", "\nline = Rang { $n", "this message cannot be read"),
        ("languages/fr.ftl", &deep, "too many brackets"),
        ("languages/fr.toml", "\n[factions.elves", "this is not TOML"),
        ("languages/fr.toml", "\nfactions.elves.nom = 'Elfes'", "unknown key `nom`"),
        ("languages/fr.toml", "\nwords.gold = 3", "this must be text"),
        ("languages/fr.toml", "\nfactions.elves.units.scout.gender = 'f'", "unknown gender"),
        ("kharnage.toml", "\nlanguage = 'français'", "is not the code of a language"),
    ] {
        let folder = elves();
        folder.write("kharnage.toml", "language = 'fr'").write(path, text);
        folder.run(&["check"]).exits(1).prints(message).prints(&format!("{path}:2"));
        print(&folder, &[]).exits(2).complains(message);
        if path.ends_with("fr.toml") {
            folder.run(&["translate", "fr"]).exits(2);
            assert_eq!(folder.read(path), text);
        }
    }
}

#[test]
fn the_printed_columns_are_passed_over_by_import() {
    let folder = elves();
    let (before, cards) = (folder.read("factions/elves.toml"), printed(&folder, "en"));
    assert!(
        cards.contains("Volley\t\"Reinforce 1. Draw and deploy 1 Unit.\nBlack flag. "),
        "{cards}"
    );
    let run = folder.run(&["import", "cards.tsv"]).exits(0);
    assert!(!format!("{run:?}").contains("printed_"), "{run:?}");
    assert_eq!(folder.read("factions/elves.toml"), before);
}

#[test]
fn the_labs_page_follows_the_language_and_its_json_does_not() {
    let folder = Folder::empty();
    let sim = ["sim", "halflings", "dwarves", "--set=neutral=tavern"];
    let compare = ["compare", "halflings", "dwarves", "--vary=dwarves.thane.defence=9"];
    for command in [sim, compare] {
        let run = |lang| {
            let flags = ["--games=12", "--bot=random", "--format=json", "--html=a.html", lang];
            folder.run(&[&command[..], &flags].concat()).exits(0).stdout
        };
        assert_eq!(run("--lang=en"), run("--lang=fr"));
        let page = folder.read("a.html");
        assert!(
            page.contains("lang=\"fr\"")
                && page.contains("Brise-fer")
                && page.contains("50,0\u{a0}%")
        );
        let body = page.split_once("<body>").unwrap().1.split_once("<pre>").unwrap().0;
        let text: Vec<_> = body.split('<').filter_map(|it| Some(it.split_once('>')?.1)).collect();
        let said = words(
            &text
                .join(" ")
                .replace("--games", "")
                .replace(command[3].split_once('=').unwrap().1, ""),
        );
        let english = [
            "the", "of", "to", "and", "wins", "games", "which", "dwarves", "shield", "gold", "pass",
        ];
        assert_eq!(english.map(|word| said.contains(word)), [false; 11], "{said:?}");
    }
}
