//! A fault in a user's file, with the place to look.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use super::text::printable;

/// A decoded file. Line ends are `\n`.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Source {
    /// From the project's folder, with `/` on every platform.
    pub path: String,
    pub text: String,
    /// What the user wrote, if `text` is a mended form of it.
    written: Option<Arc<Source>>,
}

impl Source {
    pub fn new(path: impl Into<String>, text: impl Into<String>) -> Arc<Source> {
        Arc::new(Source { path: path.into(), text: text.into(), written: None })
    }

    /// `written` with some characters replaced by others, and some `"` added. Messages quote
    /// `written`.
    pub fn mended(written: &Arc<Source>, text: impl Into<String>) -> Arc<Source> {
        let path = written.path.clone();
        Arc::new(Source { path, text: text.into(), written: Some(written.clone()) })
    }
}

/// A stretch of a file, in bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    pub source: Arc<Source>,
    pub span: Range<usize>,
}

impl Place {
    pub fn new(source: &Arc<Source>, span: Range<usize>) -> Place {
        let text = &source.text;
        let end = text.ceil_char_boundary(span.end);
        Place { source: source.clone(), span: text.floor_char_boundary(span.start).min(end)..end }
    }

    /// From 1.
    pub fn line(&self) -> usize {
        self.before().matches('\n').count() + 1
    }

    /// From 1, in characters.
    pub fn column(&self) -> usize {
        self.as_written().before().chars().rev().take_while(|&c| c != '\n').count() + 1
    }

    /// The same stretch, in the text that the user wrote.
    pub fn as_written(&self) -> Place {
        let Some(written) = &self.source.written else { return self.clone() };
        let offset = |end: usize| {
            let mut rest = written.text.as_str();
            for c in self.source.text[..end].chars() {
                let next = rest.chars().next().filter(|&next| c != '"' || next == '"');
                rest = &rest[next.map_or(0, char::len_utf8)..];
            }
            written.text.len() - rest.len()
        };
        Place::new(written, offset(self.span.start)..offset(self.span.end))
    }

    /// Its lines, less the tail of a long one: the renderer measures all that it is given.
    fn lines(&self) -> Range<usize> {
        let text = &self.source.text;
        let tail = &text[self.span.end..text.ceil_char_boundary(self.span.end + 500)];
        let start = self.before().rfind('\n').map_or(0, |end| end + 1);
        start..self.span.end + tail.find('\n').map_or(tail.len(), |end| end + 1)
    }

    fn before(&self) -> &str {
        &self.source.text[..self.span.start]
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.source.path, self.line())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Severity {
    Error,
    Warning,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Diagnostic {
    pub severity: Severity,
    pub message: String,
    pub place: Option<Place>,
    /// What would work. It is shown under the underlined text.
    pub hint: Option<String>,
}

impl Diagnostic {
    pub fn error(message: impl Into<String>) -> Diagnostic {
        Diagnostic { severity: Severity::Error, message: message.into(), place: None, hint: None }
    }

    pub fn warning(message: impl Into<String>) -> Diagnostic {
        Diagnostic { severity: Severity::Warning, ..Diagnostic::error(message) }
    }

    pub fn at(self, place: Place) -> Diagnostic {
        Diagnostic { place: Some(place), ..self }
    }

    pub fn hint(self, hint: impl Into<Option<String>>) -> Diagnostic {
        Diagnostic { hint: hint.into(), ..self }
    }

    pub fn render(&self, colour: bool) -> String {
        let level = match self.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
        };
        let hint = self.hint.as_deref().map(printable);
        let mut group = Group::with_title(level.primary_title(printable(&self.message)));
        let place = self.place.as_ref().map(Place::as_written);
        if let Some(place) = &place {
            let shown = place.lines();
            let span = place.span.start - shown.start..place.span.end - shown.start;
            let mark = AnnotationKind::Primary.span(span).label(hint);
            // The renderer disarms every control character but these. `¿` is as long, in bytes.
            let source =
                place.source.text[shown].replace(|c| matches!(c, '\u{80}'..='\u{9f}'), "¿");
            let snippet = Snippet::source(source).line_start(place.line());
            let snippet = snippet.path(printable(&place.source.path));
            group = group.element(snippet.annotation(mark));
        } else if let Some(hint) = hint {
            group = group.element(Level::HELP.message(hint));
        }
        let renderer = if colour { Renderer::styled() } else { Renderer::plain() };
        renderer.render(&[group])
    }
}

/// Every fault that one pass found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Diagnostics(pub Vec<Diagnostic>);

impl Diagnostics {
    /// The most faults that are shown for one file.
    pub const MOST: usize = 100;

    /// In the order of their files and lines, once each, and at most [`Self::MOST`] to a file.
    pub fn tidy(self) -> Diagnostics {
        fn file(fault: &Diagnostic) -> Option<&str> {
            fault.place.as_ref().map(|place| place.source.path.as_str())
        }
        fn order(fault: &Diagnostic) -> impl Ord {
            let start = fault.place.as_ref().map(|place| place.span.start);
            (fault.place.is_none(), file(fault), start, &fault.message)
        }
        let Diagnostics(mut all) = self;
        all.sort_by(|a, b| order(a).cmp(&order(b)));
        all.dedup();
        let mut shown = Vec::new();
        for faults in all.chunk_by(|a, b| file(a) == file(b)) {
            let Some(path) = file(&faults[0]).filter(|_| faults.len() > Self::MOST) else {
                shown.extend_from_slice(faults);
                continue;
            };
            shown.extend_from_slice(&faults[..Self::MOST]);
            let more = format!("{path} has more faults than the {} shown", Self::MOST);
            shown.push(Diagnostic::error(more));
        }
        Diagnostics(shown)
    }

    /// One plain line, with no places.
    pub fn brief(&self) -> String {
        let parts = self.0.iter().flat_map(|each| [Some(&each.message), each.hint.as_ref()]);
        let parts: Vec<&str> = parts.flatten().map(String::as_str).collect();
        super::text::one_line(&parts.join("; ")).into()
    }

    pub fn render(&self, colour: bool) -> String {
        self.0.iter().map(|each| each.render(colour)).collect::<Vec<_>>().join("\n\n")
    }
}

impl From<Diagnostic> for Diagnostics {
    fn from(diagnostic: Diagnostic) -> Diagnostics {
        Diagnostics(vec![diagnostic])
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(false))
    }
}
