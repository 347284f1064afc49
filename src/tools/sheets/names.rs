//! The names of files and sheets, less what programs add to them.

use super::column::{Type, bare};
use crate::base::text;

/// What a spreadsheet calls a sheet or a table that nobody has named.
#[rustfmt::skip]
const UNNAMED: &[&str] = &[
    "", "sheet", "feuil", "feuille", "tabelle", "tabellenblatt", "blatt", "hoja", "foglio", "blad",
    "planilha", "table", "tableau", "tabla", "tabella", "data", "factions",
];
const BEFORE_A_COPY: &[&str] = &["copy of ", "copie de ", "kopie von ", "copia de ", "copia di "];
const AFTER_A_COPY: &[&str] = &["copy", "copie", "kopie", "copia"];

/// The parts of a name such as `My cards - dwarves (1)` or `dwarves-Table 1`, folded.
fn parts(name: &str) -> Vec<String> {
    let name = text::fold(name).replace(char::is_whitespace, " ").replace(['–', '—'], "-");
    let parts = name.split(" - ").flat_map(|part| match original(part).rsplit_once('-') {
        Some((sheet, table)) if is_unnamed(table) && table.contains(' ') => vec![sheet, table],
        _ => vec![original(part)],
    });
    parts.filter(|part| !part.is_empty()).map(str::to_owned).collect()
}

/// `name` without the marks of a copy or a second download.
fn original(name: &str) -> &str {
    let name = name.trim();
    let is_mark = |mark: &str| {
        let word = mark.trim_matches(|c: char| c.is_ascii_digit() || c == ' ');
        word.is_empty() || AFTER_A_COPY.contains(&word)
    };
    let bracketed = || {
        let (rest, mark) = name.strip_suffix(')')?.rsplit_once('(')?;
        is_mark(mark).then_some(rest)
    };
    let trailing = || {
        let unnumbered = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == ' ');
        let rest = AFTER_A_COPY.iter().find_map(|mark| unnumbered.strip_suffix(mark))?;
        (rest.is_empty() || rest.ends_with(' ')).then_some(rest)
    };
    let leading = || BEFORE_A_COPY.iter().find_map(|mark| name.strip_prefix(mark));
    let extension = || [".xlsx", ".ods", ".csv"].iter().find_map(|end| name.strip_suffix(end));
    let shorter = bracketed().or_else(trailing).or_else(leading).or_else(extension);
    // No real name is this long, and each mark is one call deeper.
    shorter.filter(|_| name.len() < 1000).map_or(name, original)
}

fn is_unnamed(part: &str) -> bool {
    UNNAMED.contains(&bare(part).trim_end_matches(char::is_numeric))
}

/// The parts of `name` that may name a faction.
pub(super) fn telling(name: &str) -> Vec<String> {
    let mut parts = parts(name);
    parts.retain(|part| Type::named(part).is_none() && !is_unnamed(part));
    parts
}

/// The type of row that a sheet's name says it holds.
pub(super) fn type_in(name: &str) -> Option<Type> {
    parts(name).iter().rev().find_map(|part| Type::named(part))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_programs_add_to_a_name_is_left_out() {
        for name in [
            "Elves (2)",
            "elves(1)",
            "elves - Table 1",
            "elves-Tableau 1",
            "Copy of elves",
            "elves copy 2",
            "elves - Copie (3)",
            "elves (copy)",
            "elves.xlsx - Sheet1 (1)",
            "Elves – Generals",
        ] {
            assert_eq!(telling(name), ["elves"], "{name}");
        }
        for name in ["half-elves", "elves 2", "elves (dark)", "photocopy", "round-table"] {
            assert_eq!(telling(name), [name]);
        }
        assert_eq!(type_in("Generals - Table 1"), Some(Type::General));
    }
}
