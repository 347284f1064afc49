//! The games that people played, read from `playtests/`.

use serde::Serialize;

use super::failure::RunError;
use super::plan::Content;
use crate::base::text::{and_list, fold, one_line};
use crate::bots::Bot;
use crate::command::{Command, Occupant, words};
use crate::content::FactionId;
use crate::engine::{Answer, Seat};
use crate::project::files::TemporaryFolder;
use crate::session::{Options, Session};
use crate::table::{Failure, History};

/// Who had a seat that no bot had.
pub(crate) const PERSON: &str = "person";

/// A finished game that replays on today's cards.
pub(crate) struct Playtest {
    pub file: String,
    /// With the neutral side that it was played with.
    pub content: Content,
    pub seed: u64,
    /// By seat: the faction, and [`PERSON`] or the name of a bot.
    pub seats: Vec<(FactionId, String)>,
    /// Whether its file says who sat where.
    pub names_players: bool,
    pub answers: Vec<Answer>,
}

/// A file that is not counted.
#[derive(Serialize)]
pub(crate) struct LeftOut {
    pub file: String,
    pub line: usize,
    pub kind: Kind,
    pub reason: String,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Kind {
    Unreadable,
    NoLongerReplays,
    Edited,
    Unfinished,
    NoPerson,
    Repeated,
    OtherFactions,
}

/// The line, the kind and the reason of a [`LeftOut`].
type Flaw = (usize, Kind, String);

/// Every file under `playtests/` is in one list or the other. A game must hold all of `wanted`.
pub(crate) fn read_playtests(
    content: &Content,
    wanted: &[FactionId],
) -> Result<(Vec<Playtest>, Vec<LeftOut>), RunError> {
    let (files, faults) = content.project.playtests();
    if let Some(fault) = faults.into_iter().next() {
        return Err(RunError::Usage(fault));
    }
    if files.is_empty() {
        return Err(RunError::Usage(
            "there is no .scenario file in the project's playtests/ folder\n\
             `kharnage serve` keeps finished games there, and you can add any saved game"
                .to_owned(),
        ));
    }
    // A `save` or a `pin` in one of the files must not change the project.
    let scratch = TemporaryFolder::new().map_err(RunError::Usage)?;
    let (mut counted, mut left_out) = (Vec::new(), Vec::new());
    for file in files {
        let options = Options {
            overrides: content.overrides.clone(),
            scratch: Some(scratch.path().to_owned()),
            cancel: content.cancel.clone(),
            ..Options::default()
        };
        let session = Session::new(content.project.clone(), options);
        match read(content, session, &file, wanted, &counted) {
            Ok(playtest) => counted.push(playtest),
            Err((line, kind, reason)) => {
                left_out.push(LeftOut { file, line, kind, reason: one_line(&reason).into_owned() });
            }
        }
    }
    Ok((counted, left_out))
}

fn read(
    content: &Content,
    mut session: Session,
    file: &str,
    wanted: &[FactionId],
    earlier: &[Playtest],
) -> Result<Playtest, Flaw> {
    let text = content.project.read_text(file).map_err(|why| (1, Kind::Unreadable, why))?;
    if let Some(stop) = session.run(file, &text).stop {
        return Err(stale(stop.line, &stop.failure));
    }
    let history = session.history().ok_or((1, Kind::Unreadable, "it holds no game".to_owned()))?;
    let start = line_of(&text, |line| matches!(Command::parse(line), Ok(Some(Command::New(_)))));
    check_played_out(content, history, &text, start)?;
    let (overrides, library) = (history.setup.overrides.clone(), history.game.library().clone());
    let content = Content { overrides, library, ..content.clone() };

    let factions = content.library.lineup(&history.setup.factions);
    let factions = factions.map_err(|faults| stale(start, &faults.into()))?;
    if let Some(&absent) = wanted.iter().find(|id| !factions.contains(id)) {
        let name = content.library.faction_name(&content.library[absent].key);
        return Err((start, Kind::OtherFactions, format!("`{name}` did not play in it")));
    }
    let players: Vec<_> = history.game.seats().map(|seat| player_of(&text, seat)).collect();
    let names_players = players.iter().all(Option::is_some);
    let players = players.into_iter().map(|it| it.unwrap_or_else(|| PERSON.to_owned()));
    let seats: Vec<_> = factions.into_iter().zip(players).collect();
    if seats.iter().all(|(_, player)| player != PERSON) {
        return Err((start, Kind::NoPerson, "bots had all of its seats".to_owned()));
    }
    let answers = history.answers(content.game()).map_err(|failure| stale(start, &failure))?;
    let seed = history.setup.seed.unwrap_or(0);
    let is_same = |it: &&Playtest| {
        it.content.library.neutral == content.library.neutral
            && (it.seed, &it.seats, &it.answers) == (seed, &seats, &answers)
    };
    match earlier.iter().find(is_same) {
        Some(twin) => Err((start, Kind::Repeated, format!("it is the same game as {}", twin.file))),
        None => {
            Ok(Playtest { file: file.to_owned(), content, seed, seats, names_players, answers })
        }
    }
}

/// Fails unless the seats' own answers took the game from the usual set-up to its end. Any
/// neutral side is usual, as a table picks one like its factions.
fn check_played_out(
    content: &Content,
    history: &History,
    text: &str,
    start: usize,
) -> Result<(), Flaw> {
    let own = history.setup.overrides.iter().filter(|it| !content.overrides.contains(it));
    let is_neutral =
        |set: &str| set.split('=').next().is_some_and(|it| fold(it.trim()) == "neutral");
    let own: Vec<String> =
        own.filter(|it| !is_neutral(it)).map(|it| format!("`--set {it}`")).collect();
    if !own.is_empty() {
        let reason = format!("it was played with {}; add the same to count it", and_list(own));
        return Err((start, Kind::Edited, reason));
    }
    if history.setup.empty {
        return Err((start, Kind::Edited, "it starts with `--empty` armies".to_owned()));
    }
    let is_answer =
        |line: &str| matches!(Command::parse(line), Ok(Some(Command::Move(it))) if it.is_answer());
    if let Some(edit) = history.entries[1..].iter().find(|entry| !is_answer(&entry.command)) {
        let line = line_of(text, |line| words::tidy(line) == edit.command);
        return Err((line, Kind::Edited, format!("the designer stepped in: `{}`", edit.command)));
    }
    match history.game.prompt() {
        None => Ok(()),
        Some(prompt) => {
            let (round, last) = (history.game.round(), text.trim_end().lines().count());
            let reason =
                format!("it is not finished: {} must answer in round {round}", prompt.seat);
            Err((last, Kind::Unfinished, reason))
        }
    }
}

fn stale(line: usize, failure: &Failure) -> Flaw {
    let said = match failure {
        Failure::Content(faults) => faults.brief(),
        other => other.to_string(),
    };
    let why = said.lines().next().unwrap_or_default();
    (line, Kind::NoLongerReplays, format!("it no longer replays: {why}"))
}

/// The number of the first such line, or else 1: the command may be in a file that this one loads.
fn line_of(text: &str, is_it: impl Fn(&str) -> bool) -> usize {
    text.lines().position(is_it).map_or(1, |at| at + 1)
}

/// [`PERSON`], or the name of a bot.
fn player_of(text: &str, seat: Seat) -> Option<String> {
    Some(match Occupant::find(text, seat)? {
        Occupant::Person(_) => PERSON.to_owned(),
        Occupant::Bot(name) => name.parse().map_or("bot".to_owned(), |bot: Bot| bot.to_string()),
    })
}
