//! Small phrases that several replies use. Transcripts hold them, so they must not change.

use crate::content::{DeckId, Library, Zone};
use crate::engine::{Area, Until};

pub(super) fn place(zone: Zone) -> &'static str {
    match zone {
        Zone::Reserve => "the Reserve",
        Zone::Generals | Zone::Hand => "the hand",
        Zone::Drawn => "the face-down Units",
        Zone::Army => "an army",
        Zone::Destroyed => "this round's dead",
        Zone::Hill => "the hill",
        Zone::Deck => "the deck",
        Zone::Played => "play",
        Zone::Spent => "the spent cards",
        Zone::FaceDown => "the face-down cards",
        Zone::FaceUp => "the face-up cards",
        Zone::Gone => "outside the game",
    }
}

/// Like [`place`], but another deck's pile is called by its name.
pub(super) fn area(lib: &Library, area: Area) -> String {
    match (area.zone, area.deck) {
        (Zone::Deck, deck) if deck != DeckId::BATTLE => format!("the {} pile", lib[deck]),
        (zone, _) => place(zone).to_owned(),
    }
}

/// "in the Reserve", "on the hill".
pub(super) fn within(zone: Zone) -> String {
    let word = match zone {
        Zone::Hill => "on ",
        Zone::Destroyed | Zone::Drawn | Zone::FaceDown | Zone::FaceUp => "among ",
        Zone::Gone => "",
        _ => "in ",
    };
    format!("{word}{}", place(zone))
}

pub(super) fn span(until: Until) -> String {
    format!("for the {}", until.name())
}

pub(super) fn ordinal(place: usize) -> String {
    format!("{place}{}", ["st", "nd", "rd"].get(place - 1).unwrap_or(&"th"))
}
