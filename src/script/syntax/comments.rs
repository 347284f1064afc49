//! A first pass over a script, which tells its code from its strings and comments.

use crate::base::quotes::{Dialect, Quote};

/// Raw strings and backtick strings are Rhai's alone, and are read below.
const STRINGS: Dialect =
    Dialect(&[Quote::escaping("\"").on_one_line(), Quote::escaping("'").on_one_line()]);

/// A script as Rhai's parser should see it.
pub(super) struct Scanned {
    /// The script with a space for each character of a comment and for each unusual space outside
    /// a string. Lines and columns are those of the file.
    pub code: String,
    /// The `//!` lines.
    pub text: String,
    /// The line and column of each name that follows `global::`, which `code` has as spaces.
    pub globals: Vec<(usize, usize)>,
}

/// What a stretch of a script is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::script) enum Piece {
    Comment,
    /// A string, or the part of a backtick string up to a `${`, or from its `}`.
    Text,
    /// `global::`
    Global,
    Space,
    /// One character, some `#` signs, or a comment that never ends.
    Code,
}

/// Cuts any text into pieces, which leave nothing out.
pub(in crate::script) fn pieces(script: &str) -> impl Iterator<Item = (Piece, &str)> {
    // The open braces; `true` for one that opens `${`, and so returns to a string when it closes.
    let mut braces = Vec::new();
    let mut at = 0;
    std::iter::from_fn(move || {
        let (before, rest) = script.split_at(at);
        let first = rest.chars().next()?;
        let (piece, length) = match first {
            '/' if rest.starts_with("//") => {
                (Piece::Comment, rest.find('\n').unwrap_or(rest.len()))
            }
            '/' if rest.starts_with("/*") => match block_comment(rest) {
                Some(length) => (Piece::Comment, length),
                None => (Piece::Code, rest.len()),
            },
            '"' | '\'' if let Some(string) = STRINGS.string_at(rest, 0) => {
                (Piece::Text, string.whole.len())
            }
            '#' => match raw_string(rest) {
                length if rest[..length].contains('"') => (Piece::Text, length),
                length => (Piece::Code, length),
            },
            'g' if !before.ends_with(|c: char| c.is_alphanumeric() || c == '_' || c == '.')
                && let Some(after) = rest.strip_prefix("global")
                && let Some(name) = after.trim_start().strip_prefix("::") =>
            {
                (Piece::Global, rest.len() - name.trim_start().len())
            }
            '{' => {
                braces.push(false);
                (Piece::Code, 1)
            }
            '`' | '}' if first == '`' || braces.pop() == Some(true) => {
                let (length, opens_code) = template(rest);
                braces.extend(opens_code.then_some(true));
                (Piece::Text, length)
            }
            _ if first.is_whitespace() || matches!(first, '\u{200b}' | '\u{feff}') => {
                (Piece::Space, first.len_utf8())
            }
            _ => (Piece::Code, first.len_utf8()),
        };
        at += length;
        Some((piece, &rest[..length]))
    })
}

pub(super) fn scan(script: &str) -> Scanned {
    let mut code = String::with_capacity(script.len());
    let mut text = Vec::new();
    let (mut globals, mut line, mut column) = (Vec::new(), 1, 1);
    for (piece, written) in pieces(script) {
        match piece {
            Piece::Text | Piece::Code => code.push_str(written),
            _ => code.extend(written.chars().map(|c| if c == '\n' { c } else { ' ' })),
        }
        text.extend(written.strip_prefix("//!").map(tidy));
        for c in written.chars() {
            (line, column) = if c == '\n' { (line + 1, 1) } else { (line, column + 1) };
        }
        globals.extend((piece == Piece::Global).then_some((line, column)));
    }
    Scanned { code, text: text.join("\n").trim().to_owned(), globals }
}

fn tidy(line: &str) -> String {
    line.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The length of a comment that may hold others, if it ends.
fn block_comment(text: &str) -> Option<usize> {
    let (mut depth, mut at) = (0, 0);
    loop {
        match text.as_bytes().get(at..at + 2)? {
            b"/*" => (depth, at) = (depth + 1, at + 2),
            b"*/" if depth == 1 => return Some(at + 2),
            b"*/" => (depth, at) = (depth - 1, at + 2),
            _ => at += 1,
        }
    }
}

/// The length of `#"…"#`, or of the `#` signs if they open no string.
fn raw_string(text: &str) -> usize {
    let signs = text.bytes().take_while(|&byte| byte == b'#').count();
    let Some(inside) = text[signs..].strip_prefix('"') else { return signs };
    let end = format!("\"{}", &text[..signs]);
    inside.find(&end).map_or(text.len(), |at| at + 2 * end.len())
}

/// The length of a stretch of a backtick string, and whether it stops at `${`.
fn template(text: &str) -> (usize, bool) {
    let bytes = text.as_bytes();
    for at in 1..bytes.len() {
        match bytes[at..] {
            [b'`', ..] => return (at + 1, false),
            [b'$', b'{', ..] if bytes[at - 1] != b'\\' => return (at + 2, true),
            _ => {}
        }
    }
    (text.len(), false)
}

#[cfg(test)]
mod tests {
    use super::scan;

    #[test]
    fn unusual_spaces_are_kept_only_in_strings() {
        let script = "a~\"~\\\"~\"~`~${~#{~}~}~`~'\"'~#\"~\"~\"#~/*~/**/\"*/~//\"\n~";
        let wanted = "a \"~\\\"~\" `~${ #{ } }~` '\"' #\"~\"~\"#               \n ";
        assert_eq!(scan(&script.replace('~', "\u{a0}")).code.replace('\u{a0}', "~"), wanted);
    }

    #[test]
    fn card_text_comes_from_comments_alone() {
        assert_eq!(scan("//! One\n//!  two \nconst a = \"//! no\";\n// no").text, "One\ntwo");
    }
}
