//! TOML as people type it: odd spaces are mended, and syntax errors name their cause.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use crate::base::quotes::{Dialect, Quote};
use crate::base::{Diagnostic, Place, Source, text};

const TOML: Dialect = Dialect(&[
    Quote::escaping("\"\"\""),
    Quote::literal("'''"),
    Quote::escaping("\"").on_one_line(),
    Quote::literal("'").on_one_line(),
]);

/// Turns non-breaking and invisible spaces into plain ones, except in strings and comments.
fn mend_spaces(toml: &str) -> Cow<'_, str> {
    let odd = |c: char| !c.is_ascii() && (c.is_whitespace() || text::is_invisible(c));
    if !toml.contains(odd) {
        return Cow::Borrowed(toml);
    }
    let mut mended = String::with_capacity(toml.len());
    for (piece, quoted) in pieces(toml) {
        mended.extend(piece.chars().map(|c| if odd(c) && !quoted { ' ' } else { c }));
    }
    Cow::Owned(mended)
}

/// Cuts `toml` into pieces, each with whether it is a string or a comment.
pub(super) fn pieces(mut toml: &str) -> impl Iterator<Item = (&str, bool)> {
    std::iter::from_fn(move || {
        let (end, quoted) = match TOML.string_at(toml, 0) {
            Some(string) => (Some(string.whole.len()), true),
            None if toml.starts_with('#') => (toml.find('\n'), true),
            None => (toml.find(['"', '\'', '#']), false),
        };
        let piece;
        (piece, toml) = toml.split_at(end.unwrap_or(toml.len()));
        (!piece.is_empty()).then_some((piece, quoted))
    })
}

/// Refuses a file whose tree would fill the memory: a table takes a kilobyte, however little it holds.
pub(super) fn check_size(source: &Arc<Source>) -> Result<(), Diagnostic> {
    let (mut start, mut tables, mut values) = (0, 0, 0);
    for (piece, quoted) in pieces(&source.text) {
        for (at, byte) in (start..).zip(piece.bytes()).filter(|_| !quoted) {
            tables += usize::from(matches!(byte, b'[' | b'{' | b'.'));
            values += usize::from(matches!(byte, b'=' | b','));
            if tables > 100_000 || values > 300_000 {
                let message = "a file has at most 100,000 tables and lists, and 300,000 values";
                return Err(Diagnostic::error(message).at(Place::new(source, at..at + 1)));
            }
        }
        start += piece.len();
    }
    Ok(())
}

/// The bytes of the line that holds `at`, without its line break.
pub(super) fn line_around(text: &str, at: usize) -> Range<usize> {
    let at = text.floor_char_boundary(at);
    let start = text[..at].rfind('\n').map_or(0, |end| end + 1);
    start..text[at..].find('\n').map_or(text.len(), |length| at + length)
}

/// Words the parser's error for someone who is new to TOML.
pub(super) fn explain(source: &Arc<Source>, error: &toml::de::Error) -> Diagnostic {
    let span = error.span().unwrap_or(0..0);
    let around = line_around(&source.text, span.start);
    let line = &source.text[around.clone()];
    if let Some(at) = curly_quote(line) {
        let at = around.start + at;
        return Diagnostic::error("curly quotes cannot enclose text in TOML")
            .at(Place::new(source, at..at + 1))
            .hint("type straight quotes (\") instead".to_owned());
    }
    let message = error.message();
    let hint = if message.contains("escape") {
        Some("in a path, write `/` for each `\\`")
    } else if message.contains("duplicate key") {
        Some("a table has each key once, and a file has each table once")
    } else if line.starts_with("<<<<<<<") {
        Some("this is left from a merge: keep one side, and delete the markers")
    } else {
        None
    };
    Diagnostic::error(format!("invalid TOML: {message}"))
        .at(Place::new(source, span))
        .hint(hint.map(str::to_owned))
}

/// Where a curly quote stands in for a straight one.
fn curly_quote(line: &str) -> Option<usize> {
    let mut start = 0;
    for (piece, quoted) in pieces(line) {
        let unclosed = piece.starts_with('"') && !piece[1..].ends_with('"');
        if let Some(at) = piece.find(text::is_curly_quote).filter(|_| !quoted || unclosed) {
            return Some(start + at);
        }
        start += piece.len();
    }
    None
}

/// Puts quotes round each bare key with accents, which TOML refuses and people write.
fn quote_keys(toml: &str) -> Cow<'_, str> {
    let mut quoted = String::with_capacity(toml.len());
    for (piece, literal) in pieces(toml) {
        if literal || piece.is_ascii() {
            quoted.push_str(piece);
            continue;
        }
        let in_word = |c: char| text::is_id(c.encode_utf8(&mut [0; 4]));
        let mut rest = piece;
        while let Some(start) = rest.find(in_word) {
            let end = rest[start..].find(|c| !in_word(c)).map_or(rest.len(), |n| start + n);
            let (before, word, after) = (&rest[..start], &rest[start..end], &rest[end..]);
            let is_key = after.trim_start_matches([' ', '\t']).starts_with(['=', '.'])
                || before.trim_end().ends_with('.');
            let quote = if is_key && !word.is_ascii() { "\"" } else { "" };
            quoted.extend([before, quote, word, quote]);
            rest = after;
        }
        quoted.push_str(rest);
    }
    if quoted.len() == toml.len() { Cow::Borrowed(toml) } else { Cow::Owned(quoted) }
}

/// The text that the TOML parser is given. Its lines are those of the file.
pub(crate) fn mend(toml: &str) -> Cow<'_, str> {
    if toml.is_ascii() {
        return Cow::Borrowed(toml);
    }
    Cow::Owned(quote_keys(&mend_spaces(toml)).into_owned())
}
