//! The cards that were asked for, drawn and ready to be written.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::Serialize;

use super::art::Gallery;
use super::cards::{Deck, DeckBuilder, Entry, Usage, aid, dress, extras, face};
use super::draw::{Drawing, Flaw, Theme};
use super::hash::version;
use crate::base::{Diagnostic, Diagnostics, Place};
use crate::content::{FactionId, Library};
use crate::language::Language;
use crate::project::Project;

/// The most cards in one run, copies included.
const MOST_CARDS: usize = 20_000;

/// What to print.
pub(crate) struct Request<'a> {
    pub project: &'a Project,
    pub library: &'a Library,
    pub language: Language,
    /// The language that was asked for. With none, [`Request::since`] is read in its own.
    pub asked_language: Option<&'a str>,
    /// What the art must be fine enough for.
    pub dpi: u32,
    pub factions: Vec<FactionId>,
    pub extras: bool,
    pub ink_saver: bool,
    /// Whether the backs are written too, so that a new back makes a changed card.
    pub backs: bool,
    /// The project as it was last printed. Cards that it had are left out.
    pub since: Option<&'a Project>,
}

/// Cards that are drawn, and ready to be written.
pub(crate) struct CardSet {
    /// By deck, then by pile.
    pub(super) cards: Vec<Printed>,
    pub(super) backs: BTreeMap<String, Drawing>,
    pub(super) aid: Option<Drawing>,
    pub(super) ink_saver: bool,
    pub(super) language: Language,
    pub(super) theme: Arc<Theme>,
    pub warnings: Vec<Diagnostic>,
    /// The printed cards of [`Request::since`] that are no longer in the game.
    pub removed: Vec<Copies>,
}

pub(super) struct Printed {
    pub(super) entry: Entry,
    pub(super) face: Drawing,
    /// A key of [`CardSet::backs`].
    pub(super) back: String,
    pub(super) deck: usize,
    pub(super) deck_name: String,
    /// What the names of its deck's files start with.
    pub(super) stem: String,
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
        Copies { id: card.id.clone(), name: entry.name.clone(), stamp: card.stamp(), copies }
    }
}

impl CardSet {
    pub fn new(mut request: Request) -> Result<CardSet, Diagnostics> {
        let mut seen = BTreeSet::new();
        request.factions.retain(|&faction| seen.insert(faction));
        let usage = &Usage::new(request.library, &request.language);
        let (mut decks, theme, faults) =
            build_decks(request.project, usage, &request.factions, &request);
        if !faults.is_empty() {
            return Err(Diagnostics(faults));
        }
        let mut aid = request.extras.then(|| aid::columns(usage, &request.factions));
        let mut removed = Vec::new();
        if let Some(project) = request.since {
            // Overrides are changes to the present, so the past is read without them.
            let library = &project.library(&[])?;
            let ids = request.factions.iter().map(|&faction| &request.library[faction].key);
            let factions: Vec<_> = ids
                .filter_map(|key| library.faction(key).ok().filter(|&it| library[it].key == *key))
                .collect();
            // A language that the project did not have yet has changed every card.
            let then = project.language(library, request.asked_language);
            let then = then.as_ref().unwrap_or(Language::english());
            let usage = &Usage::new(library, then);
            // A card whose art could not be used then has changed, so those faults do not matter.
            let (old, old_theme, _) = build_decks(project, usage, &factions, &request);
            removed = keep_changed((&mut decks, &request.language), (&old, then), request.backs);
            aid = aid.filter(|aid| {
                version(&(aid, theme.version))
                    != version(&(aid::columns(usage, &factions), old_theme.version))
            });
        }
        let total: usize = decks.iter().flat_map(|deck| &deck.entries).map(|e| e.copies).sum();
        if total > MOST_CARDS {
            let message = format!("that is {total} cards, and the limit is {MOST_CARDS} at a time");
            return Err(Diagnostic::error(message).hint("name fewer factions".to_owned()).into());
        }

        let Request { ink_saver, language, .. } = request;
        let aid = aid.map(|aid| aid::draw(&aid, &language, &theme, ink_saver));
        let (cards, backs, warnings) = (Vec::new(), BTreeMap::new(), Vec::new());
        let mut set = CardSet { cards, backs, aid, ink_saver, language, theme, warnings, removed };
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
            let (back, card) = deck.back(&entry, &self.language);
            self.backs
                .entry(back.clone())
                .or_insert_with(|| face::draw(&card, &self.theme, self.ink_saver));
            let face = face::draw(&entry.card, &self.theme, self.ink_saver);
            self.warnings.extend(warnings_of(&face, &format!("`{}`", entry.card.id), &entry.place));
            self.cards.push(Printed {
                entry,
                face,
                back,
                deck: number,
                deck_name: deck.name.clone(),
                stem: deck.stem.clone(),
            });
        }
    }

    pub fn is_empty(&self) -> bool {
        self.cards.is_empty() && self.aid.is_none()
    }

    pub fn cards(&self) -> Vec<Copies> {
        self.cards.iter().map(|card| Copies::of(&card.entry, card.entry.copies)).collect()
    }
}

/// The decks, their theme, and the faults in their art and fonts.
fn build_decks(
    project: &Project,
    usage: &Usage,
    factions: &[FactionId],
    &Request { extras, dpi, .. }: &Request,
) -> (Vec<Deck>, Arc<Theme>, Vec<Diagnostic>) {
    let mut builder = DeckBuilder::new(Gallery::new(project, dpi), usage);
    let theme = builder.gallery.theme(usage.library, usage.language);
    let mut decks: Vec<_> = factions.iter().map(|&faction| builder.deck(faction, extras)).collect();
    decks.extend(extras.then(|| extras::deck(usage, factions)));
    for entry in decks.iter_mut().flat_map(|deck| &mut deck.entries) {
        dress(&mut entry.card, usage.language, &theme);
    }
    (decks, Arc::new(theme), builder.gallery.faults)
}

/// Takes out of `decks` the copies that `old` has too. Returns those that only `old` has, but for
/// the ones that a changed card replaces.
fn keep_changed(
    (decks, now): (&mut [Deck], &Language),
    (old, then): (&[Deck], &Language),
    backs: bool,
) -> Vec<Copies> {
    let look = |deck: &Deck, entry: &Entry, language| {
        (entry.card.version(), backs.then(|| deck.back(entry, language).1.version()))
    };
    let old = old.iter().flat_map(|deck| deck.entries.iter().map(move |entry| (deck, entry)));
    let old = old.map(|(deck, entry)| (&entry.key, (entry, look(deck, entry, then), entry.copies)));
    let mut old: BTreeMap<_, _> = old.collect();
    for deck in decks {
        let mut entries = std::mem::take(&mut deck.entries);
        for entry in &mut entries {
            let Some((before, looked, spare)) = old.get_mut(&entry.key) else { continue };
            *spare = before.copies.saturating_sub(entry.copies);
            if *looked == look(deck, entry, now) {
                entry.copies = entry.copies.saturating_sub(before.copies);
            }
        }
        entries.retain(|entry| entry.copies > 0);
        deck.entries = entries;
    }
    let spare = old.into_values().filter(|&(.., spare)| spare > 0);
    spare.map(|(entry, _, spare)| Copies::of(entry, spare)).collect()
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
        found.push((
            format!("the font lacks {list}{more}, on {name}"),
            "a box is printed instead; `font`, under `[print]`, names another font",
        ));
    }
    let warning = |(message, hint): (String, &str)| Diagnostic {
        place: place.clone(),
        ..Diagnostic::warning(message).hint(hint.to_owned())
    };
    found.into_iter().map(warning).collect()
}
