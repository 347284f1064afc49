//! Cards for playtests: on paper, as images, and in Tabletop Simulator.
//!
//! `deck` and `extras` say what each card reads, `face` draws it once, and `pdf`, `raster` and
//! `tts` put that one drawing where it is wanted.

mod art;
mod card;
mod colour;
mod copies;
mod deck;
mod drawing;
mod extras;
mod face;
mod font;
mod icons;
mod pdf;
mod raster;
mod scene;
mod svg;
mod text;
mod tts;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use rayon::prelude::*;
use serde::Serialize;

use crate::base::{Diagnostic, Diagnostics, Place, stable_hash};
use crate::content::{FactionId, Library};
use crate::project::{Project, files};
use deck::{Dealer, Deck, Entry};
use drawing::{CARD, Drawing, Flaw};

/// The most cards in one run, copies included.
const MOST_CARDS: usize = 20_000;
const AID_KEY: &str = "extras.rules";

#[derive(Clone, Copy)]
pub(crate) enum Paper {
    A4,
    Letter,
}

/// What to print.
pub(crate) struct Order<'a> {
    pub project: &'a Project,
    pub library: &'a Library,
    pub factions: Vec<FactionId>,
    pub extras: bool,
    pub ink_saver: bool,
    /// The project as it was last printed. Cards that it had are left out.
    pub since: Option<&'a Project>,
}

/// Cards that are drawn, and ready to be written.
pub(crate) struct Set {
    /// By deck, then by pile.
    cards: Vec<Printed>,
    backs: BTreeMap<String, Drawing>,
    aid: Option<Drawing>,
    ink_saver: bool,
    pub warnings: Vec<Diagnostic>,
    /// The printed cards of [`Order::since`] that are no longer in the game.
    pub removed: Vec<Copies>,
}

struct Printed {
    entry: Entry,
    face: Drawing,
    /// A key of [`Set::backs`].
    back: String,
    deck: usize,
    deck_name: String,
}

/// Some copies of one card, for a report.
#[derive(Serialize)]
pub(crate) struct Copies {
    pub id: String,
    pub name: String,
    pub stamp: String,
    pub copies: usize,
}

impl Copies {
    fn of(entry: &Entry, copies: usize) -> Copies {
        let card = &entry.card;
        Copies { id: card.id.clone(), name: card.name.clone(), stamp: card.stamp(), copies }
    }
}

impl Set {
    pub fn new(mut order: Order) -> Result<Set, Diagnostics> {
        let mut seen = BTreeSet::new();
        order.factions.retain(|&faction| seen.insert(faction));
        let (mut decks, faults) = deal(order.project, order.library, &order.factions, order.extras);
        if !faults.is_empty() {
            return Err(Diagnostics(faults));
        }
        let mut aid = order.extras.then(|| extras::aid(order.library));
        let mut removed = Vec::new();
        if let Some(project) = order.since {
            // Overrides are changes to the present, so the past is read without them.
            let library = &project.library(&[])?;
            let ids = order.factions.iter().map(|&faction| &order.library[faction].id);
            let factions: Vec<_> = ids.filter_map(|id| library.faction(id).ok()).collect();
            // A card whose art could not be used then has changed, so those faults do not matter.
            removed = keep_changed(&mut decks, &deal(project, library, &factions, order.extras).0);
            aid = aid.filter(|aid| version(aid) != version(&extras::aid(library)));
        }
        let total: usize = decks.iter().flat_map(|deck| &deck.entries).map(|e| e.copies).sum();
        if total > MOST_CARDS {
            let message = format!("that is {total} cards, and the limit is {MOST_CARDS} at a time");
            return Err(Diagnostic::error(message).hint("name fewer factions".to_owned()).into());
        }

        let ink_saver = order.ink_saver;
        let aid = aid.map(|aid| extras::draw_aid(&aid, ink_saver));
        let (cards, backs, warnings) = (Vec::new(), BTreeMap::new(), Vec::new());
        let mut set = Set { cards, backs, aid, ink_saver, warnings, removed };
        for (number, deck) in decks.into_iter().enumerate() {
            set.add(number, deck);
        }
        if let Some(aid) = &set.aid {
            set.warnings.extend(warnings_of(aid, "the rules aid", &None));
        }
        Ok(set)
    }

    fn add(&mut self, number: usize, mut deck: Deck) {
        for entry in std::mem::take(&mut deck.entries) {
            let (back, card) = deck.back(entry.pile);
            self.backs.entry(back.clone()).or_insert_with(|| face::draw(&card, self.ink_saver));
            let face = face::draw(&entry.card, self.ink_saver);
            self.warnings.extend(warnings_of(&face, &format!("`{}`", entry.card.id), &entry.place));
            self.cards.push(Printed {
                entry,
                face,
                back,
                deck: number,
                deck_name: deck.name.clone(),
            });
        }
    }

    pub fn is_empty(&self) -> bool {
        self.cards.is_empty() && self.aid.is_none()
    }

    pub fn cards(&self) -> Vec<Copies> {
        self.cards.iter().map(|card| Copies::of(&card.entry, card.entry.copies)).collect()
    }

    /// Returns the number of pages.
    pub fn write_pdf(&self, path: &Path, paper: Paper, backs: bool) -> Result<usize, Diagnostic> {
        let written = pdf::write(self, paper, backs);
        let pages = written.as_ref().map_or(0, |(_, pages)| *pages);
        save(path, written.map(|(file, _)| file)).map(|()| pages)
    }

    /// Returns the number of images.
    pub fn write_images(&self, folder: &Path, backs: bool) -> Result<usize, Diagnostic> {
        let faces = self.cards.iter().map(|card| (&card.entry.key[..], &card.face, CARD));
        let backs = self.backs.iter().filter(|_| backs).map(|(key, back)| (&key[..], back, CARD));
        let aid = self.aid.iter().map(|aid| (AID_KEY, aid, extras::AID));
        let images: Vec<_> = faces.chain(backs).chain(aid).collect();
        let write = |&(key, drawing, area): &(&str, &Drawing, _)| {
            let pixels = raster::render(drawing, area, raster::PRINT_SCALE);
            save(&folder.join(format!("{key}.png")), raster::png(&pixels))
        };
        images.par_iter().map(write).find_first(Result::is_err).transpose()?;
        Ok(images.len())
    }

    /// Returns the number of deck sheets.
    pub fn write_tts(&self, folder: &Path) -> Result<usize, Diagnostic> {
        tts::write(self, folder)
    }
}

/// The decks, and the faults in their art.
fn deal(
    project: &Project,
    library: &Library,
    factions: &[FactionId],
    extras: bool,
) -> (Vec<Deck>, Vec<Diagnostic>) {
    let mut dealer = Dealer::new(project, library);
    let mut decks: Vec<_> = factions.iter().map(|&faction| dealer.deck(faction, extras)).collect();
    decks.extend(extras.then(|| extras::deck(&library.rules)));
    (decks, dealer.faults)
}

/// Takes out of `decks` the copies that `old` has too. Returns those that only `old` has, but for
/// the ones that a changed card replaces.
fn keep_changed(decks: &mut [Deck], old: &[Deck]) -> Vec<Copies> {
    let old = old.iter().flat_map(|deck| &deck.entries);
    let mut old: BTreeMap<_, _> = old.map(|entry| (&entry.key, (entry, entry.copies))).collect();
    for deck in decks {
        for entry in &mut deck.entries {
            let Some((before, spare)) = old.get_mut(&entry.key) else { continue };
            *spare = before.copies.saturating_sub(entry.copies);
            if before.card.version() == entry.card.version() {
                entry.copies = entry.copies.saturating_sub(before.copies);
            }
        }
        deck.entries.retain(|entry| entry.copies > 0);
    }
    let spare = old.into_values().filter(|&(_, spare)| spare > 0);
    spare.map(|(entry, spare)| Copies::of(entry, spare)).collect()
}

fn warnings_of(drawing: &Drawing, name: &str, place: &Option<Place>) -> Vec<Diagnostic> {
    const SHOWN: usize = 8;
    let mut flaws = drawing.flaws.clone();
    flaws.sort();
    flaws.dedup();
    let (mut found, mut lacking) = (Vec::new(), Vec::new());
    for flaw in flaws {
        match flaw {
            Flaw::TooLong(part) => found.push((
                format!("the {part} of {name} does not fit, and is cut short"),
                "it is too long even at the smallest size",
            )),
            Flaw::NoGlyph(c) => lacking.push(format!("`{c}` (U+{:04X})", u32::from(c))),
        }
    }
    if !lacking.is_empty() {
        let more = if lacking.len() > SHOWN { ", …" } else { "" };
        let list = lacking[..lacking.len().min(SHOWN)].join(", ");
        found.push((format!("the font lacks {list}{more}, on {name}"), "a box is printed instead"));
    }
    let warning = |(message, hint): (String, &str)| Diagnostic {
        place: place.clone(),
        ..Diagnostic::warning(message).hint(hint.to_owned())
    };
    found.into_iter().map(warning).collect()
}

fn save(path: &Path, file: Result<Vec<u8>, String>) -> Result<(), Diagnostic> {
    let file = file.map_err(|cause| format!("cannot make {}: {cause}", path.display()));
    file.and_then(|file| files::write_atomic(path, &file)).map_err(Diagnostic::error)
}

fn version(content: &impl Serialize) -> u64 {
    hash(&serde_json::to_vec(content).expect("what is printed is plain data"))
}

/// The same on every platform, and stirred so that every bit depends on the last byte too.
fn hash(bytes: &[u8]) -> u64 {
    let hash = stable_hash(bytes.iter().copied());
    let hash = (hash ^ hash >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    hash ^ hash >> 29
}
