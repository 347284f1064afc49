//! The one place that decides what a seat may see: of the position, of events, and of `why`.

mod asides;
mod deal;
mod events;
mod glimpses;
mod reader;
mod sample;
mod secrets;
mod trials;
mod view;
mod viewer;

pub(crate) use reader::{Quantity, Reader, Worked};
pub(crate) use view::{Contents, View};
pub(crate) use viewer::Viewer;
