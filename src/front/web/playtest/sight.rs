//! What a seat's link shows of a playtest, and what the designer's does.

use std::sync::Arc;

use serde_json::{Value, json};

use super::game::Playtest;
use super::storage::Storage;
use crate::content::CardDefId;
use crate::engine::{PromptKind, Seat, Viewer};
use crate::front::web::designer_game::whole_scene;
use crate::front::web::link::Link;
use crate::front::web::saved_project::SavedProject;
use crate::front::web::scene::Sight;
use crate::language::Language;
use crate::render::Voice;
use crate::table::{About, Entry, Menu, Moment};

impl Playtest {
    /// `None` while a bot answers an aside, so that no page sees the game stop for it.
    pub fn scene(
        &mut self,
        seat: Seat,
        (saved_project, language): (&SavedProject, &Arc<Language>),
        link: &Link,
    ) -> Option<Value> {
        let (history, viewer) = (self.progress.table.history(), Viewer::Seat(seat));
        if history.game.is_aside() && self.bot_question().is_some() {
            return None;
        }
        let mut moment = Moment::known_to(history, viewer).ok()?;
        let entries = &history.entries[..=moment.moves];
        let seen = |entries: &[Entry]| viewer.events(entries.iter().flat_map(Entry::events));
        // Entry 0 is `new`, so an answer's entry is one further on.
        let own_last =
            self.progress.answered_by.iter().rposition(|&by| by == seat).map(|at| at + 1);
        let events = seen(entries);
        let old = seen(&entries[..own_last.unwrap_or(0).min(entries.len())]).len();
        let has_answered = own_last.is_some_and(|at| at > moment.moves);
        let (asked, early) = (self.asked(seat), self.early_picks(&moment, viewer));
        let ticket = asked.as_ref().map(|asked| self.ticket(seat, asked));

        let mut painter =
            self.pictures.painter(&saved_project.project, history.game.library(), language);
        let log = painter.chronicle(&moment.view(viewer), &events, old);
        let (moment, events, early) = (&mut moment, &*events, &*early);
        let frame =
            painter.frame(Sight { moment, viewer, asked, has_answered, events, old, early });
        link.show(&painter.faces);
        let own = self.record.comments.iter().filter(|comment| comment.seat == seat.0);
        Some(json!({
            "seat": seat.to_string(),
            "frame": frame,
            "log": log,
            "faces": painter.faces,
            "sitters": self.record.sitters(),
            "ticket": ticket,
            "isPaused": self.record.fault.is_some(),
            "comments": own.map(|comment| &comment.text).collect::<Vec<_>>(),
        }))
    }

    /// The picks that have been made, and that the engine had not had at `moment`.
    fn early_picks(&self, moment: &Moment, viewer: Viewer) -> Vec<(Seat, Option<CardDefId>)> {
        let pick = |(seat, line): (Seat, &String)| {
            let offers = Menu::of(moment.at_pick_of(seat)?.view(viewer))?.offers;
            let card = offers.into_iter().find_map(|offer| match offer.about {
                About::Card(card) if offer.command.line == *line => Some(card),
                _ => None,
            });
            Some((seat, card))
        };
        let seats = (0..).map(Seat).zip(&self.record.seats);
        let waiting = seats.filter_map(|(seat, place)| Some((seat, place.pick.as_ref()?)));
        let given = self.progress.answered_by.iter().copied().zip(&self.record.lines[1..]);
        waiting.chain(given.skip(moment.moves).take(1)).filter_map(pick).collect()
    }

    /// With every secret, and no answers.
    pub fn whole_scene(
        &mut self,
        saved_project: &SavedProject,
        language: &Arc<Language>,
        link: &Link,
    ) -> Value {
        let mut scene = whole_scene(
            &self.progress.table,
            false,
            (&mut self.pictures, saved_project, language),
            link,
        );
        scene["sitters"] = json!(self.record.sitters());
        scene
    }

    /// Why the designer is needed, if they are.
    pub fn trouble(&self) -> Option<String> {
        self.record.fault.clone().or_else(|| self.unfiled.clone())
    }

    /// For the designer. Each link begins with `base`.
    pub fn summary(&mut self, language: &Language, links: &[Arc<Link>], base: &str) -> Value {
        let scores = self.progress.table.scores();
        let game = &self.progress.table.history().game;
        let voice = Voice { language, position: game };
        let seat = |seat: Seat| {
            let (place, link) = (&self.record.seats[seat.index()], &links[seat.index()]);
            let is_asked = game.prompt().is_some_and(|prompt| match prompt.kind {
                PromptKind::Play => place.pick.is_none() && !game.has_picked(seat),
                _ => prompt.seat == seat,
            });
            json!({
                "seat": seat.to_string(),
                "label": voice.seat(seat),
                "faction": voice.faction(seat),
                "factionId": game.faction(seat).key,
                "name": place.name,
                "bot": place.bot,
                "link": format!("{base}{}/", link.key),
                "isHere": link.is_here(),
                "isAsked": is_asked,
                "isWinner": game.is_over() && game.winners().has(seat),
                "score": scores[seat.index()],
            })
        };
        json!({
            "name": self.name,
            "round": game.round(),
            "rounds": game.library().rules.rounds,
            "isOver": game.is_over(),
            "trouble": self.trouble(),
            "file": self.record.is_filed.then(|| Storage::path(&self.name, true)),
            "seats": game.seats().map(seat).collect::<Vec<_>>(),
            "comments": self.record.comments,
        })
    }
}
