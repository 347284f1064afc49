//! A faction's definitions turned into cards, each with its pile and its number of copies.

use std::sync::Arc;

use super::card::{Card, Kind, Rank, Tally, Traits, Unit};
use super::usage::Usage;
use super::{back, wording};
use crate::base::Place;
use crate::base::text::title;
use crate::content::{Ability, CardDef, DeckId, Face, Faction, FactionId, Library, UnitDef};
use crate::language::{Language, say};
use crate::tools::print::art::Gallery;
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
    pub fn of_deck(library: &Library, deck: DeckId) -> Pile {
        match deck {
            DeckId::BATTLE => Pile::Battle,
            _ => Pile::Deck(library[deck].to_owned(), back::colour_of(library, deck)),
        }
    }

    pub fn name(&self, language: &Language) -> String {
        let id = match self {
            Pile::Deck(id, _) => return title(&language.word(id)),
            Pile::NeutralRules => "pile-rules",
            Pile::Counters => "pile-counters",
            Pile::Reserve => "pile-reserve",
            Pile::Summoned => "pile-summoned",
            Pile::Generals => "pile-generals",
            Pile::Battle => "pile-battle",
            Pile::SetUp => "pile-set-up",
            Pile::Faction => "pile-faction",
            Pile::Domination => "domination-name",
            Pile::Tokens => "pile-tokens",
            Pile::Hill => "hill-name",
        };
        say!(language, id)
    }
}

pub(crate) struct Entry {
    pub card: Card,
    /// For reports, which follow no language.
    pub name: String,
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
    pub focus: Option<[u8; 2]>,
    /// Whether its Battle back is that of every faction.
    pub shares_battle_back: bool,
    pub entries: Vec<Entry>,
}

impl Deck {
    /// The back of a card, with its key. Cards that can lie face down together have one back: a
    /// General and the Battle cards, and all the cards of another deck, whatever their faction.
    pub fn back(&self, entry: &Entry, language: &Language) -> (String, Card) {
        let back = self.back_of(&entry.pile, language);
        // A token reads the same on both sides.
        back.unwrap_or_else(|| (format!("{}.back", entry.key), entry.card.clone()))
    }

    /// [`Deck::back`], for any card of that pile.
    pub fn back_of(&self, pile: &Pile, language: &Language) -> Option<(String, Card)> {
        let back = |stem: &str, word: &str, owner: &str, colour, icon| {
            let name = match icon {
                Icon::Cards => pile.name(language),
                _ => say!(language, &format!("back-{word}")),
            };
            let card = Card::blank(word.to_owned(), &name, owner, colour, Kind::Back(icon));
            (format!("{stem}.back.{word}"), card)
        };
        let own = |word, icon| {
            let (key, card) = back(&self.stem, word, &self.name, self.colour, icon);
            (key, Card { art: self.art.clone(), focus: self.focus, ..card })
        };
        Some(match pile {
            Pile::Reserve | Pile::Summoned => own("reserve", Icon::Flag),
            Pile::Generals | Pile::Battle | Pile::SetUp | Pile::Faction | Pile::NeutralRules => {
                match self.shares_battle_back {
                    true => back(SHARED_STEM, "battle", GAME, SHARED_COLOUR, Icon::Sword),
                    false => own("battle", Icon::Sword),
                }
            }
            Pile::Deck(id, colour) => {
                back(SHARED_STEM, id, &pile.name(language), *colour, Icon::Cards)
            }
            Pile::Domination | Pile::Tokens | Pile::Hill => own("spoils", Icon::Crown),
            Pile::Counters => return None,
        })
    }
}

pub(crate) struct DeckBuilder<'a> {
    pub gallery: Gallery<'a>,
    usage: &'a Usage<'a>,
    cards_change_hands: bool,
    library: &'a Library,
    language: &'a Language,
}

impl<'a> DeckBuilder<'a> {
    pub fn new(gallery: Gallery<'a>, usage: &'a Usage<'a>) -> DeckBuilder<'a> {
        let Usage { library, language, .. } = *usage;
        let cards_change_hands = usage.cards_change_hands();
        DeckBuilder { gallery, usage, cards_change_hands, library, language }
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
        let own =
            self.card(faction, None, self.language.faction(faction), &faction.abilities, kind);
        let deck = Deck {
            shares_battle_back: self.cards_change_hands,
            stem: stem(faction),
            name: own.faction.clone(),
            colour: own.colour,
            art: own.art.clone(),
            focus: own.focus,
            entries: Vec::new(),
        };
        if is_neutral {
            let (id, kind) = (format!("{}.neutral", faction.id), Kind::NeutralRules);
            let card = Card::blank(
                id,
                &say!(self.language, "neutral-name"),
                &deck.name,
                deck.colour,
                kind,
            );
            let card = Card { abilities: wording::neutral_rules(self.language), ..card };
            let key = format!("{}.neutral", deck.stem);
            let name = say!(Language::english(), "neutral-name");
            entries.push(Entry {
                card,
                name,
                key,
                pile: Pile::NeutralRules,
                copies: 1,
                place: None,
            });
        }
        if always_faction_card || !faction.abilities.is_empty() {
            let (key, place) = (format!("{}.faction", deck.stem), faction.face.place.clone());
            let name = faction.face.printed_name(&faction.id);
            entries.push(Entry { card: own, name, key, pile: Pile::Faction, copies: 1, place });
        }
        entries.sort_by(|a, b| a.pile.cmp(&b.pile));
        Deck { entries, ..deck }
    }

    /// `summoner` may have it from another faction.
    pub fn unit(&mut self, summoner: &Faction, unit: &UnitDef, is_summoned: bool) -> Entry {
        let (library, language) = (self.library, self.language);
        let faction = unit.faction.map_or(summoner, |faction| &library[faction]);
        let (rank, pile, copies) = match (is_summoned, unit.is_general) {
            (true, true) => (Rank::General, Pile::Summoned, SUMMONED_COPIES),
            (true, false) => (Rank::Summoned, Pile::Summoned, SUMMONED_COPIES),
            (false, true) => (Rank::General, Pile::Generals, unit.count),
            (false, false) => (Rank::Unit, Pile::Reserve, unit.count),
        };
        let kinds = library.rules.icons.iter().zip(&unit.icons);
        let icons = kinds.map(|(id, &count)| Tally {
            icon: Icon::of_kind(id),
            name: title(&language.word(id)),
            count,
        });
        let name = say!(language, "flags-short", n = unit.flags);
        let flags = Tally { icon: Icon::Flag, name, count: unit.flags };
        let kind = Kind::Unit(Unit {
            rank,
            gender: language.gender(library, unit).to_owned(),
            line: unit.line,
            lines: library.rules.lines,
            defence: unit.defence,
            icons: icons.chain([flags]).filter(|tally| tally.count > 0).collect(),
            tags: unit.tags.iter().map(|tag| language.word(tag)).collect(),
        });
        let card =
            self.card(faction, Some(&unit.id), language.unit(library, unit), &unit.abilities, kind);
        let key = match unit.is_general {
            _ if faction.key != summoner.key => {
                format!("{}.unit.{}.{}", stem(summoner), stem(faction), unit.id)
            }
            true => format!("{}.general.{}", stem(faction), unit.id),
            false => format!("{}.unit.{}", stem(faction), unit.id),
        };
        Entry {
            card,
            name: unit.face.printed_name(&unit.id),
            key,
            pile,
            copies,
            place: unit.face.place.clone(),
        }
    }

    /// A card of the Battle deck or of another.
    pub fn of_deck(&mut self, faction: &Faction, def: &CardDef) -> Entry {
        let language = self.language;
        let tags = def.tags.iter().map(|tag| language.word(tag)).collect();
        let traits = Traits { tags, counters: def.counters.clone() };
        let actions =
            def.actions.iter().map(|it| wording::step(self.library, language, it)).collect();
        let is_usual = |ability: &Ability| self.library[ability.script].active_in.is_none();
        let for_the_round = !def.abilities.is_empty() && def.abilities.iter().all(is_usual);
        let (kind, pile) = if def.deck == DeckId::BATTLE {
            let kind = Kind::Battle { initiative: def.initiative, actions, for_the_round, traits };
            (kind, if def.is_setup() { Pile::SetUp } else { Pile::Battle })
        } else {
            let deck = &self.library[def.deck];
            let colour = back::colour_of(self.library, def.deck);
            (
                Kind::OfDeck { deck: title(&language.word(deck)), colour, traits },
                Pile::Deck(deck.clone(), colour),
            )
        };
        Entry {
            card: self.card(
                faction,
                Some(&def.id),
                language.card(self.library, def),
                &def.abilities,
                kind,
            ),
            key: format!("{}.card.{}", stem(faction), def.id),
            pile,
            name: def.face.printed_name(&def.id),
            copies: def.count,
            place: def.face.place.clone(),
        }
    }

    /// With no `id`, the faction's own card.
    fn card(
        &mut self,
        faction: &Faction,
        id: Option<&str>,
        face: Face,
        abilities: &[Ability],
        kind: Kind,
    ) -> Card {
        let default_colour = || Colour::from_seed(hash(faction.id.as_bytes()));
        let rule =
            |ability| wording::rule(self.library, self.language, ability, faction.is_neutral);
        let blank = Card::blank(
            id.map_or(faction.id.clone(), |id| format!("{}.{id}", faction.id)),
            &face.printed_name(id.unwrap_or(&faction.id)),
            &self.language.faction(faction).printed_name(&faction.id),
            faction.colour.map_or_else(default_colour, Colour),
            kind,
        );
        Card {
            abilities: abilities.iter().map(rule).collect(),
            art: face.art.as_ref().and_then(|file| self.gallery.art(file)),
            focus: face.focus.filter(|_| face.art.is_some()),
            flavour: face.text,
            ..blank
        }
    }
}

/// Its key, with no `:`, which Windows refuses in the name of a file.
fn stem(faction: &Faction) -> String {
    faction.key.replace(':', ".")
}
