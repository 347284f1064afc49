//! What is underlined, and where.

use serde_json::{Value, json};

use super::{Editor, SHIELD, each, starter};
use crate::support::Folder;

const NONE: [&str; 0] = [];

#[test]
fn a_misspelt_property_is_underlined_explained_and_fixed_with_nothing_saved() {
    let mut editor = Editor::on(starter());
    let saved = editor.text(SHIELD);
    editor.write(SHIELD, &saved.replace("attack.kind", "attack.knid"));
    assert_eq!(
        editor.findings(SHIELD),
        ["5 «knid» an attack has no property `knid`; did you mean `kind`?"]
    );

    let actions = editor.ask("codeAction", SHIELD, &editor.marked(SHIELD, "kn‸id"), json!({}));
    let fixed = super::edited(
        &editor.text(SHIELD),
        &actions["result"][0]["edit"]["changes"][editor.uri(SHIELD)],
    );
    assert_eq!(fixed, saved);
    editor.write(SHIELD, &fixed);
    assert_eq!(editor.findings(SHIELD), NONE);
    assert_eq!(editor.folder.read(SHIELD), saved);
}

#[test]
fn they_are_those_of_check() {
    let mut editor = Editor::on(starter());
    let faults = [
        ("factions/goblins.toml", "defence = 1", "defnce = 1"),
        ("factions/orcs.toml", "line = 1", "line = "),
        ("scripts/magic/webs.rhai", "\"game\"", "\"gmae\""),
        ("scripts/glory/boast.rhai", "fn ", "fn x"),
        ("scenarios/actions/conjure.scenario", "do p1 conjure", "od p1 conjure"),
        ("languages/fr.toml", "\"Dwarves\"", "\"Dwarfs\""),
    ];
    for (path, right, wrong) in faults {
        editor.write(path, &editor.text(path).replacen(right, wrong, 1));
    }
    editor.lens(faults[4].0);
    let mut shown = Vec::new();
    for (uri, all) in &editor.client.diagnostics {
        shown.extend(each(all).map(|it| {
            let start = &it["range"]["start"];
            let [line, column] = ["line", "character"].map(|key| start[key].as_u64().unwrap() + 1);
            json!([editor.path(&json!(uri)), line, column, it["severity"] == 1, it["message"]])
        }));
    }
    editor.apply(&Value::Null);
    let report = editor.folder.run(&["check", "--format", "json"]).json();
    let checked = each(&report["diagnostics"]).map(|it| {
        let words: Vec<_> =
            [&it["message"], &it["hint"]].into_iter().filter_map(Value::as_str).collect();
        json!([it["file"], it["line"], it["column"], it["severity"] == "error", words.join("; ")])
    });
    assert!(shown.len() >= faults.len());
    assert_eq!(shown, checked.collect::<Vec<_>>());
}

#[test]
fn an_edit_shows_in_other_files_until_it_is_dropped() {
    let folder = Folder::project();
    folder.write("scripts/aegis.rhai", "const n = 1;\nfn on_deploy(me) {}");
    folder.write("factions/élite.toml", "\u{feff}extends = 'red'\r\n[units.épée] # 🗡\r\nline = 1\r\ndefence = 1\r\nabilities = ['aegis n=2']\r\n");
    let mut editor = Editor::on(folder);
    let errors = |editor: &mut Editor| -> Vec<_> {
        editor
            .findings("factions/élite.toml")
            .into_iter()
            .filter(|it| it.contains("aegis"))
            .collect()
    };
    editor.write("scripts/aegis.rhai", "const m = 1;\nfn on_deploy(me) {}");
    assert!(errors(&mut editor)[0].starts_with("5 «n» unknown parameter `n` of `aegis`"));
    editor.close("scripts/aegis.rhai");
    assert_eq!(errors(&mut editor), NONE);
}

#[test]
fn columns_count_as_the_editor_does() {
    let line = "fn on_deploy(me) { log(\"é e\u{301} 🐉\"); me.defnce; }";
    let mut editor = Editor::on(starter());
    for text in [format!("\u{feff}{line}"), format!("// 🐉\r\n\r\n{line}\r\n")] {
        editor.write(SHIELD, &text);
        assert!(
            editor.findings(SHIELD).iter().any(|it| it.contains(" «defnce» a Unit has no")),
            "{text}"
        );
    }
    editor.write(
        "factions/new.toml",
        "extends = 'orcs'\nunits.épée = { name = '🗡', line = 1,\u{a0}defnce = 1 }",
    );
    assert!(editor.findings("factions/new.toml").iter().any(|it| it.starts_with("2 «defnce»")));

    let before = &line[..line.find("defnce").unwrap()];
    for (encoding, column) in [("utf-8", before.len()), ("utf-32", before.chars().count())] {
        let mut editor =
            Editor::with(starter(), json!({ "general": { "positionEncodings": [encoding] } }));
        editor.write(
            "scripts/new.rhai",
            &format!("//\r{}", line.replace("on_deploy", "prevent_destroy")),
        );
        editor.lens("scripts/new.rhai");
        let found =
            each(&editor.client.diagnostics[&editor.uri("scripts/new.rhai")]).last().unwrap();
        assert_eq!(found["range"]["start"], json!({ "line": 1, "character": column + 6 }));
    }
}

#[test]
fn a_scenario_says_whether_it_passes_at_the_failing_line() {
    const PATH: &str = "scenarios/actions/conjure.scenario";
    let mut editor = Editor::on(starter());
    let saved = editor.text(PATH);
    editor.write(PATH, &saved);
    assert_eq!((editor.lens(PATH), editor.findings(PATH)), ("✓ Passes".to_owned(), vec![]));

    editor.write(PATH, &saved.replace("len() == 2", "len() == 3 # two"));
    assert_eq!(editor.lens(PATH), "✗ Fails at line 8");
    assert!(editor.findings(PATH)[0].starts_with("8 «expect p1.army.len() == 3» "));

    editor.write(PATH, &format!("{saved}save made\npin made\n"));
    assert!(editor.lens(PATH).contains("out of date"), "{:?}", editor.findings(PATH));
    assert_eq!(editor.findings(PATH), NONE);

    editor.write(PATH, &saved);
    let script = editor.text("scripts/actions/conjure.rhai");
    editor.write(
        "scripts/actions/conjure.rhai",
        &script.replace("me.summon", "me.add_tokens(1); me.summon"),
    );
    assert_eq!(editor.lens(PATH), "✗ Differs from its snapshot at line 5");
    assert!(
        editor.findings(PATH)[0]
            .starts_with("5 «do p1 conjure» its events differ from its snapshot\nnow: p1 ")
    );
    let files = crate::support::files_under(editor.folder.path());
    assert!(
        files
            .iter()
            .all(|path| !path.ends_with("conjure.snap.new") && !path.ends_with("made.scenario"))
    );
}

#[test]
fn a_slow_scenario_holds_up_nothing() {
    const PATH: &str = "scenarios/slow.scenario";
    let mut editor = Editor::on(starter());
    editor.write(PATH, "new humans orcs\nodds p1.tokens --games 1000000 --bot search\n");
    editor.write(SHIELD, &editor.text(SHIELD).replace("kind", "knid"));
    assert_eq!(editor.findings(SHIELD).len(), 1);
    editor.write(PATH, "new humans orcs\nexpect false\n");
    assert_eq!(editor.lens(PATH), "✗ Fails at line 2");
}

#[test]
fn a_file_that_another_program_saves_is_read_again() {
    let mut editor = Editor::on(starter());
    assert_eq!(editor.findings(SHIELD), NONE);
    editor.folder.write(SHIELD, editor.text(SHIELD).replace("kind", "knid"));
    let uri = editor.uri(SHIELD);
    editor
        .client
        .until(|it| it["params"]["uri"] == uri && it["params"]["diagnostics"] != json!([]));
    assert_eq!(editor.findings(SHIELD).len(), 1);
}

#[test]
fn each_file_is_checked_with_the_project_that_it_is_in() {
    let folder = Folder::empty();
    for project in ["one", "my sets/two"] {
        folder.run(&["init", project]).exits(0);
    }
    folder.run(&["-C", "one", "add", "starter"]).exits(0);
    let mut editor = Editor::on(folder);
    let faction = "extends = 'knights'\nabilities = ['hoard']";
    editor.write("one/factions/new.toml", &faction.replace("hoard", "starter:underdog"));
    editor.write("my sets/two/factions/new.toml", faction);
    editor.write("loose.rhai", "fn (");
    assert!(editor.findings("one/factions/new.toml").iter().all(|it| !it.contains("unknown")));
    assert!(
        editor.findings("my sets/two/factions/new.toml")[0]
            .starts_with("2 «hoard» unknown ability")
    );
    assert_eq!(editor.findings("loose.rhai"), NONE);

    editor
        .write("one/packs/starter/scripts/house/underdog.rhai", "fn defence(me, value) { value }");
    assert!(editor.findings("one/factions/new.toml").iter().any(|it| it.contains("can never run")));
}

#[test]
fn a_fault_with_no_line_is_shown_in_the_file_that_it_names() {
    let mut editor = Editor::on(starter());
    editor.write("factions/new.toml", "a\0b\0\0");
    assert!(editor.findings("factions/new.toml")[0].contains("not a text file"));
}
