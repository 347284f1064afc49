//! Games written as scenarios.

use std::path::{Path, PathBuf};

use super::plan::Watcher;
use super::study::Study;
use super::{Content, Halt, Plan};
use crate::base::text::one_line;
use crate::engine::{Answer, Fault, Game};
use crate::project::files;
use crate::table;

/// A scenario as it is written, a line at a time.
pub(super) struct Scribe {
    pub lines: Vec<String>,
    round: u32,
}

impl Scribe {
    /// For one game of a plan.
    pub fn at(plan: &Plan, number: u64) -> Scribe {
        let seating = plan.seating(number);
        let factions: Vec<_> = seating.entrants().iter().map(|&at| plan.factions[at]).collect();
        Scribe { lines: vec![plan.content.new_line(&factions, seating.seed, false)], round: 0 }
    }

    pub fn under(&self, title: &str) -> String {
        scenario(title, &self.lines)
    }
}

impl Watcher for Scribe {
    fn hears(&mut self, game: &Game, answer: Answer) {
        if self.round != game.round() {
            self.round = game.round();
            self.lines.extend([String::new(), format!("# Round {}", self.round)]);
        }
        self.lines.push(table::move_for(game.view_of_asked(), answer).to_string());
    }
}

/// Commands under a comment.
fn scenario(title: &str, lines: &[String]) -> String {
    let comments = title.lines().map(|line| format!("# {}", one_line(line.trim())));
    comments.chain(lines.iter().cloned()).map(|line| line + "\n").collect()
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
    pub(super) fn of(plan: &Plan, number: u64, fault: Fault) -> Failure {
        let mut scribe = Scribe::at(plan, number);
        let _same_fault = plan.play(&mut plan.content.game(), &plan.seating(number), &mut scribe);
        let mut failure = Failure::new(&plan.content, plan.name_of(number), fault, &scribe.lines);
        failure.scenario.take_if(|_| plan.content.cancel.is_raised());
        failure
    }

    pub(super) fn new(content: &Content, game: String, fault: Fault, lines: &[String]) -> Failure {
        let script = fault.place.as_ref().and_then(|(path, _)| Path::new(path).file_stem());
        let stem = script.map_or("fault".into(), |stem| stem.to_string_lossy()).into_owned();
        let title = format!("The last command faults. It was found in {game}.\n{fault}");
        let root = content.project.root().map(Path::to_owned);
        Failure { scenario: Some(scenario(&title, lines)), game, fault, stem, root }
    }

    /// Writes its scenario at `named`, or else under a new name: in the project if that can be
    /// written to, or in the working directory.
    pub fn save(&self, named: Option<&Path>) -> Result<PathBuf, String> {
        let scenario = self.scenario.as_ref().ok_or("Ctrl-C came first")?;
        if let Some(path) = named {
            return files::write_atomic(path, scenario.as_bytes()).map(|()| path.to_owned());
        }
        let save_in = |folder: &Path| save_new(folder, &self.stem, scenario);
        let folder = self.root.as_ref().map(|root| files::place_in(root, "scenarios/faults"));
        match folder.map(|folder| save_in(&folder?)) {
            Some(Ok(path)) => Ok(path),
            _ => save_in(Path::new("")),
        }
    }
}

/// One game of a plan, with its result as expectations.
pub(crate) struct Recording {
    pub scenario: String,
    /// By seat.
    pub players: Vec<Finish>,
}

#[derive(serde::Serialize)]
pub(crate) struct Finish {
    pub seat: String,
    pub faction: String,
    pub bot: String,
    pub score: i64,
    pub won: bool,
}

pub(crate) fn record(plan: &Plan, number: u64) -> Result<Recording, Halt> {
    let (mut game, mut scribe) = (plan.content.game(), Scribe::at(plan, number));
    let seating = plan.seating(number);
    let played = plan.play(&mut game, &seating, &mut scribe).and_then(|()| {
        let seats = game.seats().zip(seating.entrants());
        let players = seats.map(|(seat, &entrant)| {
            Ok(Finish {
                seat: seat.to_string(),
                faction: game.faction(seat).id.clone(),
                bot: plan.bots[entrant].to_string(),
                score: game.inspect(|game| game.score(seat))?,
                won: game.winners().has(seat),
            })
        });
        players.collect::<Result<Vec<_>, Fault>>()
    });
    let players = played
        .map_err(|fault| Failure::new(&plan.content, plan.name_of(number), fault, &scribe.lines))?;
    scribe.lines.extend([String::new(), "expect game.over".to_owned()]);
    scribe.lines.extend(players.iter().map(|p| format!("expect {}.score == {}", p.seat, p.score)));
    let command = Study::of(plan).command("sim", &[]);
    Ok(Recording { scenario: scribe.under(&format!("Game {number} of: {command}")), players })
}

/// Writes `STEM.scenario` in a folder, or `STEM-2.scenario` and so on if another has that name.
pub(crate) fn save_new(folder: &Path, stem: &str, scenario: &str) -> Result<PathBuf, String> {
    let mut path = folder.join(format!("{stem}.scenario"));
    for next in 2u64.. {
        if path.symlink_metadata().is_err() {
            files::write_atomic(&path, scenario.as_bytes())?;
            break;
        }
        if files::read_text(&path).is_ok_and(|text| text == scenario) {
            break;
        }
        path = folder.join(format!("{stem}-{next}.scenario"));
    }
    Ok(path)
}
