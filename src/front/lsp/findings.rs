//! What `check` and the open scenarios say of a project, kept in step with the editor.

use std::collections::{BTreeMap, BTreeSet};
use std::time::{Duration, Instant};

use gen_lsp_types::{self as lsp, DiagnosticSeverity, PublishDiagnosticsParams};

use super::background::{Background, Job};
use super::positions::Buffer;
use super::transport;
use super::workspace::Workspace;
use crate::base::{Cancel, Diagnostic, Severity, text};
use crate::tools::check::check;
use crate::tools::scenario::Verdict;

/// How long a scenario's findings wait for its verdict, so that a failure does not blink as one types.
const WAIT: Duration = Duration::from_millis(40);
/// The same for one that was just opened, where nobody is typing yet.
const FIRST_WAIT: Duration = Duration::from_millis(500);

#[derive(Default)]
pub(super) struct Findings {
    /// Those of `check`. Here each file goes by its folded path, with its own path beside it.
    checked: BTreeMap<String, (String, Vec<Diagnostic>)>,
    verdicts: BTreeMap<String, Verdict>,
    /// The scenarios that are being played, and until when each one's findings wait for that.
    playing: BTreeMap<String, (Cancel, Option<Instant>)>,
    /// What the editor shows.
    published: BTreeMap<String, PublishDiagnosticsParams>,
    /// The files that were edited, and have had no answer yet.
    owed: BTreeSet<String>,
}

pub(super) fn translated(finding: &Diagnostic, buffer: &Buffer) -> lsp::Diagnostic {
    let words: Vec<&str> = [Some(&finding.message), finding.hint.as_ref()]
        .into_iter()
        .flatten()
        .map(|it| &**it)
        .collect();
    lsp::Diagnostic {
        range: finding.place.as_ref().map(|place| buffer.range(place)).unwrap_or_default(),
        severity: Some(match finding.severity {
            Severity::Error => DiagnosticSeverity::Error,
            Severity::Warning => DiagnosticSeverity::Warning,
        }),
        source: Some("kharnage".to_owned()),
        message: lsp::Message::String(text::printable(&words.join("; ")).into_owned()),
        ..lsp::Diagnostic::default()
    }
}

impl Findings {
    /// Checks the project, and has its open scenarios played meanwhile.
    pub fn refresh(&mut self, workspace: &Workspace, edited: &[String], background: &Background) {
        let (project, start) = (&workspace.project, Instant::now());
        self.owed.extend(edited.iter().map(|path| text::fold(path)));
        self.verdicts.clear();
        std::mem::take(&mut self.playing).values().for_each(|(cancel, _)| cancel.raise());
        let mut scenarios: Vec<_> = workspace.open_scenarios().collect();
        scenarios.sort_by_key(|path| edited.last().is_none_or(|last| last != path));
        for path in scenarios {
            let (key, cancel) = (text::fold(path), Cancel::default());
            let wait = if self.published.contains_key(&key) { WAIT } else { FIRST_WAIT };
            self.playing.insert(key, (cancel.clone(), Some(start + wait)));
            background.play(Job { project: project.clone(), path: path.to_owned(), cancel });
        }

        let findings = check(project, &background.overrides, false).findings.0;
        let is_homeless = |it: &Diagnostic| {
            it.place.as_ref().is_none_or(|place| !place.source.path.contains(['.', '/']))
        };
        let files =
            if findings.iter().any(is_homeless) { project.text_files() } else { Vec::new() };
        self.checked.clear();
        for finding in findings {
            // One with no place in a file goes to the file that it names, or else to the settings.
            let named = || {
                files
                    .iter()
                    .filter(|path| finding.message.contains(*path))
                    .max_by_key(|path| path.len())
            };
            let (path, finding) = match &finding.place {
                Some(place) if !is_homeless(&finding) => (place.source.path.clone(), finding),
                _ => (
                    named().map_or(project.settings_path(), |it| it).to_owned(),
                    Diagnostic { place: None, ..finding },
                ),
            };
            self.checked.entry(text::fold(&path)).or_insert((path, Vec::new())).1.push(finding);
        }
    }

    /// Returns whether the verdict is still news.
    pub fn played(&mut self, job: &Job, verdict: Verdict) -> bool {
        let key = text::fold(&job.path);
        let is_news = self.playing.get(&key).is_some_and(|(cancel, _)| cancel.is_same(&job.cancel));
        if is_news {
            self.playing.remove(&key);
            self.verdicts.insert(key, verdict);
        }
        is_news
    }

    pub fn is_playing(&self, path: &str) -> bool {
        self.playing.contains_key(&text::fold(path))
    }

    /// Whether the scenario passes, in a few words.
    pub fn summary(&self, path: &str) -> Option<String> {
        let line = |finding: &Diagnostic| finding.place.as_ref().map_or(1, |place| place.line());
        Some(match self.verdicts.get(&text::fold(path))? {
            Verdict::Passed => "✓ Passes".to_owned(),
            Verdict::Unrecorded => {
                "Runs to its end, and has no snapshot yet: kharnage test --update writes one"
                    .to_owned()
            }
            Verdict::Edited(_) => {
                "Runs to its end, and its snapshot is out of date: kharnage test --update"
                    .to_owned()
            }
            Verdict::Changed(finding) => {
                format!("✗ Differs from its snapshot at line {}", line(finding))
            }
            Verdict::Failed(finding) => format!("✗ Fails at line {}", line(finding)),
            Verdict::Unplayed(why) => format!("Not run: {}", text::one_line(why)),
        })
    }

    /// Those of one file.
    pub fn of(&self, workspace: &Workspace, path: &str) -> Vec<&Diagnostic> {
        let key = text::fold(path);
        let mut all: Vec<_> = self.checked.get(&key).into_iter().flat_map(|it| &it.1).collect();
        let is_saved = || workspace.saved.read_text(path) == workspace.project.read_text(path);
        let verdict = match self.verdicts.get(&key) {
            Some(Verdict::Failed(finding) | Verdict::Changed(finding)) => Some(finding),
            // New lines are no mistake while they are being typed.
            Some(Verdict::Edited(finding)) if is_saved() => Some(finding),
            _ => None,
        };
        let line = |finding: &Diagnostic| finding.place.as_ref().map(|place| place.line());
        let is_told = |verdict: &Diagnostic| {
            all.iter().any(|it| it.severity == Severity::Error && line(it) == line(verdict))
        };
        all.extend(verdict.filter(|verdict| !is_told(verdict)));
        all
    }

    /// When [`Findings::publish`] next has something to do.
    pub fn due(&self) -> Option<Instant> {
        self.playing.values().filter_map(|(_, until)| *until).min()
    }

    /// Sends the findings of each file that was edited, or whose findings have changed.
    pub fn publish(&mut self, workspace: &Workspace) {
        let now = Instant::now();
        self.playing
            .values_mut()
            .for_each(|(_, until)| *until = until.filter(|&until| until > now));
        let all = self
            .checked
            .keys()
            .chain(self.verdicts.keys())
            .chain(self.published.keys())
            .chain(&self.owed);
        let mut keys = Vec::from_iter(all.cloned().collect::<BTreeSet<_>>());
        keys.retain(|key| self.playing.get(key).is_none_or(|(_, until)| until.is_none()));
        // By the time that an edit has its answer, the other files have theirs.
        keys.sort_by_key(|key| self.owed.contains(key));
        for key in keys {
            let (document, shown) = (workspace.document(&key), self.published.remove(&key));
            let path = document.map(|it| &it.path).or(self.checked.get(&key).map(|it| &it.0));
            let uri =
                path.map(|path| workspace.uri_of(path)).or(shown.as_ref().map(|it| it.uri.clone()));
            let Some(uri) = uri else { continue };
            let findings = path.map(|path| self.of(workspace, path)).unwrap_or_default();
            let buffer = path.filter(|_| !findings.is_empty()).map(|path| workspace.buffer(path));
            let diagnostics = findings
                .iter()
                .zip(buffer.iter().cycle())
                .map(|(it, buffer)| translated(it, buffer));
            let params = PublishDiagnosticsParams {
                uri,
                version: document.and_then(|it| it.version),
                diagnostics: diagnostics.collect(),
            };
            // An editor may spell a file that it opens otherwise than we did.
            if let Some(other) =
                shown.as_ref().filter(|it| it.uri != params.uri && !it.diagnostics.is_empty())
            {
                let cleared = PublishDiagnosticsParams {
                    uri: other.uri.clone(),
                    version: None,
                    diagnostics: Vec::new(),
                };
                transport::notify("textDocument/publishDiagnostics", cleared);
            }
            if self.owed.remove(&key)
                || shown.is_none_or(|it| {
                    (&it.uri, &it.diagnostics) != (&params.uri, &params.diagnostics)
                })
            {
                transport::notify("textDocument/publishDiagnostics", &params);
            }
            if document.is_some() || !params.diagnostics.is_empty() {
                self.published.insert(key, params);
            }
        }
    }
}
