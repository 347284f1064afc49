//! Steps through the pending snapshots, and accepts or rejects each as told.

use std::io::{self, BufRead, Write};

use serde_json::{Value, json};

use super::find::{Case, Found};
use super::snapshot::{Cause, Diff, Transcript, cause};
use super::style::{BAD, GOOD, ODD, STRONG, paint, plain};
use crate::base::Diagnostics;
use crate::base::text::{count, fold, one_line};
use crate::project::Project;

struct Pending {
    case: Case,
    /// The pending file, as it is shown.
    text: String,
    /// `None` for a scenario's first snapshot.
    cause: Option<Cause>,
    diff: Diff,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Answer {
    Accept,
    Reject,
    Skip,
    Group,
    Quit,
}

/// Each answer's word, whose first letter stands for it too, and how it is offered.
const ANSWERS: [(Answer, &str, &str); 5] = [
    (Answer::Accept, "accept", "[a]ccept"),
    (Answer::Reject, "reject", "[r]eject"),
    (Answer::Skip, "skip", "[s]kip"),
    (Answer::Group, "group", "accept the [g]roup"),
    (Answer::Quit, "quit", "[q]uit"),
];

pub(crate) struct Review {
    project: Project,
    /// By cause, as the tests report them.
    groups: Vec<Vec<Pending>>,
    /// The files that could not be read, moved or removed.
    pub errors: Vec<String>,
}

impl Pending {
    fn read(project: &Project, case: Case) -> Result<Pending, String> {
        let text = project.read_text(&case.pending_path())?;
        let new = Transcript::of_snapshot(&text, &Transcript::default());
        // One that cannot be read is replaced whole, so all of the new one is shown.
        let old = project.read_text(&case.snapshot).ok();
        let old = old.map(|file| Transcript::of_snapshot(&file, &new));
        let cause = old.as_ref().and_then(|old| Cause::between(old, &new));
        Ok(Pending { case, text, cause, diff: Diff::between(&old.unwrap_or_default(), &new) })
    }

    fn path(&self) -> String {
        one_line(&self.case.path).into_owned()
    }
}

impl Review {
    pub fn new(project: &Project, filters: &[String]) -> Result<Review, Diagnostics> {
        project.root_or("there are no snapshots to review")?;
        let (mut pending, mut errors) = (Vec::new(), Vec::new());
        for case in Found::among(project, filters)?.cases {
            match case.pending.is_some().then(|| Pending::read(project, case)) {
                Some(Ok(one)) => pending.push(one),
                Some(Err(why)) => errors.push(why),
                None => {}
            }
        }
        let groups = cause::group(pending, |one| {
            // First snapshots are one group, and an edited scenario is one of its own.
            one.cause.as_ref().ok_or(if one.case.has_snapshot { &one.case.path } else { "" })
        });
        Ok(Review { project: project.clone(), groups, errors })
    }

    /// What is pending, with nothing asked or changed.
    pub fn json(&self) -> Value {
        let pending = self.groups.iter().enumerate().flat_map(|(group, members)| {
            members.iter().map(move |Pending { case, diff, .. }| {
                let diff = plain(&diff.render(usize::MAX));
                json!({ "path": case.path, "pending": case.pending, "group": group, "diff": diff })
            })
        });
        json!({ "pending": pending.collect::<Vec<_>>(), "errors": self.errors })
    }

    /// Each answer takes effect at once, so the review may end at any point.
    /// `echo` is for answers that no terminal shows as they are typed.
    pub fn run(
        &mut self,
        mut input: impl BufRead,
        mut out: impl Write,
        echo: bool,
    ) -> io::Result<()> {
        let total: usize = self.groups.iter().map(Vec::len).sum();
        if total == 0 {
            return writeln!(out, "no snapshots are pending; `kharnage test` leaves them");
        }
        let (mut seen, mut accepted, mut rejected) = (0, 0, 0);
        'review: for group in std::mem::take(&mut self.groups) {
            let mut rest = &group[..];
            while !rest.is_empty() {
                writeln!(out, "{}\n", render(rest, seen + 1, total))?;
                let answer = ask(&mut input, &mut out, rest.len(), echo)?;
                let chosen;
                (chosen, rest) =
                    rest.split_at(if answer == Answer::Group { rest.len() } else { 1 });
                seen += chosen.len();
                for one in chosen {
                    let (done, tally, word) = match answer {
                        Answer::Quit => break 'review,
                        Answer::Skip => continue,
                        Answer::Reject => (self.reject(&one.case), &mut rejected, "rejected"),
                        _ => (self.accept(one), &mut accepted, "accepted"),
                    };
                    match done {
                        Ok(()) => {
                            *tally += 1;
                            let style = if answer == Answer::Reject { BAD } else { GOOD };
                            writeln!(out, "{} {}", paint(style, word), one.path())?;
                        }
                        Err(why) => {
                            writeln!(out, "{} {}", paint(ODD, "still pending:"), one_line(&why))?;
                            self.errors.push(why);
                        }
                    }
                }
                writeln!(out)?;
            }
        }
        let left = total - accepted - rejected;
        writeln!(out, "{accepted} accepted, {rejected} rejected, {left} still pending")
    }

    fn accept(&self, Pending { case, text, .. }: &Pending) -> Result<(), String> {
        self.project.accept_snapshot(&case.pending_path(), text, &case.snapshot)
    }

    fn reject(&self, case: &Case) -> Result<(), String> {
        self.project.remove_pending(&case.pending_path())
    }
}

/// The first of a group, and the names of the others that `group` would accept.
fn render(group: &[Pending], number: usize, total: usize) -> String {
    let Some((first, others)) = group.split_first() else { return String::new() };
    let title = paint(STRONG, format_args!("[{number}/{total}] {}", first.path()));
    let news = match (first.case.has_snapshot, first.diff.is_empty()) {
        (false, _) => ": its first snapshot",
        (true, true) => ": the same as its snapshot",
        (true, false) => "",
    };
    let mut lines = vec![format!("{title}{news}")];
    lines.extend((!first.diff.is_empty()).then(|| first.diff.render(usize::MAX)));
    if !others.is_empty() {
        let more = count(others.len(), "more scenario");
        let alike =
            if first.cause.is_some() { "the same first difference" } else { "no snapshot yet" };
        lines.push(format!("\nits group has {more}, with {alike}:"));
        lines.extend(others.iter().map(|other| format!("  {}", other.path())));
    }
    lines.join("\n")
}

/// Asks until the answer is understood. The end of the input is `quit`.
fn ask(
    input: &mut impl BufRead,
    out: &mut impl Write,
    group: usize,
    echo: bool,
) -> io::Result<Answer> {
    let offered = ANSWERS.iter().filter(|(answer, ..)| *answer != Answer::Group || group > 1);
    let question = offered.map(|answer| answer.2).collect::<Vec<_>>().join(", ");
    loop {
        write!(out, "{} ", paint(STRONG, format_args!("{question}?")))?;
        out.flush()?;
        let mut line = Vec::new();
        let has_ended = input.read_until(b'\n', &mut line)? == 0;
        let typed = fold(String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').trim());
        if echo || has_ended {
            writeln!(out, "{}", one_line(&typed))?;
        }
        let is_meant = |word: &str| !typed.is_empty() && word.starts_with(&typed);
        match ANSWERS.iter().find(|(_, word, _)| is_meant(word)) {
            _ if has_ended => return Ok(Answer::Quit),
            Some(&(answer, ..)) => return Ok(answer),
            None => writeln!(out, "type one of the letters in brackets, then Enter")?,
        }
    }
}
