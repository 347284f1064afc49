//! A transcript as it is compared: without the header, or what an editor may have done to it.

use crate::base::text;

/// The widths of a tab that an editor may have put in place of an indent.
const TABS: [usize; 3] = [2, 4, 8];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Transcript {
    pub lines: Vec<String>,
}

impl Transcript {
    pub fn new(text: &str) -> Transcript {
        Transcript::with_tabs(&text::composed(text), TABS[0])
    }

    fn with_tabs(text: &str, width: usize) -> Transcript {
        let tidy = |line: &str| {
            let line = line.trim_end();
            let (indent, words) = line.split_at(line.len() - line.trim_start().len());
            let step = |at: usize, c| if c == '\t' { (at / width + 1) * width } else { at + 1 };
            let mut tidy = " ".repeat(indent.chars().fold(0, step));
            tidy.extend(words.chars().map(|c| if c.is_whitespace() { ' ' } else { c }));
            text::one_line(&tidy).into_owned()
        };
        Transcript { lines: text.trim_end().lines().map(tidy).collect() }
    }

    /// The transcript in a snapshot file. A tab is as wide as suits `like` best.
    pub fn of_snapshot(file: &str, like: &Transcript) -> Transcript {
        let body = body(file);
        let widths = if body.contains('\t') { &TABS[..] } else { &TABS[..1] };
        let readings = widths.iter().map(|&width| Transcript::with_tabs(body, width));
        readings.max_by_key(|reading| reading.shared_with(like)).unwrap_or_default()
    }

    /// How many lines the two start with in common.
    pub fn shared_with(&self, other: &Transcript) -> usize {
        self.lines.iter().zip(&other.lines).take_while(|(a, b)| a == b).count()
    }
}

pub(crate) fn is_command(line: &str) -> bool {
    line.starts_with('>')
}

/// What follows insta's header, which says nothing of the game.
fn body(file: &str) -> &str {
    let after_rule = |text: &'_ str| {
        let line = text.split_inclusive('\n').next().filter(|line| line.trim() == "---");
        line.map(str::len)
    };
    let start = file.trim_start();
    let Some(mut rest) = after_rule(start).map(|length| &start[length..]) else { return file };
    loop {
        match (after_rule(rest), rest.split_once('\n')) {
            (Some(length), _) => return rest[length..].trim_start_matches('\n'),
            (None, Some((_, next))) => rest = next,
            (None, None) => return file,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CLEAN: &str = "> do p1 shoot\n  p1 shoots\n    é dies\n";

    fn matches(file: &str) -> bool {
        let clean = Transcript::new(CLEAN);
        Transcript::of_snapshot(file, &clean) == clean
    }

    #[test]
    fn the_header_and_an_editors_spaces_do_not_count() {
        assert!(matches(&format!("---\nsource: x\nexpression: y\n---\n{CLEAN}\n\n")));
        assert!(matches(CLEAN.trim_end()));
        assert!(matches("--- \nsource: x\n--- \n> do\u{a0}p1 shoot  \n  p1\tshoots\n\té dies"));
        assert!(matches("> do p1 shoot\n\tp1 shoots\n\t\té dies"));
    }

    #[test]
    fn depth_and_every_line_count() {
        assert!(!matches("> do p1 shoot\n  p1 shoots\n  é dies\n"));
        assert!(!matches("> do p1 shoot\n  p1 shoots\n"));
        assert!(!matches(&format!("---\nsource: x\n{CLEAN}")));
    }
}
