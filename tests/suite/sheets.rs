//! What `export` writes, and what `import` does to a faction's file.

use crate::support::{Folder, Run};

pub const ELVES: &str = r#"# The elves.
name = "Wood Elves"

[units.archer]   # the backbone
name = "Bowman"
count = 6
line = 2
defense = 1      # frail on purpose
icons = { shoot = 1 }
abilities = [
    "tough 1",   # bark
    "stealth",   # leaves
]

[generals.épée]
line = 1
defence = 4

[cards.muster]
initiative = 0
actions = ["reinforce 3"]
"#;

pub fn elves() -> Folder {
    let folder = Folder::project();
    folder.write("factions/elves.toml", ELVES);
    folder
}

fn import(folder: &Folder, csv: &str, flags: &[&str]) -> Run {
    folder.write("elves.csv", csv).run(&[&["import", "elves.csv"], flags].concat())
}

#[test]
fn export_writes_a_row_for_each_card_as_its_file_has_it() {
    let folder = elves();
    let siege = "rules.attacks.siege.reach=any";
    folder.run(&["export", "elves", "-o", "out.csv", "--set", siege]).exits(0).prints("3 rows");
    assert_eq!(
        folder.read("out.csv"),
        "\u{feff}faction,type,id,name,count,line,defence,assault,shoot,magic,siege,flags,initiative,actions,abilities,tags,text,art\n\
         elves,unit,archer,Bowman,6,2,1,0,1,0,0,0,,,tough 1; stealth,,,\n\
         elves,general,épée,épée,1,1,4,0,0,0,0,0,,,,,,\n\
         elves,card,muster,muster,1,,,,,,,,0,reinforce 3,,,,\n"
    );
    folder.run(&["export", "elves", "-o", "out.pdf"]).exits(2).complains(".xlsx, .csv or .tsv");
    folder.run(&["export", "elfs", "-o", "out.csv"]).exits(2).complains("did you mean `elves`");
}

#[test]
fn an_export_and_an_import_change_no_byte() {
    let folder = elves();
    let odd = r#"units.a = { line = 1, defence = 1, name = " =1+1 ", text = "'@a\n\n\"b\",\tc\n", art = "-", abilities = ["kinship 'a; b'"] }
units.-b = { line = 1, defence = 1, name = '#N/A', text = "007", tags = ["-x"] }
cards.a = { initiative = 1, name = "+2", text = "_x000D_" }"#;
    folder.write("factions/odd.toml", odd);
    for file in ["all.csv", "all.tsv", "all.xlsx"] {
        folder.run(&["export", "-o", file]).exits(0);
        folder.run(&["import", file, "--prune"]).exits(0).prints("Nothing to change");
    }
    assert_eq!(folder.read("factions/odd.toml"), odd);
    assert!(
        folder.read("all.csv").contains(",' =1+1 ,") && folder.read("all.csv").contains(",'+2,")
    );
}

#[test]
fn an_import_into_an_empty_project_makes_the_same_faction() {
    for file in ["out.csv", "out.xlsx"] {
        let folder = elves();
        let text = "elves.archer.text=\"=SUM(A1)\\nand 'more'\"";
        folder.run(&["export", "elves", "-o", "before.csv", "--set", text]).exits(0);
        folder.run(&["export", "elves", "-o", file, "--set", text]).exits(0);
        std::fs::remove_file(folder.path().join("factions/elves.toml")).unwrap();
        folder.run(&["import", file]).exits(0).prints("elves.archer added (unit)");
        folder.run(&["export", "elves", "-o", "after.csv"]).exits(0);
        assert_eq!(folder.read("after.csv"), folder.read("before.csv"));
    }
}

#[test]
fn only_the_edited_values_change_in_the_file() {
    let folder = elves();
    let csv = "id,defence,magic,abilities\narcher,2,1,tough 3; stealth; flank\n";
    import(&folder, csv, &["--dry-run"]).exits(0).prints("elves.archer.defence 1 → 2\n");
    assert_eq!(folder.read("factions/elves.toml"), ELVES);
    let report = import(&folder, csv, &["--format", "json"]).exits(0).json();
    assert_eq!(
        report["changes"][1],
        serde_json::json!({ "path": "elves.archer.icons.magic", "from": 0, "to": 1 })
    );
    let expected = ELVES
        .replace("defense = 1", "defense = 2")
        .replace("shoot = 1 }", "shoot = 1, magic = 1 }")
        .replace("tough 1", "tough 3")
        .replace("# leaves\n", "# leaves\n    \"flank\",\n");
    assert_eq!(folder.read("factions/elves.toml"), expected);
}

#[test]
fn a_comment_in_a_list_goes_with_its_item() {
    for (kept, gone) in
        [("stealth", "    \"tough 1\",   # bark\n"), ("tough 1", "    \"stealth\",   # leaves\n")]
    {
        let folder = elves();
        import(&folder, &format!("id,abilities\narcher,{kept}"), &[]).exits(0);
        assert_eq!(folder.read("factions/elves.toml"), ELVES.replace(gone, ""));
    }
}

#[test]
fn a_file_keeps_its_encoding_and_line_ends() {
    let folder = elves();
    let windows = |text: &str| format!("\u{feff}{}", text.trim_end().replace('\n', "\r\n"));
    folder.write("factions/elves.toml", windows(ELVES));
    import(&folder, "id,defence\nÉPÉE,5", &[]).exits(0);
    assert_eq!(folder.read("factions/elves.toml"), windows(&ELVES.replace("= 4", "= 5")));
}

#[test]
fn an_empty_cell_clears_what_may_be_empty_and_leaves_the_rest() {
    let folder = elves();
    let run = import(&folder, "id,count,line,defence,shoot,abilities\narcher,,,,,", &[]).exits(0);
    run.prints("icons.shoot 1 → 0").prints("→ []").prints("Made 2 changes");
}

#[test]
fn a_row_without_an_id_goes_by_its_name() {
    let folder = elves();
    let csv = "name,line,defence,initiative\nBOWMAN,2,3,\nWolf Rider!,1,2,\nCharge,,,40";
    let run = import(&folder, csv, &[]).exits(0).prints("elves.archer.defence 1 → 3");
    run.prints("elves.wolf_rider added (unit)").prints("elves.charge added (card)");
}

#[test]
fn a_unit_can_become_a_general() {
    let folder = elves();
    import(&folder, "id,type\narcher,General", &[]).exits(0);
    assert_eq!(
        folder.read("factions/elves.toml"),
        ELVES.replace("units.archer", "generals.archer")
    );
}

#[test]
fn prune_removes_what_has_no_row_from_the_factions_and_types_in_the_file() {
    let folder = elves();
    let red = folder.read("factions/red.toml");
    import(&folder, "id,defence\narcher,1", &[]).exits(0).prints("Nothing to change");
    import(&folder, "id,defence\narcher,1", &["--prune"]).exits(0).prints("elves.épée removed");
    let general = "[generals.épée]\nline = 1\ndefence = 4\n\n";
    assert_eq!(folder.read("factions/elves.toml"), ELVES.replace(general, ""));
    assert_eq!(folder.read("factions/red.toml"), red);
}

#[test]
fn a_faction_that_extends_another_gains_only_its_differences() {
    let folder = elves();
    folder.write("factions/dark.toml", "extends = \"elves\"\n");
    let csv =
        "faction,id,count,defence,shoot\ndark,archer,6,2,0\nelves,archer,7,2,1\nelves,épée,1,4,0";
    import(&folder, csv, &["--prune"])
        .exits(0)
        .complains("dark.archer.count is inherited, and is now 7");
    assert_eq!(
        folder.read("factions/dark.toml"),
        "extends = \"elves\"\n\n[units.archer]\nicons = { shoot = 0 }\n\n[generals.\"épée\"]\ncount = 0\n"
    );
}

#[test]
fn every_bad_cell_is_reported_and_no_file_is_touched() {
    let folder = elves();
    let csv = "Elves\n\nid,type,line,defence,abilities,initiative\n\
               épée,general,1,9,,\narcher,unit,4,two,toguh,\n\narcher,unit,,,,5\nnew,unti,1,1,,\narchr,unit,,2,,";
    let run = import(&folder, csv, &[]).exits(2);
    let errors: Vec<_> =
        run.stderr.lines().filter_map(|line| line.strip_prefix("error: elves.csv, ")).collect();
    assert_eq!(
        errors,
        [
            "row 5, column C (line): `4` is not from 1 to 3",
            "row 5, column D (defence): `two` is not a number",
            "row 5, column E (abilities): unknown ability `toguh`; did you mean `tough`?",
            "row 7, column F (initiative): a unit has no `initiative`",
            "row 7, column A (id): `archer` is also in elves.csv, row 5",
            "row 8, column B (type): unknown type `unti`; did you mean `unit`?",
            "row 9, column C (line): `archr` is new to `elves`, so it needs `line`; did you mean `archer`?",
        ]
    );
    assert_eq!(folder.read("factions/elves.toml"), ELVES);
}

#[test]
fn rows_that_together_break_a_faction_change_no_other() {
    let folder = elves();
    let red = folder.read("factions/red.toml");
    let run = import(&folder, "faction,id,initiative\nred,raid,12\nelves,second,0", &[]).exits(2);
    run.complains("both have initiative 0").complains("elves.csv, row 3");
    assert_eq!(folder.read("factions/red.toml"), red);
    import(&folder, "faction,id,initiative\n../out,a,1", &[])
        .exits(2)
        .complains("cannot be the id");
}

#[test]
fn one_file_that_cannot_be_written_leaves_all_as_they_were() {
    let folder = elves();
    let red = folder.path().join("factions/red.toml");
    let mut permissions = red.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(red, permissions).unwrap();
    let files = || std::fs::read_dir(folder.path().join("factions")).unwrap().count();
    let before = files();
    let run = import(&folder, "faction,id,count\nelves,archer,1\nred,spear,1", &[]).exits(2);
    run.complains("red.toml: it or its folder is read-only");
    assert_eq!((folder.read("factions/elves.toml").as_str(), files()), (ELVES, before));
}

#[test]
fn a_new_faction_is_noted_once_with_advice_that_would_work() {
    let notes =
        |file: &str, csv: &str| elves().write(file, csv).run(&["import", file]).exits(0).stderr;
    let named = |faction| notes("a.csv", &format!("faction,id,line,defence\n{faction},imp,1,1"));
    assert_eq!(named("elfs"), "note: `elfs` is a new faction; did you mean the faction `elves`?\n");
    assert_eq!(named("daemonkin"), "note: `daemonkin` is a new faction\n");
    assert_eq!(
        notes("spreadsheet.csv", "id,line,defence\nimp,1,1"),
        "note: `spreadsheet` is a new faction; if another faction is meant, give --faction\n"
    );
}

#[test]
fn a_dash_is_no_faction_type_or_id() {
    let csv = "faction,type,id,name,count\n-,-,-,Bowman,7";
    import(&elves(), csv, &["--faction", "elves"]).exits(0).prints("elves.archer.count 6 → 7");
    import(&elves(), csv, &[]).exits(2).complains("the faction is missing");
}

#[test]
fn a_tag_given_twice_is_imported_once() {
    let (folder, csv) = (elves(), "id,tags\narcher,wood; Wood");
    import(&folder, csv, &[]).exits(0).prints(r#"[] → ["wood"]"#);
    import(&folder, csv, &[]).exits(0).prints("Nothing to change");
}

#[test]
fn bad_cells_are_listed_from_left_to_right_and_a_list_cut_short_says_so() {
    let run = import(&elves(), "id,flags,line\narcher,x,y", &[]);
    let at = |column| run.stderr.find(column).unwrap();
    assert!(at("column B") < at("column C"));
    let rows: String = (0..1001).map(|n| format!("u{n},1,x\n")).collect();
    import(&elves(), &format!("id,line,defence\n{rows}"), &[])
        .exits(2)
        .complains("elves.csv was read no further than 1,000 faults");
}
