//! A [`Change`], as the editor is asked to make it.

use gen_lsp_types::{
    CreateFile, DocumentChange, Edit, OptionalVersionedTextDocumentIdentifier, Range, RenameFile,
    TextDocumentEdit, TextDocumentIdentifier, TextEdit, WorkspaceEdit,
};

use super::client::Client;
use super::workspace::Workspace;
use crate::tools::assist::Change;

/// Fails if the editor has said that it cannot create or rename files, and this needs to.
pub(super) fn translated(
    change: &Change,
    workspace: &Workspace,
    client: &Client,
) -> Result<WorkspaceEdit, String> {
    let operations = [("create", change.created.is_some()), ("rename", change.moved.is_some())];
    let operations: Vec<_> = operations.into_iter().filter(|it| it.1).map(|it| it.0).collect();
    let is_refused =
        |it: &&&str| client.lists("/workspace/workspaceEdit/resourceOperations", it) == Some(false);
    if let Some(operation) = operations.iter().find(is_refused) {
        return Err(format!("this editor cannot {operation} a file for a language server"));
    }

    let files = change.by_file().into_iter().map(|(path, edits)| {
        let buffer = workspace.buffer(path);
        let edit = |(place, new): &(_, String)| TextEdit {
            range: buffer.range(place),
            new_text: buffer.with_line_ends(new),
        };
        (path, edits.into_iter().map(edit).collect::<Vec<_>>())
    });
    if operations.is_empty() && !client.can("/workspace/workspaceEdit/documentChanges") {
        let changes = files.map(|(path, edits)| (workspace.uri_of(path), edits));
        return Ok(WorkspaceEdit { changes: Some(changes.collect()), ..WorkspaceEdit::default() });
    }

    let of_file = |(path, edits): (&str, Vec<TextEdit>)| {
        DocumentChange::TextDocumentEdit(TextDocumentEdit {
            text_document: OptionalVersionedTextDocumentIdentifier {
                version: workspace.document(path).and_then(|document| document.version),
                text_document_identifier: TextDocumentIdentifier { uri: workspace.uri_of(path) },
            },
            edits: edits.into_iter().map(Edit::TextEdit).collect(),
        })
    };
    let mut steps: Vec<_> = files.map(of_file).collect();
    if let Some((path, text)) = &change.created {
        let uri = workspace.uri_of(path);
        steps.push(DocumentChange::CreateFile(CreateFile {
            uri,
            options: None,
            annotation_id: None,
        }));
        steps.push(of_file((
            path,
            vec![TextEdit { range: Range::default(), new_text: text.clone() }],
        )));
    }
    if let Some((old, new)) = &change.moved {
        let (old_uri, new_uri) = (workspace.uri_of(old), workspace.uri_of(new));
        steps.push(DocumentChange::RenameFile(RenameFile {
            old_uri,
            new_uri,
            options: None,
            annotation_id: None,
        }));
    }
    Ok(WorkspaceEdit { document_changes: Some(steps), ..WorkspaceEdit::default() })
}
