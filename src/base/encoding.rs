//! Bytes to text, however an editor or a spreadsheet saved them.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, MACINTOSH, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use unicode_normalization::UnicodeNormalization;

/// How many bytes of a file in an old encoding are weighed to tell which.
const SAMPLE: usize = 1 << 16;

#[derive(Clone, Copy)]
enum Saved {
    /// As the byte order mark says, or as the bytes leave no doubt.
    Unicode(&'static Encoding),
    /// An old encoding, which no file names.
    Guessed(&'static Encoding),
    /// UTF-8, with some bytes of Windows-1252 pasted in.
    Mixed,
}

/// How a file was read that does not say what its encoding is.
pub(crate) struct Guess {
    /// Follows the file's name. It shows the first word that depends on the guess.
    pub message: String,
    /// Whether it is Windows-1252, and reads as ordinary text.
    pub is_safe: bool,
}

/// Text with `\n` line ends, composed accents and no byte order mark.
pub(crate) fn decode(bytes: &[u8]) -> Result<String, String> {
    if bytes.starts_with(b"\xff\xfe\0\0") || bytes.starts_with(b"\0\0\xfe\xff") {
        return Err("it is saved as UTF-32; save it as UTF-8".to_owned());
    }
    let (saved, body) = recognise(bytes);
    let text = saved.read(body)?;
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

/// What [`decode`] has to guess in order to read `bytes`, if anything.
pub(crate) fn guess(bytes: &[u8]) -> Option<Guess> {
    let (saved, body) = recognise(bytes);
    let (what, encoding) = match saved {
        Saved::Unicode(_) => return None,
        Saved::Guessed(encoding) => ("is not in UTF-8, and was read as", encoding),
        Saved::Mixed => ("mixes UTF-8 with another encoding, which was read as", WINDOWS_1252),
    };
    let text = saved.read(body).ok().filter(|text| !text.contains('\0'))?;
    let at = str::from_utf8(body).err()?.valid_up_to();
    let parts = |byte: &u8| byte.is_ascii_whitespace() || b",;\"".contains(byte);
    let start = body[..at].iter().rposition(parts).map_or(0, |before| before + 1);
    let word = body[start..].split(parts).next()?;
    let word: String = saved.read(word).ok()?.chars().take(40).collect();
    let name = if encoding == MACINTOSH { "Mac Roman" } else { encoding.name() };
    Some(Guess {
        message: format!(
            "{what} {}: line {} has `{word}`",
            name.replace("windows", "Windows"),
            line_of(body, at)
        ),
        is_safe: matches!(saved, Saved::Guessed(_))
            && encoding == WINDOWS_1252
            && oddities(&text) == 0,
    })
}

/// `text` with each accent joined to its letter.
pub(crate) fn composed(text: &str) -> String {
    if text.is_ascii() { text.to_owned() } else { text.nfc().collect() }
}

/// `text` with the encoding, byte order mark and line ends of the file `model`. It is in UTF-8 if
/// it would not be read back from that encoding.
pub(crate) fn encode_like(model: &[u8], text: &str) -> Vec<u8> {
    let (saved, body) = recognise(model);
    let crlf = saved.read(body).is_ok_and(|model| model.contains("\r\n"));
    let text = if crlf { text.replace('\n', "\r\n") } else { text.to_owned() };
    let encoded = match saved {
        Saved::Unicode(encoding) if encoding == UTF_16LE => {
            text.encode_utf16().flat_map(u16::to_le_bytes).collect()
        }
        Saved::Unicode(encoding) if encoding == UTF_16BE => {
            text.encode_utf16().flat_map(u16::to_be_bytes).collect()
        }
        Saved::Guessed(encoding) => {
            let bytes = encoding.encode(&text).0.into_owned();
            if decode(&bytes) == decode(text.as_bytes()) { bytes } else { text.into_bytes() }
        }
        _ => text.into_bytes(),
    };
    [&model[..model.len() - body.len()], &encoded].concat()
}

impl Saved {
    fn read(self, body: &[u8]) -> Result<Cow<'_, str>, String> {
        let (Saved::Unicode(encoding) | Saved::Guessed(encoding)) = self else {
            let pasted = |bytes| WINDOWS_1252.decode_without_bom_handling(bytes).0;
            let parts = body.utf8_chunks().flat_map(|c| [c.valid().into(), pasted(c.invalid())]);
            return Ok(parts.collect::<String>().into());
        };
        encoding.decode_without_bom_handling_and_without_replacement(body).ok_or_else(|| {
            let place = match str::from_utf8(body) {
                Err(bad) if encoding == UTF_8 => {
                    format!("line {}", line_of(body, bad.valid_up_to()))
                }
                _ => "it".to_owned(),
            };
            format!("{place} is not valid {}; save it as UTF-8", encoding.name())
        })
    }
}

/// The line of the byte at `at`, from 1.
fn line_of(bytes: &[u8], at: usize) -> usize {
    let end = if bytes.contains(&b'\n') { b'\n' } else { b'\r' };
    1 + bytes[..at].iter().filter(|&&byte| byte == end).count()
}

/// How a file was saved, and its bytes after any byte order mark.
fn recognise(bytes: &[u8]) -> (Saved, &[u8]) {
    if let Some((encoding, mark)) = Encoding::for_bom(bytes) {
        return (Saved::Unicode(encoding), &bytes[mark..]);
    }
    // Our files are mostly ASCII, so in UTF-16 every second byte is mostly zero.
    let zeros = |first| bytes.iter().skip(first).step_by(2).filter(|&&byte| byte == 0).count();
    let (even, odd) = (zeros(0), zeros(1));
    let saved = if even.max(odd) > bytes.len() / 8 && even.min(odd) <= even.max(odd) / 8 {
        Saved::Unicode(if odd > even { UTF_16LE } else { UTF_16BE })
    } else if str::from_utf8(bytes).is_ok() {
        Saved::Unicode(UTF_8)
    } else {
        let old = old_encoding(bytes);
        let stray: usize = bytes.utf8_chunks().map(|chunk| chunk.invalid().len()).sum();
        let meant: usize = bytes.utf8_chunks().map(|chunk| meant_as_utf8(chunk.valid())).sum();
        // Chinese or Japanese in an old encoding is often valid UTF-8 by chance.
        let enough = if old.is_single_byte() { 1 } else { stray };
        if meant >= enough { Saved::Mixed } else { Saved::Guessed(old) }
    };
    (saved, bytes)
}

/// How many of its characters are unlikely to be valid UTF-8 by chance, as the bytes of `é »` are.
fn meant_as_utf8(text: &str) -> usize {
    let is_common =
        |c| matches!(c, '\u{a0}'..='\u{17f}' | '\u{2000}'..='\u{2bff}' | '\u{1f000}'..='\u{1faff}');
    let runs = text.split(|c: char| c.is_ascii()).map(|run| (run, run.chars().count()));
    runs.filter(|&(run, length)| length > 1 || run.starts_with(is_common)).map(|run| run.1).sum()
}

/// Windows-1252, unless another reads better. The detector does not know Mac Roman, and takes a
/// few words of French for a Baltic language, so its answer is only one candidate.
fn old_encoding(bytes: &[u8]) -> &'static Encoding {
    let lines =
        bytes.split_inclusive(|byte| b"\r\n".contains(byte)).filter(|line| !line.is_ascii());
    let sample: Vec<u8> = lines.flatten().copied().take(SAMPLE).collect();
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&sample, false);
    let candidates = [WINDOWS_1252, MACINTOSH, detector.guess(None, Utf8Detection::Deny)];
    let weighed = candidates.into_iter().filter_map(|encoding| {
        encoding.decode_without_bom_handling_and_without_replacement(bytes)?;
        Some((oddities(&encoding.decode_without_bom_handling(&sample).0), encoding))
    });
    weighed.min_by_key(|&(oddities, _)| oddities).map_or(WINDOWS_1252, |(_, encoding)| encoding)
}

/// How many characters stand where a writer would hardly put them.
fn oddities(text: &str) -> usize {
    let is_accented = |c: char| c.is_alphabetic() && ('\u{c0}'..'\u{250}').contains(&c);
    let is_consonant = |c: char| c.is_ascii_alphabetic() && !"aeiouyAEIOUY".contains(c);
    let is_odd = |[before, c, after]: [char; 3]| match c {
        _ if c.is_ascii() => false,
        _ if c.is_control() || "ƒŽŸˆ˜‡‰¤¦¨¯¸˘˙˚˝˛ˇ\u{f8ff}".contains(c) => true,
        // These are Mac Roman's `ö` and `ß`.
        'š' if is_consonant(before) && is_consonant(after) => true,
        '§' if before.is_alphabetic() => true,
        _ if c.is_alphabetic() => {
            let mixes_alphabets =
                c >= '\u{370}' && (before.is_ascii_alphabetic() || after.is_ascii_alphabetic());
            (c.is_uppercase()
                && (before.is_lowercase() || before.is_uppercase() && after.is_lowercase()))
                || [before, c, after].into_iter().all(is_accented)
                || mixes_alphabets
        }
        _ => {
            after.is_alphabetic()
                && !c.is_whitespace()
                && !"’‘´“”„«»‹›–—…•·¡¿°×€£§©\u{ad}".contains(c)
                && c < '\u{3000}'
        }
    };
    let step = |three: &mut [char; 3], next| {
        *three = [three[1], three[2], next];
        Some(*three)
    };
    text.chars().chain([' ']).scan([' '; 3], step).filter(|&three| is_odd(three)).count()
}

#[cfg(test)]
mod tests {
    use encoding_rs::{SHIFT_JIS, WINDOWS_1250, WINDOWS_1251};

    use super::*;

    #[test]
    fn an_old_encoding_is_told_by_how_it_reads() {
        for (encoding, name, text) in [
            (WINDOWS_1252, "Windows-1252", "«\u{a0}Épée brisé\u{a0}» à l’œil, 5 €…"),
            (WINDOWS_1252, "Windows-1252", "„Größe“ Ärger Miloš ¿Señor? ação"),
            (WINDOWS_1252, "Windows-1252", "è"),
            (MACINTOSH, "Mac Roman", "Éclaireur français"),
            (MACINTOSH, "Mac Roman", "l’épée"),
            (MACINTOSH, "Mac Roman", "Königin der Wüste"),
            (MACINTOSH, "Mac Roman", "Jäger"),
            (MACINTOSH, "Mac Roman", "König"),
            (MACINTOSH, "Mac Roman", "Großer Bogen"),
            (WINDOWS_1252, "Windows-1252", "ÉPÉE, Saša, Kuršumlija, §3"),
            (WINDOWS_1250, "Windows-1250", "Żołnierz piechoty, łucznik królewski"),
            (WINDOWS_1251, "Windows-1251", "Королевский лучник и копейщик"),
            (SHIFT_JIS, "Shift_JIS", "おうさまの弓兵と槍の兵士です"),
        ] {
            let text = format!("id,name\nscout,{text}\n");
            let bytes = encoding.encode(&text).0;
            assert_eq!(decode(&bytes).unwrap(), text);
            assert_eq!(encode_like(&bytes, &text), &*bytes);
            let guess = guess(&bytes).unwrap();
            assert!(guess.message.contains(&format!("as {name}: line 2 has")), "{}", guess.message);
            assert_eq!(guess.is_safe, encoding == WINDOWS_1252, "{text}");
        }
        assert!(guess("Épée".as_bytes()).is_none());
    }

    #[test]
    fn a_pasted_byte_does_not_garble_the_rest() {
        for word in ["Éclaireur", "лучник", "弓兵", "l’arc"] {
            let bytes = [word.as_bytes(), b"\r\n# caf\xe9 noir\r\n"].concat();
            let text = format!("{word}\n# café noir\n");
            assert_eq!(decode(&bytes).unwrap(), text);
            assert_eq!(encode_like(&bytes, &text), text.replace('\n', "\r\n").as_bytes());
            let guess = guess(&bytes).unwrap();
            assert!(!guess.is_safe && guess.message.ends_with("line 2 has `café`"));
        }
        assert!(
            decode(b"\xef\xbb\xbfa\n\xe9").unwrap_err().starts_with("line 2 is not valid UTF-8")
        );
    }
}
