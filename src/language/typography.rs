//! What a language asks of punctuation, and a keyboard makes hard to type.

use std::borrow::Cow;

use super::code::Code;

pub(super) type Typesetter = fn(&str) -> Cow<'_, str>;

pub(super) fn of(code: &Code) -> Option<Typesetter> {
    (code.base() == "fr").then_some(french)
}

/// No line starts with `?` or `»`, and apostrophes are curved.
fn french(text: &str) -> Cow<'_, str> {
    let mut set = text.replace("« ", "«\u{a0}").replace('\'', "’");
    for mark in [':', ';', '!', '?', '»', '%'] {
        set = set.replace(&format!(" {mark}"), &format!("\u{a0}{mark}"));
    }
    set.into()
}
