//! After a rename the project is as sound as before.

use serde_json::{Value, json};

use super::navigation::namesakes;
use super::{Editor, SHIELD, cards, starter};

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
