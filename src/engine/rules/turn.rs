//! One turn: its actions in order, with powers on offer before each and after the last.

use crate::content::{Action, CardDefId, Hook};
use crate::engine::game::Game;
use crate::engine::model::{EventKind, Seat, Stop};
use crate::engine::state::{Frame, Origin, Subject, TurnStage};

impl Game {
    /// Goes through the turn until a step asks, or leaves something to do.
    #[inline(never)]
    pub(in crate::engine) fn step_turn(
        &mut self,
        seat: Seat,
        card: CardDefId,
        mut stage: TurnStage,
    ) -> Result<(), Stop> {
        let height = self.state.stack.len();
        while self.is_clear(height) {
            let skips = self.state[seat].skips_actions;
            stage = match stage {
                TurnStage::Start => {
                    self.state.active = Some(seat);
                    let cause = self.emit(move |_| EventKind::TurnStarts(seat, card));
                    self.fire(Hook::OnTurnStart, Subject::Player(seat), None, cause);
                    TurnStage::Action(0)
                }
                TurnStage::Action(at) | TurnStage::Choosing(at) => {
                    match self.state.lib[card].actions.get(at as usize).filter(|_| !skips) {
                        Some(choice @ Action::Choice(_)) => {
                            self.begin_action(seat, choice.clone(), self.origin_of_turn(seat))?;
                            TurnStage::Choosing(at)
                        }
                        Some(_) if self.is_heard(Hook::Power, Subject::Player(seat)) => {
                            TurnStage::Ready(at, 0)
                        }
                        Some(action) => self.begin_in_turn(seat, action.clone(), at)?,
                        None => TurnStage::Last,
                    }
                }
                TurnStage::Ready(..) if skips => TurnStage::Last,
                TurnStage::Ready(..) | TurnStage::Last => {
                    if self.is_heard(Hook::Power, Subject::Player(seat)) {
                        // `can_use` may read the next action.
                        self.advance(Frame::Turn { seat, card, stage });
                        if self.offer_powers(seat)? {
                            return Ok(());
                        }
                    }
                    stage.after_powers()
                }
                TurnStage::Begin(at, alternative) => {
                    let action = &self.state.lib[card].actions[at as usize];
                    let picked = match action {
                        Action::Choice(all) => &all[alternative as usize].action,
                        plain => plain,
                    };
                    self.begin_in_turn(seat, picked.clone(), at)?
                }
                TurnStage::End => {
                    let cause = self.emit(move |_| EventKind::TurnEnds(seat));
                    self.fire(Hook::OnTurnEnd, Subject::Player(seat), None, cause);
                    TurnStage::Over
                }
                TurnStage::Over => {
                    self.state.stack.pop();
                    self.state.turns_ended += 1;
                    self.end_activity();
                    return Ok(());
                }
            };
        }
        self.state.stack[height - 1] = Frame::Turn { seat, card, stage };
        Ok(())
    }

    /// Begins the action at that place on the card, and returns the stage after it.
    #[inline(always)]
    fn begin_in_turn(&mut self, seat: Seat, action: Action, at: u32) -> Result<TurnStage, Stop> {
        self.begin_action(seat, action, self.origin_of_turn(seat))?;
        Ok(TurnStage::Action(at + 1))
    }

    #[inline]
    fn origin_of_turn(&self, seat: Seat) -> Origin {
        self.state[seat].card.map_or(Origin::Command, Origin::Card)
    }
}
