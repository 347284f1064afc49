//! The designer's seat: a [`Session`], as at the prompt, which follows the project's files.

use std::sync::Arc;

use serde_json::{Value, json};

use super::link::Link;
use super::saved_project::SavedProject;
use super::scene::{PictureCaches, Sight};
use crate::base::{Diagnostics, stable_hash, text};
use crate::command::{Verb, verb_of, words};
use crate::engine::{Event, Viewer};
use crate::language::Language;
use crate::project::files;
use crate::project::write::Autosave;
use crate::render;
use crate::session::{self, Reply, Session};
use crate::table::{Failure, Moment, Table};
use crate::tools::scenario::Plan as Tests;

/// The first line of the games that are kept from here.
const COMMENT: &str = "# kharnage serve\n";
const MAX_COMPLETIONS: usize = 200;

pub(super) struct DesignerGame {
    session: Session,
    overrides: Vec<String>,
    autosave: Autosave,
    /// What the last save of a file led to, and how many such notices there have been.
    notice: Option<Notice>,
    notices: u64,
    /// The game may have overrides that the gallery has not.
    of_game: PictureCaches,
    of_gallery: PictureCaches,
}

struct Notice {
    text: String,
    is_fault: bool,
}

impl DesignerGame {
    /// With no game, it goes on with the last one that was played here.
    pub fn new(session: Session, overrides: Vec<String>) -> DesignerGame {
        let autosave = Autosave::new(session.project());
        let (notice, notices, of_game, of_gallery) = Default::default();
        let mut designer_game =
            DesignerGame { session, overrides, autosave, notice, notices, of_game, of_gallery };
        let faults = designer_game.session.project().faults_with(&designer_game.overrides);
        designer_game.notice =
            (!faults.0.is_empty()).then(|| Notice { text: faults.to_string(), is_fault: true });
        match designer_game.session.game() {
            Some(_) => designer_game.keep(),
            None => designer_game.resume(),
        }
        designer_game
    }

    fn resume(&mut self) {
        let Some(path) = self.autosave.latest_that(|text| text.starts_with(COMMENT)) else {
            return;
        };
        let (text, label) = (files::read_text(&path).unwrap_or_default(), path.to_string_lossy());
        if let Some(stop) = self.session.run_from(self.session.origin_of(&path), &label, &text).stop
        {
            let text = format!("Your last game stops at {label}:{}: {}", stop.line, stop.failure);
            self.tell(text, true);
        }
    }

    fn tell(&mut self, text: String, is_fault: bool) {
        self.notice = Some(Notice { text, is_fault });
        self.notices += 1;
    }

    fn keep(&mut self) {
        let Some(game) = self.session.saved_game() else { return };
        if let Err(why) = self.autosave.keep(COMMENT, &game) {
            self.tell(format!("This game would not survive a crash: {why}."), true);
        }
    }

    pub fn saved_game(&self) -> Option<String> {
        self.session.saved_game()
    }

    /// Stands for the position, so that a click which was meant for another is not obeyed.
    pub fn ticket(&self) -> String {
        format!("{:016x}", stable_hash(self.saved_game().unwrap_or_default().bytes()))
    }

    /// Returns what the prompt would print.
    pub fn obey(&mut self, line: &str) -> Result<String, Failure> {
        let before = self.saved_game();
        self.session.cancel().lower();
        let reply = self.session.execute_inside(line);
        let said = reply.and_then(|reply| match reply {
            Reply::Said { events, text } => Ok([events, text].concat()),
            Reply::Quit => Err("Ctrl-C, in the terminal, stops the server".into()),
            Reply::Test { filters, update } => {
                let (overrides, cancel) = (self.overrides.clone(), self.session.cancel().clone());
                let plan = Tests { filters, update, overrides, cancel, ..Tests::default() };
                let report = plan.run(&self.session.project().reopen()?, &|_, _| {})?;
                Ok(anstream::adapter::strip_str(&report.render()).to_string())
            }
        });
        self.session.cancel().lower();
        if self.saved_game() != before {
            self.keep();
        }
        if said.is_ok() && matches!(verb_of(&words::tidy(line)), Ok((Verb::New | Verb::Load, _))) {
            self.notice.take_if(|notice| !notice.is_fault);
        }
        said.map_err(|failure| match failure {
            Failure::Interrupted => "stopped".into(),
            other => other,
        })
    }

    /// Moves along the timeline, which has a step for each line of the saved game.
    pub fn seek(&mut self, step: usize) -> Result<(), Failure> {
        self.session.cancel().lower();
        let outcome = self.session.table_mut()?.seek(step);
        self.keep();
        outcome
    }

    pub fn complete(&self, line: &str) -> Value {
        let (start, mut words) = self.session.complete(line);
        words.truncate(MAX_COMPLETIONS);
        let after = if session::takes_expression(line) { "" } else { " " };
        json!({ "before": &line[..start], "words": words, "after": after })
    }

    /// Replays the game on the files as they are now. If they are broken, it goes on as it was.
    pub fn reload(&mut self, saved_project: &SavedProject, saved: &[String]) {
        self.session.cancel().lower();
        let is_content = !self.session.project().changed().is_empty();
        let (text, is_fault) = match self.session.execute("reload") {
            Err(failure) => (format!("{failure}\n\nThe game goes on as it was."), true),
            Ok(_) if !saved_project.faults.0.is_empty() => (saved_project.faults.to_string(), true),
            Ok(Reply::Said { text, .. }) if is_content => {
                (text, !self.session.project().faults_with(&self.overrides).0.is_empty())
            }
            Ok(_) => (format!("Read {} again.", text::and_list(saved)), false),
        };
        self.tell(text, is_fault);
    }

    pub fn notice(&self) -> Value {
        let shown = |it: &Notice| json!({ "text": it.text.trim_end(), "isFault": it.is_fault, "number": self.notices });
        self.notice.as_ref().map_or(Value::Null, shown)
    }

    /// `Null` if there is no game.
    pub fn scene(
        &mut self,
        saved_project: &SavedProject,
        language: &Arc<Language>,
        link: &Link,
    ) -> Value {
        let ticket = self.ticket();
        let Ok(table) = self.session.table() else { return Value::Null };
        let mut scene =
            whole_scene(table, true, (&mut self.of_game, saved_project, language), link);
        let history = table.history();
        let undone = history.undone.iter().rev().flat_map(|entry| &entry.played);
        let steps: Vec<_> = history.played().chain(undone).map(|played| &played.line).collect();
        scene["ticket"] = ticket.into();
        scene["timeline"] = json!({ "at": history.played().count() - 1, "steps": steps });
        scene["heading"] = render::heading(&history.game).into();
        scene
    }

    pub fn gallery(
        &mut self,
        saved_project: &SavedProject,
        language: &Arc<Language>,
        link: &Link,
    ) -> Value {
        let (library, _) = self.session.project().loaded(&self.overrides);
        let mut painter = self.of_gallery.painter(&saved_project.project, &library, language);
        let factions = painter.gallery();
        link.show(&painter.faces);
        json!({
            "factions": factions,
            "neutral": library.neutral.map(|faction| &library[faction].key),
            "faults": Diagnostics(painter.faults().to_vec()).tidy().to_string(),
            "faces": painter.faces,
        })
    }
}

/// A game with every secret, and with its last command as the news.
pub(super) fn whole_scene(
    table: &Table,
    may_answer: bool,
    (pictures, saved_project, language): (&mut PictureCaches, &SavedProject, &Arc<Language>),
    link: &Link,
) -> Value {
    let (history, viewer) = (table.history(), Viewer::Designer);
    let mut moment = Moment::now(history);
    let events: Vec<Event> = history.played().flat_map(|it| it.events.clone()).collect();
    let old = events.len() - history.last().events().count();
    let first_new = events[old..].iter().map(|it| it.id).find(|&id| id != 0).unwrap_or(u32::MAX);
    let mut painter = pictures.painter(&saved_project.project, history.game.library(), language);
    let asked = may_answer.then(|| moment.clone());
    let frame = painter.frame(Sight {
        moment: &mut moment,
        viewer,
        asked,
        has_answered: false,
        events: &events,
        old,
        early: &[],
    });
    let log = painter.tree(&history.game, &table.log(viewer, None), first_new);
    link.show(&painter.faces);
    json!({ "frame": frame, "log": log, "faces": painter.faces, "sitters": [] })
}
