//! Single cards as they are printed, for a screen. Each is drawn when it is first looked at.

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::art::Gallery;
use super::cards::{Card, DeckBuilder, Pile, Usage, dress, face};
use super::draw::{Area, CARD, Drawing, Font, Icon, Palette, Theme};
use super::hash::version;
use super::output::svg;
use crate::base::Diagnostic;
use crate::content::{CardDefId, DeckId, FactionId, Library, UnitDef, UnitDefId};
use crate::language::Language;
use crate::project::Project;

/// The art is kept fine enough for this many dots to an inch.
const DPI: u32 = 250;
const BADGE: Area = Area::around(0.0, 0.0, 12.0, 12.0);

/// The file of the font that cards have their names in.
pub(crate) fn heading_font() -> &'static [u8] {
    Font::Bold.built_in().data
}

/// What an [`Album`] has a picture of.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Subject {
    Unit(UnitDefId),
    Card(CardDefId),
    Faction(FactionId),
    /// The back of that faction's Units.
    ReserveBack(FactionId),
    DeckBack(FactionId, DeckId),
}

/// A round badge.
pub(crate) enum Emblem<'a> {
    /// A kind of icon or of attack.
    Kind(&'a str),
    Defence,
    Score,
    Token,
    Destruction,
}

/// One picture.
pub(crate) struct Portrayal {
    /// It differs if, and only if, the picture does.
    pub version: u64,
    motif: Motif,
    theme: Arc<Theme>,
    svg: OnceLock<String>,
}

enum Motif {
    Card(Box<Card>),
    Badge(Icon),
}

impl Portrayal {
    pub fn svg(&self) -> &str {
        self.svg.get_or_init(|| match &self.motif {
            Motif::Card(card) => svg(&face::draw(card, &self.theme, false), CARD),
            Motif::Badge(icon) => {
                let (mut drawing, palette) =
                    (Drawing::new(&self.theme), Palette::new(icon.colour(), false));
                icon.badge(&mut drawing, BADGE.centre(), BADGE.width / 2.0, &palette);
                svg(&drawing, BADGE)
            }
        })
    }

    /// That of its faction, as CSS writes it.
    pub fn colour(&self) -> String {
        match &self.motif {
            Motif::Card(card) => card.colour.to_string(),
            Motif::Badge(icon) => icon.colour().to_string(),
        }
    }
}

/// The cards of one library in one language. A faction's art is read when it is first needed.
pub(crate) struct Album {
    /// Where the art is read from.
    project: Project,
    library: Arc<Library>,
    language: Arc<Language>,
    theme: Arc<Theme>,
    pictures: FxHashMap<Subject, Arc<Portrayal>>,
    /// The art and fonts that cannot be used. The cards are drawn without them.
    pub faults: Vec<Diagnostic>,
}

impl Album {
    pub fn new(project: Project, library: Arc<Library>, language: Arc<Language>) -> Album {
        let mut gallery = Gallery::new(&project, DPI);
        let theme = Arc::new(gallery.theme(&library, &language));
        let faults = gallery.faults;
        Album { project, library, language, theme, pictures: FxHashMap::default(), faults }
    }

    pub fn picture(&mut self, subject: Subject) -> Arc<Portrayal> {
        if !self.pictures.contains_key(&subject) {
            let faction = match subject {
                Subject::Unit(unit) => self.library[unit].faction,
                Subject::Card(card) => Some(self.library[card].faction),
                Subject::Faction(it) | Subject::ReserveBack(it) | Subject::DeckBack(it, _) => {
                    Some(it)
                }
            };
            self.add(faction.expect("a library's Units are of its factions"));
        }
        self.pictures[&subject].clone()
    }

    /// A Unit from `define`, in the colours of `faction`.
    pub fn made_up(&mut self, unit: &UnitDef, faction: FactionId) -> Arc<Portrayal> {
        let usage = Usage::new(&self.library, &self.language);
        let mut builder = DeckBuilder::new(Gallery::new(&self.project, DPI), &usage);
        self.portray(builder.unit(&self.library[faction], unit, false).card)
    }

    pub fn emblem(&self, emblem: Emblem<'_>) -> Arc<Portrayal> {
        let icon = match emblem {
            Emblem::Kind(id) => Icon::of_kind(id),
            Emblem::Defence => Icon::Shield,
            Emblem::Score => Icon::Crown,
            Emblem::Token => Icon::Skull,
            Emblem::Destruction => Icon::BlackFlag,
        };
        let version = version(&(&icon, self.theme.version, &self.theme.kinds));
        let (theme, svg) = (self.theme.clone(), OnceLock::new());
        Arc::new(Portrayal { version, motif: Motif::Badge(icon), theme, svg })
    }

    fn portray(&self, mut card: Card) -> Arc<Portrayal> {
        dress(&mut card, &self.language, &self.theme);
        let (version, theme, svg) = (card.version(), self.theme.clone(), OnceLock::new());
        Arc::new(Portrayal { version, motif: Motif::Card(Box::new(card)), theme, svg })
    }

    fn add(&mut self, id: FactionId) {
        let (library, language) = (&*self.library, &*self.language);
        let (usage, faction) = (Usage::new(library, language), &library[id]);
        let mut builder = DeckBuilder::new(Gallery::new(&self.project, DPI), &usage);
        let deck = builder.deck(id, true);
        let own = deck.entries.iter().filter(|entry| entry.pile == Pile::Faction);
        let mut cards: Vec<_> = own.map(|it| (Subject::Faction(id), it.card.clone())).collect();
        for &unit in &faction.units {
            let entry = builder.unit(faction, &library[unit], library[unit].count == 0);
            cards.push((Subject::Unit(unit), entry.card));
        }
        for &card in &faction.cards {
            cards.push((Subject::Card(card), builder.of_deck(faction, &library[card]).card));
        }
        let decks = (0..library.decks.len() as u32).map(DeckId);
        let piles = decks.map(|it| (Subject::DeckBack(id, it), Pile::of_deck(library, it)));
        for (subject, pile) in piles.chain([(Subject::ReserveBack(id), Pile::Reserve)]) {
            cards.extend(deck.back_of(&pile, language).map(|(_, back)| (subject, back)));
        }
        let faults = builder.gallery.faults;
        let pictures: Vec<_> =
            cards.into_iter().map(|(it, card)| (it, self.portray(card))).collect();
        self.pictures.extend(pictures);
        self.faults.extend(faults);
    }
}
