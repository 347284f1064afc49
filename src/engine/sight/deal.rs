//! Dealing afresh what a viewer cannot see.
//!
//! Bots' answers rest on every draw of chance here, and users' snapshots on those answers.

use super::viewer::Viewer;
use crate::content::Zone;
use crate::engine::game::Game;
use crate::engine::model::{Chance, Holder, Seat};
use crate::engine::state::{End, Seen, Tick, Zones};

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

impl Game {
    pub(super) fn redeal(&mut self, viewer: Viewer, kept: Kept<'_>, chance: &mut Chance) {
        self.state.seed = chance.word();
        self.state.rolls = Chance::new(self.state.seed, Chance::ROLLS);
        self.state.pinned_rolls.clear();
        for seat in self.seats() {
            let [reserve, cards] =
                [Zone::Reserve, Zone::Deck].map(|zone| kept.seen.bears_on(seat, zone));
            if !(reserve && kept.zones) {
                self.redeal_reserve(seat, kept.pieces, chance);
            }
            if !(cards && kept.zones) {
                self.redeal_cards(seat, !viewer.sees_into(seat, Zone::Hand), kept.pieces, chance);
            }
            if !(kept.seen.shuffles.has(seat) && (reserve || cards)) {
                self.state[seat].chance = Chance::new(self.state.seed, seat.0.into());
            }
        }
    }

    fn redeal_reserve(&mut self, seat: Seat, kept: &[Holder], chance: &mut Chance) {
        let Zones { reserve, drawn, .. } = &mut self.state[seat].zones;
        let (mut pile, drawn) = (std::mem::take(reserve), std::mem::take(drawn));
        let ticks: Vec<Tick> = drawn.iter().map(|&id| self.state[id].since).collect();
        pile.extend(&drawn);
        let free = |id| !kept.contains(&Holder::Unit(id));
        scramble(&mut pile, free, |&id| (self.state[id].def, id), chance);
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

    fn redeal_cards(&mut self, seat: Seat, hand_too: bool, kept: &[Holder], chance: &mut Chance) {
        let Zones { deck, hand, .. } = &mut self.state[seat].zones;
        let free = |id| !kept.contains(&Holder::Card(id));
        let (mut pile, held) = (std::mem::take(deck), hand.len());
        let in_deck = pile.len();
        pile.extend(hand.extract_if(.., |id| hand_too && free(*id)));
        scramble(&mut pile, free, |&id| (self.state[id].def, id), chance);
        let dealt = pile.split_off(in_deck);
        if hand_too {
            let moved = pile.iter().filter(|&&id| free(id));
            moved.for_each(|&id| self.rezone_card(id, Zone::Deck));
            dealt.into_iter().rev().for_each(|id| self.settle_card(id, Zone::Hand, End::Top));
        }
        let player = &mut self.state[seat];
        player.zones.deck = pile;
        if hand_too && player.pick.is_some() && held > 0 {
            player.pick = Some(player.zones.hand[chance.below(held)]);
        }
    }
}
