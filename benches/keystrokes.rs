//! How long an editor waits for `kharnage lsp`, from a keystroke to its diagnostics.
//!
//! It types in the starter set, and in a project ten times as large. Each keystroke makes a mistake
//! or mends it, and its answer is checked.

#[path = "support/binary.rs"]
mod binary;
#[path = "../tests/suite/lsp/client.rs"]
mod client;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Instant;

use binary::{SMALL, kharnage};
use client::{Client, uri_of};
use serde_json::json;

const KEYSTROKES: usize = if SMALL { 2 } else { 40 };

/// Each file that is typed in, with a word to misspell. All three are open at once.
const FILES: [(&str, &str, &str); 3] = [
    ("a script", "scripts/defence/shield.rhai", "attack.kind"),
    ("a faction", "factions/dwarves.toml", "defence"),
    ("a scenario", "scenarios/games/humans_against_dwarves.scenario", "\nexpect"),
];

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = walkdir::WalkDir::new(folder).into_iter();
    entries.map(|entry| entry.unwrap().into_path()).filter(|path| path.is_file()).collect()
}

/// The starter set, that many times. Each copy has its own factions, scripts and initiatives.
fn project(times: usize) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let run = |args| kharnage(folder.path(), args).output().unwrap();
    assert!(run(&["init", "--starter", "."]).status.success());
    let [factions, scripts, scenarios] =
        ["factions", "scripts", "scenarios"].map(|name| files_in(&folder.path().join(name)));
    let stem = |path: &PathBuf| path.file_stem().unwrap().to_str().unwrap().to_owned();
    let ids: BTreeSet<String> = factions.iter().chain(&scripts).map(stem).collect();
    for copy in 1..times {
        for path in factions.iter().chain(&scripts).chain(&scenarios) {
            let ends_word = |c: char| !c.is_alphanumeric() && c != '_';
            let text = fs::read_to_string(path).unwrap();
            let renamed = text.split_inclusive(ends_word).map(|piece| {
                match piece.trim_end_matches(ends_word) {
                    id if ids.contains(id) => piece.replacen(id, &format!("{id}{copy}"), 1),
                    _ => piece.to_owned(),
                }
            });
            let text = (renamed.collect::<String>())
                .replace("\ninitiative = ", &format!("\ninitiative = {copy}00"))
                .replace(&format!("initiative = {copy}000\n"), "initiative = 0\n");
            let name = format!("{}{copy}.{}", stem(path), path.extension().unwrap().display());
            fs::write(path.with_file_name(name), text).unwrap();
        }
    }
    let checked = run(&["check", "--strict"]);
    print!("{}", String::from_utf8_lossy(&checked.stdout));
    assert!(checked.status.success());
    folder
}

/// The median for each of [`FILES`], in milliseconds.
fn measure(times: usize) -> [f64; 3] {
    let folder = project(times);
    let mut client = Client::spawn(kharnage(folder.path(), &["lsp"]));
    client.request("initialize", json!({ "rootUri": uri_of(folder.path()), "capabilities": {} }));
    client.notify("initialized", json!({}));
    let open = FILES.map(|(what, path, word)| {
        let path = folder.path().join(path);
        let (uri, text) = (uri_of(&path), fs::read_to_string(&path).unwrap());
        client.notify(
            "textDocument/didOpen",
            json!({ "textDocument": { "uri": uri, "version": 0, "text": text } }),
        );
        client.request("textDocument/codeLens", json!({ "textDocument": { "uri": uri } }));
        (what, uri, [text.replacen(word, &format!("{word}x"), 1), text])
    });
    let medians = open.map(|(what, uri, texts)| {
        let keystroke = |(version, text): (usize, &String)| {
            let document = json!({ "uri": uri, "version": version });
            let start = Instant::now();
            client.notify(
                "textDocument/didChange",
                json!({ "textDocument": document, "contentChanges": [{ "text": text }] }),
            );
            client.until(|it| it["params"]["uri"] == uri && it["params"]["version"] == version);
            let milliseconds = start.elapsed().as_secs_f64() * 1000.0;
            assert_eq!(
                client.diagnostics[&uri] == json!([]),
                *text == texts[1],
                "{}",
                client.diagnostics[&uri]
            );
            milliseconds
        };
        let mut waits: Vec<f64> =
            (1..=KEYSTROKES).zip(texts.iter().cycle()).map(keystroke).collect();
        waits.sort_by(f64::total_cmp);
        let (median, worst) = (waits[KEYSTROKES / 2], waits[KEYSTROKES - 1]);
        println!("  a keystroke in {what:<12}{median:>9.1} ms, and at worst {worst:.1} ms");
        median
    });
    assert_eq!(client.leave().0, Some(0));
    medians
}

fn main() {
    let (usual, large) = (measure(1), measure(10));
    for (index, (what, ..)) in FILES.iter().enumerate() {
        println!(
            "ten times the project takes {:.1} times as long in {what}",
            large[index] / usual[index]
        );
    }
}
