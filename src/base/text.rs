//! Users' words: matching them in any case, suggesting the nearest, and showing them safely.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

pub(crate) use super::encoding::{composed, decode, encode_like, guess as guessed_encoding};

/// What [`is_id`] asks, as advice.
pub(crate) const ID_RULE: &str = "write one word, of letters, digits, `_` and `-`";

/// Whether `c` is a quote that a word processor puts in place of a straight one.
pub(crate) fn is_curly_quote(c: char) -> bool {
    matches!(c, '“' | '”' | '„' | '‘' | '’' | '«' | '»')
}

/// Whether `c` is a space of no width, as pasted text often has.
pub(crate) fn is_invisible(c: char) -> bool {
    matches!(c, '\u{200b}' | '\u{2060}' | '\u{feff}')
}

/// Fills each `{name}`, and each `{name|one|several}` with the form that `form_of` gives for its
/// number, counted from 1. Any other brace is text.
pub(crate) fn fill(
    pattern: &str,
    value_of: impl Fn(&str) -> Option<String>,
    form_of: impl Fn(i64) -> Option<usize>,
) -> String {
    let value_in = |gap: &str| match gap.split('|').collect::<Vec<_>>().split_first()? {
        (name, []) => value_of(name),
        (name, forms) => {
            let at = value_of(name.trim())?.parse().ok().and_then(&form_of);
            let form = at.and_then(|at| forms.get(at.checked_sub(1)?));
            Some((*form.or(forms.last())?).to_owned())
        }
    };
    let mut pieces = pattern.split('{');
    let mut filled = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        match piece.split_once('}').and_then(|(gap, rest)| Some((value_in(gap)?, rest))) {
            Some((value, rest)) => {
                // "+{amount}" with -1 reads "-1".
                if value.parse::<i64>().is_ok_and(|n| n < 0) && filled.ends_with('+') {
                    filled.pop();
                }
                filled.extend([&value, rest]);
            }
            None => filled.extend(["{", piece]),
        }
    }
    printable(&filled).into_owned()
}

/// "1,000,000".
pub(crate) fn thousands(n: i64) -> String {
    let mut written = n.to_string();
    let mut at = written.len();
    while at > 3 + usize::from(n < 0) {
        at -= 3;
        written.insert(at, ',');
    }
    written
}

/// The form in which ids, tags, counters and given names are stored and compared.
pub(crate) fn fold(word: &str) -> String {
    if word.is_ascii() { word.to_ascii_lowercase() } else { word.to_lowercase().nfc().collect() }
}

/// Like [`fold`], but with no copy of a word that is folded already.
#[inline]
pub(crate) fn folded(word: &str) -> Cow<'_, str> {
    let plain = word.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase());
    if plain { Cow::Borrowed(word) } else { Cow::Owned(fold(word)) }
}

/// The id of the faction or script at `path`: its file's name without the extension, folded.
pub(crate) fn file_id(path: &str) -> String {
    let name = path.rsplit('/').next().unwrap_or_default();
    fold(name.rsplit_once('.').map_or(name, |(stem, _)| stem))
}

/// Whether `word` can be an id: letters, digits, `_`, `-` and `'`, in any alphabet.
pub(crate) fn is_id(word: &str) -> bool {
    let part = |c: char| {
        c.is_alphanumeric()
            || matches!(c, '_' | '-' | '\'')
            || unicode_normalization::char::is_combining_mark(c)
    };
    !word.is_empty() && word.chars().all(part)
}

/// Each run of the characters that an id can have, with where it starts.
pub(crate) fn ids_in(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let runs = text.split(|c: char| !is_id(c.encode_utf8(&mut [0; 4])));
    let runs = runs.map(|run| run.trim_matches('\'')).filter(|run| !run.is_empty());
    runs.map(move |run| (run.as_ptr().addr() - text.as_ptr().addr(), run))
}

/// A name as an id: "Iron Guard" is `iron_guard`.
pub(crate) fn slug(name: &str) -> String {
    let folded = fold(name).replace('’', "'");
    let words = folded.split(|c: char| !is_id(c.encode_utf8(&mut [0; 4])));
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_")
}

/// The candidate that `word` most likely misspells.
pub(crate) fn nearest<S: AsRef<str>>(
    word: &str,
    candidates: impl IntoIterator<Item = S>,
) -> Option<String> {
    let word = fold(word);
    let length = word.chars().count();
    if length > 64 {
        return None;
    }
    candidates
        .into_iter()
        .filter_map(|candidate| {
            let candidate = candidate.as_ref();
            let distance = strsim::damerau_levenshtein(&word, &fold(candidate));
            let close = distance <= (length + 1) / 3 + usize::from(length > 3)
                || (length >= 3 && candidate.starts_with(&word));
            close.then(|| (distance, candidate.to_owned()))
        })
        .min()
        .map(|(_, candidate)| candidate)
}

/// "did you mean `x`?", or else the first few candidates, or else nothing.
pub(crate) fn suggestion<S: AsRef<str>>(
    word: &str,
    candidates: impl IntoIterator<Item = S>,
) -> Option<String> {
    const SHOWN: usize = 12;
    let mut names: Vec<String> = candidates.into_iter().map(|c| c.as_ref().to_owned()).collect();
    if let Some(near) = nearest(word, &names) {
        return Some(format!("did you mean `{near}`?"));
    }
    names.sort();
    names.dedup();
    let more = if names.len() > SHOWN { ", …" } else { "" };
    names.truncate(SHOWN);
    (!names.is_empty()).then(|| format!("expected one of: {}{more}", names.join(", ")))
}

/// "unknown `what` `word`", with a [`suggestion`].
pub(crate) fn unknown<S: AsRef<str>>(
    what: &str,
    word: &str,
    candidates: impl IntoIterator<Item = S>,
) -> String {
    match suggestion(word, candidates) {
        Some(hint) => format!("unknown {what} `{word}`; {hint}"),
        None => format!("unknown {what} `{word}`"),
    }
}

/// Whether a terminal would obey `c` instead of showing it.
fn is_control(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// One line that is safe on a terminal: line breaks and tabs become spaces, and other control
/// characters `�`.
pub(crate) fn one_line(text: &str) -> Cow<'_, str> {
    replace_controls(text, |c| if c.is_whitespace() { ' ' } else { '\u{fffd}' })
}

/// Like [`one_line`], but keeps line breaks and tabs.
pub(crate) fn printable(text: &str) -> Cow<'_, str> {
    replace_controls(text, |c| if matches!(c, '\n' | '\t') { c } else { '\u{fffd}' })
}

/// JSON with an escape for each control character that JSON itself allows in a string.
pub(crate) fn printable_json(json: &str) -> String {
    let mut safe = String::with_capacity(json.len());
    for c in json.chars() {
        match c > '~' && is_control(c) {
            true => safe += &format!("\\u{:04x}", u32::from(c)),
            false => safe.push(c),
        }
    }
    safe
}

fn replace_controls(text: &str, with: impl Fn(char) -> char) -> Cow<'_, str> {
    let is_plain = text.bytes().fold(true, |all, byte| all & (b' '..=b'~').contains(&byte));
    if !is_plain && text.chars().any(is_control) {
        text.chars().map(|c| if is_control(c) { with(c) } else { c }).collect()
    } else {
        Cow::Borrowed(text)
    }
}

/// An id as a name: `iron_guard` is "Iron guard".
pub(crate) fn title(id: &str) -> String {
    let mut letters = id.chars().map(|c| if c == '_' { ' ' } else { c });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// "1 Unit", "2 Units".
pub(crate) fn count<N: std::fmt::Display + PartialEq + From<u8>>(n: N, noun: &str) -> String {
    let plural = if n == N::from(1) { "" } else { "s" };
    format!("{n} {noun}{plural}")
}

/// "a", "a and b", "a, b and c".
pub(crate) fn and_list<S: AsRef<str>>(items: impl IntoIterator<Item = S>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.as_ref().to_owned()).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// An [`and_list`] that ends in "and 4 more" if it is long.
pub(crate) fn first_few(items: &[String]) -> String {
    const SHOWN: usize = 5;
    let more = (items.len() > SHOWN).then(|| format!("{} more", items.len() - SHOWN));
    and_list(items.iter().take(SHOWN).chain(&more))
}

#[test]
fn a_gap_takes_its_value_or_the_form_for_it() {
    let filled = |n: i64| {
        let value_of = |name: &str| (name == "n").then(|| n.to_string());
        fill("+{n} {n|Unit|Units} {m} {", value_of, |n| Some(if n == 1 { 1 } else { 2 }))
    };
    assert_eq!([1, -2].map(filled), ["+1 Unit {m} {", "-2 Units {m} {"]);
}
