//! A playtest's game, and all that changes it. Each change is on the disk before anyone sees it.

use std::sync::Arc;
use std::time::SystemTime;

use serde::Deserialize;

use super::progress::Progress;
use super::record::{Comment, FORMAT, Record, SeatRecord};
use super::storage::Storage;
use crate::base::{stable_hash, text};
use crate::bots::Bot;
use crate::command::Setup;
use crate::engine::{PromptKind, Seat, Viewer};
use crate::front::web::link::new_key;
use crate::front::web::scene::PictureCaches;
use crate::language::Language;
use crate::project::Project;
use crate::render::Voice;
use crate::session::{Options, Session};
use crate::table::{Menu, Moment};

const LONGEST_NAME: usize = 40;
const LONGEST_COMMENT: usize = 2_000;
/// Of one seat.
const MAX_COMMENTS: usize = 100;
const SLOWEST_PACE: u64 = 5_000;

/// What the designer asks for.
#[derive(Deserialize)]
pub(crate) struct NewPlaytest {
    seats: Vec<NewSeat>,
    /// A faction, or empty for none. With no value, the project's.
    neutral: Option<String>,
    /// In digits, as a page cannot hold every such number. Empty for a random one.
    #[serde(default)]
    seed: String,
    #[serde(default)]
    pace: u64,
}

#[derive(Deserialize)]
struct NewSeat {
    faction: String,
    #[serde(default)]
    name: String,
    bot: Option<String>,
}

/// Why a player's request is not obeyed. It says no more, as a reason could tell of a hidden card.
pub(crate) enum Refusal {
    /// It was meant for a position that has passed.
    Stale,
    TooMuch,
    NotKept,
}

pub(crate) struct Playtest {
    pub name: String,
    pub(super) record: Record,
    pub(super) progress: Progress,
    pub(super) pictures: PictureCaches,
    /// Why its scenario could not be written.
    pub(super) unfiled: Option<String>,
    is_closed: bool,
    storage: Arc<Storage>,
}

fn bot_named(name: Option<String>) -> Result<Option<String>, String> {
    name.map(|name| name.parse::<Bot>().map(|bot| bot.to_string())).transpose()
}

impl Playtest {
    /// On the cards of `project` as they are now.
    pub fn start(
        order: NewPlaytest,
        project: &Project,
        overrides: &[String],
        storage: Arc<Storage>,
    ) -> Result<Playtest, String> {
        let seed = match order.seed.trim() {
            // Too many to try, so the cards that a player sees do not give the others away.
            "" => rand::random(),
            seed => {
                seed.parse().map_err(|_| format!("`{seed}` is no seed: write a whole number"))?
            }
        };
        let factions = order.seats.iter().map(|seat| seat.faction.clone()).collect();
        let neutral = order.neutral.map(|faction| format!("neutral={faction}"));
        let overrides = overrides.iter().cloned().chain(neutral).collect();
        let mut session = Session::new(project.clone(), Options::default());
        let started = session.start(Setup { factions, seed: Some(seed), empty: false, overrides });
        let table = started.and_then(|_| session.table().cloned()).map_err(|it| it.to_string())?;
        let place = |NewSeat { name, bot, .. }| {
            let name = text::one_line(name.trim()).chars().take(LONGEST_NAME).collect();
            Ok(SeatRecord {
                key: new_key(),
                name,
                bot: bot_named(bot)?,
                handed_over: None,
                pick: None,
            })
        };
        let record = Record {
            format: FORMAT,
            started: SystemTime::UNIX_EPOCH.elapsed().map_or(0, |age| age.as_millis() as u64),
            seats: order.seats.into_iter().map(place).collect::<Result<_, String>>()?,
            pace: order.pace.min(SLOWEST_PACE),
            lines: vec![table.history().setup.line()],
            comments: Vec::new(),
            fault: None,
            is_filed: false,
        };
        let name = storage.free_name(record.started, &table.history().setup.factions);
        storage.keep_cards(&name, project)?;
        storage.keep(&name, &record)?;
        Ok(Playtest::new(name, record, Progress { table, answered_by: Vec::new() }, storage))
    }

    /// One that an earlier run has kept.
    pub fn load(name: String, storage: Arc<Storage>) -> Result<Playtest, String> {
        let (record, project) = storage.load(&name)?;
        let progress = Progress::replay(project, &record.lines)?;
        if progress.table.history().game.seats().count() != record.seats.len() {
            return Err("its seats are not those of its game".to_owned());
        }
        Ok(Playtest::new(name, record, progress, storage))
    }

    fn new(name: String, record: Record, progress: Progress, storage: Arc<Storage>) -> Playtest {
        let (pictures, unfiled, is_closed) = Default::default();
        let mut playtest =
            Playtest { name, record, progress, pictures, unfiled, is_closed, storage };
        playtest.file();
        playtest
    }

    pub fn keys(&self) -> impl Iterator<Item = String> {
        self.record.seats.iter().map(|place| place.key.clone())
    }

    pub fn started(&self) -> u64 {
        self.record.started
    }

    pub fn is_over(&self) -> bool {
        self.progress.table.history().game.is_over()
    }

    pub fn is_closed(&self) -> bool {
        self.is_closed
    }

    /// The position at which the person at `seat` may answer, if they may.
    pub(super) fn asked(&self, seat: Seat) -> Option<Moment> {
        let (place, now) =
            (&self.record.seats[seat.index()], Moment::now(self.progress.table.history()));
        if place.bot.is_some() || place.pick.is_some() || self.record.fault.is_some() {
            return None;
        }
        match now.view(Viewer::Onlooker).prompt()? {
            prompt if prompt.seat == seat => Some(now),
            _ => now.at_pick_of(seat),
        }
    }

    /// Stands for one question to one seat. It counts only that seat's own answers, so it tells of
    /// no other's, and it holds while the others pick.
    pub(super) fn ticket(&self, seat: Seat, asked: &Moment) -> String {
        let given = self.progress.answered_by.iter().filter(|&&by| by == seat).count();
        // After `resume` the same question may have other answers.
        let view = asked.view(Viewer::Seat(seat));
        let voice = Voice { language: Language::english(), position: &view };
        let offers = Menu::of(view).into_iter().flat_map(|menu| menu.offers);
        let words = offers.flat_map(|offer| voice.label(&offer).into_bytes());
        format!("{given}-{:08x}", stable_hash(words) >> 32)
    }

    pub fn answer(&mut self, seat: Seat, ticket: &str, offer: usize) -> Result<(), Refusal> {
        let asked = self.asked(seat).filter(|asked| self.ticket(seat, asked) == ticket);
        let menu = asked.and_then(|asked| Menu::of(asked.view(Viewer::Seat(seat))));
        let Menu { prompt, offers } = menu.ok_or(Refusal::Stale)?;
        let line = &offers.get(offer).ok_or(Refusal::Stale)?.command.line;
        let kept = self.change(|record, progress| match prompt.kind {
            PromptKind::Play => record.seats[seat.index()].pick = Some(line.clone()),
            _ => progress.play_or_pause(record, line),
        });
        kept.map_err(|_| Refusal::NotKept)
    }

    /// `number` is how many the seat has made before, so that one which is sent twice counts once.
    pub fn comment(&mut self, seat: Seat, number: usize, text: &str) -> Result<(), Refusal> {
        let made = self.record.comments.iter().filter(|it| it.seat == seat.0).count();
        let text = text::one_line(text.trim()).into_owned();
        if number != made || text.is_empty() {
            return Err(Refusal::Stale);
        } else if made >= MAX_COMMENTS || text.chars().count() > LONGEST_COMMENT {
            return Err(Refusal::TooMuch);
        }
        let kept = self.change(|record, progress| {
            let (after, round) = (record.lines.len(), progress.table.history().game.round());
            record.comments.push(Comment { seat: seat.0, after, round, text });
            record.is_filed = false;
        });
        kept.map_err(|_| Refusal::NotKept)
    }

    /// To a bot, or with none to the person who has its link.
    pub fn hand_over(&mut self, seat: &str, bot: Option<String>) -> Result<(), String> {
        let at = Seat::named(seat).map(Seat::index).filter(|&at| at < self.record.seats.len());
        let (at, bot) = (at.ok_or(format!("there is no seat `{seat}`"))?, bot_named(bot)?);
        if self.is_over() {
            return Err("the game is over".to_owned());
        }
        self.change(|record, progress| {
            let place = &mut record.seats[at];
            let has_played = place.pick.is_some() || progress.answered_by.contains(&Seat(at as u8));
            if has_played && place.bot.is_some() != bot.is_some() {
                place.handed_over = Some(progress.table.history().game.round());
            }
            place.bot = bot;
        })
    }

    /// Plays the game again on the cards of `project`, and goes on from there.
    pub fn resume(&mut self, project: &Project) -> Result<(), String> {
        if self.is_over() {
            return self.change(|record, _| record.fault = None);
        }
        let stops = |why| format!("The game so far cannot be played on these cards: {why}");
        let replayed = Progress::replay(project.clone(), &self.record.lines).map_err(stops)?;
        self.storage.keep_cards(&self.name, project)?;
        self.change(|record, progress| {
            (record.fault, *progress) = (None, replayed);
        })
    }

    /// Its links stop working, and the game stays under `playtests/`, finished or not.
    pub fn close(&mut self) -> Result<(), String> {
        let is_blank = self.record.lines.len() == 1 && self.record.comments.is_empty();
        if !self.record.is_filed && !is_blank {
            self.storage.file(&self.name, &self.record, self.is_over())?;
        }
        self.storage.forget(&self.name)?;
        self.is_closed = true;
        Ok(())
    }

    /// Makes a change, and gives each pick that the engine then asks for. If that cannot be written,
    /// nothing changes, and the game is paused.
    pub(super) fn change(
        &mut self,
        change: impl FnOnce(&mut Record, &mut Progress),
    ) -> Result<(), String> {
        if self.is_closed {
            return Err("this playtest has been closed".to_owned());
        }
        let (mut record, mut progress) = (self.record.clone(), self.progress.clone());
        change(&mut record, &mut progress);
        while record.fault.is_none()
            && let Some(prompt) = progress.table.history().game.prompt()
            && let Some(pick) = record.seats[prompt.seat.index()].pick.take()
        {
            progress.play_or_pause(&mut record, &pick);
        }
        let (was_paused, kept) =
            (self.record.fault.is_some(), self.storage.keep(&self.name, &record));
        match &kept {
            Ok(()) => (self.record, self.progress) = (record, progress),
            Err(why) => self.record.fault = Some(why.clone()),
        }
        if let Some(fault) = self.record.fault.as_ref().filter(|_| !was_paused) {
            (self.storage.tell)(&format!("The playtest {} is paused: {fault}", self.name));
        }
        self.file();
        kept
    }

    fn file(&mut self) {
        if self.is_over() && !self.record.is_filed {
            self.unfiled = self.storage.file(&self.name, &self.record, true).err();
            self.record.is_filed = self.unfiled.is_none();
            // At worst the same scenario is written again.
            let _ = self.storage.keep(&self.name, &self.record);
        }
    }
}
