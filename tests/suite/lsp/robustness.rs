//! Nothing that an editor sends ends the server.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use serde_json::{Value, json};

use super::navigation::namesakes;
use super::{Editor, server};
use crate::support::repository;

#[test]
fn no_broken_text_ends_the_server_or_makes_it_panic() {
    let samples = [
        ("factions/red.toml", "factions/goblins.toml"),
        ("kharnage.toml", "kharnage.toml"),
        ("scripts/spear.rhai", "scripts/house/hire_mercenaries.rhai"),
        ("scripts/_shared.rhai", "scripts/gold/eviction.rhai"),
        ("scenarios/both.scenario", "scenarios/house/hire_mercenaries.scenario"),
        ("languages/fr.toml", "factions/tavern.toml"),
    ];
    let scraps = "\" ' ` ${ } { ( ) [ ] # #\" // /* . , = | \\ \r \n é e\u{301} 🐉 \u{feff} \u{a0} İ \0 fn \"\"\" --set as * : spear red";
    let scraps: Vec<_> = scraps.split(' ').chain([" "]).collect();
    let methods = [
        "completion",
        "hover",
        "definition",
        "references",
        "prepareRename",
        "codeAction",
        "rename",
    ];
    let cases = std::env::var("KHARNAGE_CASES").map_or(100, |cases| cases.parse().unwrap());

    let mut editor = Editor::on(namesakes());
    let mut chance = Pcg32::seed_from_u64(17);
    for _ in 0..cases {
        let (path, sample) = samples[chance.random_range(..samples.len())];
        let mut text = match editor.folder.has(path) && chance.random() {
            true => editor.folder.read(path),
            false => std::fs::read_to_string(repository().join(sample)).unwrap(),
        };
        let mut at = 0;
        for _ in 0..chance.random_range(1..5) {
            at = text.floor_char_boundary(chance.random_range(..=text.len()));
            let end =
                text.floor_char_boundary(at + [0, 0, 1, 8, 9999][chance.random_range(..5usize)]);
            let scrap = scraps[chance.random_range(..scraps.len())];
            text.replace_range(at..end, scrap);
            at += if chance.random() { scrap.len() } else { 0 };
        }
        text.insert(at, '‸');
        for method in methods {
            let response = editor.ask(method, path, &text, json!({ "newName": "other" }));
            // A rename may be refused.
            let is_fine = response.get("result").is_some() || response["error"]["code"] == -32803;
            assert!(is_fine, "{method} in {path} gave {response} for {text:?}");
        }
        if chance.random() {
            editor.close(path);
        }
    }
    assert_eq!(editor.client.leave(), (Some(0), String::new()));
}

#[test]
fn text_that_is_very_deep_or_long_gets_an_answer() {
    let mut editor = Editor::on(namesakes());
    for (path, start) in [
        ("scripts/x.rhai", "fn action(me) { "),
        ("factions/x.toml", "abilities = "),
        ("scenarios/x.scenario", "expect "),
    ] {
        for piece in ["(", "[", "{a=", "`${", "a.", "\"a\","] {
            for method in ["completion", "hover"] {
                let marked = format!("{start}{}me.‸a", piece.repeat(2_000));
                assert!(
                    editor.ask(method, path, &marked, json!({})).get("result").is_some(),
                    "{path} {piece}"
                );
            }
        }
        editor.close(path);
    }
    assert_eq!(editor.client.leave(), (Some(0), String::new()));
}

#[test]
fn a_malformed_message_gets_an_error_and_the_session_goes_on() {
    let mut client = server();
    assert_eq!(client.request("textDocument/hover", json!({}))["error"]["code"], -32002);
    assert!(
        client.request("initialize", json!({ "capabilities": { "general": 7 } }))["result"]
            .is_object()
    );
    client.write("nonsense\r\n\r\nContent-Length: many\r\n\r\n{}");
    for (body, code) in [("{ not JSON", -32700), ("[1]", -32600)] {
        client.send(body);
        assert_eq!(client.until(|message| message["error"].is_object())["error"]["code"], code);
    }
    client.notify("textDocument/didChange", json!(null));
    client.notify("$/cancelRequest", json!({ "id": 1 }));
    assert_eq!(client.request("textDocument/hover", json!([]))["error"]["code"], -32602);
    assert_eq!(client.request("textDocument/unheardOf", json!({}))["error"]["code"], -32601);
    let nowhere = json!({ "textDocument": { "uri": "untitled:1" }, "position": { "line": 9, "character": 9 } });
    assert_eq!(client.request("textDocument/hover", nowhere).get("result"), Some(&Value::Null));
    assert_eq!(client.leave(), (Some(0), String::new()));
}

#[test]
fn ranges_and_halves_of_emoji_are_taken_in() {
    const PATH: &str = "scripts/spear.rhai";
    let mut editor = Editor::on(namesakes());
    editor.write(PATH, "const what = \"spear\";\r\nfn action(me) { log(\"🐉\"); me.hand; }");
    let change = |line, from, to, text| {
        let range = [from, to].map(|character| json!({ "line": line, "character": character }));
        json!({ "range": { "start": range[0], "end": range[1] }, "text": text })
    };
    let changes = [change(1, 30, 34, "hnad"), change(1, 21, 21, "HALF"), change(99, 0, 5, "\n")];
    let params = json!({ "textDocument": { "uri": editor.uri(PATH) }, "contentChanges": changes });
    let message = json!({ "method": "textDocument/didChange", "params": params }).to_string();
    editor.client.send(message.replace("HALF", "\\ud83d"));
    editor
        .open
        .insert(PATH.to_owned(), editor.text(PATH).replace("hand", "hnad").replace('🐉', "�🐉"));
    assert_eq!(
        editor.findings(PATH),
        ["2 «hnad» a Player has no property `hnad`; did you mean `hand`?"]
    );
}
