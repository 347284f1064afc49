//! What a card says, apart from how it is drawn.

use std::sync::Arc;

use serde::Serialize;

use crate::language::{Passage, Users};
use crate::tools::print::draw::{Art, Colour, Icon};
use crate::tools::print::hash::version;

/// All that is printed on a card and nothing else, so that its stamp changes when it must be
/// printed again, and only then. So a field that a card does not use is left out of the stamp.
#[derive(Clone, Serialize)]
pub(crate) struct Card {
    /// As the prompt knows it: `dwarves.thane`.
    pub id: String,
    pub name: String,
    /// Its faction's name.
    pub faction: String,
    pub colour: Colour,
    pub kind: Kind,
    pub abilities: Vec<Rule>,
    pub flavour: String,
    pub art: Option<Arc<Art>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub focus: Option<[u8; 2]>,
    #[serde(skip)]
    pub labels: Labels,
    /// Stands for the labels and the theme, unless both are the built-in ones.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub look: Option<u64>,
}

/// The words of a card's frame. Those that it does not have are empty.
#[derive(Clone, Default, Serialize)]
pub(crate) struct Labels {
    /// At its foot.
    pub id: String,
    /// What kind of card it is.
    pub heading: String,
    /// Under its line or its initiative.
    pub corner: String,
    pub defence: String,
    pub flags: Option<Rule>,
    pub whole_round: String,
    /// For each of [`Traits::counters`].
    pub counters: Vec<String>,
    /// By [`Users`].
    pub powers: [String; 3],
    pub either: String,
    pub or: String,
}

#[derive(Clone, Serialize)]
pub(crate) enum Kind {
    Unit(Unit),
    Battle {
        initiative: i64,
        actions: Vec<Step>,
        /// Whether it has abilities, and all are on from the reveal to the end of the round.
        for_the_round: bool,
        #[serde(skip_serializing_if = "Traits::is_empty")]
        traits: Traits,
    },
    /// A card of another deck.
    OfDeck {
        deck: String,
        /// That of the deck's back.
        colour: Colour,
        traits: Traits,
    },
    /// Bears a faction's own abilities.
    Faction,
    /// Bears those of the neutral side.
    NeutralFaction,
    /// Says how the neutral side plays.
    NeutralRules,
    /// Tokens to cut out, for the counter that is the card's name.
    Counters,
    Domination(i64),
    Token,
    Hill,
    /// With the pile's icon. The card's name is the pile's.
    Back(Icon),
}

/// What a card of any deck may have.
#[derive(Clone, Serialize)]
pub(crate) struct Traits {
    pub tags: Vec<String>,
    /// Those that it starts with, by id.
    pub counters: Vec<(String, i64)>,
}

impl Traits {
    fn is_empty(&self) -> bool {
        self.tags.is_empty() && self.counters.is_empty()
    }
}

#[derive(Clone, Serialize)]
pub(crate) struct Unit {
    pub rank: Rank,
    #[serde(skip)]
    pub gender: String,
    pub line: u16,
    /// How many lines an army has.
    pub lines: u16,
    pub defence: i64,
    /// The attack icons, then the flags.
    pub icons: Vec<Tally>,
    pub tags: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
pub(crate) enum Rank {
    Unit,
    General,
    Summoned,
}

#[derive(Clone, Serialize)]
pub(crate) struct Tally {
    pub icon: Icon,
    pub name: String,
    pub count: i64,
}

#[derive(Clone, Serialize)]
pub(crate) struct Rule {
    pub name: String,
    pub text: String,
    /// Who may use it, if it is a power.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub power: Option<Users>,
}

impl Rule {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Rule {
        Rule { name: name.into(), text: text.into(), power: None }
    }
}

impl From<Passage> for Rule {
    fn from(Passage { name, text }: Passage) -> Rule {
        Rule::new(name, text)
    }
}

/// An action of a Battle card.
#[derive(Clone, Serialize)]
pub(crate) struct Step {
    pub icon: Icon,
    pub rule: Rule,
    /// The flags drawn after its name.
    pub flags: usize,
    /// What the player may do in its place.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub or: Vec<Step>,
}

impl Step {
    pub fn new(icon: Icon, rule: Rule) -> Step {
        Step { icon, rule, flags: 0, or: Vec::new() }
    }
}

impl Card {
    /// One with no text and no art.
    pub fn blank(id: String, name: &str, faction: &str, colour: Colour, kind: Kind) -> Card {
        let (name, faction) = (name.to_owned(), faction.to_owned());
        let (abilities, flavour, art, focus, labels, look) = Default::default();
        Card { id, name, faction, colour, kind, abilities, flavour, art, focus, labels, look }
    }

    pub fn version(&self) -> u64 {
        version(self)
    }

    pub fn stamp(&self) -> String {
        format!("{:05x}", self.version() >> 44)
    }
}
