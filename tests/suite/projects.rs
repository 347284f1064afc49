//! Which project a command finds, and factions and scripts as people save them.

use crate::support::{Folder, kharnage};

#[test]
fn the_project_is_the_named_one_else_the_files_else_the_working_directorys_else_the_starter_set() {
    let folder = Folder::empty();
    for id in ["one", "two"] {
        folder.write(format!("{id} é/kharnage.toml"), "");
        folder.write(format!("{id} é/factions/{id}.toml"), "cards.a.initiative = 1");
        folder.write(format!("{id} é/deep/new.scenario"), format!("new {id} {id}"));
    }
    let deep = folder.path().join("one é/deep");
    kharnage(&deep, &[], "new one one").exits(0);
    kharnage(&deep, &[], "new humans humans").exits(2).complains("unknown faction");
    kharnage(&deep, &["run", "../../two é/deep/new.scenario"], "").exits(0);
    kharnage(&deep, &["-C", "..", "run", "../../two é/deep/new.scenario"], "").exits(2);
    folder.play("new humans dwarves").exits(0);
    folder.run(&["-C", "one é/deep", "check"]).exits(2).complains("it has no kharnage.toml");
}

#[test]
fn factions_and_scripts_give_the_same_game_however_they_were_saved() {
    let faction = "[units.épée]\n  name = \"Épée\"\n  line = 1\n  defence = 1\n  \
                   abilities = [\"égide 2\"]\n[cards.a]\ninitiative = 1\n";
    let script = "//! +{amount} Défense.\nconst amount = 1;\nfn defence(me, value) {\n  \
                  if me.name == \"Épée\" { value + amount } else { value }\n}\n";
    fn utf16(text: &str) -> Vec<u8> {
        text.encode_utf16().flat_map(u16::to_le_bytes).collect()
    }
    let ways: [fn(&str) -> Vec<u8>; 9] = [
        |text| text.into(),
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        |text| utf16(&format!("\u{feff}{text}")),
        utf16,
        |text| text.chars().map(|c| c as u8).collect(),
        |text| text.replace("  ", "\t").replace('\n', " \n").into(),
        |text| text.replace(' ', "\u{a0}").into(),
        |text| text.trim_end().into(),
        |text| text.replace('é', "e\u{301}").replace('É', "E\u{301}").into(),
    ];
    for save in ways {
        let folder = Folder::empty();
        folder.write("kharnage.toml", save("format = 1\n"));
        folder.write("factions/FÉES.TOML", save(faction)).write("scripts/Égide.Rhai", save(script));
        folder.play("new fées fées\nset p1.army épée\nexpect p1.army[0].defence == 3").exits(0);
    }
}

#[test]
fn quotes_are_blamed_only_where_removing_them_would_work() {
    let complaint = |set| {
        let run = Folder::project().run(&["check", "--set", set]);
        run.stdout + &run.stderr
    };
    assert!(complaint("rules.shout='true'").contains("remove the quotes"));
    for set in ["rules.shout='1'", "rules.rounds='true'"] {
        let complaint = complaint(set);
        assert!(complaint.contains("not text") && !complaint.contains("quotes"), "{complaint}");
    }
}
