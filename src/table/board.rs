//! What `show` finds, beyond what the [`Position`](crate::engine::Position) tells everyone.
//!
//! A number whose modifier faults is `None`, so that the board can always be shown.

use super::failure::Failure;
use crate::base::text;
use crate::content::{DeckId, IconId, Zone};
use crate::engine::{
    Area, CardId, Contents, Fault, Glimpse, Holder, Quantity, Reader, Seat, UnitId, View,
};
use crate::naming::{self, Portrait, Printed, Trait};

/// The rows that one army may take.
const MAX_ROWS: usize = 60;

pub(crate) struct Board {
    pub subject: Subject,
    /// The first that kept a number from being read.
    pub fault: Option<Fault>,
}

pub(crate) enum Subject {
    Table(Vec<Side>),
    Player(Box<Side>),
    /// The dead and the hill.
    Fallen,
    /// All that an id names, and its copies in armies.
    Id {
        printed: Vec<Printed>,
        copies: Vec<Row>,
    },
}

pub(crate) struct Side {
    pub seat: Seat,
    pub score: Option<i64>,
    pub destruction: Option<i64>,
    pub traits: Vec<Trait>,
    pub army: Vec<Row>,
    /// The Units of the army for which there was no row.
    pub unlisted: usize,
    /// If the viewer knows it.
    pub pick: Option<CardId>,
    pub battle: Piles,
    /// Each other deck of which it has cards in a pile, in the hand or spent.
    pub decks: Vec<(DeckId, Piles)>,
    pub face_down: Contents<CardId>,
    pub face_up: Contents<CardId>,
    /// What `look` has shown the viewer of this side's hidden zones.
    pub glimpses: Vec<Glimpse>,
    pub reserve: Contents<UnitId>,
    pub drawn: Contents<UnitId>,
}

/// The zones of one deck.
pub(crate) struct Piles {
    pub deck: Contents<CardId>,
    pub hand: Contents<CardId>,
    pub spent: Contents<CardId>,
}

/// A Unit, or several that nothing tells apart.
pub(crate) struct Row {
    pub first: Portrait,
    pub copies: usize,
    pub defence: Option<i64>,
    /// By [`IconId`].
    pub icons: Vec<Option<i64>>,
}

struct Gatherer<'a> {
    reader: Reader<'a>,
    fault: Option<Fault>,
}

impl Board {
    pub(super) fn whole(reader: Reader<'_>) -> Board {
        let mut gatherer = Gatherer { reader, fault: None };
        let sides = gatherer.reader.view().sides().map(|seat| gatherer.side(seat)).collect();
        Board { subject: Subject::Table(sides), fault: gatherer.fault }
    }

    /// `show p1`, `show hill` or `show ID`.
    pub(super) fn of(reader: Reader<'_>, word: &str) -> Result<Board, Failure> {
        let mut gatherer = Gatherer { reader, fault: None };
        let subject = if naming::is_seat(&gatherer.reader.view(), word) {
            let seat = naming::seat_named(&gatherer.reader.view(), word)?;
            Subject::Player(Box::new(gatherer.side(seat)))
        } else if word == "hill" {
            Subject::Fallen
        } else {
            let (printed, copies) = named(gatherer.reader.view(), word)?;
            let copies = copies.into_iter().take(MAX_ROWS).map(|unit| gatherer.row(unit)).collect();
            Subject::Id { printed, copies }
        };
        Ok(Board { subject, fault: gatherer.fault })
    }
}

/// Refuses a Unit that the viewer may not see.
pub(super) fn visible(view: View<'_>, unit: UnitId) -> Result<UnitId, Failure> {
    if view.sees(Holder::Unit(unit)) { Ok(unit) } else { Err("that card is face down".into()) }
}

fn named(view: View<'_>, word: &str) -> Result<(Vec<Printed>, Vec<UnitId>), Failure> {
    let lib = view.library();
    let copies = match naming::exact_unit(&view, word)? {
        Some(unit) => vec![visible(view, unit)?],
        None => naming::copies(&view, word, view.units()).unwrap_or_default(),
    };
    let mut defs: Vec<_> = copies.iter().map(|&unit| view.def_of(unit)).collect();
    defs.extend(view.made().filter(|(_, def)| def.id == word).map(|(id, _)| id));
    if copies.is_empty() {
        defs.extend(view.sides().filter_map(|seat| lib.unit(view.faction_id(seat), word)));
    }
    defs.sort();
    defs.dedup();
    let printed = match defs.is_empty() {
        true => Printed::named(lib, word),
        false => defs.into_iter().map(Printed::Unit).collect(),
    };
    if printed.is_empty() {
        return Err(text::unknown("id", word, Printed::ids(lib).chain(["hill"])).into());
    }
    Ok((printed, copies))
}

impl Gatherer<'_> {
    fn number(&mut self, quantity: Quantity) -> Option<i64> {
        self.reader.number(quantity).map_err(|fault| self.fault.get_or_insert(fault)).ok()
    }

    fn side(&mut self, seat: Seat) -> Side {
        let score = self.number(Quantity::Score(seat));
        let destruction = self.number(Quantity::Destruction(seat));
        let (army, unlisted) = self.army(seat);
        let view = self.reader.view();
        let piles = |deck| {
            let [deck, hand, spent] =
                Zone::OF_EACH_DECK.map(|zone| view.cards_in(Area::new(seat, zone, deck)));
            Piles { deck, hand, spent }
        };
        let others =
            (1..view.library().decks.len() as u32).map(|at| (DeckId(at), piles(DeckId(at))));
        let is_here = |glimpse: &&Glimpse| view.owner_of(glimpse.piece) == Some(seat);
        Side {
            seat,
            score,
            destruction,
            traits: Trait::all_of(&view, Holder::Player(seat)),
            army,
            unlisted,
            pick: view.pick(seat),
            battle: piles(DeckId::BATTLE),
            decks: others
                .filter(|(_, it)| it.deck.len() + it.hand.len() + it.spent.len() > 0)
                .collect(),
            face_down: view.cards_in(Area::plain(seat, Zone::FaceDown)),
            face_up: view.cards_in(Area::plain(seat, Zone::FaceUp)),
            glimpses: view.glimpses().filter(is_here).cloned().collect(),
            reserve: view.units_in(seat, Zone::Reserve),
            drawn: view.units_in(seat, Zone::Drawn),
        }
    }

    fn army(&mut self, seat: Seat) -> (Vec<Row>, usize) {
        let army = self.reader.view().army(seat).to_vec();
        let mut rows: Vec<Row> = Vec::new();
        for (listed, &unit) in army.iter().enumerate() {
            let (new, view) = (self.row(unit), self.reader.view());
            let same = rows.iter().position(|row| {
                (row.defence, &row.icons) == (new.defence, &new.icons)
                    && view.alike(row.first.unit.id, unit)
                    && (&row.first.unit.name, &new.first.unit.name) == (&None, &None)
            });
            match same {
                Some(at) => rows[at].copies += 1,
                None if rows.len() < MAX_ROWS => rows.push(new),
                None => return (rows, army.len() - listed),
            }
        }
        (rows, 0)
    }

    fn row(&mut self, unit: UnitId) -> Row {
        let defence = self.number(Quantity::Defence(unit));
        let kinds = (0..self.reader.view().library().rules.icons.len() as u16).map(IconId);
        let icons = kinds.map(|kind| self.number(Quantity::Icons(unit, kind))).collect();
        Row { first: Portrait::of(&self.reader.view(), unit), copies: 1, defence, icons }
    }
}
