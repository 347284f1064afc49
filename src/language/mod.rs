//! What players read, in their language: the program's own messages, and the project's content.
//!
//! It needs no game, terminal or file, so cards, `play`, sheets and pages all word from it.

mod catalogue;
mod code;
mod originals;
mod phrases;
mod rules_text;
mod speaker;
#[cfg(test)]
mod tests;
mod translation;
mod typography;

pub(crate) use catalogue::{Messages, Value};
pub(crate) use code::{Code, FOLDER};
pub(crate) use rules_text::{Passage, Users};
pub(crate) use speaker::{Files, Language, say};
pub(crate) use translation::Translation;
