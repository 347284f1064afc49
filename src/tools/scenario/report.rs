//! What a run of the tests found, as text and as JSON. The order never depends on the threads.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::find::Found;
use super::measure::{Coverage, Mutation};
use super::plan::Plan;
use super::snapshot::{Cause, cause};
use super::style::{BAD, GOOD, ODD, STRONG, paint, plain};
use super::verdict::{Outcome, Status};
use crate::base::text::{count, one_line, printable};
use crate::project::Project;

/// The most rows of a diff that are shown. `review` shows them all.
const ROWS: usize = 60;
/// What shells expect of a program that Ctrl-C ended.
const INTERRUPTED: u8 = 130;

pub(crate) struct Report {
    /// By path.
    pub(super) outcomes: Vec<Outcome>,
    pub(super) interrupted: bool,
    pub(super) coverage: Option<Coverage>,
    pub(super) mutation: Option<Mutation>,
    /// How many scenarios there were to run.
    chosen: usize,
    stale: Vec<String>,
    skipped: Vec<String>,
    plan: Plan,
    is_built_in: bool,
}

impl Report {
    pub(super) fn new(
        project: &Project,
        plan: &Plan,
        found: Found,
        outcomes: Vec<Outcome>,
    ) -> Report {
        Report {
            interrupted: plan.cancel.is_raised()
                && (outcomes.len() < found.cases.len() || plan.mutate),
            outcomes,
            coverage: None,
            mutation: None,
            chosen: found.cases.len(),
            stale: found.stale,
            skipped: found.skipped,
            plan: plan.clone(),
            is_built_in: project.root().is_none(),
        }
    }

    pub fn passed(&self) -> bool {
        self.exit_code() == 0
    }

    /// Whether every scenario ran and passed.
    pub(super) fn is_green(&self) -> bool {
        !self.interrupted && self.outcomes.iter().all(Outcome::is_fine)
    }

    pub fn exit_code(&self) -> u8 {
        if self.interrupted {
            return INTERRUPTED;
        }
        let codes = self.outcomes.iter().map(|outcome| outcome.code);
        codes.chain([u8::from(!self.errors().is_empty())]).max().unwrap_or(0)
    }

    /// Why the run fails, apart from its scenarios.
    pub(super) fn errors(&self) -> Vec<String> {
        let mut errors: Vec<_> = self.skipped.iter().map(|why| one_line(why).into()).collect();
        if self.interrupted {
            let (ran, all) = (self.outcomes.len(), count(self.chosen, "scenario"));
            errors.push(match self.plan.update {
                true => format!(
                    "interrupted after {ran} of {all}; the others' snapshots are as they were"
                ),
                false => format!("interrupted after {ran} of {all}"),
            });
        } else if self.plan.mutate && self.mutation.is_none() {
            errors.push("no script was mutated, as every scenario must pass first".to_owned());
        }
        let shares = [
            ("coverage", self.coverage.as_ref().map(Coverage::share)),
            ("the share of changes caught", self.mutation.as_ref().map(|found| found.share)),
        ];
        for (what, share) in shares {
            if let Some((share, least)) = share.zip(self.plan.fail_under)
                && share.percent() < least
            {
                errors.push(format!("{what} is {share}, which is under {least}%"));
            }
        }
        errors
    }

    /// Each file that could not be read, written or loaded, once.
    pub fn unusable(&self) -> BTreeSet<String> {
        let outcomes = self.outcomes.iter().filter(|outcome| outcome.code == 2);
        outcomes.map(|outcome| one_line(&outcome.message).into()).collect()
    }

    pub(super) fn warnings(&self) -> Vec<String> {
        let stale = self.stale.iter().map(|path| {
            format!("{path} is a stale snapshot, with no scenario; delete or rename it")
        });
        let unwritten = self.outcomes.iter().filter_map(|outcome| outcome.warning.clone());
        stale.chain(unwritten).map(|warning| one_line(&warning).into()).collect()
    }

    fn with(&self, status: Status) -> impl Iterator<Item = &Outcome> {
        self.outcomes.iter().filter(move |outcome| outcome.status == status)
    }

    /// The scenarios that did not pass, by cause: the largest group first, then by path.
    fn groups(&self) -> Vec<Vec<&Outcome>> {
        let failed = self.outcomes.iter().filter(|outcome| !outcome.is_fine());
        cause::group(failed.collect(), |outcome| match (&outcome.cause, outcome.status) {
            (Some(cause), _) => Ok(cause),
            (None, Status::Error) => Err(outcome.message.rsplit(": ").next().unwrap_or_default()),
            (None, Status::Changed) => Err(&outcome.case.path),
            (None, _) => Err(&outcome.message),
        })
    }

    pub fn render(&self) -> String {
        let mut parts: Vec<_> = self.groups().iter().map(|group| render_group(group)).collect();
        let updated = self.with(Status::Updated).map(|outcome| {
            format!("{} {}", paint(GOOD, "updated"), one_line(&outcome.case.snapshot))
        });
        parts.push(updated.collect::<Vec<_>>().join("\n"));
        parts.extend(self.coverage.as_ref().map(Coverage::render));
        parts.extend(self.mutation.as_ref().map(Mutation::render));
        let label = |style, label| move |text| format!("{} {text}", paint(style, label));
        let warnings = self.warnings().into_iter().map(label(ODD, "warning:"));
        let errors = self.errors().into_iter().map(label(BAD, "error:"));
        let end: Vec<_> =
            warnings.chain(errors).chain([self.summary()]).chain(self.advice()).collect();
        parts.push(end.join("\n"));
        parts.retain(|part| !part.is_empty());
        parts.join("\n\n")
    }

    fn failures(&self) -> usize {
        self.outcomes.iter().filter(|outcome| !outcome.is_fine()).count()
    }

    fn summary(&self) -> String {
        if self.chosen == 0 {
            return "there are no scenarios; `pin NAME` at the prompt writes one".to_owned();
        }
        let mut tallies =
            vec![paint(GOOD, format!("{} passed", self.with(Status::Passed).count()))];
        let others = [
            (self.with(Status::Updated).count(), "updated", GOOD),
            (self.failures(), "failed", BAD),
            (self.chosen - self.outcomes.len(), "not run", ODD),
        ];
        let others = others.into_iter().filter(|(number, ..)| *number > 0);
        tallies
            .extend(others.map(|(number, word, style)| paint(style, format!("{number} {word}"))));
        let whose = if self.is_built_in { " of the built-in starter set" } else { "" };
        let causes = match self.failures() {
            0 | 1 => String::new(),
            _ => format!(" ({})", count(self.groups().len(), "cause")),
        };
        format!("{}{whose}: {}{causes}", count(self.chosen, "scenario"), tallies.join(", "))
    }

    fn advice(&self) -> Option<String> {
        let pending = self.outcomes.iter().filter(|outcome| outcome.case.pending.is_some()).count();
        let advice = "step through with `kharnage review`, or accept all with `test --update`";
        (pending > 0).then(|| format!("{} pending: {advice}", count(pending, "snapshot")))
    }

    pub fn json(&self) -> Value {
        let scenarios = self.outcomes.iter().map(|outcome| {
            let text = |text: &str| (!text.is_empty()).then(|| plain(text));
            json!({
                "path": outcome.case.path,
                "status": outcome.status,
                "line": outcome.line,
                "message": text(&outcome.message),
                "details": text(&outcome.details),
                "diff": text(&outcome.diff.render(usize::MAX)),
                "pending": outcome.case.pending,
            })
        });
        let groups = self.groups().into_iter().map(|group| {
            let cause = group[0].cause.as_ref();
            json!({
                "was": cause.and_then(|cause| cause.was.as_ref()),
                "now": cause.and_then(|cause| cause.now.as_ref()),
                "message": group[0].message,
                "scenarios": group.iter().map(|outcome| &outcome.case.path).collect::<Vec<_>>(),
            })
        });
        json!({
            "ok": self.passed(),
            "total": self.chosen,
            "passed": self.with(Status::Passed).count(),
            "updated": self.with(Status::Updated).count(),
            "failed": self.failures(),
            "interrupted": self.interrupted,
            "scenarios": scenarios.collect::<Vec<_>>(),
            "groups": groups.collect::<Vec<_>>(),
            "stale": self.stale,
            "warnings": self.warnings(),
            "errors": self.errors(),
            "coverage": self.coverage.as_ref().map(Coverage::json),
            "mutation": self.mutation.as_ref().map(Mutation::json),
        })
    }
}

impl Outcome {
    fn headline(&self) -> String {
        let line = self.line.map_or(String::new(), |line| format!(":{line}"));
        let place = paint(STRONG, format_args!("{}{line}", one_line(&self.case.path)));
        format!("{} {place}: {}", paint(BAD, "FAIL"), one_line(&self.message))
    }

    /// All that is known of a failure, with at most `rows` of its diff.
    pub(super) fn render(&self, rows: usize) -> String {
        let diff = (!self.diff.is_empty()).then(|| self.diff.render(rows));
        if self.details.is_empty() {
            return [self.headline()].into_iter().chain(diff).collect::<Vec<_>>().join("\n");
        }
        // What changed says more than the board does, so it comes first.
        let details = printable(&self.details);
        let (stop, board) =
            details.split_at(details.rfind("\n\nprompt: ").unwrap_or(details.len()));
        let diff =
            diff.map(|diff| format!("\n\nbefore that, it differs from its snapshot:\n{diff}"));
        format!("{} {stop}{}{board}", paint(BAD, "FAIL"), diff.unwrap_or_default())
    }
}

/// The first scenario in full, and a line for each of the others.
fn render_group(group: &[&Outcome]) -> String {
    let Some((first, others)) = group.split_first() else { return String::new() };
    if others.is_empty() {
        return first.render(ROWS);
    }
    let many = count(group.len(), "scenario");
    let cause = first.cause.as_ref().map(Cause::render);
    let heading = match cause {
        Some(cause) => {
            format!("{}\n{cause}", paint(ODD, format!("{many} first differ at this event:")))
        }
        None => paint(ODD, format!("{many} fail for one reason:")),
    };
    let others: Vec<_> = others.iter().map(|outcome| outcome.headline()).collect();
    let gap = if first.diff.is_empty() && first.details.is_empty() { "\n" } else { "\n\n" };
    format!("{heading}{gap}{}{gap}{}", first.render(ROWS), others.join("\n"))
}
