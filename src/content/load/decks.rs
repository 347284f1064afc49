//! The decks of a project are those that its cards name.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::node::{Node, Table, Value};
use crate::base::text;
use crate::content::model::DeckId;

/// `p1.counter.hand` and `shuffle("reserve")` already mean something.
pub(super) const TAKEN: [&str; 3] = ["deck", "reserve", "counter"];

fn inner(node: &Node) -> Option<&Table> {
    if let Value::Table(table) = &node.value { Some(table) } else { None }
}

/// `battle`, and then the others by name, so that their order is the same in any project.
pub(super) fn named_by<'a>(factions: impl IntoIterator<Item = &'a Table>) -> Arc<[String]> {
    let sections = factions.into_iter().filter_map(|faction| inner(&faction.get("cards")?.node));
    let cards = sections.flat_map(|cards| cards.values()).filter_map(|card| inner(&card.node));
    let names = cards.filter_map(|card| match &card.get("deck")?.node.value {
        Value::Text(name) => Some(text::fold(name.trim())),
        _ => None,
    });
    let is_other = |name: &String| {
        text::is_id(name) && name != DeckId::BATTLE_NAME && !TAKEN.contains(&&**name)
    };
    let others: BTreeSet<String> = names.filter(is_other).collect();
    [DeckId::BATTLE_NAME.to_owned()].into_iter().chain(others).collect()
}
