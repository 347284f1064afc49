//! Between an editor's lines and columns, and bytes of the text that a project reads. That text has
//! no byte order mark, its lines end in `\n`, and its accents are joined to their letters.

use std::ops;

use gen_lsp_types::{Position, Range};

use crate::base::{Place, text};

/// What a column counts.
#[derive(Clone, Copy, Default)]
pub(super) enum Encoding {
    Utf8,
    #[default]
    Utf16,
    Utf32,
}

impl Encoding {
    /// The usual one first.
    pub const ALL: [Encoding; 3] = [Encoding::Utf16, Encoding::Utf8, Encoding::Utf32];

    pub fn name(self) -> &'static str {
        match self {
            Encoding::Utf8 => "utf-8",
            Encoding::Utf16 => "utf-16",
            Encoding::Utf32 => "utf-32",
        }
    }

    fn width(self, c: char) -> usize {
        match self {
            Encoding::Utf8 => c.len_utf8(),
            Encoding::Utf16 => c.len_utf16(),
            Encoding::Utf32 => 1,
        }
    }
}

/// A file as the editor has it.
#[derive(Clone)]
pub(super) struct Buffer {
    text: String,
    /// Without their ends. Never empty.
    lines: Vec<ops::Range<usize>>,
    encoding: Encoding,
}

/// How long the start of a line is, once the project has read it.
fn length_as_read(start: &str, line: usize) -> usize {
    text::composed(if line == 0 { start.trim_start_matches('\u{feff}') } else { start }).len()
}

impl Buffer {
    pub fn new(text: String, encoding: Encoding) -> Buffer {
        let (mut lines, mut start) = (Vec::new(), 0);
        while let Some(end) = text[start..].find(['\r', '\n']).map(|length| start + length) {
            lines.push(start..end);
            start = end + if text[end..].starts_with("\r\n") { 2 } else { 1 };
        }
        lines.push(start..text.len());
        Buffer { text, lines, encoding }
    }

    /// With `\n` for each line end, so that the project counts the lines that the editor does.
    pub fn plain(&self) -> String {
        self.lines.iter().map(|line| &self.text[line.clone()]).collect::<Vec<_>>().join("\n")
    }

    /// `new`, with this file's kind of line end.
    pub fn with_line_ends(&self, new: &str) -> String {
        if self.text[self.lines[0].end..].starts_with("\r\n") {
            new.replace('\n', "\r\n")
        } else {
            new.to_owned()
        }
    }

    /// The index of its line, and that line up to it. Beyond an end it is at that end.
    fn up_to(&self, position: Position) -> (usize, &str) {
        let index = (position.line as usize).min(self.lines.len() - 1);
        let line = &self.text[self.lines[index].clone()];
        let (column, mut width) = (position.character as usize, 0);
        let end = line.char_indices().find(|&(_, c)| {
            width += self.encoding.width(c);
            width > column && index == position.line as usize
        });
        (index, &line[..end.map_or(line.len(), |(at, _)| at)])
    }

    pub fn edited(&self, range: Range, new: &str) -> Buffer {
        let [start, end] = [range.start, range.end].map(|position| {
            let (index, before) = self.up_to(position);
            self.lines[index].start + before.len()
        });
        Buffer::new(
            [&self.text[..start], new, &self.text[end.max(start)..]].concat(),
            self.encoding,
        )
    }

    /// The byte of `read`, which is this file as the project reads it.
    pub fn offset(&self, read: &str, position: Position) -> usize {
        let (index, before) = self.up_to(position);
        let start: usize = read.split_inclusive('\n').take(index).map(str::len).sum();
        read.floor_char_boundary(start + length_as_read(before, index))
    }

    pub fn range(&self, place: &Place) -> Range {
        let Place { source, span } = place.as_written();
        Range {
            start: self.position(&source.text[..span.start]),
            end: self.position(&source.text[..span.end]),
        }
    }

    /// Of the end of `before`, which is the start of this file as the project reads it.
    fn position(&self, before: &str) -> Position {
        let index = before.matches('\n').count().min(self.lines.len() - 1);
        let column = before.len() - before.rfind('\n').map_or(0, |end| end + 1);
        let line = &self.text[self.lines[index].clone()];
        let ends: Vec<usize> = line.char_indices().map(|(at, c)| at + c.len_utf8()).collect();
        let characters = ends.partition_point(|&end| length_as_read(&line[..end], index) <= column);
        let width: usize = line.chars().take(characters).map(|c| self.encoding.width(c)).sum();
        Position { line: index as u32, character: width as u32 }
    }
}
