//! The names by which commands and scripts call a game's pieces, in both directions. They are the
//! same in every language.

mod labels;
mod lookup;
mod portrait;
mod printed;

pub(crate) use labels::{HOUSE, holder_word, labels, options};
pub(crate) use lookup::{
    Lookup, any_unit, copies, exact_unit, find_def, find_def_in, find_unit, is_seat, knows_id,
    numbered_card, seat_named,
};
pub(crate) use portrait::{Portrait, Trait};
pub(crate) use printed::Printed;
