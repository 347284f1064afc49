//! What the editor has said that it can do. Each answer stands alone, so an odd one spoils no other.

use gen_lsp_types::{MarkupContent, MarkupKind};
use serde_json::{Value, json};

use super::positions::Encoding;
use crate::base::text;
use crate::tools::assist::{Block, Passage};

#[derive(Default)]
pub(super) struct Client {
    capabilities: Value,
    pub encoding: Encoding,
}

impl Client {
    pub fn new(capabilities: &Value) -> Client {
        let mut client =
            Client { capabilities: capabilities.clone(), encoding: Encoding::default() };
        let is_offered =
            |it: &Encoding| client.lists("/general/positionEncodings", it.name()) == Some(true);
        client.encoding = Encoding::ALL.into_iter().find(is_offered).unwrap_or_default();
        client
    }

    /// What we can do for it.
    pub fn offer(&self) -> Value {
        let rename = match self.can("/textDocument/rename/prepareSupport") {
            true => json!({ "prepareProvider": true }),
            false => json!(true),
        };
        json!({
            "serverInfo": { "name": "kharnage", "version": env!("CARGO_PKG_VERSION") },
            "capabilities": {
                "positionEncoding": self.encoding.name(),
                "textDocumentSync": { "openClose": true, "change": 1, "save": true },
                "completionProvider": { "triggerCharacters": [".", "\""] },
                "hoverProvider": true,
                "definitionProvider": true,
                "referencesProvider": true,
                "renameProvider": rename,
                "codeActionProvider": true,
                "codeLensProvider": {},
            },
        })
    }

    pub fn can(&self, capability: &str) -> bool {
        self.capabilities.pointer(capability) == Some(&Value::Bool(true))
    }

    /// `None` if it gives no such list.
    pub fn lists(&self, capability: &str, item: &str) -> Option<bool> {
        Some(self.capabilities.pointer(capability)?.as_array()?.iter().any(|each| each == item))
    }

    /// In Markdown, unless the formats at `capability` leave that out.
    pub fn markup(&self, capability: &str, passage: &Passage) -> MarkupContent {
        let is_markdown = self.lists(capability, "markdown") != Some(false);
        let blocks =
            passage.iter().map(|block| if is_markdown { markdown(block) } else { plain(block) });
        MarkupContent {
            kind: if is_markdown { MarkupKind::Markdown } else { MarkupKind::PlainText },
            value: text::printable(&blocks.collect::<Vec<_>>().join("\n\n")).into_owned(),
        }
    }
}

fn plain(block: &Block) -> String {
    match block {
        Block::Rhai(text) | Block::Code(text) | Block::Prose(text) => text.clone(),
        Block::Quoted(name, text) => format!("{name} {text}").trim().to_owned(),
    }
}

fn markdown(block: &Block) -> String {
    match block {
        Block::Rhai(code) => format!("```rhai\n{code}\n```"),
        Block::Code(code) => format!("```text\n{code}\n```"),
        Block::Prose(text) => text.clone(),
        Block::Quoted(name, text) => {
            format!("**{}** {}", escaped(name), escaped(text)).trim_end().to_owned()
        }
    }
}

/// Users' text on one line, where it can make no link, picture or tag.
fn escaped(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text::one_line(text).chars() {
        let is_mark =
            "\\`*[]<>&~".contains(c) || c == '_' && !escaped.ends_with(char::is_alphanumeric);
        escaped.extend(is_mark.then_some('\\').into_iter().chain([c]));
    }
    escaped
}
