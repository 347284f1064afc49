//! The designer's own look: fonts, and pictures for icons and counters.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::font::Fonts;
use super::picture::Art;

#[derive(Default)]
pub(crate) struct Theme {
    pub fonts: Fonts,
    /// The printed name of each icon kind and attack kind, by id.
    pub kinds: BTreeMap<String, String>,
    /// By the id of a kind.
    pub icons: BTreeMap<String, Arc<Art>>,
    pub counters: BTreeMap<String, Arc<Art>>,
    /// Of every file that it is made from. `None` for the built-in look.
    pub version: Option<u64>,
}
