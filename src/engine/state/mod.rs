//! A position as plain data, and what can be read of it without running a script.

mod agenda;
mod boxed;
mod callee;
mod copies;
mod holders;
mod likeness;
mod marks;
mod notes;
mod pieces;
mod position;
mod running;
mod sides;
mod table;

pub(super) use agenda::{
    BoundHook, Frame, Item, Origin, RoundStage, Slot, Subject, Task, Trigger, TurnStage,
};
pub(crate) use agenda::{NewUnit, Power};
pub(super) use boxed::Boxed;
pub(super) use callee::Callee;
pub(super) use copies::clone_in_place;
pub(crate) use likeness::Deaths;
pub(crate) use marks::Glimpse;
pub(super) use marks::{LastStand, Loan, Marks};
pub(crate) use notes::Deed;
pub(super) use notes::{Horizon, Notes, Tally};
pub(crate) use pieces::End;
pub(super) use pieces::{Card, Listener, Player, Tick, Unit, Wakes, Zones};
pub(crate) use position::Position;
pub(super) use position::{Question, Seen};
pub(super) use running::{Active, Asked, Attempt, Budget, Running};
pub(super) use sides::Sides;
