//! Why a faction wins, and whether its games are close. To watch a game so closely is slow, so only
//! the first games of a run are watched.

mod observer;
mod rows;
mod sums;

pub(super) use observer::{Observer, Watched, is_watched};
pub(super) use rows::{ChoiceRow, Detail, Pace};
pub(super) use sums::{Insight, Sum};
