//! One scenario, played for an editor. Nothing in the project is written.

use std::sync::Arc;

use super::find::{Case, Found};
use super::snapshot::{Transcript, is_command};
use super::verdict::{Outcome, Status};
use crate::base::{Cancel, Diagnostic, Place, Source};
use crate::command::words;
use crate::project::Project;
use crate::project::files::TemporaryFolder;
use crate::render;
use crate::session::{Options, Session};

#[derive(Clone, Debug)]
pub(crate) enum Verdict {
    Passed,
    /// It runs to its end, and has no snapshot.
    Unrecorded,
    /// It runs to its end, and its snapshot has other commands from this line on.
    Edited(Diagnostic),
    /// It runs to its end, and this line has other events than in its snapshot.
    Changed(Diagnostic),
    Failed(Diagnostic),
    /// Why it cannot be played.
    Unplayed(String),
}

pub(crate) struct Trial {
    pub verdict: Verdict,
    /// Where its snapshot is, and what that would now hold.
    pub snapshot: (String, String),
}

impl Trial {
    /// Each of the scenarios at `paths` with its trial, until `cancel` is raised.
    pub fn of_each<'a>(
        project: &'a Project,
        paths: &'a [String],
        overrides: &'a [String],
        cancel: &'a Cancel,
    ) -> impl Iterator<Item = (&'a String, Trial)> {
        let cases = Found::among(project, &[]).map(|found| found.cases).unwrap_or_default();
        paths.iter().map_while(move |path| {
            let known =
                cases.binary_search_by(|case| case.path.cmp(path)).map(|at| cases[at].clone());
            let case = known.unwrap_or_else(|_| Case::alone(path));
            let trial = Trial::of(project, &case, overrides, cancel).unwrap_or_else(|why| Trial {
                verdict: Verdict::Unplayed(why),
                snapshot: (case.snapshot.clone(), String::new()),
            });
            (!cancel.is_raised()).then_some((path, trial))
        })
    }

    fn of(
        project: &Project,
        case: &Case,
        overrides: &[String],
        cancel: &Cancel,
    ) -> Result<Trial, String> {
        let source = Source::new(&case.path, project.read_text(&case.path)?);
        let scratch = TemporaryFolder::new()?;
        let options = Options {
            overrides: overrides.to_vec(),
            scratch: Some(scratch.path().to_owned()),
            cancel: cancel.clone(),
            ..Options::default()
        };
        let run = Session::new(project.clone(), options).run(&case.path, &source.text);
        let mut outcome = Outcome::new(case);
        outcome.compare(project, &run);
        let verdict = match (outcome.status, &run.stop) {
            _ if outcome.code == 2 => Verdict::Unplayed(outcome.message),
            (_, Some(stop)) => {
                let fault = Diagnostic::error(stop.failure.to_string().trim_end());
                Verdict::Failed(Diagnostic { place: line(&source, stop.line - 1), ..fault })
            }
            (Status::Missing, _) => Verdict::Unrecorded,
            (Status::Changed, _) => {
                let new = Transcript::new(&run.transcript);
                let old = Transcript::of_snapshot(&project.read_text(&case.snapshot)?, &new);
                difference(&source, outcome, &new, old.shared_with(&new))
            }
            _ => Verdict::Passed,
        };
        let snapshot = (case.snapshot.clone(), render::snapshot(&case.path, &run.transcript));
        Ok(Trial { verdict, snapshot })
    }
}

/// The verdict on a transcript that has only its first `shared` lines in common with its snapshot.
fn difference(source: &Arc<Source>, outcome: Outcome, new: &Transcript, shared: usize) -> Verdict {
    let seen = new.lines.iter().take(shared + usize::from(outcome.cause.is_none()));
    let commands = seen.filter(|line| is_command(line)).count();
    let lines = source.text.lines().enumerate().filter(|(_, line)| !words::tidy(line).is_empty());
    let place = line(source, lines.take(commands).last().map_or(0, |(index, _)| index));
    let warning = Diagnostic { place, ..Diagnostic::warning(outcome.message) };
    let Some(cause) = outcome.cause else {
        return Verdict::Edited(
            warning.hint("`kharnage test --update` writes it again".to_owned()),
        );
    };
    let events = [("was", cause.was), ("now", cause.now)].into_iter();
    let events = events.filter_map(|(when, event)| Some(format!("\n{when}: {}", event?)));
    Verdict::Changed(Diagnostic {
        message: [warning.message.clone(), events.collect()].concat(),
        ..warning
    })
}

/// The command on the line at `index`.
fn line(source: &Arc<Source>, index: usize) -> Option<Place> {
    let start: usize = source.text.split_inclusive('\n').take(index).map(str::len).sum();
    let (words, _) = words::spans(source.text[start..].lines().next().unwrap_or_default());
    let span = words.first().zip(words.last()).map_or(0..0, |(first, last)| first.start..last.end);
    Some(Place::new(source, start + span.start..start + span.end))
}
