//! Why a run gave no result, and the scenario that shows it.

use std::path::{Path, PathBuf};

use super::plan::{Content, Plan};
use super::recorder::{Recorder, scenario};
use crate::engine::Fault;
use crate::project::files;
use crate::project::write::{Outputs, write_new_scenario};

/// Why a run gave no result.
pub(crate) enum RunError {
    Fault(Box<Failure>),
    /// What was asked cannot be done.
    Usage(String),
}

impl From<Failure> for RunError {
    fn from(failure: Failure) -> RunError {
        RunError::Fault(Box::new(failure))
    }
}

/// A fault, and a scenario that ends in it.
pub(crate) struct Failure {
    /// Which game it was.
    pub game: String,
    pub fault: Fault,
    /// `None` if Ctrl-C came before it was written.
    scenario: Option<String>,
    /// A name for its file.
    stem: String,
    /// The folder of the project that it happened in.
    pub root: Option<PathBuf>,
}

impl Failure {
    /// Plays the game again, this time writing it down.
    pub fn of(plan: &Plan, number: u64, fault: Fault) -> Failure {
        let mut recorder = Recorder::at(plan, number);
        let _same_fault = plan.play(&mut plan.content.game(), &plan.seating(number), &mut recorder);
        let mut failure = Failure::new(&plan.content, plan.name_of(number), fault, &recorder.lines);
        failure.scenario.take_if(|_| plan.content.cancel.is_raised());
        failure
    }

    pub fn new(content: &Content, game: String, fault: Fault, lines: &[String]) -> Failure {
        let script = fault.place.as_ref().and_then(|(path, _)| Path::new(path).file_stem());
        let stem = script.map_or("fault".into(), |stem| stem.to_string_lossy()).into_owned();
        let title = format!("The last command faults. It was found in {game}.\n{fault}");
        let root = content.project.root().map(Path::to_owned);
        Failure { scenario: Some(scenario(&title, lines)), game, fault, stem, root }
    }

    /// Writes its scenario at `named`, or else under a new name: in the project if that can be
    /// written to, or in the working directory.
    pub fn save(&self, named: Option<&Path>, outputs: &Outputs) -> Result<PathBuf, String> {
        let scenario = self.scenario.as_ref().ok_or("Ctrl-C came first")?;
        if let Some(path) = named {
            return outputs.write_scenario(path, scenario).map(|()| path.to_owned());
        }
        let save_in = |folder: &Path| write_new_scenario(folder, &self.stem, scenario);
        let folder = self.root.as_ref().map(|root| files::place_in(root, "scenarios/faults"));
        match folder.map(|folder| save_in(&folder?)) {
            Some(Ok(path)) => Ok(path),
            _ => save_in(Path::new("")),
        }
    }
}
