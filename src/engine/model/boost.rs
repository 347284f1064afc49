//! What an effect adds to a Unit, and for how long.

use crate::content::IconId;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Until {
    Turn,
    Round,
    Game,
}

impl Until {
    pub const ALL: [Until; 3] = [Until::Turn, Until::Round, Until::Game];

    pub fn name(self) -> &'static str {
        match self {
            Until::Turn => "turn",
            Until::Round => "round",
            Until::Game => "game",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Stat {
    Defence,
    Icon(IconId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Boost {
    pub stat: Stat,
    pub until: Until,
    pub amount: i64,
}
