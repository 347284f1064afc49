//! `--vary PATH=A,B,C`, as sets of overrides.

use std::str::FromStr;

use crate::base::quotes::{Dialect, Quote};
use crate::base::text;

const MAX_VARIANTS: usize = 64;

const VALUES: Dialect = Dialect(&[
    Quote::escaping("\"").only_if(starts_word),
    Quote::literal("'").only_if(starts_word),
]);

/// A value may be a bare word, with an apostrophe in it.
fn starts_word(before: &str, _after: &str) -> bool {
    !before.ends_with(char::is_alphanumeric)
}

/// One value to vary, and what to try for it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Vary {
    path: String,
    values: Vec<String>,
}

impl Vary {
    /// The first word of the path, which may be a faction's id.
    pub fn subject(&self) -> String {
        text::fold(self.path.split('.').next().unwrap_or_default().trim())
    }

    /// The overrides of each variant: every combination of the values. With nothing to vary,
    /// that is one variant with no overrides.
    pub fn combine(all: &[Vary]) -> Result<Vec<Vec<String>>, String> {
        all.iter().try_fold(vec![Vec::new()], |variants: Vec<Vec<String>>, vary| {
            if variants.len() * vary.values.len() > MAX_VARIANTS {
                return Err(format!("--vary makes more than {MAX_VARIANTS} variants; try fewer"));
            }
            let overrides = || vary.values.iter().map(|value| format!("{}={value}", vary.path));
            let extended = variants.iter().flat_map(|variant| {
                overrides().map(|last| variant.iter().cloned().chain([last]).collect())
            });
            Ok(extended.collect())
        })
    }
}

impl std::fmt::Display for Vary {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}={}", self.path, self.values.join(","))
    }
}

impl FromStr for Vary {
    type Err = &'static str;

    fn from_str(written: &str) -> Result<Vary, Self::Err> {
        const FORM: &str = "write PATH=A,B,C, as in dwarves.ironbreaker.defence=2,3,4";
        let (path, values) = written.split_once('=').ok_or(FORM)?;
        // A comma inside a list, a table or a string is part of one value.
        let mut depth = 0i32;
        let values = VALUES.split(values, |c| {
            depth += i32::from(matches!(c, '[' | '{')) - i32::from(matches!(c, ']' | '}'));
            c == ',' && depth == 0
        });
        // A shell eats the quotes of `neutral="",wilds`.
        let none = if text::fold(path.trim()) == "neutral" { "\"\"" } else { "" };
        let values = values.iter().map(|it| if it.trim().is_empty() { none } else { it.trim() });
        let values: Vec<String> = values.map(str::to_owned).collect();
        if path.trim().is_empty() || values.iter().any(String::is_empty) {
            return Err(FORM);
        }
        Ok(Vary { path: path.trim().to_owned(), values })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commas_part_values_unless_they_are_inside_one() {
        let values = |written: &str| written.parse::<Vary>().map(|vary| vary.values);
        assert_eq!(values("a.b=2, 3,4").unwrap(), ["2", "3", "4"]);
        assert_eq!(values("a=[5,3,1],[4,2]").unwrap(), ["[5,3,1]", "[4,2]"]);
        assert_eq!(values("a={x=1,y=2},{}").unwrap(), ["{x=1,y=2}", "{}"]);
        assert_eq!(values(r#"a="x\",[",l'eau,b"#).unwrap(), [r#""x\",[""#, "l'eau", "b"]);
        assert!(["a", "=1", "a=", "a=1,,2"].iter().all(|written| values(written).is_err()));
    }

    #[test]
    fn several_paths_give_every_combination() {
        let all = ["a=1,2", "b=x,y"].map(|written| written.parse().unwrap());
        let variants: Vec<_> = Vary::combine(&all).unwrap().iter().map(|v| v.join(" ")).collect();
        assert_eq!(variants, ["a=1 b=x", "a=1 b=y", "a=2 b=x", "a=2 b=y"]);
    }
}
