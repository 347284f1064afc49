//! One cell, as a number, a text, a list or some counters.

use std::collections::BTreeMap;

use crate::base::quotes::{self, Dialect, Quote};
use crate::base::text;
use crate::content::MAX_NUMBER;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) enum Cell {
    #[default]
    Empty,
    Number(f64),
    /// Trimmed, and not empty.
    Text(String),
    /// What followed the `'` of a [`guard`] in a CSV file. It is text, whatever it looks like.
    Guarded(String),
    /// Why it holds no value.
    Bad(String),
}

/// Whether `text` is what a spreadsheet writes in a CSV file for a formula that failed.
fn is_error(text: &str) -> bool {
    #[rustfmt::skip]
    const ERRORS: &[&str] = &[
        "#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!",
        "#ERROR!", "#N/D", "#VALEUR!", "#VALEUR !", "#NOM?", "#NOM ?", "#NOMBRE!", "#NUL!",
    ];
    // LibreOffice numbers the rest, as in `Err:502`.
    let code = text.strip_prefix("Err").and_then(|rest| rest.trim_start().strip_prefix(':'));
    ERRORS.contains(&text) || code.is_some_and(|code| matches!(code.parse(), Ok(500..600)))
}

/// Whether a spreadsheet would take `text`, after any `'`, for a formula or its error.
fn is_live(text: &str) -> bool {
    let text = text.trim_start_matches('\'').trim();
    text.starts_with(['=', '+', '-', '@']) || is_error(text)
}

/// `text` for a CSV file, where only a leading `'` keeps it from being run as a formula.
pub(super) fn guard(text: &str) -> String {
    if is_live(text) { format!("'{text}") } else { text.to_owned() }
}

/// Undoes [`guard`].
pub(super) fn unguard(text: &str) -> &str {
    text.strip_prefix('\'').filter(|rest| is_live(rest)).unwrap_or(text)
}

/// Whether `c` means nothing at either end of a cell.
pub(super) fn is_padding(c: char) -> bool {
    c.is_whitespace() || text::is_invisible(c)
}

impl Cell {
    pub fn of(written: &str) -> Cell {
        match written.trim_matches(is_padding) {
            "" => Cell::Empty,
            text => Cell::Text(text::composed(&text.replace("\r\n", "\n"))),
        }
    }

    /// A field of a CSV file, where an error is told from text only by its spelling.
    pub fn field(written: &str) -> Cell {
        match written.trim() {
            error if is_error(error) => Cell::Bad(format!("its formula gives {error}")),
            guarded if unguard(guarded) != guarded => Cell::Guarded(unguard(guarded).to_owned()),
            _ => Cell::of(written),
        }
    }

    /// Whether it is empty, or holds one of the marks that stand for nothing.
    pub fn is_blank(&self) -> bool {
        match self {
            Cell::Text(mark) => matches!(mark.as_str(), "-" | "–" | "—"),
            _ => *self == Cell::Empty,
        }
    }

    pub fn text(&self) -> Result<String, String> {
        match self {
            Cell::Empty => Ok(String::new()),
            Cell::Number(n) => Ok(n.to_string()),
            Cell::Text(text) | Cell::Guarded(text) => Ok(text.clone()),
            Cell::Bad(why) => Err(why.clone()),
        }
    }

    /// Its text, where a mark that stands for nothing can mean nothing else. Nor can a
    /// [`guard`], which a workbook has if it was made from a CSV file.
    pub fn word(&self) -> Result<String, String> {
        match self {
            _ if self.is_blank() => Ok(String::new()),
            Cell::Text(text) => Ok(unguard(text).to_owned()),
            _ => self.text(),
        }
    }

    pub fn number(&self) -> Result<i64, String> {
        let n = match self {
            Cell::Number(n) => *n,
            _ => parse_number(&self.text()?)?,
        };
        // A formula's result may be a hair off.
        if (n - n.round()).abs() < 1e-9 {
            Ok(n.round() as i64)
        } else {
            Err(format!("`{}` is not a whole number", self.text()?))
        }
    }

    /// The items between semicolons, commas or line breaks, which quotes may enclose.
    pub fn list(&self) -> Result<Vec<String>, String> {
        let written = self.word()?;
        let items = LIST.split(&written, |c| matches!(c, ';' | ',' | '\n'));
        let items = items.iter().map(|item| item.trim().to_owned());
        Ok(items.filter(|item| !item.is_empty()).collect())
    }

    /// A list such as `worth 2; charges = 3`, by folded name, and without those that are 0.
    pub fn counters(&self) -> Result<BTreeMap<String, i64>, String> {
        let written = self.word()?;
        let bare = written.strip_prefix('{').and_then(|rest| rest.strip_suffix('}'));
        let items = COUNTERS.split(bare.unwrap_or(&written), |c| matches!(c, ';' | ',' | '\n'));
        let mut all = BTreeMap::new();
        for item in items.into_iter().map(str::trim).filter(|item| !item.is_empty()) {
            let is_gap = |c: char| c.is_whitespace() || matches!(c, '=' | ':');
            let parts = item.rsplit_once(is_gap).and_then(|(name, number)| {
                let name = Some(name.trim_end_matches(is_gap)).filter(|name| !name.is_empty())?;
                Some((name, Cell::of(number).number().ok()?))
            });
            let (name, number) = parts.ok_or_else(|| {
                format!("`{item}` is not a name and a whole number, as in `worth 2`")
            })?;
            if !(0..=MAX_NUMBER).contains(&number) {
                return Err(format!("`{item}` is not from 0 to {}", text::thousands(MAX_NUMBER)));
            }
            let inside = COUNTERS.string_at(name, 0).and_then(|quoted| quoted.inside);
            let name = inside.map_or(name.to_owned(), |inside| quotes::unescape(inside, |_| true));
            if all.insert(text::fold(&text::one_line(&name)), number).is_some() {
                return Err(format!("the counter `{name}` is given twice"));
            }
        }
        all.retain(|_, number| *number > 0);
        Ok(all)
    }
}

const COUNTERS: Dialect = Dialect(&[Quote::escaping("\"")]);

const LIST: Dialect = Dialect(&[
    Quote::escaping("\"").only_if(starts_parameter),
    Quote::escaping("'").only_if(starts_parameter),
]);

/// Only a parameter may be in quotes, and a line break starts a new item.
fn starts_parameter(before: &str, _after: &str) -> bool {
    before.ends_with(|c: char| c == '=' || c.is_whitespace() && c != '\n')
}

/// Takes `.` or `,` as the decimal mark, and the other or a space between thousands.
fn parse_number(written: &str) -> Result<f64, String> {
    let not_a_number = || format!("`{written}` is not a number");
    let plain: String = written.chars().map(narrow).collect();
    let plain = plain.trim_start_matches(['\'', '=']).trim_matches('"').replace('−', "-");
    let plain = plain.replace(char::is_whitespace, " ");
    let marks: Vec<char> = plain.chars().filter(|c| matches!(c, '.' | ',')).collect();
    let (whole, fraction) = match (plain.rsplit_once(['.', ',']), &marks[..]) {
        (Some((whole, fraction)), [_]) if is_ambiguous(whole, fraction) => {
            return Err(format!(
                "`{written}` is ambiguous: its mark may be a decimal point or part thousands; \
                 write {whole} or {whole}{fraction}"
            ));
        }
        (Some(parts), [others @ .., last]) if !others.contains(last) => parts,
        _ => (plain.as_str(), ""),
    };
    let groups: Vec<&str> = whole.split([' ', '.', ',', '\'', '’']).collect();
    let numeric = plain.chars().all(|c| !c.is_alphabetic() || matches!(c, 'e' | 'E'));
    if !numeric || groups.iter().skip(1).any(|group| group.len() != 3) {
        return Err(not_a_number());
    }
    let point = if fraction.is_empty() { "" } else { "." };
    format!("{}{point}{fraction}", groups.concat()).parse().map_err(|_| not_a_number())
}

/// An East Asian keyboard types digits and signs at full width.
fn narrow(c: char) -> char {
    let wide = ('！'..='～').contains(&c).then(|| c as u32 - '！' as u32 + '!' as u32);
    wide.and_then(char::from_u32).unwrap_or(c)
}

fn is_ambiguous(whole: &str, fraction: &str) -> bool {
    let digits = whole.bytes().chain(fraction.bytes()).all(|byte| byte.is_ascii_digit());
    digits && fraction.len() == 3 && (1..=3).contains(&whole.len()) && !whole.starts_with('0')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_read_as_people_write_them() {
        for two in
            ["2", " 2 ", "2.0", "2,0", "2,00", "+2", "２", "02", "2.", "'2", "=\"2\"", "2.00E+00"]
        {
            assert_eq!(Cell::of(two).number(), Ok(2), "{two}");
        }
        for large in
            ["1000000", "1 000 000", "1\u{202f}000\u{202f}000,0", "1,000,000", "1.000.000,00"]
        {
            assert_eq!(Cell::of(large).number(), Ok(1_000_000), "{large}");
        }
        assert_eq!(Cell::Number(0.1 * 3.0 * 10.0).number(), Ok(3));
    }

    #[test]
    fn other_cells_are_refused_with_the_cause() {
        for (written, cause) in [
            ("2,5", "not a whole number"),
            ("1,000", "write 1 or 1000"),
            ("1.000", "ambiguous"),
            ("1 2", "not a number"),
            ("1,2,3", "not a number"),
            ("inf", "not a number"),
            ("1e999", "not a whole number"),
            ("=B2+1", "not a number"),
            ("#REF!", "its formula gives #REF!"),
            ("#SPILL!", "its formula gives #SPILL!"),
            ("Err:502", "its formula gives Err:502"),
        ] {
            assert!(Cell::field(written).number().unwrap_err().contains(cause), "{written}");
        }
    }

    #[test]
    fn a_separator_in_quotes_does_not_end_an_item() {
        let list = Cell::of("cry \"a; \\\"b\";l'arc 2,\nward ;").list();
        assert_eq!(list.unwrap(), ["cry \"a; \\\"b\"", "l'arc 2", "ward"]);
    }

    #[test]
    fn a_guard_comes_off_again() {
        for text in ["=1+1", "'=1", "''@x", "-", "'tis", "Err:502", "plain"] {
            assert!(!guard(text).starts_with(['=', '+', '-', '@']));
            assert_eq!(unguard(&guard(text)), text);
        }
    }
}
