//! What happened, as typed values. None is built unless someone is reading.

use super::{Attack, Boost, Choice, Game, Holder, HookRef, Seat, Seats, Standing, UnitId, Until};
use crate::content::{Ability, AttackId, CardDefId, ScriptId, UnitDefId, Zone};

/// A Unit as it was at the event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Tag {
    pub id: UnitId,
    pub def: UnitDefId,
    pub owner: Seat,
    pub zone: Zone,
}

/// A holder as it was at the event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Who {
    Unit(Tag),
    Card(Seat, CardDefId, Zone),
    Player(Seat),
    House,
}

/// What an attack paid for a Unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Payment {
    pub price: i64,
    pub left: i64,
}

/// The id of the event that the next ones follow from, or 0 if they follow from the rules alone.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Cause(u32);

#[derive(Clone, Debug)]
pub(crate) struct Event {
    /// From 1, through the game. A line that a modifier logged has 0.
    pub id: u32,
    /// The id of the event that it follows from, or 0.
    pub cause: u32,
    pub kind: EventKind,
}

/// Where a `left` is the size of the Reserve, it is taken before the draw.
#[derive(Clone, Debug)]
pub(crate) enum EventKind {
    GameStarts,
    RoundStarts(u32),
    Picks(Seat, CardDefId),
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
    Asks {
        seat: Seat,
        text: String,
    },
    /// The holder is told when a Unit or card was chosen.
    Chooses {
        seat: Seat,
        choice: Option<(Choice, Option<Who>)>,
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
        zone: Zone,
        top: bool,
    },
    Shuffles(Seat, Zone),
    DrawsCards(Seat, usize),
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
    Fizzles(&'static str, Tag),
    Log(String),
}

impl Game {
    /// From now on, keeps events, and the ledgers that `why` reads.
    pub fn keep_events(&mut self) {
        self.notes.events.get_or_insert_default();
    }

    /// The events since the last call.
    pub fn take_events(&mut self) -> Vec<Event> {
        self.notes.logged.clear();
        self.notes.events.as_mut().map(std::mem::take).unwrap_or_default()
    }

    #[inline]
    pub(super) fn is_read(&self) -> bool {
        self.notes.events.is_some()
    }

    /// Returns the cause for what follows from the event.
    #[inline(always)]
    pub(super) fn emit(&mut self, kind: impl FnOnce(&Game) -> EventKind) -> Cause {
        if self.is_read() { self.record(kind(self)) } else { Cause::default() }
    }

    #[cold]
    fn record(&mut self, kind: EventKind) -> Cause {
        self.state.events = self.state.events.wrapping_add(1);
        let id = self.state.events;
        self.report(id, kind);
        Cause(id)
    }

    pub(super) fn report(&mut self, id: u32, kind: EventKind) {
        // What a hook did before its last question was reported when it first asked.
        if let Some(events) = &mut self.notes.events
            && !self.running.attempt.is_replaying()
        {
            events.push(Event { id, cause: self.state.cause.0, kind });
        }
    }

    pub fn tag(&self, id: UnitId) -> Tag {
        let unit = &self.state[id];
        Tag { id, def: unit.def, owner: unit.owner, zone: unit.zone }
    }

    pub fn who(&self, holder: Holder) -> Who {
        match holder {
            Holder::Unit(unit) => Who::Unit(self.tag(unit)),
            Holder::Card(card) => {
                let card = &self.state[card];
                Who::Card(card.owner, card.def, card.zone)
            }
            Holder::Player(seat) => Who::Player(seat),
            Holder::House => Who::House,
        }
    }
}
