//! Where the keys and values of a TOML file are, and the words of an ability. For an editor, so any
//! text will do: a parser keeps no repeated key, and loses the line that is being written.

use std::ops::Range;

use super::phrase::{Phrase, Word};
use super::syntax;
use crate::base::text;

/// No key of ours lies deeper, and each entry holds its whole path.
const MAX_DEPTH: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    /// A key between `[` and `]`.
    Header,
    Key,
    /// A value, or an item of a list.
    Value,
}

#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub part: Part,
    /// The folded keys that lead to it. A key's ends with that key.
    pub path: Vec<String>,
    /// Without its quotes.
    pub span: Range<usize>,
    pub is_quoted: bool,
}

struct Reader<'a> {
    toml: &'a str,
    entries: Vec<Entry>,
    part: Part,
    path: Vec<String>,
    /// How many keys of `path` are the last header's.
    header: usize,
    /// Each `[` and `{` that is open, with the length of the path there.
    open: Vec<(char, usize)>,
}

pub(crate) fn entries(toml: &str) -> Vec<Entry> {
    let (entries, path, open) = Default::default();
    let mut reader = Reader { toml, entries, part: Part::Key, path, header: 0, open };
    let mut start = 0;
    for (piece, is_quoted) in syntax::pieces(toml) {
        if !is_quoted {
            reader.plain(start, piece);
        } else if !piece.starts_with('#') {
            let is_long = piece.starts_with("\"\"\"") || piece.starts_with("'''");
            let (mark, rest) = piece.split_at(if is_long { 3 } else { 1 });
            let inside = start + mark.len();
            reader.word(inside..inside + rest.strip_suffix(mark).unwrap_or(rest).len(), true);
        }
        start += piece.len();
    }
    reader.entries
}

impl Reader<'_> {
    fn plain(&mut self, start: usize, piece: &str) {
        let mut words = text::ids_in(piece).peekable();
        for (at, c) in piece.char_indices() {
            match words.next_if(|word| word.0 == at) {
                Some((_, word)) => self.word(start + at..start + at + word.len(), false),
                None => self.sign(c, start + at + c.len_utf8()),
            }
        }
    }

    fn word(&mut self, span: Range<usize>, is_quoted: bool) {
        if self.path.len() == MAX_DEPTH {
            return;
        }
        if self.part != Part::Value {
            self.path.push(text::fold(&self.toml[span.clone()]));
        }
        if self.part == Part::Header {
            self.header = self.path.len();
        }
        self.entries.push(Entry { part: self.part, path: self.path.clone(), span, is_quoted });
    }

    fn sign(&mut self, sign: char, end: usize) {
        match (sign, self.part) {
            ('\n', _) => {
                // What was left open ends where the next line starts afresh.
                let next = self.toml[end..].trim_start_matches([' ', '\t']);
                let after_key =
                    next.trim_start_matches(|c: char| c.is_alphanumeric() || "_-. ".contains(c));
                let in_list = self.open.last().is_some_and(|open| open.0 == '[');
                if next.starts_with('[') || in_list && after_key.starts_with('=') {
                    self.open.clear();
                }
                self.next_item();
            }
            ('=', Part::Key) => self.part = Part::Value,
            ('[', Part::Key) if self.open.is_empty() => {
                (self.part, self.header) = (Part::Header, 0);
                self.path.clear();
            }
            ('[' | '{', Part::Value) => {
                self.open.push((sign, self.path.len()));
                self.next_item();
            }
            (']' | '}', _) if let Some((_, length)) = self.open.pop() => {
                self.path.truncate(length);
                self.part = Part::Value;
            }
            (',', _) if !self.open.is_empty() => self.next_item(),
            _ => {}
        }
    }

    fn next_item(&mut self) {
        let (bracket, length) = self.open.last().copied().unwrap_or(('{', self.header));
        self.path.truncate(length);
        self.part = if bracket == '[' { Part::Value } else { Part::Key };
    }
}

/// An ability, or one alternative of an action.
pub(crate) struct Call {
    pub span: Range<usize>,
    pub head: Range<usize>,
    /// Each value without its quotes, after its `name=` if it has one.
    pub given: Vec<(Option<Range<usize>>, Range<usize>)>,
}

/// Those that are written in `span` of `text`.
pub(crate) fn calls(text: &str, span: Range<usize>) -> Vec<Call> {
    let phrase = |text| Phrase { text, place: None, scope: None };
    let call = |part: Range<usize>| {
        let (start, end) = (span.start + part.start, span.start + part.end);
        let place = |word: &Word| {
            let quote = usize::from(word.quoted);
            start + word.span.start + quote..start + word.span.end - quote
        };
        let written = &text[start..end];
        let first = written.split_whitespace().next()?;
        let (head, given) = phrase(written)
            .split()
            .or_else(|_| {
                phrase(&written[..written.len() - written.trim_start().len() + first.len()]).split()
            })
            .ok()?;
        let given = given.iter().map(|it| (it.name.as_ref().map(place), place(&it.value)));
        Some(Call { span: start..end, head: place(&head), given: given.collect() })
    };
    phrase(&text[span.clone()]).alternatives().into_iter().filter_map(call).collect()
}
