//! One side of the table: its army, its cards and its piles.

use rustc_hash::FxHashMap;

use super::model::{Card, Loss, Pile, Side, Stack, Value};
use super::pictures::Painter;
use super::question::Handles;
use crate::base::text;
use crate::command::{EDITABLE_ZONES, Spot};
use crate::content::{Ability, CardDefId, DeckId, Zone};
use crate::engine::{
    CardId, Contents, Event, EventKind, Glimpse, Holder, PromptKind, Seat, UnitId, View, Viewer,
    Who,
};
use crate::language::say;
use crate::naming::Trait;
use crate::render::Voice;
use crate::table::{self, Row};
use crate::tools::print::{Emblem, Subject};

/// The most different cards that are shown of one zone.
const MAX_SHOWN: usize = 120;

pub(super) struct Sides<'a> {
    pub view: View<'a>,
    pub voice: Voice<'a>,
    pub handles: Handles,
    pub refusals: FxHashMap<Holder, String>,
    pub news: &'a [Event],
    pub early: &'a [(Seat, Option<CardDefId>)],
    /// Whether to say who is asked.
    pub names_asked: bool,
}

/// Copies that follow one another become one card.
fn gathered(cards: impl IntoIterator<Item = Card>) -> Vec<Card> {
    let mut all: Vec<Card> = Vec::new();
    for card in cards {
        let is_same = |last: &&mut Card| {
            (&last.face, &last.notes, last.offer) == (&card.face, &card.notes, card.offer)
        };
        if let Some(last) = all.last_mut().filter(is_same) {
            last.copies += card.copies;
        } else if all.len() < MAX_SHOWN {
            all.push(card);
        } else {
            break;
        }
    }
    all
}

fn plain(face: String, copies: usize) -> Card {
    Card { face, copies, ..Card::default() }
}

impl Sides<'_> {
    pub fn side(&self, painter: &mut Painter<'_>, side: &table::Side) -> Side {
        let (view, seat) = (self.view, side.seat);
        let (faction, holder) = (view.faction_id(seat), Holder::Player(seat));
        let own = view.standings().iter().filter(|standing| standing.seat == seat);
        let battle = self.battle(painter, side);
        let is_asked = view.prompt().is_some_and(|prompt| match prompt.kind {
            PromptKind::Play => {
                seat != Seat::NEUTRAL && battle.is_none() && side.battle.hand.len() > 0
            }
            _ => prompt.seat == seat && self.names_asked,
        });
        let notes = self.notes(&side.traits, &view.faction(seat).abilities);
        Side {
            seat: seat.to_string(),
            label: self.voice.seat(seat),
            faction: self.voice.faction(seat),
            colour: painter.colour(faction),
            banner: Card { notes, ..plain(painter.face(Subject::Faction(faction)), 1) },
            score: side.score,
            destruction: side.destruction,
            domination: view.domination(seat),
            tokens: view.tokens(seat),
            prizes: own.map(|it| [it.prize, it.destruction]).collect(),
            is_active: view.active() == Some(seat),
            is_asked,
            is_winner: view.is_over() && view.winners().has(seat),
            army: side.army.iter().map(|row| self.stack(painter, row)).collect(),
            unlisted: side.unlisted,
            lost: self.lost(painter, seat),
            battle,
            initiative: view.initiative(seat),
            hand: self.hand(painter, side),
            laid: self.laid(painter, side),
            piles: self.piles(painter, side),
            offer: self.handles.find(view, holder),
            refusal: self.refusals.get(&holder).cloned(),
        }
    }

    pub fn fallen(&self, painter: &mut Painter<'_>) -> Vec<Card> {
        let mut units = [self.view.hill(), self.view.destroyed()].concat();
        units.sort_by_key(|&unit| (self.view.owner(unit), self.view.def_of(unit)));
        gathered(units.into_iter().map(|unit| self.unit(painter, unit)))
    }

    /// What a holder has, but for its `printed` abilities, which come first.
    fn notes(&self, traits: &[Trait], printed: &[Ability]) -> Vec<String> {
        let note = |each: &Trait| match each {
            Trait::Ability { ability, .. } => self.voice.rule(ability),
            _ => self.voice.traits(std::slice::from_ref(each)).concat(),
        };
        traits.iter().skip(printed.len()).map(note).collect()
    }

    /// A Unit or a card that the viewer sees.
    fn piece(&self, holder: Holder, face: String, printed: &[Ability], word: String) -> Card {
        let (view, area) = (self.view, self.view.area_of(holder));
        let is_designer = view.viewer() == Viewer::Designer;
        let is_editable = |zone| EDITABLE_ZONES.contains(&zone) || zone == Zone::Hill;
        let zone = area.filter(|area| is_designer && is_editable(area.zone)).map(|area| {
            let deck = (area.deck != DeckId::BATTLE).then(|| view.library()[area.deck].to_owned());
            Spot { seat: area.seat, zone: area.zone, deck }.to_string()
        });
        Card {
            notes: self.notes(&Trait::all_of(&view, holder), printed),
            is_secret: area.is_some_and(|area| area.zone == Zone::FaceDown),
            offer: self.handles.find(view, holder),
            refusal: self.refusals.get(&holder).cloned(),
            word: is_designer.then_some(word),
            zone,
            ..plain(face, 1)
        }
    }

    fn unit(&self, painter: &mut Painter<'_>, unit: UnitId) -> Card {
        let view = self.view;
        let face = painter.unit(&view, view.def_of(unit), view.owner(unit));
        let mut card =
            self.piece(Holder::Unit(unit), face, &view.unit(unit).abilities, unit.to_string());
        let name = view.given_name(unit);
        card.notes.extend(name.map(|it| say!(self.voice.language, "quoted", text = it)));
        card
    }

    fn card(&self, painter: &mut Painter<'_>, card: CardId) -> Card {
        let face = painter.face(Subject::Card(self.view.card_def(card)));
        self.piece(Holder::Card(card), face, &self.view.card(card).abilities, card.to_string())
    }

    fn back(&self, painter: &mut Painter<'_>, seat: Seat, deck: DeckId) -> String {
        painter.face(Subject::DeckBack(self.view.faction_id(seat), deck))
    }

    fn cards(&self, painter: &mut Painter<'_>, cards: &Contents<CardId>) -> Vec<Card> {
        let Contents::Seen(cards) = cards else { return Vec::new() };
        gathered(cards.iter().map(|&card| self.card(painter, card)))
    }

    fn stack(&self, painter: &mut Painter<'_>, row: &Row) -> Stack {
        let (view, unit) = (self.view, row.first.unit.id);
        let def = view.unit(unit);
        let mut value = |kind: Option<&str>, now, printed| {
            let name = self.voice.stat(kind);
            let face = painter.emblem(kind.map_or(Emblem::Defence, Emblem::Kind), name.clone());
            Value { name, face, now, printed }
        };
        let defence = value(None, row.defence, def.defence);
        let kinds = view.library().rules.icons.iter().zip(&row.icons).zip(&def.icons);
        let icons = kinds.filter(|((_, now), printed)| **printed != 0 || **now != Some(0));
        let icons = icons.map(|((kind, &now), &printed)| value(Some(kind), now, printed)).collect();
        let brings_one = |event: &Event| match &event.kind {
            EventKind::Deploys { unit: new, .. } | EventKind::Takes { unit: new, .. } => {
                view.in_army(new.id) && view.alike(new.id, unit)
            }
            _ => false,
        };
        Stack {
            card: Card { copies: row.copies, ..self.unit(painter, unit) },
            line: row.first.line,
            defence,
            icons,
            is_new: self.news.iter().any(brings_one),
        }
    }

    fn lost(&self, painter: &mut Painter<'_>, seat: Seat) -> Vec<Loss> {
        let lost = self.news.iter().filter_map(|event| match &event.kind {
            EventKind::Destroys { unit, .. } => Some(unit),
            EventKind::Discards(Who::Unit(unit)) if unit.zone == Zone::Army => Some(unit),
            _ => None,
        });
        let mut defs: Vec<_> = lost.filter(|it| it.owner == seat).map(|it| it.def).collect();
        defs.sort();
        let loss = |same: &[_]| Loss {
            card: plain(painter.unit(&self.view, same[0], seat), same.len()),
            line: self.view.unit_def(same[0]).line,
        };
        defs.chunk_by(|a, b| a == b).take(MAX_SHOWN).map(loss).collect()
    }

    fn battle(&self, painter: &mut Painter<'_>, side: &table::Side) -> Option<Card> {
        let (view, seat) = (self.view, side.seat);
        if let Some(card) = view.played(seat) {
            return Some(self.card(painter, card));
        }
        let early = self.early.iter().find(|(each, _)| *each == seat).map(|(_, card)| *card);
        let made = view.has_picked(seat).then(|| side.pick.map(|card| view.card_def(card)));
        Some(match made.or(early)? {
            Some(def) => Card { is_secret: true, ..plain(painter.face(Subject::Card(def)), 1) },
            None => plain(self.back(painter, seat, DeckId::BATTLE), 1),
        })
    }

    fn hand(&self, painter: &mut Painter<'_>, side: &table::Side) -> Vec<Card> {
        let mut hand = Vec::new();
        for (deck, piles) in decks(side) {
            match piles.hand {
                Contents::Hidden(0) => {}
                Contents::Hidden(n) => hand.push(plain(self.back(painter, side.seat, deck), n)),
                Contents::Seen(_) => hand.extend(self.cards(painter, &piles.hand)),
            }
        }
        let generals = self.view.generals(side.seat).iter();
        [hand, gathered(generals.map(|&unit| self.unit(painter, unit)))].concat()
    }

    fn laid(&self, painter: &mut Painter<'_>, side: &table::Side) -> Vec<Card> {
        let mut laid = [&side.face_up, &side.face_down].map(|it| self.cards(painter, it)).concat();
        if let Contents::Hidden(_) = side.face_down {
            for deck in (0..self.view.library().decks.len() as u32).map(DeckId) {
                if let n @ 1.. = self.view.face_down_of(side.seat, deck) {
                    laid.push(plain(self.back(painter, side.seat, deck), n));
                }
            }
        }
        laid
    }

    fn piles(&self, painter: &mut Painter<'_>, side: &table::Side) -> Vec<Pile> {
        let (language, seat, mut piles) = (self.voice.language, side.seat, Vec::new());
        for (id, units) in [("pile-reserve", &side.reserve), ("page-drawn", &side.drawn)] {
            let cards = units.clone().seen().unwrap_or_default().into_iter();
            piles.push(Pile {
                name: say!(language, id),
                count: units.len(),
                face: painter.face(Subject::ReserveBack(self.view.faction_id(seat))),
                cards: gathered(cards.map(|unit| self.unit(painter, unit))),
            });
        }
        for (deck, zones) in decks(side) {
            let name = match deck {
                DeckId::BATTLE => say!(language, "pile-battle"),
                _ => text::title(&language.word(&self.view.library()[deck])),
            };
            let (face, count) = (self.back(painter, seat, deck), zones.deck.len());
            let (cards, spent) =
                (self.cards(painter, &zones.deck), self.cards(painter, &zones.spent));
            piles.push(Pile { name: name.clone(), count, face, cards });
            piles.extend(open_pile(say!(language, "page-spent", pile = name), spent));
        }
        let seen = side.glimpses.iter().filter_map(|it| self.glimpse(painter, it));
        piles.extend(open_pile(say!(language, "page-seen"), gathered(seen)));
        piles.retain(|pile| pile.count > 0);
        piles
    }

    /// As it was shown. What has happened to it since is hidden.
    fn glimpse(&self, painter: &mut Painter<'_>, glimpse: &Glimpse) -> Option<Card> {
        let (view, language) = (self.view, self.voice.language);
        let face = match glimpse.piece {
            Holder::Card(card) => painter.face(Subject::Card(view.card_def(card))),
            Holder::Unit(unit) => painter.unit(&view, view.def_of(unit), view.owner(unit)),
            _ => return None,
        };
        let place = self.voice.area(view.area_of(glimpse.piece)?, "in");
        let counters = glimpse.counters.iter().map(|(name, n)| language.counter(name, *n));
        let notes = [say!(language, "page-seen-in", place = place)].into_iter().chain(counters);
        Some(Card { notes: notes.collect(), ..plain(face, 1) })
    }
}

fn decks(side: &table::Side) -> impl Iterator<Item = (DeckId, &table::Piles)> {
    let others = side.decks.iter().map(|(deck, piles)| (*deck, piles));
    [(DeckId::BATTLE, &side.battle)].into_iter().chain(others)
}

fn open_pile(name: String, cards: Vec<Card>) -> Option<Pile> {
    let (face, count) = (cards.last()?.face.clone(), cards.iter().map(|card| card.copies).sum());
    Some(Pile { name, count, face, cards })
}
