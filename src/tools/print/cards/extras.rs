//! What the table needs besides the factions: Domination cards, tokens and the hill. All follow the
//! project's settings.

use std::collections::BTreeMap;

use super::card::{Card, Kind, Rule};
use super::counters;
use super::deck::{Deck, Entry, GAME, Pile};
use super::usage::Usage;
use crate::base::text::{is_id, title};
use crate::content::{FactionId, Rules, Ties};
use crate::tools::print::draw::Colour;
use crate::tools::print::hash::hash;

pub(super) const COLOUR: Colour = Colour::hex(0x8c2420);
const TOKENS: usize = 8;
/// The cards for a counter of a house rule, which all the players share.
const FOR_THE_HOUSE: usize = 2;
/// The longest counter's name that is a file's name too, in bytes.
const LONGEST_NAME: usize = 60;

pub(crate) fn deck(usage: &Usage, factions: &[FactionId]) -> Deck {
    let rules = &usage.library.rules;
    let entry = |id: String, name: &str, kind, text: String, pile: Pile, copies| Entry {
        key: format!("extras.{id}"),
        card: Card {
            id,
            name: name.to_owned(),
            faction: GAME.to_owned(),
            colour: match pile {
                Pile::Domination => Colour::hex(0x27497a),
                Pile::Hill => Colour::hex(0x55702f),
                _ => COLOUR,
            },
            kind,
            abilities: vec![Rule::new("", text)],
            flavour: String::new(),
            art: None,
        },
        pile,
        copies,
        place: None,
    };
    // Players keep what they take, and tied players may each take the same card.
    let copies = rules.rounds as usize * if rules.ties == Ties::Share { 2 } else { 1 };
    let places = ["most", "second most", "third most", "fourth most", "fifth most", "sixth most"];
    let prizes =
        rules.domination.iter().zip(places).zip(1..).filter(|((points, _), _)| **points != 0);
    let mut entries: Vec<_> = prizes
        .map(|((&points, place), rank)| {
            let text = format!(
                "Goes to the player with the {place} Destruction points in a round. \
                 Keep it: it adds {points} to your score."
            );
            let (id, kind) = (format!("domination-{rank}"), Kind::Domination(points));
            entry(id, "Domination", kind, text, Pile::Domination, copies)
        })
        .collect();
    let token = format!("{} It adds {} to your score.", kharnage(rules), rules.token_value);
    entries.push(entry("token".to_owned(), "Kharnage!", Kind::Token, token, Pile::Tokens, TOKENS));
    let hill = "Put it in the middle of the table. Line 1 of each army is nearest to it. \
        Destroyed Units come here at the end of the round.";
    entries.push(entry("hill".to_owned(), "The hill", Kind::Hill, hill.to_owned(), Pile::Hill, 1));
    entries.extend(counter_cards(usage, factions));
    Deck {
        stem: "extras".to_owned(),
        name: GAME.to_owned(),
        colour: COLOUR,
        art: None,
        shares_battle_back: false,
        entries,
    }
}

pub(super) fn kharnage(rules: &Rules) -> String {
    let shout = if rules.shout { " No shout, no token." } else { "" };
    format!(
        "When you destroy the last Unit of an opponent’s army, shout “Kharnage!”, bang the table \
         and take a token.{shout}"
    )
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
        let (name, colour) = (title(&id), counters::colour_of(&id));
        let card = Card::blank(format!("counter.{word}"), &name, GAME, colour, Kind::Counters);
        Entry {
            card,
            key: format!("extras.counter.{word}"),
            pile: Pile::Counters,
            copies,
            place: None,
        }
    };
    copies.into_iter().map(entry).collect()
}
