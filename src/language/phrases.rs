//! What scripts say to players: found in their text, and matched again once a game has said it.

/// The calls whose first argument a player reads.
const SAYING: [&str; 6] = ["choose", "may_choose", "confirm", "look", "log", "announce"];

enum Token<'a> {
    /// With `{name}` for each `${…}`.
    Text(String),
    Word(&'a str),
    Mark(char),
}

/// `{price}`, from the code that gives a value.
fn gap(code: &str) -> String {
    let words = code.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|it| !it.is_empty());
    format!("{{{}}}", words.take(3).collect::<Vec<_>>().join("."))
}

/// The string that `quote` has opened, and the length of `rest` that it takes.
fn string(rest: &str, quote: char) -> (String, usize) {
    let (mut said, mut chars) = (String::new(), rest.char_indices());
    while let Some((at, c)) = chars.next() {
        match c {
            _ if c == quote => return (said, at + 1),
            '\\' if quote != '`' => said.extend(chars.next().map(|(_, c)| match c {
                'n' => '\n',
                c => c,
            })),
            '$' if quote == '`' && rest[at..].starts_with("${") => {
                let end = chars.find(|(_, c)| *c == '}').map_or(rest.len(), |(end, _)| end);
                said += &gap(&rest[at..end]);
            }
            _ => said.push(c),
        }
    }
    (said, rest.len())
}

fn tokens(code: &str) -> Vec<Token<'_>> {
    let (mut found, mut at) = (Vec::new(), 0);
    while let Some(c) = code[at..].chars().next() {
        let rest = &code[at..];
        let is_word = |c: char| c.is_alphanumeric() || c == '_';
        at += match c {
            _ if rest.starts_with("//") => rest.find('\n').unwrap_or(rest.len()),
            _ if rest.starts_with("/*") => rest.find("*/").map_or(rest.len(), |end| end + 2),
            '"' | '`' | '\'' => {
                let (said, length) = string(&rest[1..], c);
                found.push(Token::Text(said));
                1 + length
            }
            _ if is_word(c) => {
                let length = rest.find(|c| !is_word(c)).unwrap_or(rest.len());
                found.push(Token::Word(&rest[..length]));
                length
            }
            _ => {
                found.extend((!c.is_whitespace()).then_some(Token::Mark(c)));
                c.len_utf8()
            }
        };
    }
    found
}

/// `tokens` up to the bracket that closes them, cut at each `mark` that is in no other bracket.
fn split<'t, 'a>(tokens: &'t [Token<'a>], mark: char) -> Vec<&'t [Token<'a>]> {
    let (mut parts, mut start, mut depth, mut end) = (Vec::new(), 0, 0, tokens.len());
    for (at, token) in tokens.iter().enumerate() {
        match token {
            Token::Mark('(' | '[' | '{') => depth += 1,
            Token::Mark(')' | ']' | '}') if depth == 0 => {
                end = at;
                break;
            }
            Token::Mark(')' | ']' | '}') => depth -= 1,
            Token::Mark(c) if *c == mark && depth == 0 => {
                parts.push(&tokens[start..at]);
                start = at + 1;
            }
            _ => {}
        }
    }
    parts.push(&tokens[start..end]);
    parts
}

/// A string, or strings and values joined by `+`.
fn phrase(tokens: &[Token]) -> Option<String> {
    let (mut said, mut has_text) = (String::new(), false);
    for part in split(tokens, '+') {
        if let [Token::Text(text)] = part {
            said += text;
            has_text = true;
        } else {
            let words = part.iter().filter_map(|it| match it {
                Token::Word(word) => Some(*word),
                _ => None,
            });
            said += &gap(&words.collect::<Vec<_>>().join("."));
        }
    }
    has_text.then_some(said)
}

/// Each question, option and note in a script's code.
pub(super) fn in_code(code: &str) -> Vec<String> {
    /// No call is longer, and a file of open brackets stays quick to read.
    const LONGEST_CALL: usize = 500;
    let (tokens, mut found) = (tokens(code), Vec::new());
    for (at, token) in tokens.iter().enumerate() {
        match (token, &tokens[at + 1..tokens.len().min(at + LONGEST_CALL)]) {
            (Token::Word(name), [Token::Mark('('), rest @ ..]) if SAYING.contains(name) => {
                for argument in split(rest, ',') {
                    match argument {
                        [Token::Mark('['), items @ ..] => {
                            found.extend(split(items, ',').into_iter().filter_map(phrase));
                        }
                        _ => found.extend(phrase(argument)),
                    }
                }
            }
            // It may reach a question by way of a variable or a helper.
            (Token::Text(text), next) if text.ends_with('?') => {
                let is_joined = |it: Option<&Token>| matches!(it, Some(Token::Mark('+')));
                if !is_joined(next.first()) && !is_joined(tokens[..at].last()) {
                    found.push(text.clone());
                }
            }
            _ => {}
        }
    }
    found.retain(|said| pieces(said).0.concat().contains(char::is_alphabetic));
    found
}

/// The text around the `{gaps}` of a pattern, and their names, of which there is one fewer.
pub(super) fn pieces(pattern: &str) -> (Vec<&str>, Vec<&str>) {
    let (mut texts, mut gaps, mut rest) = (Vec::new(), Vec::new(), pattern);
    while let Some((text, (name, after))) =
        rest.split_once('{').and_then(|(text, open)| Some((text, open.split_once('}')?)))
    {
        texts.push(text);
        gaps.push(name);
        rest = after;
    }
    texts.push(rest);
    (texts, gaps)
}

/// What stands in each gap, if `said` fits `pattern`.
pub(super) fn matching<'p, 's>(pattern: &'p str, said: &'s str) -> Option<Vec<(&'p str, &'s str)>> {
    let (texts, gaps) = pieces(pattern);
    let [first, between @ .., last] = &texts[..] else { return None };
    let mut rest = said.strip_prefix(first)?.strip_suffix(last)?;
    let mut values = Vec::new();
    for text in between {
        let (value, after) = rest.split_once(text)?;
        values.push(value);
        rest = after;
    }
    Some(gaps.into_iter().zip(values.into_iter().chain([rest])).collect())
}
