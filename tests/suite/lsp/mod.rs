//! `kharnage lsp`, driven over its standard input and output. In a text, `‸` marks the cursor.

mod client;
mod completion;
mod diagnostics;
mod fixes;
mod navigation;
mod rename;
mod robustness;

use std::collections::BTreeMap;
use std::fs;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::support::{BINARY, Folder, repository};
use client::{Client, uri_of};

const SHIELD: &str = "scripts/defence/shield.rhai";

fn starter() -> Folder {
    let folder = Folder::empty();
    folder.run(&["init", "--starter", "."]).exits(0);
    folder.write("languages/fr.toml", fs::read(repository().join("languages/fr.toml")).unwrap());
    folder
}

/// The starter set's factions and scripts alone, which are quicker to check.
fn cards() -> Folder {
    Folder::copy_of(repository())
}

fn server() -> Client {
    let mut command = Command::new(BINARY);
    command.arg("lsp").stderr(Stdio::piped());
    Client::spawn(command)
}

/// Of the end of `before`, in UTF-16.
fn position(before: &str) -> Value {
    let line = before.rsplit('\n').next().unwrap();
    json!({ "line": before.matches('\n').count(), "character": line.encode_utf16().count() })
}

fn offset(text: &str, position: &Value) -> usize {
    let [line, column] = ["line", "character"].map(|key| position[key].as_u64().unwrap() as usize);
    let start: usize = text.split_inclusive('\n').take(line).map(str::len).sum();
    let units: Vec<u16> = text[start..].encode_utf16().take(column).collect();
    start + String::from_utf16(&units).unwrap().len()
}

fn stretch<'a>(text: &'a str, range: &Value) -> &'a str {
    &text[offset(text, &range["start"])..offset(text, &range["end"])]
}

fn each(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn edited(text: &str, edits: &Value) -> String {
    let mut new = text.to_owned();
    for edit in Vec::from_iter(each(edits)).into_iter().rev() {
        let [start, end] = ["start", "end"].map(|key| offset(text, &edit["range"][key]));
        new.replace_range(start..end, edit["newText"].as_str().unwrap());
    }
    new
}

/// An editor on a folder.
struct Editor {
    client: Client,
    folder: Folder,
    /// By path.
    open: BTreeMap<String, String>,
    version: i64,
}

impl Editor {
    /// It declares no capability.
    fn on(folder: Folder) -> Editor {
        Editor::with(folder, json!({}))
    }

    fn with(folder: Folder, capabilities: Value) -> Editor {
        let mut client = server();
        let params = json!({ "rootUri": uri_of(folder.path()), "capabilities": capabilities });
        assert_eq!(
            client.request("initialize", params)["result"]["serverInfo"]["name"],
            "kharnage"
        );
        client.notify("initialized", json!({}));
        Editor { client, folder, open: BTreeMap::new(), version: 0 }
    }

    fn uri(&self, path: &str) -> String {
        uri_of(&self.folder.path().join(path))
    }

    fn path(&self, uri: &Value) -> String {
        let inside = uri.as_str().unwrap().strip_prefix(&uri_of(self.folder.path())).unwrap();
        percent_encoding::percent_decode_str(&inside[1..]).decode_utf8().unwrap().into_owned()
    }

    fn text(&self, path: &str) -> String {
        let saved = || self.folder.read(path).trim_start_matches('\u{feff}').to_owned();
        self.open.get(path).cloned().unwrap_or_else(saved)
    }

    /// Types `text` in place of the file's own. Nothing is saved.
    fn write(&mut self, path: &str, text: &str) {
        self.version += 1;
        let mut document = json!({ "uri": self.uri(path), "version": self.version });
        if self.open.insert(path.to_owned(), text.to_owned()).is_some() {
            let params = json!({ "textDocument": document, "contentChanges": [{ "text": text }] });
            return self.client.notify("textDocument/didChange", params);
        }
        document["text"] = text.into();
        self.client.notify("textDocument/didOpen", json!({ "textDocument": document }));
    }

    fn close(&mut self, path: &str) {
        self.open.remove(path);
        self.client
            .notify("textDocument/didClose", json!({ "textDocument": { "uri": self.uri(path) } }));
    }

    /// The whole response to a request at the cursor. `marked` is the file's new text.
    fn ask(&mut self, method: &str, path: &str, marked: &str, mut params: Value) -> Value {
        let (before, after) = marked.split_once('‸').unwrap();
        if self.open.get(path) != Some(&[before, after].concat()) {
            self.write(path, &[before, after].concat());
        }
        params["textDocument"] = json!({ "uri": self.uri(path) });
        params["position"] = position(before);
        params["range"] = json!({ "start": position(before), "end": position(before) });
        self.client.request(&format!("textDocument/{method}"), params)
    }

    /// The file's text, with the cursor where `words` has it.
    #[track_caller]
    fn marked(&self, path: &str, words: &str) -> String {
        let (text, plain) = (self.text(path), words.replace('‸', ""));
        assert!(text.contains(&plain), "no `{plain}` in {path}");
        text.replacen(&plain, words, 1)
    }

    /// The file's code lens. By then its diagnostics are in, a scenario's verdict too.
    fn lens(&mut self, path: &str) -> String {
        let params = json!({ "textDocument": { "uri": self.uri(path) } });
        let lenses = self.client.request("textDocument/codeLens", params);
        lenses["result"][0]["command"]["title"].as_str().unwrap_or_default().to_owned()
    }

    /// Each as `LINE «underlined» message`.
    fn findings(&mut self, path: &str) -> Vec<String> {
        self.lens(path);
        let (text, all) = (self.text(path), self.client.diagnostics.get(&self.uri(path)));
        let shown = |it: &Value| {
            let line = it["range"]["start"]["line"].as_u64().unwrap() + 1;
            format!("{line} «{}» {}", stretch(&text, &it["range"]), it["message"].as_str().unwrap())
        };
        all.into_iter().flat_map(each).map(shown).collect()
    }

    /// Makes a workspace edit, and saves and closes every file.
    fn apply(&mut self, edit: &Value) {
        let on_disk = |editor: &Editor, uri| editor.folder.path().join(editor.path(uri));
        let changes = edit["changes"].as_object().into_iter().flatten();
        let changes: Vec<_> = changes
            .map(|(uri, edits)| json!({ "textDocument": { "uri": uri }, "edits": edits }))
            .collect();
        self.open.iter().for_each(|(path, text)| _ = self.folder.write(path, text));
        Vec::from_iter(self.open.keys().cloned()).iter().for_each(|path| self.close(path));
        for step in changes.iter().chain(each(&edit["documentChanges"])) {
            match step["kind"].as_str() {
                Some("create") => drop(self.folder.write(self.path(&step["uri"]), "")),
                Some(_) => {
                    fs::rename(on_disk(self, &step["oldUri"]), on_disk(self, &step["newUri"]))
                        .unwrap()
                }
                None => {
                    let path = self.path(&step["textDocument"]["uri"]);
                    self.folder.write(&path, edited(&self.text(&path), &step["edits"]));
                }
            }
        }
        self.client.notify("workspace/didChangeWatchedFiles", json!({ "changes": [] }));
    }
}
