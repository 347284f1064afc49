//! What can be read of one Unit, card or player without running a script.
//!
//! These take a handle and ask no more, so a [`View`](crate::engine::View) hands out only those
//! that its seat may read.

use std::sync::Arc;

use super::marks::Marks;
use super::pieces::{Card, Unit};
use super::position::Position;
use crate::base::text;
use crate::content::{Ability, CardDef, CardDefId, FactionId, UnitDef, UnitDefId, Zone};
use crate::engine::model::{Area, Boost, CardId, Holder, Outcome, Seat, Tag, UnitId, Until, Who};

impl Position {
    /// A Unit as printed.
    #[inline]
    pub fn unit(&self, unit: UnitId) -> &UnitDef {
        self.unit_def(self[unit].def)
    }

    #[inline]
    pub fn unit_def(&self, def: UnitDefId) -> &UnitDef {
        let (at, units) = (def.0 as usize, &self.lib.units);
        units.get(at).unwrap_or_else(|| &self.made[at - units.len()])
    }

    pub fn def_of(&self, unit: UnitId) -> UnitDefId {
        self[unit].def
    }

    /// The Units from `define`.
    pub fn made(&self) -> impl Iterator<Item = (UnitDefId, &UnitDef)> {
        let ids = (self.lib.units.len() as u32..).map(UnitDefId);
        ids.zip(self.made.iter().map(Arc::as_ref))
    }

    #[inline]
    pub fn owner(&self, unit: UnitId) -> Seat {
        self[unit].owner
    }

    #[inline]
    pub fn zone(&self, unit: UnitId) -> Zone {
        self[unit].zone
    }

    #[inline]
    pub fn in_army(&self, unit: UnitId) -> bool {
        self.zone(unit) == Zone::Army
    }

    #[inline]
    pub fn line(&self, unit: UnitId) -> u16 {
        self[unit].line
    }

    /// Smaller for the Unit that came into its zone first.
    pub fn arrival(&self, unit: UnitId) -> impl Ord + use<> {
        // The copies of a Unit are unpacked together.
        (self[unit].arrival, unit)
    }

    /// The name from `as`.
    pub fn given_name(&self, unit: UnitId) -> Option<&str> {
        self.marks(Holder::Unit(unit)).name.as_deref()
    }

    /// The abilities from `give`.
    pub fn given(&self, holder: Holder) -> &[Ability] {
        &self.marks(holder).given
    }

    #[inline]
    pub fn boosts(&self, unit: UnitId) -> &[Boost] {
        &self.marks(Holder::Unit(unit)).boosts
    }

    pub fn silenced(&self, unit: UnitId) -> Option<Until> {
        self.marks(Holder::Unit(unit)).silenced
    }

    /// Whether a Unit or card has that tag or ability. `word` is folded.
    #[inline(always)]
    pub fn has(&self, piece: Holder, word: &str) -> bool {
        let (tags, printed) = match piece {
            Holder::Unit(unit) => (&self.unit(unit).tags[..], &self.unit(unit).abilities[..]),
            Holder::Card(card) => (&self.card(card).tags[..], &self.card(card).abilities[..]),
            Holder::Player(_) | Holder::House => (&[][..], self.printed_abilities(piece)),
        };
        let is_it = |ability: &Ability| self.lib[ability.script].id == word;
        tags.iter().any(|tag| *tag == word)
            || printed.iter().any(is_it)
            || self.marks_index(piece) != 0 && self.marks(piece).added_abilities().any(is_it)
    }

    /// A card as printed.
    #[inline]
    pub fn card(&self, card: CardId) -> &CardDef {
        &self.lib[self.card_def(card)]
    }

    #[inline]
    pub fn card_def(&self, card: CardId) -> CardDefId {
        self[card].def
    }

    #[inline]
    pub fn card_owner(&self, card: CardId) -> Seat {
        self[card].owner
    }

    pub fn card_zone(&self, card: CardId) -> Zone {
        self[card].zone
    }

    #[inline]
    pub(in crate::engine) fn card_area(&self, card: CardId) -> Area {
        let Card { owner, zone, deck, .. } = self[card];
        Area::new(owner, zone, deck)
    }

    /// Where a Unit or a card lies.
    #[inline]
    pub fn area_of(&self, holder: Holder) -> Option<Area> {
        match holder {
            Holder::Unit(unit) => Some(Area::plain(self[unit].owner, self[unit].zone)),
            Holder::Card(card) => Some(self.card_area(card)),
            Holder::Player(_) | Holder::House => None,
        }
    }

    /// Like [`Position::area_of`], if some seat cannot see it there.
    pub(in crate::engine) fn hiding_place(&self, holder: Holder) -> Option<Area> {
        self.area_of(holder).filter(|area| area.zone.is_hidden())
    }

    #[inline(always)]
    pub fn owner_of(&self, holder: Holder) -> Option<Seat> {
        match holder {
            Holder::Unit(unit) => Some(self.owner(unit)),
            Holder::Card(card) => Some(self.card_owner(card)),
            Holder::Player(seat) => Some(seat),
            Holder::House => None,
        }
    }

    /// The faction that a Unit or a card comes from.
    pub fn faction_of(&self, holder: Holder) -> Option<FactionId> {
        match holder {
            Holder::Unit(unit) => self.unit(unit).faction,
            Holder::Card(card) => Some(self.card(card).faction),
            Holder::Player(_) | Holder::House => None,
        }
    }

    /// `name` is in any letter case.
    pub fn counter(&self, holder: Holder, name: &str) -> i64 {
        let counters = &self.marks(holder).counters;
        if counters.is_empty() { 0 } else { counters.get(&*text::folded(name)).map_or(0, |&it| it) }
    }

    /// Those above 0, by name.
    pub fn counters(&self, holder: Holder) -> impl Iterator<Item = (&str, i64)> {
        self.marks(holder).counters.iter().map(|(name, &value)| (&**name, value))
    }

    #[inline(always)]
    fn printed_abilities(&self, holder: Holder) -> &[Ability] {
        match holder {
            Holder::Unit(unit) => &self.unit(unit).abilities,
            Holder::Card(card) => &self.card(card).abilities,
            Holder::Player(seat) => &self.faction(seat).abilities,
            Holder::House => &self.lib.house,
        }
    }

    /// Every ability of a holder, on or not, each with its lender.
    pub fn abilities_of(&self, holder: Holder) -> impl Iterator<Item = (&Ability, Option<Holder>)> {
        (0..).map_while(move |slot| self.ability_in(holder, slot))
    }

    /// [`Position::abilities_of`], with each one's place, for where speed matters.
    #[inline(always)]
    pub(in crate::engine) fn for_each_ability(
        &self,
        holder: Holder,
        mut visit: impl FnMut(usize, &Ability, Option<Holder>),
    ) {
        let (printed, is_marked) = (self.printed_abilities(holder), self.marks_index(holder) != 0);
        for slot in 0.. {
            let added = || is_marked.then(|| self.added_ability(holder, slot - printed.len()))?;
            let Some((ability, source)) = printed.get(slot).map(|it| (it, None)).or_else(added)
            else {
                return;
            };
            visit(slot, ability, source);
        }
    }

    /// Those printed come first, then those given, then those lent.
    #[inline]
    fn ability_in(&self, holder: Holder, slot: usize) -> Option<(&Ability, Option<Holder>)> {
        let printed = self.printed_abilities(holder);
        printed
            .get(slot)
            .map(|it| (it, None))
            .or_else(|| self.added_ability(holder, slot - printed.len()))
    }

    #[inline(never)]
    fn added_ability(&self, holder: Holder, at: usize) -> Option<(&Ability, Option<Holder>)> {
        let Marks { given, lent, .. } = self.marks(holder);
        let loan = || lent.get(at - given.len()).map(|loan| (&loan.ability, Some(loan.source)));
        given.get(at).map(|it| (it, None)).or_else(loan)
    }

    /// The holder has one there.
    #[inline]
    pub(in crate::engine) fn ability_at(&self, holder: Holder, slot: usize) -> &Ability {
        self.ability_in(holder, slot).expect("a holder keeps its abilities while it is read").0
    }

    /// Why an ability is off, if it is.
    #[inline(always)]
    pub fn why_off(&self, holder: Holder, ability: &Ability, lent: bool) -> Option<Outcome> {
        let zone = match holder {
            Holder::Unit(unit) => self[unit].zone,
            Holder::Card(card) => self[card].zone,
            Holder::Player(_) | Holder::House => return None,
        };
        // The dead still show their loans and their silence, but have lost both.
        if !self.lib[ability.script].is_on_in(zone) || lent && zone != Zone::Army {
            Some(Outcome::WrongZone(zone))
        } else if zone == Zone::Army && self.marks(holder).silenced.is_some() {
            Some(Outcome::Silenced)
        } else {
            None
        }
    }

    /// Whether two copies are one answer.
    #[inline(always)]
    pub fn alike(&self, one: UnitId, other: UnitId) -> bool {
        let (a, b) = (&self[one], &self[other]);
        (a.def, a.owner, a.line) == (b.def, b.owner, b.line)
            && (a.marks == b.marks || self.marked_alike(Holder::Unit(one), Holder::Unit(other)))
    }

    /// Whether two copies are one answer.
    #[inline(always)]
    pub fn cards_alike(&self, one: CardId, other: CardId) -> bool {
        let (a, b) = (&self[one], &self[other]);
        (a.def, a.owner) == (b.def, b.owner)
            && (a.marks == b.marks || self.marked_alike(Holder::Card(one), Holder::Card(other)))
    }

    /// Whether their powers of one script are one answer.
    pub fn holders_alike(&self, one: Holder, other: Holder) -> bool {
        self.area_of(one) == self.area_of(other)
            && match (one, other) {
                (Holder::Unit(a), Holder::Unit(b)) => self.alike(a, b),
                (Holder::Card(a), Holder::Card(b)) => self.cards_alike(a, b),
                _ => one == other,
            }
    }

    #[inline(never)]
    fn marked_alike(&self, one: Holder, other: Holder) -> bool {
        let (a, b) = (self.marks(one), self.marks(other));
        a.counters == b.counters
            && a.boosts == b.boosts
            && a.silenced.is_some() == b.silenced.is_some()
            && a.added_abilities().eq(b.added_abilities())
    }

    #[inline(always)]
    pub(in crate::engine) fn marks_index(&self, holder: Holder) -> usize {
        let index = match holder {
            Holder::Unit(unit) => self[unit].marks,
            Holder::Card(card) => self[card].marks,
            Holder::Player(seat) => self[seat].marks,
            Holder::House => self.house_marks,
        };
        index as usize
    }

    #[inline(always)]
    pub(in crate::engine) fn marks(&self, holder: Holder) -> &Marks {
        &self.marks[self.marks_index(holder)]
    }

    pub(in crate::engine) fn marks_mut(&mut self, holder: Holder) -> &mut Marks {
        let mut index = self.marks_index(holder);
        if index == 0 {
            index = self.marks.len();
            self.marks.push(Marks::default());
            match holder {
                Holder::Unit(unit) => self[unit].marks = index as u32,
                Holder::Card(card) => self[card].marks = index as u32,
                Holder::Player(seat) => self[seat].marks = index as u32,
                Holder::House => self.house_marks = index as u32,
            }
        }
        &mut self.marks[index]
    }

    /// The Unit that has this name from `as`, which is folded.
    pub fn named(&self, name: &str) -> Option<UnitId> {
        self.names.get(name).copied()
    }

    pub fn given_names(&self) -> impl Iterator<Item = &str> {
        self.names.keys().map(|name| &**name)
    }

    /// The Unit that prints as `@number`.
    pub fn numbered_unit(&self, number: u32) -> Option<UnitId> {
        number.checked_sub(1).filter(|&at| (at as usize) < self.units.len()).map(UnitId)
    }

    pub fn numbered_card(&self, number: u32) -> Option<CardId> {
        number.checked_sub(CardId::FIRST).filter(|&at| (at as usize) < self.cards.len()).map(CardId)
    }

    pub fn tag(&self, id: UnitId) -> Tag {
        let Unit { def, owner, zone, .. } = self[id];
        let name = self.marks(Holder::Unit(id)).name.clone();
        Tag { id, def, printed_id: self.unit(id).id.as_str().into(), name, owner, zone }
    }

    pub fn who(&self, holder: Holder) -> Who {
        match holder {
            Holder::Unit(unit) => Who::Unit(self.tag(unit)),
            Holder::Card(card) => {
                let Card { def, owner, zone, .. } = self[card];
                Who::Card { def, printed_id: self.lib[def].id.as_str().into(), owner, zone }
            }
            Holder::Player(seat) => Who::Player(seat),
            Holder::House => Who::House,
        }
    }
}
