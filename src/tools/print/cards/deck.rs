//! A faction's definitions turned into cards, each with its pile and its number of copies.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::card::{Card, Kind, Rank, Tally, Traits, Unit, Users};
use super::usage::Usage;
use super::{back, wording};
use crate::base::text::title;
use crate::base::{Diagnostic, Place};
use crate::content::{Ability, CardDef, DeckId, Face, Faction, FactionId, Library, UnitDef, packs};
use crate::project::Project;
use crate::tools::print::draw::{Art, Colour, Icon};
use crate::tools::print::hash::hash;

/// The copies of a Unit that is only summoned.
const SUMMONED_COPIES: usize = 3;
/// What the backs that all factions share have in place of a faction.
const SHARED_STEM: &str = "all";
const SHARED_COLOUR: Colour = Colour::hex(0x46586e);
pub(super) const GAME: &str = "Kharnage";

/// Where a card lies before a game is set up.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Pile {
    Reserve,
    Summoned,
    Generals,
    Battle,
    SetUp,
    Faction,
    NeutralRules,
    /// Another deck, by id, with the colour of its back.
    Deck(String, Colour),
    Domination,
    Tokens,
    Hill,
    Counters,
}

impl Pile {
    pub fn name(&self) -> String {
        let name = match self {
            Pile::Deck(id, _) => return title(id),
            Pile::NeutralRules => "Rules card",
            Pile::Counters => "Counters",
            Pile::Reserve => "Reserve",
            Pile::Summoned => "Summoned Units",
            Pile::Generals => "Generals",
            Pile::Battle => "Battle cards",
            Pile::SetUp => "Set-up card",
            Pile::Faction => "Faction card",
            Pile::Domination => "Domination",
            Pile::Tokens => "Kharnage tokens",
            Pile::Hill => "The hill",
        };
        name.to_owned()
    }
}

pub(crate) struct Entry {
    pub card: Card,
    /// Names its files, and tells it from every other card: `dwarves.general.thane`.
    pub key: String,
    pub pile: Pile,
    pub copies: usize,
    pub place: Option<Place>,
}

/// A faction's cards, or the extras.
pub(crate) struct Deck {
    /// What the names of its files start with.
    pub stem: String,
    pub name: String,
    pub colour: Colour,
    /// For the backs.
    pub art: Option<Arc<Art>>,
    /// Whether its Battle back is that of every faction.
    pub shares_battle_back: bool,
    pub entries: Vec<Entry>,
}

impl Deck {
    /// The back of a card, with its key. Cards that can lie face down together have one back: a
    /// General and the Battle cards, and all the cards of another deck, whatever their faction.
    pub fn back(&self, entry: &Entry) -> (String, Card) {
        let back = |stem: &str, word: &str, owner: &str, colour, icon| {
            let card = Card::blank(word.to_owned(), &title(word), owner, colour, Kind::Back(icon));
            (format!("{stem}.back.{word}"), card)
        };
        let own = |word, icon| {
            let (key, card) = back(&self.stem, word, &self.name, self.colour, icon);
            (key, Card { art: self.art.clone(), ..card })
        };
        match &entry.pile {
            Pile::Reserve | Pile::Summoned => own("reserve", Icon::Flag),
            Pile::Generals | Pile::Battle | Pile::SetUp | Pile::Faction | Pile::NeutralRules => {
                match self.shares_battle_back {
                    true => back(SHARED_STEM, "battle", GAME, SHARED_COLOUR, Icon::Sword),
                    false => own("battle", Icon::Sword),
                }
            }
            Pile::Deck(id, colour) => back(SHARED_STEM, id, &title(id), *colour, Icon::Cards),
            Pile::Domination | Pile::Tokens | Pile::Hill => own("spoils", Icon::Crown),
            // A token reads the same on both sides.
            Pile::Counters => (format!("{}.back", entry.key), entry.card.clone()),
        }
    }
}

pub(crate) struct DeckBuilder<'a> {
    project: &'a Project,
    usage: &'a Usage<'a>,
    cards_change_hands: bool,
    library: &'a Library,
    /// By path, so that a file is read, and a fault in it reported, once.
    art: BTreeMap<String, Option<Arc<Art>>>,
    /// Art that cannot be used. Its cards are dealt without it.
    pub faults: Vec<Diagnostic>,
}

impl<'a> DeckBuilder<'a> {
    pub fn new(project: &'a Project, usage: &'a Usage<'a>) -> DeckBuilder<'a> {
        let (library, cards_change_hands) = (usage.library, usage.cards_change_hands());
        let (art, faults) = (BTreeMap::new(), Vec::new());
        DeckBuilder { project, usage, cards_change_hands, library, art, faults }
    }

    /// A faction with no abilities of its own gets a card only if `always_faction_card`.
    pub fn deck(&mut self, id: FactionId, always_faction_card: bool) -> Deck {
        let library = self.library;
        let faction = &library[id];
        let counted = faction.units.iter().filter(|&&unit| library[unit].count > 0).copied();
        let units = counted.map(|unit| (unit, false));
        let kit = self.usage.kit(faction);
        let units = units.chain(kit.summoned.into_iter().map(|unit| (unit, true)));
        let mut units: Vec<_> = units.collect();
        units.sort_by_key(|&(unit, _)| library[unit].line);
        let mut cards = kit.cards;
        cards.sort_by_key(|card| card.initiative);

        let mut entries = Vec::new();
        for (unit, is_summoned) in units {
            entries.push(self.unit(faction, &library[unit], is_summoned));
        }
        entries.extend(cards.into_iter().map(|card| self.of_deck(faction, card)));
        let is_neutral = faction.is_neutral || library.neutral == Some(id);
        let kind = if faction.is_neutral { Kind::NeutralFaction } else { Kind::Faction };
        let own = self.card(faction, None, &faction.face, &faction.abilities, kind);
        let deck = Deck {
            shares_battle_back: self.cards_change_hands,
            stem: stem(faction),
            name: own.faction.clone(),
            colour: own.colour,
            art: own.art.clone(),
            entries: Vec::new(),
        };
        if is_neutral {
            let (id, kind) = (format!("{}.neutral", faction.id), Kind::NeutralRules);
            let card = Card::blank(id, "The neutral side", &deck.name, deck.colour, kind);
            let card = Card { abilities: wording::neutral_rules(), ..card };
            let key = format!("{}.neutral", deck.stem);
            entries.push(Entry { card, key, pile: Pile::NeutralRules, copies: 1, place: None });
        }
        if always_faction_card || !faction.abilities.is_empty() {
            let (key, place) = (format!("{}.faction", deck.stem), faction.face.place.clone());
            entries.push(Entry { card: own, key, pile: Pile::Faction, copies: 1, place });
        }
        entries.sort_by(|a, b| a.pile.cmp(&b.pile));
        Deck { entries, ..deck }
    }

    /// `summoner` may have it from another faction.
    fn unit(&mut self, summoner: &Faction, unit: &UnitDef, is_summoned: bool) -> Entry {
        let library = self.library;
        let faction = unit.faction.map_or(summoner, |faction| &library[faction]);
        let (rank, pile, copies) = match (is_summoned, unit.is_general) {
            (true, true) => (Rank::General, Pile::Summoned, SUMMONED_COPIES),
            (true, false) => (Rank::Summoned, Pile::Summoned, SUMMONED_COPIES),
            (false, true) => (Rank::General, Pile::Generals, unit.count),
            (false, false) => (Rank::Unit, Pile::Reserve, unit.count),
        };
        let kinds = library.rules.icons.iter().zip(&unit.icons);
        let icons =
            kinds.map(|(id, &count)| Tally { icon: Icon::of_kind(id), name: title(id), count });
        let name = if unit.flags == 1 { "Flag" } else { "Flags" }.to_owned();
        let flags = Tally { icon: Icon::Flag, name, count: unit.flags };
        let kind = Kind::Unit(Unit {
            rank,
            line: unit.line,
            lines: library.rules.lines,
            defence: unit.defence,
            icons: icons.chain([flags]).filter(|tally| tally.count > 0).collect(),
            tags: unit.tags.clone(),
        });
        let card = self.card(faction, Some(&unit.id), &unit.face, &unit.abilities, kind);
        let key = match unit.is_general {
            _ if faction.key != summoner.key => {
                format!("{}.unit.{}.{}", stem(summoner), stem(faction), unit.id)
            }
            true => format!("{}.general.{}", stem(faction), unit.id),
            false => format!("{}.unit.{}", stem(faction), unit.id),
        };
        Entry { card, key, pile, copies, place: unit.face.place.clone() }
    }

    /// A card of the Battle deck or of another.
    fn of_deck(&mut self, faction: &Faction, def: &CardDef) -> Entry {
        let traits = Traits { tags: def.tags.clone(), counters: def.counters.clone() };
        let actions = def.actions.iter().map(|it| wording::step(self.library, it)).collect();
        let is_usual = |ability: &Ability| self.library[ability.script].active_in.is_none();
        let for_the_round = !def.abilities.is_empty() && def.abilities.iter().all(is_usual);
        let (kind, pile) = if def.deck == DeckId::BATTLE {
            let kind = Kind::Battle { initiative: def.initiative, actions, for_the_round, traits };
            (kind, if def.is_setup() { Pile::SetUp } else { Pile::Battle })
        } else {
            let deck = &self.library[def.deck];
            let colour = back::colour_of(self.library, def.deck);
            (Kind::OfDeck { deck: title(deck), colour, traits }, Pile::Deck(deck.clone(), colour))
        };
        Entry {
            card: self.card(faction, Some(&def.id), &def.face, &def.abilities, kind),
            key: format!("{}.card.{}", stem(faction), def.id),
            pile,
            copies: def.count,
            place: def.face.place.clone(),
        }
    }

    /// With no `id`, the faction's own card.
    fn card(
        &mut self,
        faction: &Faction,
        id: Option<&str>,
        face: &Face,
        abilities: &[Ability],
        kind: Kind,
    ) -> Card {
        let name = |face: &Face, id| if face.name == id { title(id) } else { face.name.clone() };
        let default_colour = || Colour::from_seed(hash(faction.id.as_bytes()));
        let rule = |ability| {
            let mut rule = wording::rule(self.library, ability);
            // Every player is an opponent of the neutral side.
            if faction.is_neutral && matches!(rule.power, Some(Users::Opponents)) {
                rule.power = Some(Users::Everyone);
            }
            rule
        };
        Card {
            id: id.map_or(faction.id.clone(), |id| format!("{}.{id}", faction.id)),
            name: name(face, id.unwrap_or(&faction.id)),
            faction: name(&faction.face, &faction.id),
            colour: faction.colour.map_or_else(default_colour, Colour),
            kind,
            abilities: abilities.iter().map(rule).collect(),
            flavour: face.text.clone(),
            art: self.art(face),
        }
    }

    fn art(&mut self, face: &Face) -> Option<Arc<Art>> {
        let (path, place) = face.art.as_ref()?;
        let project = self.project;
        let pack = packs::folder_of(path);
        let read = |linked: &str| match linked.starts_with(pack) {
            true => project.read(linked),
            false => Err(format!("{linked} is outside the pack")),
        };
        let load = || match Art::load(path, &read) {
            Ok(art) => Some(Arc::new(art)),
            Err(cause) => {
                let fault = Diagnostic::error(format!("cannot use the art `{path}`"));
                self.faults.push(fault.at(place.clone()).hint(cause));
                None
            }
        };
        self.art.entry(path.clone()).or_insert_with(load).clone()
    }
}

/// Its key, with no `:`, which Windows refuses in the name of a file.
fn stem(faction: &Faction) -> String {
    faction.key.replace(':', ".")
}
