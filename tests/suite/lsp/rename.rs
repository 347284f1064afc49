//! After a rename the project is as sound as before.

use serde_json::{Value, json};

use super::navigation::namesakes;
use super::{Editor, SHIELD, cards, starter};
use crate::support::Folder;

impl Editor {
    fn try_rename(&mut self, path: &str, words: &str, name: &str) -> Value {
        self.ask("rename", path, &self.marked(path, words), json!({ "newName": name }))
    }

    #[track_caller]
    fn rename(&mut self, path: &str, words: &str, name: &str) {
        let response = self.try_rename(path, words, name);
        assert_eq!(response["error"], Value::Null);
        self.apply(&response["result"]);
    }
}

#[test]
fn the_starter_set_passes_after_renames() {
    let mut editor = Editor::on(starter());
    editor.rename(SHIELD, "//! ‸+", "Parry");
    editor.rename("scripts/magic/webs.rhai", "\"web‸bed\"", "stuck");
    // A script has this id too.
    editor.rename("factions/humans.toml", "units.kni‸ght", "knighted");
    editor.rename("factions/mercenaries.toml", "units.‸ogre", "ogré");
    assert_eq!(editor.client.shown, [""; 0]);
    editor.folder.run(&["check", "--strict"]).exits(0);
    editor.folder.run(&["test"]).exits(0);
    assert!(editor.folder.has("scripts/defence/parry.rhai") && !editor.folder.has(SHIELD));
    assert!(editor.folder.has("scripts/attack/knight.rhai"));
    assert!(
        editor
            .text("languages/fr.toml")
            .contains("[scripts.parry]\nname.from = \"Parry\"\nname.to = \"Bouclier\"")
    );
    assert!(editor.text("scripts/muster/promotion.rhai").contains("rank = \"knighted\""));
}

#[test]
fn a_rename_that_changes_a_deal_says_so() {
    let mut editor = Editor::on(starter());
    editor.rename("factions/goblins.toml", "units.‸slinger", "a_slinger");
    assert!(
        editor.client.shown[0].contains("scenarios/factions/set_up.scenario"),
        "{:?}",
        editor.client.shown
    );
    editor.folder.run(&["test"]).exits(0);
}

#[test]
fn only_the_one_of_several_namesakes_is_renamed() {
    let folder = namesakes();
    folder.run(&["test", "--update"]).exits(0);
    for path in ["scenarios/both.scenario", "scenarios/both.snap"] {
        folder.write(path, folder.read(path).replace('\n', "\r\n"));
    }
    let mut editor = Editor::on(folder);
    editor.rename("factions/pink.toml", "units.‸spear", "pike");
    editor.rename("factions/red.toml", "cards.‸call", "cry");
    editor.rename("scenarios/both.scenario", "as ‸guest", "visitor");
    assert_eq!(
        editor.text("scenarios/both.scenario").replace("\r\n", "|"),
        "new red blue --empty --set red.pike.defence=3 # spear|set p1.army pike*2|set p2.army spear red.pike as visitor|\
         do p1 spear|expect p1.army.ids[0] == \"pike\"|expect unit(\"visitor\").id != \"\"|"
    );
    assert!(
        editor
            .text("factions/red.toml")
            .ends_with("[cards.cry]\ninitiative = 5\nactions = ['spear pike']\n")
    );
    assert!(
        editor
            .text("scripts/spear.rhai")
            .ends_with("\"pike\";\nfn action(me) { me.summon(what); log(\"spear\"); }\n")
    );
    assert!(editor.text("factions/blue.toml").starts_with("[units.spear]"));
    assert!(!editor.text("scenarios/both.snap").replace("\r\n", "").contains('\n'));
    editor.folder.run(&["test"]).exits(0);
}

#[test]
fn a_word_that_could_mean_two_things_is_left_and_reported() {
    let folder = namesakes();
    folder.write(
        "scripts/hunt.rhai",
        "fn worth(me, value) {\n    if me.id == \"spear\" { 2 } else { value }\n}",
    );
    let mut editor = Editor::on(folder);
    editor.rename("factions/blue.toml", "units.‸spear", "pike");
    assert!(editor.text("scripts/hunt.rhai").contains("\"spear\""));
    assert_eq!(
        editor.client.shown,
        ["`spear` could also mean something else, and was left as it is, at scripts/hunt.rhai:2."]
    );
}

#[test]
fn a_string_whose_use_is_not_known_is_left_and_reported() {
    let helper = "private fn near(me, word) { me.allies.some(|it| it.has(word)) }";
    for (definition, body) in [
        ("'‸shield", "if near(me, \"shield\") { me.owner.add_tokens(1); }"),
        ("'‸shield", "for word in [\"shield\"] { if near(me, word) { me.owner.add_tokens(1); } }"),
        ("units.‸herald", "me.owner.add_tokens(#{ herald: 1 }[me.id] ?? 0);"),
        ("units.‸herald", "log(me.id); for tag in [\"herald\"] { me.has(tag); }"),
        ("units.‸herald", "if near(me, \"herald\") { me.owner.summon(\"wall\"); }"),
    ] {
        let (folder, script) =
            (Folder::empty(), format!("{helper}\nfn on_deploy(me) {{ {body} }}"));
        let units = "[units.herald]\nline = 1\ndefence = 1\ntags = ['herald']\nabilities = ['cry']\n\
            [units.wall]\nline = 1\ndefence = 1\nabilities = ['shield']\n[cards.wait]\ninitiative = 1\n";
        folder.write("kharnage.toml", "").write("factions/red.toml", units);
        folder.write("scripts/cry.rhai", &script).write("scripts/shield.rhai", "//! A mark.");
        folder.write(
            "scenarios/it.scenario",
            "new red red --empty\nset p1.army wall\ndeploy p1 herald\n",
        );
        folder.run(&["test", "--update"]).exits(0);
        let tokens = |folder: &Folder| folder.read("scenarios/it.snap").contains("token");
        let (before, mut editor) = (tokens(&folder), Editor::on(folder));
        editor.rename("factions/red.toml", definition, "other");
        assert_eq!(editor.text("scripts/cry.rhai"), script);
        assert!(editor.client.shown[0].contains("left as it is, at scripts/cry.rhai:2"), "{body}");
        assert_eq!(tokens(&editor.folder), before, "{body}");
    }
}

#[test]
fn a_game_that_changes_for_no_known_reason_keeps_its_snapshot() {
    let folder = namesakes();
    let script = "fn action(me) { if me.army[0].id == \"spe\" + \"ar\" { me.add_tokens(1); } }";
    folder.write("scripts/built.rhai", script);
    folder.write(
        "scenarios/built.scenario",
        "new blue red --empty\nset p1.army spear\ndo p1 built\n",
    );
    folder.run(&["test", "--update"]).exits(0);
    let mut editor = Editor::on(folder);
    editor.rename("factions/blue.toml", "units.‸spear", "spike");
    assert_eq!(editor.client.shown, ["These scenarios no longer pass: scenarios/built.scenario."]);
    assert!(editor.text("scenarios/built.snap").contains("token"));
}

#[test]
fn names_in_overrides_are_renamed() {
    let folder = namesakes();
    let line = |unit: &str, script: &str| {
        format!(
            "new red blue --set red.units.{unit}.count=2 --set=red.call.{script}.what={unit} \
             --set 'red.call.actions=[\"shoot | {script} {unit}\"]' --set blue.spear.line=2\n"
        )
    };
    folder.write("scenarios/set.scenario", line("spear", "spear"));
    let mut editor = Editor::on(folder);
    editor.rename("factions/red.toml", "units.‸spear", "pike");
    editor.rename("factions/red.toml", "'‸spear", "muster");
    assert_eq!(editor.text("scenarios/set.scenario"), line("pike", "muster"));
    editor.folder.run(&["run", "scenarios/set.scenario"]).exits(0);
}

#[test]
fn a_snapshot_that_cannot_be_brought_along_is_named() {
    let folder = namesakes();
    folder.run(&["test", "--update"]).exits(0);
    let mut editor = Editor::on(folder);
    editor.write("factions/blue.toml", "[units.spear]\nline = ");
    editor.rename("factions/red.toml", "units.‸spear", "pike");
    assert!(editor.text("scenarios/both.scenario").contains("pike*2"));
    assert!(editor.client.shown[0].ends_with("did not pass: scenarios/both.snap."));
}

#[test]
fn a_rename_that_would_break_the_project_is_refused() {
    let folder = cards();
    folder.run(&["add", "starter"]).exits(0);
    folder.write("factions/new.toml", "extends = 'starter:goblins'\n[units.runt]\n");
    folder.write("scenarios/named.scenario", "new goblins goblins\nset p1.army runt as hero\n");
    let mut editor = Editor::on(folder);
    for (path, words, name, why) in [
        ("factions/goblins.toml", "units.‸runt", "hero", "a Unit in scenarios/named.scenario"),
        ("scenarios/named.scenario", "as ‸hero", "slinger", "already means a Unit of goblins"),
        (SHIELD, "‸//!", "runt", "already means a tag"),
        (SHIELD, "‸//!", "con", "a device to Windows"),
        ("factions/goblins.toml", "units.‸runt", "two words", "cannot be an id"),
        ("factions/goblins.toml", "units.‸runt", "../up", "cannot be an id"),
        ("factions/goblins.toml", "units.‸runt", "Slinger", "already means a Unit of goblins"),
        ("factions/goblins.toml", "units.‸runt", "p2", "already means"),
        ("factions/goblins.toml", "li‸ne", "row", "only the id of"),
        ("factions/new.toml", "units.‸runt", "imp", "belongs to the pack `starter`"),
        (SHIELD, "‸//!", "flying", "already means the script scripts/defence/flying.rhai"),
        (SHIELD, "‸//!", "shoot", "an action of the rules"),
        (SHIELD, "const am‸ount", "n", "only the id of"),
    ] {
        let response = editor.try_rename(path, words, name);
        assert!(
            response["error"]["message"].as_str().is_some_and(|it| it.contains(why)),
            "{name}: {response}"
        );
    }
}
