//! What an editor asks about a place in a file: what could be written there, what it means, where
//! else it is named, and how to rename or mend it. It knows no protocol.
//!
//! Places are in the text that the project reads. Any text is accepted, however broken.

// Each imports only those before it.

mod catalogue;

mod names;

mod passage;

mod hover;

mod complete;

mod change;

mod navigate;

mod rename;

mod fixes;

pub(crate) use catalogue::Assistant;
pub(crate) use change::Change;
pub(crate) use complete::{Sort, Suggestion};
pub(crate) use fixes::fixes;
pub(crate) use passage::{Block, Passage};
