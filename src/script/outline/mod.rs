//! What an editor needs to know of a script, which may be half written. Nothing here fails.

// Each imports only those before it.

mod tokens;

mod literals;

mod repair;

mod site;

pub(crate) use literals::{Literal, Role, literals};
pub(crate) use site::{Site, attack_options};
pub(crate) use tokens::{Kind, Token, declarations, enclosing, tokens};
