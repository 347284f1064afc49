//! Beginning an action: of a Battle card, of `do`, or of `perform`.

use crate::content::{Action, Alternative};
use crate::engine::game::Game;
use crate::engine::model::{AttackOrder, Choice, EventKind, Seat, Stop, Value};
use crate::engine::state::{Frame, Item, Origin, Task, TurnStage};

impl Game {
    #[inline(always)]
    pub(in crate::engine) fn begin_action(
        &mut self,
        seat: Seat,
        action: Action,
        origin: Origin,
    ) -> Result<(), Stop> {
        match action {
            Action::Reinforce(printed) => {
                let count = self.count_reinforcements(seat, printed)?;
                self.reinforce_now(seat, count);
            }
            Action::BlackFlag => self.state.stack.push(Frame::BlackFlag(seat)),
            Action::Attack { kind, bonus } => {
                let source = if let Origin::Script(_, me) = origin { me } else { Value::Nothing };
                self.begin_attack(AttackOrder { bonus, source, ..AttackOrder::new(seat, kind) })?;
            }
            Action::Script(ability) => {
                let cause = self.emit(|_| EventKind::Performs(seat, ability.clone()));
                self.state.queue.push(Item::Task(Task::Action(seat, ability, origin)), cause);
            }
            Action::Choice(alternatives) => {
                let task = Task::Choice(seat, alternatives, origin);
                self.state.queue.push(Item::Task(task), self.state.cause);
            }
        }
        Ok(())
    }

    /// An action that the queue has reached. Scripts could perform one another for ever.
    #[inline(never)]
    pub(in crate::engine) fn begin_queued(
        &mut self,
        seat: Seat,
        action: Action,
        origin: Origin,
    ) -> Result<(), Stop> {
        if let Origin::Script(script, _) = origin {
            self.charge_trigger(script)?;
        }
        self.begin_action(seat, action, origin)
    }

    /// In a turn, powers are on offer before the chosen action begins.
    pub(in crate::engine) fn pick_alternative(
        &mut self,
        seat: Seat,
        alternatives: &[Alternative],
        origin: Origin,
    ) -> Result<(), Stop> {
        let options: Vec<_> =
            alternatives.iter().map(|it| Choice::Text(it.label.clone())).collect();
        let picked = self.ask(seat, "Which action?", options.clone(), false)?;
        let at = options.iter().position(|option| Some(option) == picked.as_ref()).unwrap_or(0);
        match (origin, self.state.stack.last_mut()) {
            (Origin::Card(card), Some(Frame::Turn { stage, .. }))
                if let TurnStage::Choosing(action) = *stage =>
            {
                *stage = TurnStage::Ready(action, at as u32);
                let def = self.card_def(card);
                self.count(|tally| tally.picked.push((def, action, at as u32)));
            }
            _ => {
                let item = Item::Action(seat, alternatives[at].action.clone(), origin);
                self.state.queue.push(item, self.state.cause);
            }
        }
        Ok(())
    }
}
