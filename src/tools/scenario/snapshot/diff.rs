//! What differs between two transcripts, with the command that led to each change.

use similar::{DiffOp, DiffTag};

use super::transcript::{Transcript, is_command};
use crate::base::diff;
use crate::base::text::count;
use crate::tools::scenario::style::{FAINT, NEW, OLD, paint};

/// The unchanged lines shown on each side of a change.
const CONTEXT: usize = 2;

#[derive(Debug)]
enum Row {
    Same(String),
    Old(String),
    New(String),
    Gap,
}

#[derive(Debug, Default)]
pub(crate) struct Diff(Vec<Row>);

impl Diff {
    pub fn between(old: &Transcript, new: &Transcript) -> Diff {
        Diff::of_lines(&old.lines, &new.lines)
    }

    /// Leaves out the commands that a run which stopped never finished.
    pub fn before_stop(old: &Transcript, new: &Transcript) -> Diff {
        let finished = new.lines.iter().filter(|line| is_command(line)).count().saturating_sub(1);
        let [old, new] = [old, new].map(|Transcript { lines }| {
            let mut commands = (0..lines.len()).filter(|&at| is_command(&lines[at]));
            &lines[..commands.nth(finished).unwrap_or(lines.len())]
        });
        Diff::of_lines(old, new)
    }

    fn of_lines(old: &[String], new: &[String]) -> Diff {
        let [before, after] = [old, new].map(|lines| Vec::from_iter(lines.iter().map(|it| &**it)));
        let ops = diff::lines(&before, &after);
        let mut rows = Vec::new();
        let mut shown = 0;
        for hunk in similar::group_diff_ops(ops, CONTEXT) {
            let start = hunk.first().map_or(shown, |op| op.new_range().start);
            let opens_with_command = new.get(start).is_some_and(|line| is_command(line));
            let command = (shown..start).rfind(|&at| !opens_with_command && is_command(&new[at]));
            if let Some(at) = command {
                rows.extend((at > shown && shown > 0).then_some(Row::Gap));
                rows.push(Row::Same(new[at].clone()));
                shown = at + 1;
            }
            rows.extend((start > shown && shown > 0).then_some(Row::Gap));
            for op in &hunk {
                rows.extend(Row::all(op, old, new));
                shown = op.new_range().end;
            }
        }
        Diff(rows)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// At most `most` rows, each on a line. `-` marks the snapshot, and `+` the run.
    pub fn render(&self, most: usize) -> String {
        let mut lines: Vec<_> = self.0.iter().take(most).map(Row::render).collect();
        let hidden = self.0.iter().skip(most).filter(|r| matches!(r, Row::Old(_) | Row::New(_)));
        match hidden.count() {
            0 => {}
            more => lines.push(paint(FAINT, format!("  … {}", count(more, "more changed line")))),
        }
        lines.join("\n")
    }
}

impl Row {
    fn all(op: &DiffOp, old: &[String], new: &[String]) -> Vec<Row> {
        let (tag, was, is) = op.as_tag_tuple();
        let (was, is) = (old[was].iter().cloned(), new[is].iter().cloned());
        match tag {
            DiffTag::Equal => is.map(Row::Same).collect(),
            _ => was.map(Row::Old).chain(is.map(Row::New)).collect(),
        }
    }

    fn render(&self) -> String {
        match self {
            Row::Same(line) => format!("  {line}"),
            Row::Old(line) => paint(OLD, format_args!("- {line}")),
            Row::New(line) => paint(NEW, format_args!("+ {line}")),
            Row::Gap => paint(FAINT, "    …"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tools::scenario::style::plain;

    #[test]
    fn a_change_far_from_its_command_is_shown_under_it() {
        let with = |last| Transcript::new(&format!("> new\n  a\n> auto\n  b\n  c\n  d\n  {last}"));
        let diff = Diff::between(&with("e"), &with("f"));
        assert_eq!(plain(&diff.render(99)), "  > auto\n    …\n    c\n    d\n-   e\n+   f");
        assert!(plain(&diff.render(4)).ends_with("d\n  … 2 more changed lines"));
    }

    #[test]
    fn commands_after_a_stop_are_not_called_changes() {
        let old = Transcript::new("> one\n  a\n> two\n  b\n> three\n  c");
        assert!(Diff::before_stop(&old, &Transcript::new("> one\n  a\n> two")).is_empty());
        let diff = Diff::before_stop(&old, &Transcript::new("> one\n  z\n> two"));
        assert_eq!(plain(&diff.render(99)), "  > one\n-   a\n+   z");
    }
}
