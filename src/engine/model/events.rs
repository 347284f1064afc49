//! What happened, as typed values.

use super::area::Area;
use super::attack::Attack;
use super::boost::{Boost, Until};
use super::ids::{Seat, Seats};
use super::who::{HookRef, Tag, Who};
use crate::content::{Ability, AttackId, CardDefId, DeckId, ScriptId, UnitDefId, Zone};

/// What an attack paid for a Unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Payment {
    pub price: i64,
    pub left: i64,
}

/// How one player did in one round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Standing {
    pub round: u32,
    pub seat: Seat,
    /// From 1.
    pub place: usize,
    pub kills: usize,
    pub destruction: i64,
    /// What the place gave.
    pub prize: i64,
    /// The totals after the round.
    pub domination: i64,
    pub tokens: i64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Event {
    /// From 1, through the game. A line that a modifier logged has 0.
    pub id: u32,
    /// The id of the event that it follows from, or 0.
    pub cause: u32,
    pub kind: EventKind,
    /// Where the holder of the running hook lay, if some seat could not see it there.
    pub(in crate::engine) hidden_in: Option<Area>,
}

/// Where a `left` is the size of the Reserve, it is taken before the draw.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum EventKind {
    GameStarts,
    RoundStarts(u32),
    /// With no card for a reader who may not see it.
    Picks(Seat, Option<CardDefId>),
    Reveals {
        seat: Seat,
        card: CardDefId,
        initiative: i64,
    },
    HasNoCard(Seat),
    Order(Vec<Seat>),
    TurnStarts(Seat, CardDefId),
    TurnEnds(Seat),
    Reinforces {
        seat: Seat,
        count: i64,
        left: usize,
    },
    Flags {
        unit: Tag,
        count: i64,
        left: usize,
    },
    BlackFlag {
        seat: Seat,
        general: bool,
        left: usize,
    },
    /// `from` is the zone that a script took it from, [`Zone::Gone`] for a summons.
    Deploys {
        unit: Tag,
        line: u16,
        from: Option<Zone>,
    },
    Attacks {
        seat: Seat,
        kind: AttackId,
        points: i64,
    },
    Targets {
        seat: Seat,
        target: Seat,
    },
    Spares {
        seat: Seat,
        target: Seat,
    },
    Destroys {
        unit: Tag,
        by: Option<Seat>,
        paid: Option<Payment>,
    },
    Survives {
        unit: Tag,
        paid: Option<Payment>,
    },
    Kharnage {
        seat: Seat,
        victim: Seat,
    },
    /// The tokens now held, or `None` if the player passed.
    Shouts {
        seat: Seat,
        tokens: Option<i64>,
    },
    AttackEnds(Box<Attack>),
    RoundEnds(u32),
    Ranks(Standing),
    GameEnds,
    Scores {
        seat: Seat,
        score: i64,
        domination: i64,
        tokens: i64,
    },
    Wins(Seats),

    Performs(Seat, Ability),
    Triggers(Who, HookRef),
    Uses {
        seat: Seat,
        holder: Who,
        script: ScriptId,
    },
    Announces {
        seat: Seat,
        name: String,
        value: Option<Chosen>,
    },
    /// With nothing for a reader who is not the one that looks.
    Looks {
        seat: Seat,
        shown: Option<(String, Vec<Who>)>,
    },
    TakesCard {
        seat: Seat,
        card: Who,
        from: Area,
    },
    /// With no text for a reader who may not know it.
    Asks {
        seat: Seat,
        text: Option<String>,
    },
    Chooses {
        seat: Seat,
        choice: Chosen,
    },
    Discards(Who),
    Takes {
        seat: Seat,
        unit: Tag,
    },
    Moves {
        unit: Tag,
        line: u16,
    },
    Transforms {
        unit: Tag,
        into: UnitDefId,
    },
    SkipsActions(Seat),
    Puts {
        what: Who,
        to: Area,
        top: bool,
    },
    Shuffles(Area),
    DrawsCards(Seat, usize, DeckId),
    Tokens {
        seat: Seat,
        change: i64,
        now: i64,
    },
    Domination {
        seat: Seat,
        change: i64,
        now: i64,
    },
    Points {
        change: i64,
        now: i64,
    },
    Counter {
        who: Who,
        name: String,
        change: i64,
        now: i64,
    },
    Boosts(Tag, Boost),
    Attaches {
        who: Who,
        ability: Ability,
        until: Until,
    },
    Detaches(Who, ScriptId),
    Silences(Tag, Until),
    Rolls {
        sides: i64,
        result: i64,
    },
    /// An effect, by its name in scripts, did nothing to a Unit outside an army.
    Fizzles(&'static str, Who),
    Log(String),
    /// Comes before the first public effect of a holder that the reader may not see.
    HiddenTriggers,
    HiddenTransforms,
}

/// The answer to a question.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Chosen {
    Pass,
    Holder(Who),
    Text(String),
    Int(i64),
    /// The reader may not know.
    Hidden,
}

impl EventKind {
    /// The Units that it is about.
    pub fn units_mut(&mut self) -> Vec<&mut Tag> {
        use EventKind::*;
        match self {
            Looks { shown: Some((_, all)), .. } => (all.iter_mut())
                .filter_map(|each| if let Who::Unit(unit) = each { Some(unit) } else { None })
                .collect(),
            Flags { unit, .. }
            | Deploys { unit, .. }
            | Destroys { unit, .. }
            | Survives { unit, .. }
            | Takes { unit, .. }
            | Moves { unit, .. }
            | Transforms { unit, .. }
            | Boosts(unit, _)
            | Silences(unit, _)
            | Triggers(Who::Unit(unit), _)
            | Chooses { choice: Chosen::Holder(Who::Unit(unit)), .. }
            | Uses { holder: Who::Unit(unit), .. }
            | Announces { value: Some(Chosen::Holder(Who::Unit(unit))), .. }
            | Discards(Who::Unit(unit))
            | Puts { what: Who::Unit(unit), .. }
            | Counter { who: Who::Unit(unit), .. }
            | Attaches { who: Who::Unit(unit), .. }
            | Detaches(Who::Unit(unit), _)
            | Fizzles(_, Who::Unit(unit)) => vec![unit],
            _ => Vec::new(),
        }
    }

    /// About the bytes that it takes as a line of a transcript.
    pub fn bulk(&self) -> usize {
        const LINE: usize = 24;
        match self {
            EventKind::Asks { text: Some(text), .. }
            | EventKind::Chooses { choice: Chosen::Text(text), .. }
            | EventKind::Counter { name: text, .. }
            | EventKind::Log(text) => LINE.max(text.len()),
            EventKind::Announces { name, value: Some(Chosen::Text(text)), .. } => {
                LINE + name.len() + text.len()
            }
            EventKind::Announces { name, .. } => LINE + name.len(),
            EventKind::Looks { shown: Some((text, all)), .. } => {
                text.len() + LINE * (1 + all.len())
            }
            _ => LINE,
        }
    }
}
