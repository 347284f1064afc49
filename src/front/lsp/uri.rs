//! Between the URIs of an editor and the paths of files.

use std::path::{Path, PathBuf};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~').remove(b'/');

/// `None` for what is no file, such as a new tab or a side of a diff.
pub(super) fn to_path(uri: &str) -> Option<PathBuf> {
    spelt(uri, cfg!(windows)).map(PathBuf::from)
}

fn spelt(uri: &str, is_windows: bool) -> Option<String> {
    let (scheme, rest) = uri.split_once(':')?;
    let (host, path) = match rest.strip_prefix("//") {
        Some(rest) => rest.split_at(rest.find('/').unwrap_or(rest.len())),
        None => ("", rest),
    };
    let [host, path] = [host, path].map(|part| percent_decode_str(part).decode_utf8_lossy());
    let has_drive =
        |path: &str| matches!(path.as_bytes(), [letter, b':', ..] if letter.is_ascii_alphabetic());
    let path = match (&*host, path.strip_prefix('/').filter(|it| has_drive(it)), is_windows) {
        _ if !scheme.eq_ignore_ascii_case("file") => return None,
        ("" | "localhost", _, false) => return Some(path.into_owned()),
        (_, _, false) => return None,
        ("" | "localhost", Some(local), true) => local.to_owned(),
        (drive, ..) if has_drive(drive) => format!("{drive}{path}"),
        (host, ..) => format!("//{host}{path}"),
    };
    Some(path.replace('/', "\\"))
}

/// The URI of the folder that is `levels` above. It keeps the editor's own spelling, by which the
/// editor knows its files.
pub(super) fn above(uri: &str, levels: usize) -> &str {
    let uri = uri.trim_end_matches('/');
    (0..levels).fold(uri, |uri, _| uri.rsplit_once('/').map_or(uri, |(folder, _)| folder))
}

/// For a folder that no editor has named. `path` is absolute.
pub(super) fn of_folder(path: &Path) -> String {
    let path = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    below("file://", path.trim_start_matches('/'))
}

pub(super) fn below(folder: &str, path: &str) -> String {
    format!("{folder}/{}", utf8_percent_encode(path, ESCAPED))
}

#[test]
fn each_editors_spelling_gives_the_same_path() {
    for uri in [
        "file:///c%3A/My%20set/%C3%A9.toml",
        "file:///c:/My set/é.toml",
        "file://c:/My%20set/é.toml",
        "FILE:/c:/My%20set/é.toml",
    ] {
        assert_eq!(spelt(uri, true).unwrap(), r"c:\My set\é.toml", "{uri}");
    }
    assert_eq!(spelt("file://server/cards/a.toml", true).unwrap(), r"\\server\cards\a.toml");
    assert_eq!(spelt("file://localhost/a%23b/c%2520", false).unwrap(), "/a#b/c%20");
    assert_eq!(spelt("untitled:Untitled-1", false), None);
    let root = above("file:///c%3A/set/scripts/a.rhai", 2);
    assert_eq!(below(root, "factions/é #1.toml"), "file:///c%3A/set/factions/%C3%A9%20%231.toml");
}
