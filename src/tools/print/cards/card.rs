//! What a card says, apart from how it is drawn.

use std::sync::Arc;

use serde::Serialize;

use crate::tools::print::draw::{Art, Colour, Icon};
use crate::tools::print::hash::version;

/// All that is printed on a card and nothing else, so that its stamp changes when it must be
/// printed again, and only then.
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
}

#[derive(Clone, Serialize)]
pub(crate) enum Kind {
    Unit(Unit),
    Battle {
        initiative: i64,
        actions: Vec<Step>,
        /// Whether it has abilities, and all are on from the reveal to the end of the round.
        for_the_round: bool,
    },
    /// Bears a faction's own abilities.
    Faction,
    Domination(i64),
    Token,
    Hill,
    /// With the pile's name and icon.
    Back(&'static str, Icon),
}

#[derive(Clone, Serialize)]
pub(crate) struct Unit {
    pub rank: Rank,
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
}

/// An action of a Battle card.
#[derive(Clone, Serialize)]
pub(crate) struct Step {
    pub icon: Icon,
    pub rule: Rule,
    /// The flags drawn after its name.
    pub flags: usize,
}

impl Card {
    pub fn version(&self) -> u64 {
        version(self)
    }

    pub fn stamp(&self) -> String {
        format!("{:05x}", self.version() >> 44)
    }
}
