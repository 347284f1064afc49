//! A line of commands, cut into words.

use crate::base::text;

/// Follows the strings of a line, one character at a time.
#[derive(Default)]
struct Quotes {
    open: Option<char>,
    escaped: bool,
    after_letter: bool,
}

impl Quotes {
    /// Whether `c`, with `rest` after it, is part of a string.
    fn holds(&mut self, c: char, rest: &str) -> bool {
        let after_letter = std::mem::replace(&mut self.after_letter, c.is_alphanumeric());
        match self.open {
            Some(_) if self.escaped => self.escaped = false,
            Some('"') if c == '\\' => self.escaped = true,
            Some(quote) if c == quote => self.open = None,
            Some(_) => {}
            // An apostrophe may be part of an id.
            None if c == '\'' && (after_letter || !rest.contains('\'')) => return false,
            None if matches!(c, '"' | '\'' | '`') => self.open = Some(c),
            None => return false,
        }
        true
    }
}

/// A line without its comment, and with one plain space between words. It holds no control
/// character, so a saved game can hold it.
pub(crate) fn tidy(line: &str) -> String {
    let line = text::one_line(line);
    let mut quotes = Quotes::default();
    let mut tidy = String::with_capacity(line.len());
    for (at, c) in line.char_indices() {
        let rest = &line[at + c.len_utf8()..];
        let at_gap = tidy.is_empty() || tidy.ends_with(' ');
        if quotes.holds(c, rest) {
            tidy.push(c);
        } else if c == '#' && at_gap && !rest.starts_with('{') {
            break;
        } else if c.is_whitespace() {
            if !at_gap {
                tidy.push(' ');
            }
        } else if !text::is_invisible(c) {
            tidy.push(c);
        }
    }
    // Last, as an invisible character may have stood between a letter and its accent.
    text::composed(tidy.trim_end())
}

/// The first word of a tidy line, and the rest. A string or a bracket keeps its spaces.
pub(crate) fn first(line: &str) -> (&str, &str) {
    let mut quotes = Quotes::default();
    let mut depth = 0usize;
    for (at, c) in line.char_indices() {
        let rest = &line[at + c.len_utf8()..];
        match c {
            _ if quotes.holds(c, rest) => {}
            '[' | '{' => depth += 1,
            ']' | '}' => depth = depth.saturating_sub(1),
            ' ' if depth == 0 => return (&line[..at], rest),
            _ => {}
        }
    }
    (line, "")
}

pub(crate) fn split(mut line: &str) -> Vec<&str> {
    let mut words = Vec::new();
    while !line.is_empty() {
        let (word, rest) = first(line);
        words.push(word);
        line = rest;
    }
    words
}

/// A word without the quotes around it, if it has any. Only `\"` and `\\` are escapes, so that a
/// Windows path can be written as it is.
pub(crate) fn unquoted(word: &str) -> String {
    let inside = |quote| word.strip_prefix(quote)?.strip_suffix(quote);
    let Some(inner) = inside('"') else { return inside('\'').unwrap_or(word).to_owned() };
    let mut plain = String::new();
    let mut chars = inner.chars().peekable();
    while let Some(c) = chars.next() {
        let escaped = chars.next_if(|next| c == '\\' && matches!(next, '"' | '\\'));
        plain.push(escaped.unwrap_or(c));
    }
    plain
}

/// `text` as one word that [`unquoted`] gives back.
pub(crate) fn quoted(text: &str) -> String {
    let number = text.strip_prefix('@').is_some_and(text::is_id);
    if number || text::is_id(text) && !text.contains('\'') {
        return text.to_owned();
    }
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}
