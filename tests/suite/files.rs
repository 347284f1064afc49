//! A whole project under names as people and their systems spell them.

use std::fs;

use crate::support::{Folder, kharnage};

const FACTION: &str = "art = 'my art/épée.svg'\n[units.pawn]\nline = 1\ndefence = 1\n\
                       abilities = ['égide']\n[cards.go]\ninitiative = 1\n[cards.start]\ninitiative = 0\n";
const ART: &str = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 9 9'/>";

/// Every file's path goes through `spell`. What the files say stays as it is.
fn project(spell: fn(&str) -> String) -> (Folder, std::path::PathBuf) {
    let folder = Folder::empty();
    for (path, text) in [
        ("kharnage.toml", "format = 1"),
        ("factions/fées.toml", FACTION),
        ("scripts/mes règles/égide.rhai", "//! +1.\nfn defence(me, value) { value + 1 }"),
        ("scenarios/mon été/début.scenario", "new fées fées --empty\nset p1.army pawn"),
        ("scenarios/mon été/suite.scenario", "load début\nexpect p1.army[0].defence == 2"),
        ("my art/épée.svg", ART),
    ] {
        folder.write(spell(&format!("mon été/{path}")), text);
    }
    let root = folder.path().join(spell("mon été"));
    (folder, root)
}

#[test]
fn paths_work_with_spaces_and_accents_composed_or_not_and_in_capitals() {
    let spellings: [fn(&str) -> String; 3] = [
        str::to_owned,
        |path| path.replace('é', "e\u{301}").replace('è', "e\u{300}"),
        str::to_uppercase,
    ];
    for spell in spellings {
        let (_folder, root) = project(spell);
        kharnage(&root, &["test", "--update"], "").exits(0);
        kharnage(&root, &["test", "début"], "").exits(0).prints("1 passed");
        kharnage(&root, &["check"], "").exits(0);
        kharnage(&root, &["run", &spell("scenarios/mon été/suite.scenario")], "").exits(0);
        kharnage(&root, &["print", "fées", "-o", "mes cartes é.pdf"], "").exits(0);
        kharnage(&root, &[], "new fées fées\npin pinned").exits(0);
        kharnage(&root, &["new", "faction", "trolls"], "").exits(0);
        kharnage(&root, &["test"], "").exits(0).prints("3 passed");
    }
}

#[test]
fn backups_and_hidden_files_of_every_kind_are_ignored() {
    let (_folder, root) = project(str::to_owned);
    kharnage(&root, &["test", "--update"], "").exits(0);
    let results = || ["check", "test"].map(|verb| kharnage(&root, &[verb], "").exits(0).stdout);
    let clean = results();
    for kind in ["factions/toml", "scripts/rhai", "scenarios/scenario", "scenarios/snap"] {
        let (shelf, extension) = kind.split_once('/').unwrap();
        for name in
            ["._a.?", ".#a.?", "#a.?#", "a.?~", "a.?.bak", "~$a.?", ".old/a.?", "__MACOSX/a.?"]
        {
            let path = root.join(shelf).join(name.replace('?', extension));
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, b"\0\x05junk").unwrap();
        }
    }
    assert_eq!(results(), clean);
}

#[test]
fn a_curly_quote_is_named_in_every_kind_of_file() {
    for (path, text) in [
        ("factions/fées.toml", "name = “Fées”"),
        ("scripts/mes règles/égide.rhai", "fn on_deploy() { log(“a”) }"),
        ("scenarios/mon été/début.scenario", "new fées fées\nexpect p1.faction == “fées”"),
        ("scenarios/mon été/début.scenario", "new fées fées\nload “my game”"),
    ] {
        let (_folder, root) = project(str::to_owned);
        fs::write(root.join(path), text).unwrap();
        kharnage(&root, &["run", "scenarios/mon été/début.scenario"], "").complains("curly");
    }
}
