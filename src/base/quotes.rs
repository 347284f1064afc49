//! Tells the strings of a text from the rest. Each language that we read states its own [`Dialect`].

/// One way to enclose a string.
#[derive(Clone, Copy)]
pub(crate) struct Quote {
    mark: &'static str,
    escapes: bool,
    one_line: bool,
    opens: fn(&str, &str) -> bool,
}

impl Quote {
    /// A string between two of `mark`, in which `\` takes the next character with it.
    pub const fn escaping(mark: &'static str) -> Quote {
        Quote { mark, escapes: true, one_line: false, opens: |_, _| true }
    }

    /// A string between two of `mark`, in which `\` is a character like any other.
    pub const fn literal(mark: &'static str) -> Quote {
        Quote { escapes: false, ..Quote::escaping(mark) }
    }

    /// If it is not closed, the string stops before the end of its line.
    pub const fn on_one_line(self) -> Quote {
        Quote { one_line: true, ..self }
    }

    /// The mark opens a string only if the text before it and the text after it pass this test.
    pub const fn only_if(self, opens: fn(&str, &str) -> bool) -> Quote {
        Quote { opens, ..self }
    }

    /// The string that `text` starts with.
    fn read(self, text: &str) -> Quoted<'_> {
        let rest = &text[self.mark.len()..];
        let mut chars = rest.char_indices();
        while let Some((at, c)) = chars.next() {
            let end = self.mark.len() + at;
            if c == '\\' && self.escapes {
                chars.next();
            } else if c == '\n' && self.one_line {
                return Quoted { whole: &text[..end], inside: None };
            } else if rest[at..].starts_with(self.mark) {
                return Quoted { whole: &text[..end + self.mark.len()], inside: Some(&rest[..at]) };
            }
        }
        Quoted { whole: text, inside: None }
    }
}

/// A string, as it is written.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Quoted<'a> {
    pub whole: &'a str,
    /// What is between the marks. `None` if it is not closed.
    pub inside: Option<&'a str>,
}

/// The quotes of one language. The first that fits is taken, so `"""` goes before `"`.
#[derive(Clone, Copy)]
pub(crate) struct Dialect(pub &'static [Quote]);

impl Dialect {
    /// The string that opens at byte `at`, if one does.
    pub fn string_at(self, text: &str, at: usize) -> Option<Quoted<'_>> {
        let (before, rest) = text.split_at(at);
        let opens = |quote: &&Quote| {
            rest.strip_prefix(quote.mark).is_some_and(|after| (quote.opens)(before, after))
        };
        self.0.iter().find(opens).map(|quote| quote.read(rest))
    }

    /// Each character with its offset, and whether it is part of a string, marks included.
    pub fn chars(self, text: &str) -> impl Iterator<Item = (usize, char, bool)> {
        let mut string_end = 0;
        text.char_indices().map(move |(at, c)| {
            if at >= string_end
                && let Some(string) = self.string_at(text, at)
            {
                string_end = at + string.whole.len();
            }
            (at, c, at < string_end)
        })
    }

    /// The parts of `text` between the separators that are outside strings.
    pub fn split(self, text: &str, mut is_separator: impl FnMut(char) -> bool) -> Vec<&str> {
        let (mut parts, mut start) = (Vec::new(), 0);
        for (at, c, _) in self.chars(text).filter(|&(_, c, quoted)| !quoted && is_separator(c)) {
            parts.push(&text[start..at]);
            start = at + c.len_utf8();
        }
        parts.push(&text[start..]);
        parts
    }
}

/// `text` between double quotes, as every dialect reads them.
pub(crate) fn enclose(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

/// The inside of a string, without the `\` before each character that `can_be_escaped`.
pub(crate) fn unescape(inside: &str, can_be_escaped: impl Fn(char) -> bool) -> String {
    let mut plain = String::with_capacity(inside.len());
    let mut chars = inside.chars().peekable();
    while let Some(c) = chars.next() {
        plain.push(chars.next_if(|&next| c == '\\' && can_be_escaped(next)).unwrap_or(c));
    }
    plain
}

#[cfg(test)]
mod tests {
    use super::*;

    const DIALECT: Dialect = Dialect(&[
        Quote::literal("'''"),
        Quote::escaping("\"").on_one_line(),
        Quote::literal("'").only_if(|before, _| !before.ends_with(char::is_alphanumeric)),
    ]);

    /// `text` with a `^` for each character of a string.
    fn masked(text: &str) -> String {
        DIALECT.chars(text).map(|(_, c, quoted)| if quoted { '^' } else { c }).collect()
    }

    #[test]
    fn each_quote_keeps_to_its_own_rules() {
        assert_eq!(masked(r#"é "a\"b" c"#), "é ^^^^^^ c");
        assert_eq!(masked(r"'a\' b"), "^^^^ b");
        assert_eq!(masked("l'eau '''a'\nb''' c"), "l'eau ^^^^^^^^^^ c");
        assert_eq!(masked("\"a\nb 'c\nd"), "^^\nb ^^^^");
    }

    #[test]
    fn a_string_that_is_not_closed_has_no_inside() {
        assert_eq!(DIALECT.string_at(r#"a "b\""#, 2).unwrap().inside, None);
        assert_eq!(DIALECT.string_at("a 'b'", 0), None);
    }

    #[test]
    fn a_separator_in_a_string_parts_nothing() {
        assert_eq!(DIALECT.split("a,',',,\",", |c| c == ','), ["a", "','", "", "\","]);
    }

    #[test]
    fn enclosed_text_is_read_back() {
        for text in ["", "a b", r#"\"#, r#"é"\"'"#] {
            let written = enclose(text) + " rest";
            let inside = DIALECT.string_at(&written, 0).unwrap().inside.unwrap();
            assert_eq!(unescape(inside, |_| true), text);
        }
        assert_eq!(unescape(r"C:\new\\a\", |c| c == '\\'), r"C:\new\a\");
    }
}
