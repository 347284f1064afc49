//! Makes a script that parses out of one that is being written, and keeps what leads to the cursor.

use super::tokens::{Kind, code, enclosing};
use crate::base::Source;
use crate::script::syntax::file::File;

/// The most mistakes before the cursor that are worked round.
const MISTAKES: usize = 8;
/// The most other functions that are kept. Each is parsed by itself.
const FUNCTIONS: usize = 200;

/// `before` is the text up to the cursor and with it, and `after` is the rest.
pub(super) fn repaired(path: &str, before: &str, after: &str) -> Option<File> {
    let parse = |text: &str| File::script(&Source::new(path, text));
    let mut earlier = items(before);
    let mut current = earlier.pop()?.to_owned();
    let closed = (0..MISTAKES).find_map(|_| {
        let mut fault = None;
        // The second is for the label of a case in a `switch`.
        for ending in ["", " => 0"] {
            let closed = [&current, ending, &closers(&current)].concat();
            let Err(first) = parse(&closed).parsed else { return Some(closed) };
            fault.get_or_insert(first);
        }
        let fault = fault?;
        work_round(&mut current, fault.place?.span.start, fault.message.contains("`;`"));
        None
    })?;
    let others = earlier.into_iter().chain(items(after).into_iter().skip(1)).take(FUNCTIONS);
    let others: Vec<_> = others.filter(|item| parse(item).parsed.is_ok()).collect();
    let whole = parse(&format!("{}\n{closed}", others.join("\n")));
    Some(if whole.parsed.is_ok() { whole } else { parse(&closed) })
}

/// What comes before the first function, and then each function with what follows it.
fn items(script: &str) -> Vec<&str> {
    let code = code(script);
    let starts =
        code.iter().enumerate().filter(|(_, token)| token.text == "fn").map(|(at, token)| {
            code[..at].last().filter(|word| word.text == "private").unwrap_or(token).start
        });
    let bounds: Vec<_> = [0].into_iter().chain(starts).chain([script.len()]).collect();
    bounds.windows(2).map(|pair| &script[pair[0]..pair[1]]).collect()
}

/// What ends each bracket that is open, and gives a block to each `if` or loop that waits for one.
fn closers(text: &str) -> String {
    let code = code(text);
    let enclosing = enclosing(&code);
    let (mut closers, mut end) = (String::new(), code.len());
    loop {
        let open = enclosing[end];
        let inside = (open.map_or(0, |open| open + 1)..end).filter(|&at| enclosing[at] == open);
        let mut marks = inside.chain((end < code.len()).then_some(end)).map(|at| code[at].text);
        let last =
            marks.rfind(|word| matches!(*word, "if" | "while" | "for" | "switch" | "{" | ";"));
        if last.is_some_and(|word| !matches!(word, "{" | ";")) {
            closers += " {}";
        }
        let Some(open) = open else { return closers };
        closers += match code[open].text {
            "(" => ")",
            "[" => "]",
            "{" => "}",
            _ => "}`",
        };
        end = open;
    }
}

/// Ends the line of a mistake with `;`, or else leaves only its braces. A mistake that shows on the
/// cursor's own line is blamed on the last line with more than braces.
fn work_round(text: &mut String, at: usize, lacks_semicolon: bool) {
    let last_line = text.rfind('\n').map_or(0, |end| end + 1);
    let tokens = code(&text[..last_line]);
    let is_brace = |word: &str| matches!(word, "{" | "}");
    let Some(blamed) = tokens.iter().rfind(|token| token.start <= at && !is_brace(token.text))
    else {
        return;
    };
    let start = text[..blamed.start].rfind('\n').map_or(0, |end| end + 1);
    let end = text[blamed.start..].find('\n').map_or(text.len(), |length| blamed.start + length);
    let line: Vec<_> = tokens.iter().filter(|token| (start..end).contains(&token.start)).collect();
    let last = line.last().filter(|last| last.kind != Kind::Sign || matches!(last.text, ")" | "]"));
    if let Some(end) = last.map(|last| last.span().end).filter(|_| lacks_semicolon) {
        text.insert(end, ';');
    } else if line.iter().all(|token| token.text != "fn") {
        let braces: String =
            line.iter().map(|token| token.text).filter(|it| is_brace(it)).collect();
        text.replace_range(start..end, &braces);
    }
}
