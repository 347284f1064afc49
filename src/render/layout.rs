//! Text in 80 columns.

use std::fmt::Write;

/// Wraps at 80 columns, with `first` before the first line and as much space before the others.
pub(super) fn hang(out: &mut String, first: &str, text: &str) {
    let rest = " ".repeat(textwrap::core::display_width(first));
    let options = textwrap::Options::new(80).initial_indent(first).subsequent_indent(&rest);
    let wrapped =
        textwrap::fill(text, options.word_splitter(textwrap::WordSplitter::NoHyphenation));
    let _ = writeln!(out, "{}", wrapped.trim_end());
}

/// A line, wrapped at that indent.
pub(super) fn indented(out: &mut String, indent: usize, text: impl AsRef<str>) {
    hang(out, &" ".repeat(indent), text.as_ref());
}
