//! The values that modifiers change, as one viewer may read them.

use super::view::View;
use super::viewer::Viewer;
use crate::content::{IconId, ScriptId, Zone};
use crate::engine::game::Game;
use crate::engine::model::{
    Answer, Fault, Holder, PowerState, Rejection, Seat, Step, Stop, UnitId, Value,
};

/// A value that modifiers change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Quantity {
    Defence(UnitId),
    Icons(UnitId, IconId),
    Worth(UnitId),
    Blocks(UnitId),
    Exposed(UnitId),
    InReach(Seat),
    Destruction(Seat),
    Score(Seat),
}

/// A value, and the steps that gave it.
#[derive(Clone, Debug)]
pub(crate) struct Worked {
    pub quantity: Quantity,
    pub value: Value,
    pub steps: Vec<Step>,
}

/// A [`View`] that can also run modifiers. They change nothing, and share one budget.
pub(crate) struct Reader<'a> {
    game: &'a mut Game,
    viewer: Viewer,
}

impl Game {
    pub fn reader(&mut self, viewer: Viewer) -> Reader<'_> {
        self.refresh_budget();
        Reader { game: self, viewer }
    }

    fn quantity(&mut self, quantity: Quantity) -> Result<Value, Stop> {
        match quantity {
            Quantity::Defence(unit) => self.defence(unit).map(Value::Int),
            Quantity::Icons(unit, kind) => self.icons(unit, kind).map(Value::Int),
            Quantity::Worth(unit) => self.worth(unit).map(Value::Int),
            Quantity::Blocks(unit) => self.blocks(unit).map(Value::Bool),
            Quantity::Exposed(unit) => self.exposed(unit).map(Value::Bool),
            Quantity::InReach(seat) => self.in_reach(seat).map(Value::Bool),
            Quantity::Destruction(seat) => self.destruction(seat).map(Value::Int),
            Quantity::Score(seat) => self.score(seat).map(Value::Int),
        }
    }
}

impl Reader<'_> {
    pub fn view(&self) -> View<'_> {
        self.game.view(self.viewer)
    }

    /// For a truth, 1 or 0.
    pub fn number(&mut self, quantity: Quantity) -> Result<i64, Fault> {
        Ok(self.game.quantity(quantity)?.as_number())
    }

    pub fn explain(&mut self, quantity: Quantity) -> Result<Worked, Fault> {
        let (value, steps) = self.game.explained(|game| game.quantity(quantity))?;
        Ok(Worked { quantity, value, steps: self.viewer.steps(steps) })
    }

    /// Each holder of a power that this viewer sees, and whether `seat` could use it.
    pub fn powers(
        &mut self,
        script: ScriptId,
        seat: Seat,
    ) -> Result<Vec<(Holder, PowerState)>, Fault> {
        let view = self.view();
        let cards = view.all_cards().map(Holder::Card);
        let pieces = cards.chain(view.all_units().map(Holder::Unit));
        let is_there = |&holder: &Holder| {
            view.sees(holder) && view.area_of(holder).is_none_or(|area| area.zone != Zone::Gone)
        };
        let holders = view.sides().map(Holder::Player).chain(pieces).chain([Holder::House]);
        let mut found = Vec::new();
        for holder in holders.filter(is_there).collect::<Vec<_>>() {
            let states = self.game.power_states(holder, script, seat)?;
            found.extend(states.into_iter().map(|state| (holder, state)));
        }
        Ok(found)
    }

    /// [`Game::check`].
    pub fn check(&mut self, answer: Answer) -> Result<(), Rejection> {
        self.game.check(answer)
    }
}
