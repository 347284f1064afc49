//! The loop that takes each event in turn, and the life of a session.

use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use gen_lsp_types::Range;
use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use serde::Deserialize;
use serde_json::{Value, json};

use super::background::{Background, Event};
use super::client::Client;
use super::findings::Findings;
use super::positions::Buffer;
use super::requests::{self, Answer, Question};
use super::workspace::{Document, Workspace, home_of};
use super::{transport, uri};
use crate::project::Purpose;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Starting,
    Serving,
    ShutDown,
}

/// A project that the editor has touched.
struct Served {
    workspace: Workspace,
    findings: Findings,
    /// The paths that were edited since it was last checked, if it has changed since then.
    unchecked: Option<Vec<String>>,
}

struct Server {
    stage: Stage,
    client: Client,
    background: Background,
    projects: Vec<Served>,
    /// The URIs of the folders to look in, once the editor is ready.
    folders: Vec<String>,
    /// Requests for a verdict that is not in yet.
    waiting: Vec<Request>,
    requests_sent: i32,
}

/// Serves until the editor leaves. Returns whether it shut the server down first, as it should.
pub(in crate::front) fn serve(directory: Option<&Path>, overrides: &[String]) -> bool {
    let (sender, events) = mpsc::channel();
    let directory = directory.and_then(|it| std::path::absolute(it).ok());
    let mut server = Server {
        stage: Stage::Starting,
        client: Client::default(),
        background: Background::start(sender, overrides),
        projects: Vec::new(),
        folders: Vec::from_iter(directory.map(|it| uri::of_folder(&it))),
        waiting: Vec::new(),
        requests_sent: 0,
    };
    loop {
        // Keystrokes that came during a check are all taken before the next one.
        let next = events.try_recv().or_else(|_| {
            survive(|| server.settle());
            let due = server.projects.iter().filter_map(|served| served.findings.due()).min();
            events.recv_timeout(
                due.map_or(Duration::MAX, |due| due.saturating_duration_since(Instant::now())),
            )
        });
        match next {
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => break,
            Ok(event) => {
                if survive(|| server.take(event)).is_some_and(|flow| flow.is_break()) {
                    break;
                }
            }
        }
    }
    server.stage == Stage::ShutDown
}

/// A bug loses one answer, and not the session. Its message goes to the editor's log, on stderr.
fn survive<T>(job: impl FnOnce() -> T) -> Option<T> {
    catch_unwind(AssertUnwindSafe(job)).ok()
}

impl Served {
    fn update(&mut self) {
        if let Some(edited) = self.workspace.update() {
            self.unchecked.get_or_insert_default().extend(edited);
        }
    }

    fn check(&mut self, background: &Background) {
        self.update();
        if let Some(edited) = self.unchecked.take() {
            survive(|| self.findings.refresh(&self.workspace, &edited, background));
        }
        self.findings.publish(&self.workspace);
    }
}

impl Server {
    fn take(&mut self, event: Event) -> ControlFlow<()> {
        match event {
            Event::InputEnded => {
                self.settle();
                return ControlFlow::Break(());
            }
            Event::Message(Message::Notification(note)) if note.method == "exit" => {
                return ControlFlow::Break(());
            }
            Event::Message(Message::Notification(note)) if self.stage == Stage::Serving => {
                self.notice(note)
            }
            Event::Message(Message::Request(request)) => self.respond(request),
            Event::Message(_) => {}
            Event::Saved(root) => {
                let served =
                    self.projects.iter_mut().filter(|served| served.workspace.root == root);
                served.for_each(|served| served.workspace.reread());
            }
            Event::Played(job, verdict) => {
                let mut served = self.projects.iter_mut();
                let served =
                    served.find(|served| Some(&*served.workspace.root) == job.project.root());
                if served.is_some_and(|served| served.findings.played(&job, verdict)) {
                    self.ask_for_new_lenses();
                }
            }
        }
        ControlFlow::Continue(())
    }

    /// Does all that is left to do while the editor is silent.
    fn settle(&mut self) {
        if self.stage == Stage::Serving {
            self.projects.iter_mut().for_each(|served| served.check(&self.background));
        }
        std::mem::take(&mut self.waiting).into_iter().for_each(|request| self.respond(request));
    }

    fn ask_for_new_lenses(&mut self) {
        if self.stage == Stage::Serving
            && self.waiting.is_empty()
            && self.client.can("/workspace/codeLens/refreshSupport")
        {
            self.requests_sent = self.requests_sent.wrapping_add(1);
            transport::send(Request::new(
                self.requests_sent.into(),
                "workspace/codeLens/refresh".to_owned(),
                (),
            ));
        }
    }

    /// The index of the project that a URI is in, and the path from its folder.
    fn find(&mut self, uri: &str) -> Option<(usize, String)> {
        let (root, root_uri, path) = home_of(uri)?;
        if let Some(index) = self.projects.iter().position(|served| served.workspace.root == root) {
            return Some((index, path));
        }
        let workspace = Workspace::open(&root, root_uri, self.client.encoding)?;
        self.background.watch(&workspace.saved);
        self.projects.push(Served {
            workspace,
            findings: Findings::default(),
            unchecked: Some(Vec::new()),
        });
        Some((self.projects.len() - 1, path))
    }

    fn notice(&mut self, Notification { method, params }: Notification) {
        let uri = params["textDocument"]["uri"].as_str().unwrap_or_default();
        match method.as_str() {
            "initialized" => {
                std::mem::take(&mut self.folders).iter().for_each(|it| drop(self.find(it)))
            }
            "textDocument/didOpen" => {
                self.edit(uri, &params, std::slice::from_ref(&params["textDocument"]))
            }
            "textDocument/didChange" => {
                self.edit(
                    uri,
                    &params,
                    params["contentChanges"].as_array().map_or(&[], Vec::as_slice),
                );
            }
            "textDocument/didClose" if let Some((index, path)) = self.find(uri) => {
                self.projects[index].workspace.close(&path);
            }
            "textDocument/didSave"
            | "workspace/didChangeWatchedFiles"
            | "workspace/didCreateFiles"
            | "workspace/didRenameFiles"
            | "workspace/didDeleteFiles" => {
                self.projects.iter_mut().for_each(|served| served.workspace.reread());
            }
            _ => {}
        }
    }

    /// Each of `changes` has a `text`, for its `range` or else for the whole file.
    fn edit(&mut self, uri: &str, params: &Value, changes: &[Value]) {
        let version = i32::deserialize(&params["textDocument"]["version"]).ok();
        let Some((index, path)) = self.find(uri) else {
            if Purpose::of(uri) == Some(Purpose::Scenario) || uri.ends_with(".rhai") {
                let message =
                    format!("{uri} is in no folder with a kharnage.toml, so it is not checked");
                transport::notify("window/logMessage", json!({ "type": 3, "message": message }));
            }
            let nothing = json!({ "uri": uri, "version": version, "diagnostics": [] });
            return transport::notify("textDocument/publishDiagnostics", nothing);
        };
        let workspace = &mut self.projects[index].workspace;
        // The file may be new, and so may others that came with it.
        if workspace.document(&path).is_none() {
            workspace.reread();
        }
        let mut buffer = workspace.buffer(&path);
        for (change, text) in changes.iter().filter_map(|it| Some((it, it["text"].as_str()?))) {
            buffer = match Range::deserialize(&change["range"]) {
                Ok(range) => buffer.edited(range, text),
                Err(_) => Buffer::new(text.to_owned(), self.client.encoding),
            };
        }
        workspace.edit(Document { path, uri: uri.to_owned(), version, buffer });
    }

    fn respond(&mut self, request: Request) {
        let bug = || Some(Err((ErrorCode::InternalError, "this met a bug in kharnage".to_owned())));
        match survive(|| self.answer(&request)).unwrap_or_else(bug) {
            None => self.waiting.push(request),
            Some(Ok(result)) => transport::send(Response::new_ok(request.id, result)),
            Some(Err((code, why))) => {
                transport::send(Response::new_err(request.id, code as i32, why))
            }
        }
    }

    /// `None` if it has to wait.
    fn answer(&mut self, Request { method, params, .. }: &Request) -> Option<Answer> {
        let refuse = |code, why: &str| Some(Err((code, why.to_owned())));
        match (self.stage, method.as_str()) {
            (Stage::Starting, "initialize") => Some(Ok(self.initialize(params))),
            (Stage::Starting, _) => {
                refuse(ErrorCode::ServerNotInitialized, "send `initialize` first")
            }
            (Stage::ShutDown, _) => {
                refuse(ErrorCode::InvalidRequest, "the server has been shut down")
            }
            (_, "initialize") => {
                refuse(ErrorCode::InvalidRequest, "the server is initialized already")
            }
            (_, "shutdown") => {
                self.settle();
                self.stage = Stage::ShutDown;
                Some(Ok(Value::Null))
            }
            _ if requests::handler(method).is_none() => {
                refuse(ErrorCode::MethodNotFound, &format!("unknown method `{method}`"))
            }
            _ if let Some(uri) = params["textDocument"]["uri"].as_str() => {
                self.answer_about(uri, method, params)
            }
            _ => refuse(ErrorCode::InvalidParams, "`textDocument.uri` is missing"),
        }
    }

    fn answer_about(&mut self, uri: &str, method: &str, params: &Value) -> Option<Answer> {
        let Some((index, path)) = self.find(uri) else { return Some(Ok(Value::Null)) };
        let served = &mut self.projects[index];
        // Edits must fit the files as they are at this moment.
        if method == requests::RENAME {
            served.workspace.reread();
        }
        match method {
            requests::COMPLETION => served.update(),
            _ => served.check(&self.background),
        }
        let Served { workspace, findings, .. } = served;
        let question = Question { client: &self.client, workspace, findings, path: &path, params };
        let must_wait = method == requests::CODE_LENS && findings.is_playing(&path);
        requests::handler(method).filter(|_| !must_wait).map(|handler| handler(&question))
    }

    fn initialize(&mut self, params: &Value) -> Value {
        (self.stage, self.client) = (Stage::Serving, Client::new(&params["capabilities"]));
        let folders =
            params["workspaceFolders"].as_array().into_iter().flatten().map(|it| &it["uri"]);
        let uris = folders.chain([&params["rootUri"]]).filter_map(Value::as_str);
        self.folders.splice(0..0, uris.map(str::to_owned));
        self.client.offer()
    }
}
