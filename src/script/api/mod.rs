//! What scripts can read and do, said once, in [`table`]. Nothing here knows Rhai.
//!
//! To add an effect, write its function in `engine::effects` and its row in the table. A new kind
//! of word is one [`words::Vocabulary`]. A new [`Type`] needs its function in `take` or `give`.

// Each imports only those before it.
mod sort;
mod value;

mod words;

mod types;

mod member;

mod options;

mod give;
mod take;

mod bodies;

mod table;

pub(super) use bodies::named_unit;
pub(super) use give::hook_value;
pub(super) use member::{Argument, Implementation};
pub(crate) use member::{Member, Use};
pub(super) use options::{ATTACK_OPTIONS, Mistake, points_with_bonus, unknown_option};
pub(super) use sort::merge_sort;
pub(crate) use table::API;
pub(super) use table::implementations;
pub(super) use types::Type;
pub(super) use value::{Handle, ScriptValue};
pub(crate) use words::{Origin, Word};
