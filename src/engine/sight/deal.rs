//! Dealing afresh what a viewer cannot see.
//!
//! Bots' answers rest on every draw of chance here, and users' snapshots on those answers.

use super::viewer::Viewer;
use crate::content::{DeckId, Zone};
use crate::engine::game::Game;
use crate::engine::model::{Area, CardId, Chance, Holder, Seat, UnitId};
use crate::engine::state::{End, Player, Seen, Tick, Zones};

/// What stays where it is.
#[derive(Clone, Copy)]
pub(super) struct Kept<'a> {
    pub pieces: &'a [Holder],
    /// What the hook that is now asking has met. Its shuffles come out the same.
    pub seen: &'a Seen,
    /// Whether the zones that it read stay whole.
    pub zones: bool,
}

/// Shuffles the items that are `free` among their own places. Sorting first wipes out the true order.
fn scramble<T: Copy, K: Ord>(
    items: &mut [T],
    free: impl Fn(T) -> bool,
    key: impl Fn(&T) -> K,
    chance: &mut Chance,
) {
    if items.iter().all(|&item| free(item)) {
        items.sort_unstable_by_key(key);
        return chance.shuffle(items);
    }
    let mut loose: Vec<T> = items.iter().copied().filter(|&item| free(item)).collect();
    loose.sort_unstable_by_key(key);
    chance.shuffle(&mut loose);
    items.iter_mut().filter(|item| free(**item)).zip(loose).for_each(|(place, item)| *place = item);
}

/// Copies go by what is printed on them, and then by number.
#[inline]
fn rank(def: u32, id: u32) -> u64 {
    u64::from(def) << u32::BITS | u64::from(id)
}

/// Puts a pile in order of number, if those lie close together. Returns whether they do.
fn sort_by_number(pile: &mut [UnitId]) -> bool {
    let Some(least) = pile.iter().map(|id| id.0).min() else { return true };
    let with = |bits: u64, id: &UnitId| Some(bits | 1u64.checked_shl(id.0 - least)?);
    let Some(mut bits) = pile.iter().try_fold(0, with) else { return false };
    for id in pile {
        *id = UnitId(least + bits.trailing_zeros());
        bits &= bits - 1;
    }
    true
}

impl Game {
    pub(super) fn redeal(&mut self, viewer: Viewer, kept: Kept<'_>, chance: &mut Chance) {
        self.state.seed = chance.word();
        self.state.rolls = Chance::new(self.state.seed, Chance::ROLLS);
        self.state.pinned_rolls.clear();
        let mut glimpses = std::mem::take(&mut self.state.glimpses);
        glimpses.retain(|glimpse| viewer == Viewer::Seat(glimpse.seat));
        let known = glimpses.iter().map(|glimpse| glimpse.piece);
        let pieces: Vec<Holder> = known.chain(kept.pieces.iter().copied()).collect();
        let kept = Kept { pieces: &pieces, ..kept };
        let mut picks = Vec::new();
        for seat in self.sides() {
            let [reserve, cards] =
                [Zone::Reserve, Zone::Deck].map(|zone| kept.seen.bears_on(Area::plain(seat, zone)));
            if !(reserve && kept.zones) {
                self.redeal_reserve(seat, kept.pieces, chance);
            }
            self.redeal_cards(seat, DeckId::BATTLE, viewer, kept, chance);
            let Player { pick, zones, .. } = &self.state[seat];
            let is_unseen = !(cards && kept.zones || viewer.shares_secrets_of(seat));
            if is_unseen && pick.is_some() && !zones.hand.is_empty() {
                picks.push((seat, chance.below(zones.hand.len())));
            }
            for deck in self.other_decks_of(seat) {
                self.redeal_cards(seat, deck, viewer, kept, chance);
            }
            let has_read = kept.seen.areas.iter().any(|area| area.seat == seat);
            if !(kept.seen.shuffles.has(seat) && has_read) {
                self.state[seat].chance = Chance::new(self.state.seed, seat.0.into());
            }
        }
        for (seat, at) in picks {
            self.state[seat].pick = Some(self.state[seat].zones.hand[at]);
        }
        for glimpse in glimpses.iter().filter(|it| matches!(it.piece, Holder::Card(_))) {
            self.state.marks_mut(glimpse.piece).counters.clone_from(&glimpse.counters);
        }
        self.state.glimpses = glimpses;
    }

    fn redeal_reserve(&mut self, seat: Seat, kept: &[Holder], chance: &mut Chance) {
        let Zones { reserve, drawn, .. } = &mut self.state[seat].zones;
        let (mut pile, drawn) = (std::mem::take(reserve), std::mem::take(drawn));
        let ticks: Vec<Tick> = drawn.iter().map(|&id| self.state[id].since).collect();
        pile.extend(&drawn);
        let units = &self.state.units[..];
        let def = |id: &UnitId| units[id.0 as usize].def.0;
        // The order of number is most often that of `rank` too, and is far quicker to reach.
        if kept.is_empty() && sort_by_number(&mut pile) && pile.iter().map(def).is_sorted() {
            chance.shuffle(&mut pile);
        } else {
            let free = |id| !kept.contains(&Holder::Unit(id));
            scramble(&mut pile, free, |id| rank(def(id), id.0), chance);
        }
        let dealt = pile.split_off(pile.len() - drawn.len());
        let returned = drawn.iter().map(|&id| (id, Zone::Reserve, 0));
        let taken = dealt.iter().zip(ticks).map(|(&id, since)| (id, Zone::Drawn, since));
        for (id, zone, since) in returned.chain(taken) {
            let unit = &mut self.state[id];
            (unit.zone, unit.since, unit.arrival) = (zone, since, since);
            self.index_hooks(Holder::Unit(id));
        }
        let zones = &mut self.state[seat].zones;
        (zones.reserve, zones.drawn) = (pile, dealt);
    }

    /// Deals the hidden cards that started in one pile among the places where they now lie.
    fn redeal_cards(
        &mut self,
        home: Seat,
        deck: DeckId,
        viewer: Viewer,
        kept: Kept<'_>,
        chance: &mut Chance,
    ) {
        let (mut places, mut cards) =
            (Vec::<(Area, usize)>::with_capacity(16), Vec::<CardId>::with_capacity(16));
        for seat in self.holders_of(home) {
            let zones = &self.state[seat].zones;
            for list in [&zones.deck, &zones.hand, &zones.others] {
                for (at, &id) in list.iter().enumerate() {
                    let area = self.card_area(id);
                    let stays = (self.state[id].home, self.state[id].deck) != (home, deck)
                        || viewer.sees_into(seat, area.zone)
                        || kept.zones && kept.seen.bears_on(area)
                        || kept.pieces.contains(&Holder::Card(id));
                    if !stays {
                        places.push((area, at));
                        cards.push(id);
                    }
                }
            }
        }
        // A Battle hand is sorted, so its cards are taken out and put in again.
        let is_sorted = |area: Area| area == Area::plain(area.seat, Zone::Hand);
        for &(area, at) in places.iter().rev().filter(|place| is_sorted(place.0)) {
            self.state[area.seat].zones.hand.remove(at);
        }
        scramble(&mut cards, |_| true, |&id| rank(self.state[id].def.0, id.0), chance);
        let dealt = || places.iter().copied().zip(cards.iter().copied());
        for ((area, at), card) in dealt().filter(|((area, _), _)| !is_sorted(*area)) {
            self.rezone_card(card, area.seat, area.zone);
            if let Some(list) = self.card_list(area.seat, area.zone, area.deck) {
                list[at] = card;
            }
        }
        for ((area, _), card) in dealt().rev().filter(|((area, _), _)| is_sorted(*area)) {
            self.settle_card(card, area.seat, Zone::Hand, End::Top);
        }
        for card in cards {
            if self.state[card].marks != 0 {
                self.print_counters(card);
            }
        }
    }
}
