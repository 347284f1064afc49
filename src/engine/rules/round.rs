//! A round: rules 9 to 11, and 30.

use crate::content::{Hook, Zone};
use crate::engine::game::Game;
use crate::engine::model::{
    Answer, CardId, Cause, EventKind, Holder, PromptKind, Seat, Stop, Until,
};
use crate::engine::state::{Deed, End, Frame, Position, RoundStage, Subject, TurnStage};

impl Game {
    #[inline(never)]
    pub(in crate::engine) fn step_round(&mut self, stage: RoundStage) -> Result<(), Stop> {
        match stage {
            RoundStage::FirstHands => {
                self.refill_hands();
                self.state.round = 1;
                self.index_seats();
                self.fire(Hook::OnGameStart, Subject::None, None, Cause::default());
                self.advance(Frame::Round(RoundStage::Start));
            }
            RoundStage::Start => {
                self.state.answered.this_round = 0;
                self.budget.turn_steps = 0;
                let cause = self.emit(move |game| EventKind::RoundStarts(game.state.round));
                self.fire(Hook::OnRoundStart, Subject::None, None, cause);
                self.advance(Frame::Round(RoundStage::Pick));
            }
            RoundStage::Pick => match self.seats().find(|&seat| self.must_pick(seat)) {
                Some(seat) => self.offer_cards(seat),
                None => self.reveal()?,
            },
            RoundStage::Turns(next) => {
                let seat = self.state.order.get(usize::from(next)).copied();
                // Players with no card are last, so the first of them ends the turns.
                match seat.and_then(|seat| Some((seat, self.state[seat].card?))) {
                    Some((seat, card)) => {
                        self.advance(Frame::Round(RoundStage::Turns(next + 1)));
                        let (card, stage) = (self.state[card].def, TurnStage::Start);
                        self.state.stack.push(Frame::Turn { seat, card, stage });
                        self.step_turn(seat, card, stage)?;
                    }
                    None => self.advance(Frame::Round(RoundStage::End)),
                }
            }
            RoundStage::End => {
                let cause = self.emit(move |game| EventKind::RoundEnds(game.state.round));
                self.fire(Hook::OnRoundEnd, Subject::None, None, cause);
                self.advance(Frame::Round(RoundStage::Score));
            }
            RoundStage::Score if self.notes.horizon.is_some() => self.state.stack.clear(),
            RoundStage::Score => {
                self.score_round()?;
                self.clear_round();
                if self.state.round < self.state.lib.rules.rounds {
                    self.state.round += 1;
                    self.advance(Frame::Round(RoundStage::Start));
                } else {
                    let cause = self.emit(move |_| EventKind::GameEnds);
                    self.fire(Hook::OnGameEnd, Subject::None, None, cause);
                    self.advance(Frame::Round(RoundStage::Winners));
                }
            }
            RoundStage::Winners => {
                self.name_winners()?;
                self.state.stack.pop();
            }
        }
        Ok(())
    }

    fn must_pick(&self, seat: Seat) -> bool {
        let player = &self.state[seat];
        player.pick.is_none() && !player.zones.hand.is_empty()
    }

    fn offer_cards(&mut self, seat: Seat) {
        let (mut answers, hand) =
            (std::mem::take(&mut self.state.answers), &self.state[seat].zones.hand);
        for (at, &card) in hand.iter().enumerate() {
            if !hand[..at].iter().any(|&earlier| self.cards_alike(earlier, card)) {
                answers.push(Answer::Play(card));
            }
        }
        self.state.answers = answers;
        self.ask_seat(seat, PromptKind::Play, false);
    }

    pub(in crate::engine) fn pick_card(&mut self, seat: Seat, card: CardId) {
        self.state[seat].pick = Some(card);
        self.emit(move |game| EventKind::Picks(seat, Some(game.state[card].def)));
    }

    #[inline(never)]
    fn reveal(&mut self) -> Result<(), Stop> {
        for seat in self.seats() {
            if let Some(card) = self.state[seat].pick.take() {
                // Even if another player has taken it since.
                self.hand_over_card(card, seat, Zone::Played, End::Top);
                self.state[seat].card = Some(card);
                let def = self.state[card].def;
                self.count(|tally| tally.played.push((seat, def)));
            }
        }
        for seat in self.seats() {
            let Some(card) = self.state[seat].card else {
                self.emit(move |_| EventKind::HasNoCard(seat));
                continue;
            };
            let keep = |state: &mut Position, steps| state[seat].initiative_steps = steps;
            let initiative = self.noted(|game| game.count_initiative(seat, card), keep)?;
            self.state[seat].initiative = initiative;
            self.emit(move |game| EventKind::Reveals {
                seat,
                card: game.state[card].def,
                initiative,
            });
        }
        self.state.order.extend(self.seats());
        let players = &self.state.players;
        self.state.order.sort_by_key(|&seat| {
            let player = &players[seat];
            player.card.map_or(i64::MAX, |_| player.initiative)
        });
        self.count_deed(|state| Some(Deed::Order(state.order.clone())));
        let cause = self.emit(move |game| EventKind::Order(game.state.order.clone()));
        for turn in 0..self.state.order.len() {
            let seat = self.state.order[turn];
            if self.state[seat].card.is_some() {
                self.fire(Hook::OnReveal, Subject::Player(seat), None, cause);
            }
        }
        self.advance(Frame::Round(RoundStage::Turns(0)));
        Ok(())
    }

    /// The end of a turn, a `do` or a `deploy`.
    pub(in crate::engine) fn end_activity(&mut self) {
        if let Some(horizon) = self.notes.horizon
            && horizon.turn_of.is_none_or(|seat| self.state.active == Some(seat))
        {
            self.state.stack.clear();
        }
        self.expire(Until::Turn);
        self.state.active = None;
        self.state.used.clear();
        self.budget.turn_steps = 0;
    }

    /// Ends the effects of a turn, or of a round.
    #[inline]
    fn expire(&mut self, span: Until) {
        if span < self.state.briefest {
            return;
        }
        for seat in self.sides() {
            self.expire_on(Holder::Player(seat), span);
            for at in 0..self.army(seat).len() {
                self.expire_on(Holder::Unit(self.army(seat)[at]), span);
            }
        }
    }

    #[inline(always)]
    fn expire_on(&mut self, holder: Holder, span: Until) {
        if self.marks_index(holder) != 0 && self.state.marks_mut(holder).expire(span) {
            self.index_hooks(holder);
        }
    }

    /// Rules 26 and 30.
    #[inline(never)]
    fn clear_round(&mut self) {
        let mut dead = std::mem::take(&mut self.state.destroyed);
        for unit in dead.drain(..) {
            self.settle_unit(unit, self.state[unit].owner, Zone::Hill, End::Top);
        }
        self.state.destroyed = dead;
        self.expire(Until::Round);
        for seat in self.sides() {
            let player = &mut self.state[seat];
            player.zones.kills.clear();
            player.worth = 0;
            player.skips_actions = false;
            if let Some(card) = player.card.take()
                && self.state[card].zone == Zone::Played
            {
                self.move_card(card, Zone::Spent, End::Top);
            }
        }
        self.state.order.clear();
        self.refill_hands();
    }

    fn refill_hands(&mut self) {
        for seat in self.seats() {
            let held = self.state[seat].zones.hand.len();
            for _ in held..self.state.lib.rules.hand_size {
                let Some(card) = self.state[seat].zones.deck.pop() else { break };
                self.settle_card(card, seat, Zone::Hand, End::Top);
            }
        }
    }
}
