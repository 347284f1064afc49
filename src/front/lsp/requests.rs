//! The answer to each request about a file.

use std::time::Duration;

use gen_lsp_types::{
    CodeAction, CodeActionKind, CodeLens, Command, CompletionItem, CompletionItemKind,
    CompletionItemTextEdit, Contents, Documentation, Hover, InsertTextFormat, Position, Range,
    TextEdit,
};
use lsp_server::ErrorCode;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::background::within;
use super::client::Client;
use super::findings::{self, Findings};
use super::workspace::Workspace;
use super::{edits, transport};
use crate::base::Cancel;
use crate::project::Purpose;
use crate::tools::assist::{Assistant, Block, Sort, Suggestion, fixes};
use crate::tools::scenario::carry;

/// How long the lines above the cursor may be played for, to complete a command.
const COMPLETING: Duration = Duration::from_secs(1);
/// How long scenarios may be played for, to bring their snapshots through a rename.
const RENAMING: Duration = Duration::from_secs(20);

pub(super) type Answer = Result<Value, (ErrorCode, String)>;

pub(super) const CODE_LENS: &str = "textDocument/codeLens";
pub(super) const COMPLETION: &str = "textDocument/completion";
pub(super) const RENAME: &str = "textDocument/rename";

pub(super) struct Question<'a> {
    pub client: &'a Client,
    pub workspace: &'a Workspace,
    pub findings: &'a Findings,
    pub path: &'a str,
    pub params: &'a Value,
}

pub(super) fn handler<'a>(method: &str) -> Option<fn(&Question<'a>) -> Answer> {
    Some(match method {
        COMPLETION => Question::completion,
        "textDocument/hover" => Question::hover,
        "textDocument/definition" => Question::definition,
        "textDocument/references" => Question::references,
        "textDocument/prepareRename" => Question::prepare_rename,
        RENAME => Question::rename,
        "textDocument/codeAction" => Question::code_actions,
        CODE_LENS => Question::code_lenses,
        _ => return None,
    })
}

fn refused(why: String) -> (ErrorCode, String) {
    (ErrorCode::RequestFailed, why)
}

impl Question<'_> {
    fn param<T: DeserializeOwned>(&self, name: &str) -> Result<T, (ErrorCode, String)> {
        T::deserialize(&self.params[name])
            .map_err(|why| (ErrorCode::InvalidParams, format!("`{name}`: {why}")))
    }

    /// The byte that it asks about.
    fn at(&self) -> Result<usize, (ErrorCode, String)> {
        let read = self.workspace.project.read_text(self.path).unwrap_or_default();
        Ok(self.workspace.buffer(self.path).offset(&read, self.param("position")?))
    }

    fn assistant(&self) -> Assistant<'_> {
        Assistant::new(&self.workspace.project)
    }

    fn completion(&self) -> Answer {
        let (at, cancel) = (self.at()?, Cancel::default());
        let found =
            within(COMPLETING, &cancel, || self.assistant().complete(self.path, at, &cancel));
        let Some((place, suggestions)) = found else {
            return Ok(json!({ "isIncomplete": false, "items": [] }));
        };
        let range = self.workspace.buffer(self.path).range(&place);
        let items: Vec<_> = suggestions.into_iter().map(|it| self.item(it, range)).collect();
        // The prompt offers more once a word is begun.
        Ok(
            json!({ "isIncomplete": Purpose::of(self.path) == Some(Purpose::Scenario), "items": items }),
        )
    }

    fn item(&self, suggestion: Suggestion, range: Range) -> CompletionItem {
        let Suggestion { label, sort, detail, about, insert, snippet } = suggestion;
        let snippet = snippet
            .filter(|_| self.client.can("/textDocument/completion/completionItem/snippetSupport"));
        let about = (!about.is_empty()).then(|| {
            self.client
                .markup("/textDocument/completion/completionItem/documentationFormat", &about)
        });
        let is_general = sort == Sort::Keyword || sort == Sort::Method && about.is_none();
        CompletionItem {
            kind: Some(match sort {
                Sort::Hook => CompletionItemKind::Event,
                Sort::Property => CompletionItemKind::Property,
                Sort::Method => CompletionItemKind::Method,
                Sort::Variable => CompletionItemKind::Variable,
                Sort::Keyword => CompletionItemKind::Keyword,
                Sort::Key => CompletionItemKind::Field,
                Sort::Script => CompletionItemKind::Function,
                Sort::Content => CompletionItemKind::Class,
                Sort::Value => CompletionItemKind::EnumMember,
            }),
            detail: Some(detail).filter(|detail| !detail.is_empty()),
            documentation: about.map(Documentation::MarkupContent),
            // The game's own words come before Rhai's.
            sort_text: Some(format!("{}{label}", u8::from(is_general))),
            insert_text_format: snippet.is_some().then_some(InsertTextFormat::Snippet),
            text_edit: Some(CompletionItemTextEdit::TextEdit(TextEdit {
                range,
                new_text: snippet.unwrap_or(insert),
            })),
            label,
            ..CompletionItem::default()
        }
    }

    fn hover(&self) -> Answer {
        let Some((place, mut passage)) = self.assistant().hover(self.path, self.at()?) else {
            return Ok(Value::Null);
        };
        // Some editors show no code lens.
        if place.source.text[place.span.clone()].eq_ignore_ascii_case("new") {
            passage.extend(
                self.findings
                    .summary(self.path)
                    .map(|it| Block::Quoted("This scenario:".to_owned(), it)),
            );
        }
        let contents = Contents::MarkupContent(
            self.client.markup("/textDocument/hover/contentFormat", &passage),
        );
        Ok(json!(Hover { contents, range: Some(self.workspace.buffer(self.path).range(&place)) }))
    }

    fn definition(&self) -> Answer {
        Ok(json!(self.workspace.locations(&self.assistant().definitions(self.path, self.at()?))))
    }

    fn references(&self) -> Answer {
        let with_definition = self.params["context"]["includeDeclaration"] != false;
        Ok(json!(self.workspace.locations(&self.assistant().references(
            self.path,
            self.at()?,
            with_definition
        ))))
    }

    fn prepare_rename(&self) -> Answer {
        let (place, id) = self.assistant().renamed_at(self.path, self.at()?).map_err(refused)?;
        Ok(json!({ "range": self.workspace.buffer(self.path).range(&place), "placeholder": id }))
    }

    fn rename(&self) -> Answer {
        let (project, cancel) = (&self.workspace.project, Cancel::default());
        let name: String = self.param("newName")?;
        let mut renaming =
            self.assistant().rename(self.path, self.at()?, &name).map_err(refused)?;
        let (after, ids) = (renaming.change.applied_to(project), [&*renaming.old, &*renaming.new]);
        let new_deals = renaming.reorders && renaming.doubtful.is_empty();
        let mut carried =
            within(RENAMING, &cancel, || carry([project, &after], ids, new_deals, &cancel));
        renaming.change.edits.append(&mut carried.edits);
        let edit =
            edits::translated(&renaming.change, self.workspace, self.client).map_err(refused)?;

        let late = "The snapshots took too long to update: run `kharnage test`.";
        let late = cancel.is_raised().then(|| late.to_owned());
        let mut notes: Vec<_> = renaming.note().into_iter().chain(carried.notes()).collect();
        let advice = "An id that keeps its place in alphabetical order changes no deal.";
        notes.extend((renaming.reorders && carried.has_failures()).then(|| advice.to_owned()));
        notes.extend(late);
        if !notes.is_empty() {
            transport::notify(
                "window/showMessage",
                json!({ "type": 2, "message": notes.join(" ") }),
            );
        }
        Ok(json!(edit))
    }

    fn code_actions(&self) -> Answer {
        let (asked, buffer): (Range, _) = (self.param("range")?, self.workspace.buffer(self.path));
        let only = self.params["context"]["only"].as_array();
        let mut near = self.findings.of(self.workspace, self.path);
        near.retain(|_| {
            only.is_none_or(|kinds| kinds.iter().any(|kind| kind == "quickfix" || kind == ""))
        });
        let mut near: Vec<_> =
            near.into_iter().map(|it| (it, findings::translated(it, &buffer))).collect();
        // Those under the cursor, or else those on its line.
        near.retain(|(_, it)| {
            it.range.start.line <= asked.end.line && asked.start.line <= it.range.end.line
        });
        let order = |position: Position| (position.line, position.character);
        let is_under = |range: Range| {
            order(range.start) <= order(asked.end) && order(asked.start) <= order(range.end)
        };
        if near.iter().any(|(_, it)| is_under(it.range)) {
            near.retain(|(_, it)| is_under(it.range));
        }
        let mut actions = Vec::new();
        for (finding, shown) in near {
            for (index, (title, change)) in
                fixes(&self.workspace.project, finding).into_iter().enumerate()
            {
                actions.extend(edits::translated(&change, self.workspace, self.client).map(
                    |edit| CodeAction {
                        title,
                        kind: Some(CodeActionKind::QuickFix),
                        diagnostics: Some(vec![shown.clone()]),
                        is_preferred: Some(index == 0),
                        edit: Some(edit),
                        ..CodeAction::default()
                    },
                ));
            }
        }
        Ok(json!(actions))
    }

    fn code_lenses(&self) -> Answer {
        let lens = self.findings.summary(self.path).map(|title| CodeLens {
            command: Some(Command { title, ..Command::default() }),
            ..CodeLens::default()
        });
        Ok(json!(Vec::from_iter(lens)))
    }
}
