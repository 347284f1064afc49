//! The whole table at one moment.

use rustc_hash::FxHashMap;

use super::model::{Attack, Emblems, Frame};
use super::pictures::Painter;
use super::question::Handles;
use super::side::Sides;
use crate::content::CardDefId;
use crate::engine::{Answer, Event, EventKind, Holder, PromptKind, Seat, View, Viewer};
use crate::language::say;
use crate::render::Voice;
use crate::table::{Moment, Side, Subject};
use crate::tools::print::Emblem;

/// What one viewer has of a game.
pub(crate) struct Sight<'a> {
    pub moment: &'a mut Moment,
    pub viewer: Viewer,
    /// The position at which the viewer may answer now.
    pub asked: Option<Moment>,
    /// Whether the viewer has answered this prompt already.
    pub has_answered: bool,
    /// The viewer's events, from the start of the game.
    pub events: &'a [Event],
    /// How many of them are no news.
    pub old: usize,
    /// The seats that have picked before they were asked, each with its card if the viewer knows it.
    pub early: &'a [(Seat, Option<CardDefId>)],
}

impl Painter<'_> {
    pub(crate) fn frame(&mut self, mut sight: Sight<'_>) -> Frame {
        let (viewer, language) = (sight.viewer, self.language);
        let Subject::Table(board) = sight.moment.board(viewer).subject else {
            unreachable!("a moment's board is the whole table")
        };
        let refusals = sight.asked.as_mut().map(|asked| self.refusals(asked, viewer, &board));
        let asked = sight.asked.as_ref().map(|asked| asked.view(viewer));
        let view = sight.moment.view(viewer);
        let (voice, lib) = (Voice { language, position: &view }, view.library());
        let sides = Sides {
            view,
            voice,
            handles: asked.map(Handles::of).unwrap_or_default(),
            refusals: refusals.unwrap_or_default(),
            news: &sight.events[sight.old.min(sight.events.len())..],
            early: sight.early,
            names_asked: !sight.has_answered && !sight.moment.asks_aside_from(viewer),
        };
        let is_kharnage = |event: &&Event| matches!(event.kind, EventKind::Kharnage { .. });
        let kharnages = sight.events.iter().filter(is_kharnage);
        let counters = view.counters(Holder::House).map(|(name, n)| language.counter(name, n));
        Frame {
            round: view.round(),
            rounds: lib.rules.rounds,
            lines: lib.rules.lines,
            is_over: view.is_over(),
            sides: board.iter().map(|side| sides.side(self, side)).collect(),
            order: view.order().iter().map(Seat::to_string).collect(),
            attack: self.attack(view),
            fallen: sides.fallen(self),
            house: lib.house.iter().map(|rule| voice.rule(rule)).chain(counters).collect(),
            kharnages: kharnages.map(|event| voice.sentence(&event.kind)).collect(),
            question: asked.and_then(|asked| self.question(asked)),
            emblems: Emblems {
                score: self.emblem(Emblem::Score, say!(language, "scores-score")),
                token: self.emblem(Emblem::Token, say!(language, "pile-tokens")),
                destruction: self.emblem(Emblem::Destruction, say!(language, "page-destruction")),
            },
        }
    }

    /// Why each side or Unit is no answer, where the rules have something to say.
    fn refusals(
        &self,
        asked: &mut Moment,
        viewer: Viewer,
        board: &[Side],
    ) -> FxHashMap<Holder, String> {
        let units = board.iter().flat_map(|side| &side.army).map(|row| row.first.unit.id);
        let tried: Vec<(Holder, Answer)> = match asked.view(viewer).prompt().map(|it| it.kind) {
            Some(PromptKind::Kill) => {
                units.map(|it| (Holder::Unit(it), Answer::Kill(it))).collect()
            }
            Some(PromptKind::Target) => {
                board.iter().map(|it| (Holder::Player(it.seat), Answer::Target(it.seat))).collect()
            }
            _ => Vec::new(),
        };
        let worded = |(holder, answer)| {
            let (grounds, language) = (asked.refusal(viewer, answer)?, self.language);
            let why = Voice { language, position: &asked.view(viewer) }.grounds(&grounds);
            let by_rule = |rule: u8| say!(language, "page-by-rule", why = &why, n = rule);
            Some((holder, grounds.rule().map_or_else(|| why.clone(), by_rule)))
        };
        tried.into_iter().filter_map(worded).collect()
    }

    fn attack(&mut self, view: View<'_>) -> Option<Attack> {
        let (attack, language) = (view.attack()?, self.language);
        let (id, voice) = (&view.library()[attack.kind].id, Voice { language, position: &view });
        Some(Attack {
            kind: language.word(id),
            face: self.emblem(Emblem::Kind(id), language.word(id)),
            attacker: attack.attacker.to_string(),
            target: attack.target().map(|seat| seat.to_string()),
            points: attack.points,
            text: voice.attack(attack),
        })
    }
}
