//! What a page draws, for one viewer and in one language.
//!
//! It is built from a [`View`](crate::engine::View) and from that viewer's events, so it holds no
//! secret. Nor does it hold a number that could tell of one: no id of a Unit, a card or an event,
//! and no count of commands. `assets/web/types.d.ts` has the same shapes.

mod frame;
mod gallery;
mod log;
mod model;
mod pictures;
mod question;
mod side;

pub(super) use frame::Sight;
pub(super) use model::{Frame, Line, Sitter};
pub(super) use pictures::{Faces, PictureCaches, words};
