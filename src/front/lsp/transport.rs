//! Messages in and out. `lsp-server`'s own reader ends at the first one that is malformed.

use std::io::{self, BufRead, Read, Write};

use lsp_server::{ErrorCode, Message, Notification};
use serde::Serialize;
use serde_json::json;

/// The body of the next message, or `None` at the end of the input. What is no header is skipped.
fn next_body(input: &mut impl BufRead) -> Option<Vec<u8>> {
    let (mut length, mut line) = (None, Vec::new());
    loop {
        line.clear();
        input.read_until(b'\n', &mut line).ok().filter(|&read| read > 0)?;
        let header = String::from_utf8_lossy(&line).trim().to_ascii_lowercase();
        if let Some((_, value)) = header.rsplit_once("content-length:") {
            length = value.trim().parse().ok();
        } else if let Some(length) = length.filter(|_| header.is_empty()) {
            let mut body = Vec::new();
            return input.take(length).read_to_end(&mut body).ok().map(|_| body);
        }
    }
}

/// The next message that can be read. Any other gets its error here.
pub(super) fn receive(input: &mut impl BufRead) -> Option<Message> {
    loop {
        let body = next_body(input)?;
        let body = String::from_utf8_lossy(&body);
        match serde_json::from_str(&body)
            .or_else(|_| serde_json::from_str(&whole_characters(&body)))
        {
            Ok(message) => return Some(message),
            Err(why) => {
                let code =
                    if why.is_data() { ErrorCode::InvalidRequest } else { ErrorCode::ParseError };
                let error = json!({ "code": code as i32, "message": why.to_string() });
                let reply = json!({ "jsonrpc": "2.0", "id": null, "error": error }).to_string();
                let mut output = io::stdout().lock();
                let _ = write!(output, "Content-Length: {}\r\n\r\n{reply}", reply.len())
                    .and_then(|()| output.flush());
            }
        }
    }
}

/// An editor that counts in UTF-16 may hold half of an emoji, which JSON can say and Rust cannot.
/// This puts `�` for each, which takes as much room.
fn whole_characters(json: &str) -> String {
    let unit = |text: &str| u16::from_str_radix(text.strip_prefix("\\u")?.get(..4)?, 16).ok();
    let (mut mended, mut rest) = (String::with_capacity(json.len()), json);
    while let Some(at) = rest.find('\\') {
        let escape = &rest[at..];
        let (length, is_half) = match (unit(escape), escape.get(6..).and_then(unit)) {
            (Some(0xd800..0xdc00), Some(0xdc00..0xe000)) => (12, false),
            (Some(0xd800..0xe000), _) => (6, true),
            _ => (escape.ceil_char_boundary(2), false),
        };
        mended.extend([&rest[..at], if is_half { "\\ufffd" } else { &escape[..length] }]);
        rest = &escape[length..];
    }
    mended + rest
}

pub(super) fn send(message: impl Into<Message>) {
    // If the editor has gone, the input ends too, and the server with it.
    let _ = message.into().write(&mut io::stdout().lock());
}

pub(super) fn notify(method: &str, params: impl Serialize) {
    send(Notification::new(method.to_owned(), params));
}
