//! A line of commands, cut into words.

use std::ops::Range;

use unicode_normalization::char::is_combining_mark;

use crate::base::quotes::{self, Dialect, Quote};
use crate::base::text;

const COMMAND: Dialect = Dialect(&[
    Quote::escaping("\""),
    Quote::literal("`"),
    // An apostrophe may be part of an id.
    Quote::literal("'").only_if(|before, after| !ends_in_a_word(before) && after.contains('\'')),
]);

/// The answer is the same once [`tidy`] has dropped what is invisible, and joined the accents.
fn ends_in_a_word(text: &str) -> bool {
    let letters = text.trim_end_matches(|c| text::is_invisible(c) || is_combining_mark(c));
    letters.ends_with(char::is_alphanumeric)
}

/// A line without its comment, and with one plain space between words. It holds no control
/// character, so a saved game can hold it.
pub(crate) fn tidy(line: &str) -> String {
    let line = text::one_line(line);
    let mut tidy = String::with_capacity(line.len());
    for (at, c, quoted) in COMMAND.chars(&line) {
        let rest = &line[at + c.len_utf8()..];
        let at_gap = tidy.is_empty() || tidy.ends_with(' ');
        if quoted {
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
    let mut depth = 0usize;
    for (at, c, quoted) in COMMAND.chars(line) {
        let rest = &line[at + c.len_utf8()..];
        match c {
            _ if quoted => {}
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

/// Where each word is in a line that is not tidy, and where its comment starts, if it has one.
pub(crate) fn spans(line: &str) -> (Vec<Range<usize>>, Option<usize>) {
    let (mut spans, mut depth) = (Vec::<Range<usize>>::new(), 0usize);
    for (at, c, quoted) in COMMAND.chars(line) {
        let end = at + c.len_utf8();
        let at_gap = at == 0 || line[..at].ends_with(char::is_whitespace);
        match c {
            _ if quoted => {}
            '#' if at_gap && !line[end..].starts_with('{') => return (spans, Some(at)),
            '[' | '{' => depth += 1,
            ']' | '}' => depth = depth.saturating_sub(1),
            _ if c.is_whitespace() && depth == 0 => continue,
            _ => {}
        }
        match spans.last_mut() {
            Some(last) if last.end == at => last.end = end,
            _ => spans.push(at..end),
        }
    }
    (spans, None)
}

/// A word without the quotes around it, if it has any. Only `\"` and `\\` are escapes, so that a
/// Windows path can be written as it is.
pub(crate) fn unquoted(word: &str) -> String {
    let inside = |quote| word.strip_prefix(quote)?.strip_suffix(quote);
    let Some(inner) = inside('"') else { return inside('\'').unwrap_or(word).to_owned() };
    quotes::unescape(inner, |c| matches!(c, '"' | '\\'))
}

/// `text` as one word that [`unquoted`] gives back.
pub(crate) fn quoted(text: &str) -> String {
    let number = text.strip_prefix('@').is_some_and(text::is_id);
    if number || text::is_id(text) && !text.contains('\'') {
        return text.to_owned();
    }
    quotes::enclose(text)
}

#[test]
fn an_apostrophe_after_an_unseen_character_is_still_part_of_its_word() {
    assert_eq!(tidy("kill l\u{200b}'ours  l\u{200b}'aigle"), "kill l'ours l'aigle");
    assert_eq!(tidy("kill e\u{301}'ours  l'aigle"), "kill é'ours l'aigle");
}
