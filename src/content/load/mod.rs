//! From the text of TOML files and of `--set` to the model, with a fault for all that is wrong.

mod decks;
mod documents;
mod faction;
mod fields;
pub(crate) mod keys;
mod listing;
mod node;
pub(crate) mod outline;
mod overrides;
mod pack_settings;
mod parameters;
mod phrase;
pub(crate) mod schema;
mod settings;
pub(crate) mod syntax;

pub(crate) use documents::Documents;
pub(crate) use node::Document;
pub(crate) use pack_settings::Difference;
pub(crate) use parameters::Rewording;
