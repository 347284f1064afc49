//! The comment `check: ignore`, which silences one warning.

use std::collections::BTreeMap;

use crate::base::{Diagnostic, Severity};

const MARK: &str = "check: ignore";

/// If `line` has that comment: the words in quotes that follow it, which the warning must have.
fn request(line: &str) -> Option<&str> {
    let (before, after) = line.rsplit_once(MARK)?;
    let is_comment = ["//", "/*", "#"].iter().any(|sign| before.trim_end().ends_with(sign));
    let words = after.trim_start().strip_prefix('"').and_then(|rest| rest.split_once('"'));
    is_comment.then(|| words.map_or("", |words| words.0))
}

fn is_comment(line: &str) -> bool {
    let line = line.trim_start();
    ["//", "/*", "#"].iter().any(|sign| line.starts_with(sign)) && !line.starts_with("#{")
}

/// The requests on the line that holds `at`, and in the comments just above it. Each comes with
/// where its line starts.
fn requests(text: &str, at: usize) -> Vec<(usize, &str)> {
    let mut end = text[at..].find('\n').map_or(text.len(), |length| at + length);
    let lines = text[..end].rsplit('\n').enumerate();
    let lines = lines.take_while(|&(above, line)| above == 0 || is_comment(line));
    let requests = lines.filter_map(|(_, line)| {
        let start = end - line.len();
        end = start.saturating_sub(1);
        Some((start, request(line)?))
    });
    requests.collect()
}

/// `findings` without the warnings that are silenced. A comment takes the first that it fits.
pub(super) fn apply(mut findings: Vec<Diagnostic>) -> Vec<Diagnostic> {
    findings
        .sort_by_cached_key(|it| (it.place.as_ref().map(|at| at.span.start), it.message.clone()));
    let mut taken = BTreeMap::new();
    findings.retain(|finding| {
        let Some(place) = finding.place.as_ref().filter(|_| finding.severity == Severity::Warning)
        else {
            return true;
        };
        let mut requests = requests(&place.source.text, place.span.start);
        // One with words is meant for this warning, and leaves one without them for another.
        requests.sort_by_key(|(_, words)| words.is_empty());
        !requests.into_iter().any(|(start, words)| {
            let comment = (place.source.path.clone(), start);
            finding.message.contains(words)
                && *taken.entry(comment).or_insert_with(|| finding.message.clone())
                    == finding.message
        })
    });
    findings
}
