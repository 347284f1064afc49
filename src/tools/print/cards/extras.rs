//! What the table needs besides the factions: Domination cards, tokens and the hill. All follow the
//! project's settings.

use std::collections::BTreeMap;

use super::card::{Card, Kind, Rule};
use super::counters;
use super::deck::{Deck, Entry, GAME, Pile};
use super::usage::Usage;
use crate::base::text::{is_id, title};
use crate::content::{FactionId, Rules, Ties};
use crate::language::{Language, say};
use crate::tools::print::draw::Colour;
use crate::tools::print::hash::hash;

pub(super) const COLOUR: Colour = Colour::hex(0x8c2420);
/// No game has more players, so later places are never taken.
pub(super) const PLACES: usize = 6;
const TOKENS: usize = 8;
/// The cards for a counter of a house rule, which all the players share.
const FOR_THE_HOUSE: usize = 2;
/// The longest counter's name that is a file's name too, in bytes.
const LONGEST_NAME: usize = 60;

pub(crate) fn deck(usage: &Usage, factions: &[FactionId]) -> Deck {
    let (rules, language) = (&usage.library.rules, usage.language);
    let entry = |id: &str, name: &str, kind, text: String, pile: Pile, copies| {
        let colour = match pile {
            Pile::Domination => Colour::hex(0x27497a),
            Pile::Hill => Colour::hex(0x55702f),
            _ => COLOUR,
        };
        let card = Card::blank(id.to_owned(), &say!(language, name), GAME, colour, kind);
        let card = Card { abilities: vec![Rule::new("", text)], ..card };
        Entry {
            key: format!("extras.{id}"),
            card,
            name: say!(Language::english(), name),
            pile,
            copies,
            place: None,
        }
    };
    // Players keep what they take, and tied players may each take the same card.
    let copies = rules.rounds as usize * if rules.ties == Ties::Share { 2 } else { 1 };
    let prizes = rules.domination.iter().zip(1..=PLACES).filter(|(points, _)| **points != 0);
    let mut entries: Vec<_> = prizes
        .map(|(&points, place)| {
            let text = say!(language, "domination-text", place = place, n = points);
            let (id, kind) = (format!("domination-{place}"), Kind::Domination(points));
            entry(&id, "domination-name", kind, text, Pile::Domination, copies)
        })
        .collect();
    let worth = say!(language, "kharnage-worth", n = rules.token_value);
    let token = format!("{} {worth}", kharnage(rules, language));
    entries.push(entry("token", "kharnage-name", Kind::Token, token, Pile::Tokens, TOKENS));
    entries.push(entry(
        "hill",
        "hill-name",
        Kind::Hill,
        say!(language, "hill-text"),
        Pile::Hill,
        1,
    ));
    entries.extend(counter_cards(usage, factions));
    Deck {
        stem: "extras".to_owned(),
        name: GAME.to_owned(),
        colour: COLOUR,
        art: None,
        focus: None,
        shares_battle_back: false,
        entries,
    }
}

pub(super) fn kharnage(rules: &Rules, language: &Language) -> String {
    let text = say!(language, "kharnage-text");
    if rules.shout { format!("{text} {}", say!(language, "kharnage-shout")) } else { text }
}

/// A card of tokens for each faction that uses a counter.
fn counter_cards(usage: &Usage, factions: &[FactionId]) -> Vec<Entry> {
    let of_house = usage.counters(&usage.house()).into_iter().map(|id| (id, FOR_THE_HOUSE));
    let mut copies: BTreeMap<String, usize> = of_house.collect();
    for &faction in factions {
        let kit = usage.kit(&usage.library[faction]);
        let mut ids = usage.counters(&kit.abilities);
        ids.extend(kit.cards.iter().flat_map(|card| &card.counters).map(|(id, _)| id.clone()));
        ids.into_iter().for_each(|id| *copies.entry(id).or_default() += 1);
    }
    let entry = |(id, copies): (String, usize)| {
        // A script may call a counter anything.
        let word = match is_id(&id) && id.len() <= LONGEST_NAME {
            true => id.clone(),
            false => format!("{:08x}", hash(id.as_bytes()) >> 32),
        };
        let (name, colour) = (title(&usage.language.word(&id)), counters::colour_of(&id));
        let card =
            Card::blank([counters::PREFIX, &word].concat(), &name, GAME, colour, Kind::Counters);
        Entry {
            card,
            key: format!("extras.counter.{word}"),
            name: title(&id),
            pile: Pile::Counters,
            copies,
            place: None,
        }
    };
    copies.into_iter().map(entry).collect()
}
