//! What the commands of the balance lab share: their flags, the progress bar, and saved faults.

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use clap::{Args, value_parser};
use indicatif::{ProgressBar, ProgressStyle};

use crate::base::paths::{shell_word, shown};
use crate::base::text::thousands;
use crate::bots::Bot;
use crate::content::Library;
use crate::engine::SEATS;
use crate::front::cli::common::{Common, Format};
use crate::front::cli::output::{Exit, Outcome, note, say_json};
use crate::front::ctrl_c;
use crate::language::Language;
use crate::project::Project;
use crate::tools::lab::{Content, Failure, MAX_GAMES, Pairing, RunError, Threads, Wording};

#[derive(Args)]
pub(super) struct Effort {
    /// The same seed gives the same games
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// How many threads to use; the result is the same [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

#[derive(Args)]
pub(super) struct Bots {
    /// Who plays: random, greedy, search or search:N; one for all, or one for each faction
    #[arg(long = "bot", value_name = "NAME", value_delimiter = ',', default_value = "greedy")]
    pub list: Vec<Bot>,
}

/// Which tables to play, if not just one.
#[derive(Args)]
pub(super) struct Tables {
    /// Play every table that holds one of the factions, filled from all that are not neutral
    #[arg(long, conflicts_with = "matrix")]
    field: bool,
    /// Play every table of the factions
    #[arg(long)]
    pub matrix: bool,
    /// The players at each table; without --matrix it implies --field [default: 2]
    #[arg(long, value_name = "N", value_parser = players)]
    players: Option<usize>,
}

pub(super) fn players(written: &str) -> Result<usize, &'static str> {
    written
        .parse()
        .ok()
        .filter(|players| SEATS.contains(players))
        .ok_or("a game has 2 to 6 players")
}

impl Tables {
    /// The pairing and its entrants. `all` are the factions that can fill a table. With `or_field`,
    /// no flag is needed for the field.
    pub fn seat(
        &self,
        named: &[String],
        all: Vec<String>,
        content: &Content,
        or_field: bool,
    ) -> (Pairing, Vec<String>) {
        let players = self.players.unwrap_or(2);
        if named.is_empty() {
            (Pairing::every(players), all)
        } else if self.matrix {
            (Pairing::every(players), named.to_vec())
        } else if self.field || self.players.is_some() || or_field {
            let (ids, named) = content.field_of(named, all);
            (Pairing::Field { named, players }, ids)
        } else {
            (Pairing::Table, named.to_vec())
        }
    }
}

/// Reads `--games`, which may be written `10,000` or `10_000`.
pub(super) fn games(written: &str) -> Result<u64, String> {
    let games = written.replace([',', '_'], "").parse().ok();
    let advice = || format!("write a whole number from 1 to {}", thousands(MAX_GAMES as i64));
    games.filter(|games| (1..=MAX_GAMES).contains(games)).ok_or_else(advice)
}

pub(super) fn content(common: &Common) -> Result<Content, Exit> {
    let project = Project::open(common.directory.as_deref(), None)?;
    Ok(Content::new(project, common.overrides.clone(), common.cancel.clone())?)
}

impl Effort {
    /// Runs a job under a progress bar, which is drawn only on a terminal. Ctrl-C stops the job.
    pub fn spend<T>(
        &self,
        games: u64,
        common: &Common,
        job: impl FnOnce(Threads<'_>) -> T,
    ) -> (T, Duration) {
        ctrl_c::catch(&common.cancel);
        let bar = ProgressBar::new(games);
        let look = "{wide_bar} {human_pos}/{human_len} games, {eta} left (Ctrl-C stops)";
        if let Ok(style) = ProgressStyle::with_template(look) {
            bar.set_style(style);
        }
        bar.tick();
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        let threads = self.threads.map_or_else(cores, usize::from);
        let started = Instant::now();
        let result = job(Threads {
            count: threads,
            cancel: &common.cancel,
            progress: &|more| {
                bar.inc(more);
                // The length of a search is a guess.
                if bar.length().is_some_and(|length| bar.position() > length + length / 20) {
                    bar.inc_length(games / 2);
                }
            },
        });
        bar.finish_and_clear();
        (result, started.elapsed())
    }
}

pub(super) fn note_speed(games: u64, time: Duration, common: &Common) {
    let seconds = time.as_secs_f64();
    let [games, speed] = [games as i64, (games as f64 / seconds) as i64].map(thousands);
    let stopped = if common.cancel.is_raised() { "Stopped by Ctrl-C. " } else { "" };
    note(format!("{stopped}Played {games} in {seconds:.1} s, {speed} games a second."));
}

/// The file that `--html` names, and its language.
pub(super) struct Page<'a> {
    path: &'a Path,
    language: Language,
    library: Arc<Library>,
}

impl<'a> Page<'a> {
    /// Before a run, which may be long, so that a fault in the language does not waste it.
    pub fn prepare(path: Option<&'a Path>, common: &Common) -> Result<Option<Page<'a>>, Exit> {
        let Some(path) = path else { return Ok(None) };
        let project = Project::open(common.directory.as_deref(), None)?;
        let (library, _) = project.loaded(&common.overrides);
        Ok(Some(Page {
            path,
            language: project.language(&library, common.lang.as_deref())?,
            library,
        }))
    }

    pub fn wording(&self) -> Wording<'_> {
        let Page { language, library, .. } = self;
        Wording { language, library: (!language.is_english()).then_some(library) }
    }

    /// Says where it is.
    pub fn write(&self, html: &str, common: &Common) -> Outcome {
        common.outputs().write(self.path, html.as_bytes()).map_err(Exit::usage)?;
        note(format!("Wrote {}.", shown(self.path)));
        Ok(())
    }
}

pub(super) fn write_scenario(path: &Path, text: &str, common: &Common) -> Outcome {
    common.outputs().write_scenario(path, text).map_err(Exit::usage)
}

/// Saves a fault's scenario at `named`, or else under a new name, and says how to replay it.
pub(super) fn exit_for(error: RunError, named: Option<&Path>, common: &Common) -> Exit {
    let failure = match error {
        RunError::Usage(message) => return Exit::usage(message),
        RunError::Fault(failure) => failure,
    };
    let saved = failure.save(named, &common.outputs());
    if common.format == Format::Json {
        let Failure { game, fault, .. } = &*failure;
        let scenario = saved.as_ref().ok().map(|path| shown(path));
        let json =
            serde_json::json!({ "fault": fault.to_string(), "in": game, "scenario": scenario });
        if let Err(exit) = say_json(&json) {
            return exit;
        }
    }
    let advice = match saved {
        Ok(path) => format!("to see it happen: {}", run_command(&path, failure.root.as_deref())),
        Err(why) => format!("the game was not saved: {why}"),
    };
    Exit::failed(format!("{}\nThis stopped {}; {advice}", failure.fault, failure.game))
}

/// The command that runs a scenario on the project in `root`.
pub(super) fn run_command(path: &Path, root: Option<&Path>) -> String {
    let found = Project::locate(None, Some(path)).ok().flatten();
    let elsewhere = root.filter(|&root| found.as_deref() != Some(root));
    let flag = elsewhere.map(|root| format!(" -C {}", shell_word(&shown(root))));
    format!("kharnage run {}{}", shell_word(&shown(path)), flag.unwrap_or_default())
}
