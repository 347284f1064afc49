//! Hover, definitions and references.

use serde_json::json;

use super::{Editor, SHIELD, cards, each, stretch};
use crate::support::Folder;

impl Editor {
    fn hover(&mut self, path: &str, marked: &str) -> String {
        let hover = self.ask("hover", path, marked, json!({}));
        hover["result"]["contents"]["value"].as_str().unwrap_or_default().to_owned()
    }

    /// Each as `PATH:LINE word`.
    fn places(&mut self, method: &str, path: &str, marked: &str) -> Vec<String> {
        let params = json!({ "context": { "includeDeclaration": true } });
        let places = self.ask(method, path, marked, params);
        let shown = each(&places["result"]).map(|place| {
            let (path, line) = (self.path(&place["uri"]), &place["range"]["start"]["line"]);
            let word = stretch(&self.text(&path), &place["range"]).to_owned();
            format!("{path}:{} {word}", line.as_u64().unwrap() + 1).trim_end().to_owned()
        });
        shown.collect()
    }
}

#[test]
fn hover_gives_the_reference_and_the_card_text() {
    let mut editor = Editor::on(cards());
    let (faction, scenario) = ("factions/new.toml", "scenarios/new.scenario");
    for (path, marked, wanted) in [
        (faction, "[units.a]\nabilities = [\"shi‸eld 3\"", "**Shield.** +3 Defence against shots."),
        (faction, "[units.a]\nabilities = ['shield amount=‸4']", "+4 Defence against shots."),
        (faction, "[units.a]\nabilities = ['shi‸eld oops']", "+1 Defence against shots."),
        (faction, "[cards.a]\nactions = ['shoot | reinf‸orce 2']", "**Reinforce 2.**"),
        (faction, "[units.a]\ndef‸ense = ", "The combat points that destroy it."),
        (
            faction,
            "[units.‸a]\nname = '<b>[x](y)'\nline = 2",
            "**\\<b\\>\\[x\\](y).** 1 Unit of new: line 2",
        ),
        (
            scenario,
            "new goblins humans\nset p1.army ru‸nt*2",
            "10 Units of goblins: line 1, Defence 1",
        ),
        (scenario, "new goblins humans\ngive runt sh‸ield 5", "+5 Defence"),
        (scenario, "reject ki‸ll runt", "kill UNIT…"),
        (scenario, "expect p1.ar‸my == []", "By line, then by arrival."),
        (
            SHIELD,
            "fn ally_def‸ence(me",
            "fn ally_defence(me, unit, value, attack)\n```\n\nA Unit's Defence",
        ),
        (SHIELD, "fn worth(me) { me.bo‸ost(", "unit.boost(stat, n, until)\n```\n\nAdds `n` to its"),
        (SHIELD, "fn worth(me) { me.owner.li‸ne(1) }", "player.line(n)  // gives a list"),
        (SHIELD, "fn worth(me) { let p = me.owner; ‸p }", "`p` is a Player."),
        (SHIELD, "fn worth(me) { ro‸ll(6) }", "A number from 1 to `sides`."),
        (SHIELD, "fn worth(me) { me.attach(\"boun‸ty 7\", \"game\") }", "7"),
    ] {
        let hover = editor.hover(path, marked);
        assert!(hover.contains(wanted), "{marked} gave {hover}");
    }
    assert_eq!(editor.hover(SHIELD, "// def‸ence"), "");

    let mut editor = Editor::with(
        cards(),
        json!({ "textDocument": { "hover": { "contentFormat": ["plaintext"] } } }),
    );
    assert!(
        editor
            .hover(faction, "units.a.abilities = ['‸shield 3']")
            .starts_with("Shield. +3 Defence")
    );
}

/// Two factions with a `spear` each, one that inherits, and a script with a Unit's id.
pub fn namesakes() -> Folder {
    let folder = Folder::empty();
    let faction =
        "[units.spear]\nline = 1\ndefence = 1\ncount = 9\n[cards.start]\ninitiative = 0\n";
    folder.write("kharnage.toml", "").write("factions/blue.toml", faction);
    folder.write(
        "factions/red.toml",
        format!("{faction}[cards.call]\ninitiative = 5\nactions = ['spear spear']\n"),
    );
    folder.write("factions/pink.toml", "extends = 'red'\n[units.spear]\ndefence = 2\n");
    folder.write(
        "scripts/spear.rhai",
        "const what = \"spear\";\nfn action(me) { me.summon(what); log(\"spear\"); }\n",
    );
    let scenario = "new red blue --empty --set red.spear.defence=3 # spear\nset p1.army spear*2\nset p2.army spear red.spear as guest\n\
        do p1 spear\nexpect p1.army.ids[0] == \"spear\"\nexpect unit(\"guest\").id != \"\"\n";
    folder.write("scenarios/both.scenario", scenario);
    folder
}

#[test]
fn a_name_leads_to_its_own_definition() {
    let mut editor = Editor::on(namesakes());
    let scenario = "scenarios/both.scenario";
    for (path, words, wanted) in [
        (scenario, "p1.army sp‸ear", "factions/red.toml:1 spear"),
        (scenario, "p2.army spear‸", "factions/blue.toml:1 spear"),
        (scenario, "red.‸spear as", "factions/red.toml:1 spear"),
        (scenario, "do p1 ‸spear", "scripts/spear.rhai:1"),
        (scenario, "red bl‸ue", "factions/blue.toml:1"),
        (scenario, "unit(\"gu‸est", "scenarios/both.scenario:3 guest"),
        ("factions/red.toml", "'‸spear", "scripts/spear.rhai:1"),
        ("factions/red.toml", "'spear sp‸ear", "factions/red.toml:1 spear"),
        ("factions/pink.toml", "units.sp‸ear", "factions/red.toml:1 spear"),
        ("scripts/spear.rhai", "summon(wh‸at", "scripts/spear.rhai:1 what"),
    ] {
        assert_eq!(
            editor.places("definition", path, &editor.marked(path, words)),
            [wanted],
            "{words}"
        );
    }
}

#[test]
fn references_tell_namesakes_apart() {
    let mut editor = Editor::on(namesakes());
    let mut lines = |path: &str, words: &str| {
        let places = editor.places("references", path, &editor.marked(path, words));
        places.iter().map(|it| it.split(['/', ' ']).nth(1).unwrap()).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(lines("factions/blue.toml", "units.‸spear"), "blue.toml:1 both.scenario:3");
    assert_eq!(
        lines("factions/red.toml", "units.‸spear"),
        "pink.toml:2 red.toml:1 red.toml:9 both.scenario:1 both.scenario:2 both.scenario:3 both.scenario:5 spear.rhai:1"
    );
    assert_eq!(lines("scripts/spear.rhai", "‸log("), "");
    assert_eq!(
        lines("scripts/spear.rhai", "fn ‸action"),
        "red.toml:9 both.scenario:4 spear.rhai:1"
    );
}
