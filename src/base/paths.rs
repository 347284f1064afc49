//! Paths and words as people read and type them, on each system.

use std::path::{Path, PathBuf};

use super::text;

/// Whose rules apply. Tests try both on any machine.
#[derive(Clone, Copy, PartialEq, Eq)]
enum System {
    Unix,
    Windows,
}

const HERE: System = if cfg!(windows) { System::Windows } else { System::Unix };

/// A real path without the `\\?\` that Windows puts before it, which git and people cannot use.
pub(crate) fn plain(path: &Path) -> PathBuf {
    path.to_str().map_or_else(|| path.to_owned(), |text| HERE.plain(text).into())
}

/// A path for a message or a report: from the working directory if it is below it, and with `/`,
/// which Windows takes too.
pub(crate) fn shown(path: &Path) -> String {
    let (path, here) = (plain(path), plain(&std::env::current_dir().unwrap_or_default()));
    let below = path.strip_prefix(here).ok().filter(|below| !below.as_os_str().is_empty());
    text::one_line(&HERE.slashed(&below.unwrap_or(&path).to_string_lossy())).into_owned()
}

/// A word as this system's shells must be given it.
pub(crate) fn shell_word(word: &str) -> String {
    HERE.shell_word(word)
}

impl System {
    fn plain(self, path: &str) -> String {
        match path.strip_prefix(r"\\?\").filter(|_| self == System::Windows) {
            Some(rest) if rest.starts_with(r"UNC\") => format!(r"\{}", &rest[3..]),
            Some(rest) if rest.as_bytes().get(1) == Some(&b':') => rest.to_owned(),
            _ => path.to_owned(),
        }
    }

    fn slashed(self, path: &str) -> String {
        match self {
            System::Windows if !path.starts_with(r"\\") => path.replace('\\', "/"),
            _ => path.to_owned(),
        }
    }

    fn shell_word(self, word: &str) -> String {
        let is_safe = |c: char| {
            c.is_alphanumeric() || "_-.,=:/+@".contains(c) || (self, c) == (System::Windows, '\\')
        };
        match self {
            _ if !word.is_empty() && word.chars().all(is_safe) => word.to_owned(),
            System::Unix => format!("'{}'", word.replace('\'', r"'\''")),
            // cmd.exe knows no single quotes. A last backslash would escape the closing one.
            System::Windows => {
                let last = &word[word.trim_end_matches('\\').len()..];
                format!("\"{}{last}\"", word.replace('"', "\"\""))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::System::{Unix, Windows};

    #[test]
    fn a_windows_path_is_shown_as_people_type_it() {
        let cases = [
            (r"\\?\C:\My cards\a.toml", "C:/My cards/a.toml"),
            (r"\\?\UNC\host\cards", r"\\host\cards"),
            (r"\\?\Volume{1}\cards", r"\\?\Volume{1}\cards"),
            (r"scenarios\faults/a", "scenarios/faults/a"),
        ];
        for (real, shown) in cases {
            assert_eq!(Windows.slashed(&Windows.plain(real)), shown);
            assert_eq!(Unix.slashed(&Unix.plain(real)), real);
        }
    }

    #[test]
    fn a_word_is_quoted_for_the_shells_of_its_system() {
        let cases = [
            ("a.b=2", "a.b=2", "a.b=2"),
            ("", "''", r#""""#),
            ("l'orc 2", r"'l'\''orc 2'", r#""l'orc 2""#),
            (r"C:\a", r"'C:\a'", r"C:\a"),
            (r"C:\a b\", r"'C:\a b\'", r#""C:\a b\\""#),
            (r#"n="x""#, r#"'n="x"'"#, r#""n=""x""""#),
        ];
        for (word, unix, windows) in cases {
            assert_eq!([Unix.shell_word(word), Windows.shell_word(word)], [unix, windows]);
        }
    }
}
