//! `export` and `import` of decks, counters, choices and neutral factions.

use crate::lab::run;
use crate::support::{Folder, Run};

const ELVES: &str = "[cards.start]\ninitiative = 0\n\n\
    [cards.raid]\ninitiative = 5   # early\nactions = ['assault 1 | shoot']\n\n\
    [cards.net]\ndeck = 'traps'\ntags = ['snare']\ncounters = { worth = 2, 'a; b' = 1 }   # printed\n";

fn elves() -> Folder {
    let folder = Folder::empty();
    folder.write("kharnage.toml", "").write("factions/elves.toml", ELVES);
    folder
}

fn import(folder: &Folder, csv: &str, flags: &str) -> Run {
    run(folder.write("elves.csv", csv), format!("import elves.csv {flags}").trim_end())
}

#[test]
fn a_round_trip_loses_nothing() {
    let folder = Folder::mechanics();
    folder.write("factions/elves.toml", ELVES);
    for file in ["all.xlsx", "all.tsv", "all.csv"] {
        run(&folder, &format!("export -o {file}")).exits(0);
        run(&folder, &format!("import {file} --prune")).exits(0).prints("Nothing to change");
    }
    let sheet = folder.read("all.csv");
    assert!(sheet.contains(",flags,deck,initiative,actions,abilities,tags,counters,text,"));
    assert!(sheet.contains("lair,unit,dragon") && sheet.contains(",battle,5,assault 1 | shoot,"));
    std::fs::remove_dir_all(folder.path().join("factions")).unwrap();
    run(&folder, "import all.csv").exits(0);
    run(&folder, "export -o again.csv").exits(0);
    assert_eq!(folder.read("again.csv"), sheet);
}

#[test]
fn a_card_changes_its_deck_and_its_counters() {
    let folder = elves();
    let csv = "id,deck,initiative,tags,counters\nraid,Tricks,,fast,\nnet,,7,snare,worth=3; uses: 1\npit,traps,0,,worth 1";
    import(&folder, csv, "").exits(0).prints("elves.raid.deck \"battle\" → \"tricks\"");
    assert_eq!(
        folder.read("factions/elves.toml"),
        "[cards.start]\ninitiative = 0\n\n[cards.raid]\ndeck = \"tricks\"\ntags = [\"fast\"]\n\n\
         [cards.net]\ntags = ['snare']\ncounters = { worth = 3, uses = 1 }   # printed\ninitiative = 7\n\n\
         [cards.pit]\ndeck = \"traps\"\ncounters = { worth = 1 }\n"
    );
    import(&folder, csv, "").exits(0).prints("Nothing to change");
}

#[test]
fn an_heir_writes_only_the_counters_that_differ() {
    let folder = elves();
    folder.write("factions/heir.toml", "extends = 'elves'\n");
    import(&folder, "id,counters\nnet,worth 2; uses 4", "--faction heir").exits(0);
    assert!(folder.read("factions/heir.toml").ends_with("counters = { uses = 4, \"a; b\" = 0 }\n"));
}

#[test]
fn bad_cells_are_named() {
    let csv = "id,deck,initiative,counters\nnet,,,\npit,traps,4,worth\nraid,a b,5,x 1; X 2";
    import(&elves(), csv, "")
        .exits(2)
        .complains("row 2, column B (deck): `net` becomes a Battle card, so it needs `initiative`")
        .complains("row 3, column C (initiative): `pit` is a card of `traps`, so it can have no")
        .complains("row 3, column D (counters): `worth` is not a name and a whole number")
        .complains("row 4, column B (deck): `a b` cannot be a deck's name")
        .complains("the counter `X` is given twice");
}

#[test]
fn prune_spares_the_decks_that_a_sheet_is_not_about() {
    let battle = "id,initiative\nstart,0\nraid,5";
    import(&elves(), battle, "--prune").exits(0).prints("Nothing to change");
    import(&elves(), "id,deck\npit,traps", "--prune")
        .prints("elves.net removed")
        .prints("2 changes");
}

#[test]
fn an_icon_kind_keeps_its_header() {
    let folder = elves();
    folder.write("kharnage.toml", "rules.attacks.counters.reach = 'any'");
    import(&folder, "id,line,defence,counters\nimp,1,1,3", "").exits(0);
    assert!(folder.read("factions/elves.toml").contains("icons = { counters = 3 }"));
    run(&folder, "export -o out.csv").exits(0);
    assert!(
        folder
            .read("out.csv")
            .contains(",counters,flags,deck,initiative,actions,abilities,tags,card.counters,")
    );
    run(&folder, "import out.csv").exits(0).prints("Nothing to change");
}
