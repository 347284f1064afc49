//! Bytes to text, however an editor or a spreadsheet saved them.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use unicode_normalization::UnicodeNormalization;

/// Text with `\n` line ends, composed accents and no byte order mark.
pub(crate) fn decode(bytes: &[u8]) -> Result<String, String> {
    if bytes.starts_with(b"\xff\xfe\0\0") || bytes.starts_with(b"\0\0\xfe\xff") {
        return Err("it is saved as UTF-32; save it as UTF-8".to_owned());
    }
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or_else(|| (guess(bytes), 0));
    let text = encoding.decode_without_bom_handling_and_without_replacement(&bytes[mark..]);
    let text =
        text.ok_or_else(|| format!("it is not valid {}; save it as UTF-8", encoding.name()))?;
    if text.contains('\0') {
        return Err("it is not a text file; save it as plain text, in UTF-8".to_owned());
    }
    // Old Windows programs end a file with Ctrl-Z.
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
    if text.contains('\r') {
        let text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
        return Ok(composed(&text));
    }
    Ok(composed(text))
}

/// `text` with each accent joined to its letter.
pub(crate) fn composed(text: &str) -> String {
    if text.is_ascii() { text.to_owned() } else { text.nfc().collect() }
}

/// Our files are mostly ASCII, so in UTF-16 every second byte is mostly zero.
fn guess(bytes: &[u8]) -> &'static Encoding {
    let zeros = |first| bytes.iter().skip(first).step_by(2).filter(|&&byte| byte == 0).count();
    let (even, odd) = (zeros(0), zeros(1));
    if even.max(odd) > bytes.len() / 8 && even.min(odd) <= even.max(odd) / 8 {
        if odd > even { UTF_16LE } else { UTF_16BE }
    } else if str::from_utf8(bytes).is_ok() {
        UTF_8
    } else {
        WINDOWS_1252
    }
}

/// `text` with the encoding, byte order mark and line ends of the file `model`.
pub(crate) fn encode_like(model: &[u8], text: &str) -> Vec<u8> {
    let (encoding, mark) = Encoding::for_bom(model).unwrap_or_else(|| (guess(model), 0));
    let crlf = encoding.decode(model).0.contains("\r\n");
    let text = if crlf { text.replace('\n', "\r\n") } else { text.to_owned() };
    let body = if encoding == UTF_16LE {
        text.encode_utf16().flat_map(u16::to_le_bytes).collect()
    } else if encoding == UTF_16BE {
        text.encode_utf16().flat_map(u16::to_be_bytes).collect()
    } else {
        match encoding.encode(&text) {
            (bytes, _, false) => bytes.into_owned(),
            // The old encoding lacks a letter of the new text.
            (_, _, true) => text.as_bytes().to_vec(),
        }
    };
    [&model[..mark], &body].concat()
}
