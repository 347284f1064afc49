//! Quick fixes.

use serde_json::{Value, json};

use super::{Editor, SHIELD, cards, each, edited};

impl Editor {
    fn actions(&mut self, path: &str, marked: &str) -> Vec<Value> {
        each(&self.ask("codeAction", path, marked, json!({}))["result"]).cloned().collect()
    }
}

#[test]
fn the_nearest_match_replaces_only_the_wrong_word() {
    let mut editor = Editor::on(cards());
    let (faction, scenario) = ("factions/new.toml", "scenarios/new.scenario");
    for (path, marked, wrong, right) in [
        (
            faction,
            "extends = 'orcs'\nunits.é = { line = 1, defence = 1, abilities = ['she‸ild 2'] }",
            "sheild",
            "shield",
        ),
        (faction, "extends = 'orcs'\n[units.a]\nline = 1\n‸defnce = 1", "defnce", "defence"),
        (faction, "‸extends = \"Orks\"", "Orks", "orcs"),
        (scenario, "new orcs humans\nexpe‸t true", "expet", "expect"),
        (scenario, "new orcs humans\nset p1.armi‸ x", "armi", "army"),
        (scenario, "new orcs goblins\n‸set p2.army slinger runnt", "runnt", "runt"),
        (scenario, "new orcs humans\nexpect p1.‸tokns == 0", "tokns", "tokens"),
        (SHIELD, "const amount = 1;\nfn defenc‸e_(me, value) { value }", "defence_", "defence"),
        (SHIELD, "const amount = 1;\nfn on_deploy(me) { me.silence(\"ro‸nd\") }", "rond", "round"),
        (SHIELD, "//! +{amo‸nt}\nconst amount = 1;\nfn on_deploy(me) {}", "amont", "amount"),
    ] {
        editor.write(path, &marked.replace('‸', ""));
        editor.lens(path);
        let actions = editor.actions(path, marked);
        assert_eq!(
            actions.first().map(|it| &it["title"]),
            Some(&json!(format!("Change to `{right}`"))),
            "{marked}"
        );
        let text = editor.text(path);
        assert_eq!(
            edited(&text, &actions[0]["edit"]["changes"][editor.uri(path)]),
            text.replace(wrong, right)
        );
    }
}

#[test]
fn a_script_that_is_created_suits_where_it_is_listed() {
    let mut editor = Editor::on(cards());
    for (path, marked, id) in [
        (
            "factions/a.toml",
            "extends = 'goblins'\n[units.runt]\nabilities = ['rampa‸ge 2 loud=true']",
            "rampage",
        ),
        (
            "factions/b.toml",
            "extends = 'goblins'\n[cards.x]\ninitiative = 999\nactions = ['shoot | ‸stampede runt']",
            "stampede",
        ),
        ("kharnage.toml", "house = ['cur‸few']", "curfew"),
    ] {
        let create = editor.actions(path, marked).pop().unwrap();
        assert_eq!(create["title"], format!("Create the script scripts/{id}.rhai"));
        editor.apply(&create["edit"]);
        editor.folder.run(&["check"]).exits(0);
    }
    let script = editor.text("scripts/rampage.rhai");
    assert!(
        script.contains("const amount = 2;\nconst loud = true;\n")
            && script.contains("fn on_deploy(me) {"),
        "{script}"
    );

    let no_files = json!({ "workspace": { "workspaceEdit": { "resourceOperations": [] } } });
    assert!(
        Editor::with(cards(), no_files).actions("kharnage.toml", "house = ['cur‸few']").is_empty()
    );
}
