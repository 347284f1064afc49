//! The back of a card. Piles differ in more than a word, so that they are told apart across a table.

use super::card::Card;
use crate::content::{DeckId, Library};
use crate::tools::print::draw::{
    Area, CARD, CREAM, Colour, Drawing, Font, Icon, Palette, SMALLEST, Shape, Style, label, scene,
};
use crate::tools::print::hash::hash;

const DIAMOND: &str = "M0-5.5L4 0L0 5.5L-4 0Z";
/// The tiles of the other decks, each 8 by 11: waves, chevrons, checks, crosses and bars.
const TILES: [&str; 5] = [
    "M-4-4Q-2-7 0-4T4-4V1.5Q2 4.5 0 1.5T-4 1.5Z",
    "M-4-5.5L0-1.5L4-5.5V0L0 4L-4 0Z",
    "M-4-5.5H0V5.5H4V0H-4Z",
    "M-1-4H1V-1H3V1H1V4H-1V1H-3V-1H-1Z",
    "M-2-5.5H2V5.5H-2Z",
];

/// Those of the other decks, far enough apart to tell in poor light.
const COLOURS: [u32; 8] =
    [0xb0302a, 0x1f7f86, 0xb5651d, 0x6b3fa8, 0x3a7d2c, 0xb23a7e, 0x2c55b0, 0x77726a];

/// A deck's name picks its colour. If an earlier deck has that one, it gets the next that is free.
pub(super) fn colour_of(library: &Library, deck: DeckId) -> Colour {
    let mut taken = Vec::new();
    for name in &library.decks[1..=deck.0 as usize] {
        let own = (hash(name.as_bytes()) % COLOURS.len() as u64) as usize;
        let mut each = (own..own + COLOURS.len()).map(|at| COLOURS[at % COLOURS.len()]);
        taken.push(each.find(|colour| !taken.contains(colour)).unwrap_or(COLOURS[own]));
    }
    Colour::hex(taken.pop().unwrap_or(COLOURS[0]))
}

pub(super) fn draw(d: &mut Drawing, card: &Card, icon: &Icon, p: &Palette) {
    let outline = Shape::rounded(CARD.inset(4.0, 4.0), 2.5);
    let (x, y) = CARD.centre();
    let tile = match icon {
        Icon::Flag => Some(DIAMOND),
        Icon::Cards => Some(TILES[(hash(card.id.as_bytes()) % TILES.len() as u64) as usize]),
        _ => None,
    };
    if !p.ink_saver {
        d.clipped(&outline, |d| {
            d.fill(&outline, if tile.is_some() { p.band } else { p.frame });
            let Some(tile) = tile else {
                return scene::rays(d, (x, y), 20, p.band.mix(p.frame, 0.7));
            };
            for (column, row) in (-4..=4).flat_map(|c| (-4..=4).map(move |r| (c, r))) {
                let centre = (x + 8.0 * column as f32, y + 11.0 * row as f32);
                d.at(centre, 1.0, |d| d.fill(&Shape::svg(tile), p.band.mix(p.frame, 0.2)));
            }
        });
    }
    let trim = if p.ink_saver { p.edge } else { p.metal };
    d.stroke(&outline, trim, 0.6);
    match card.art.as_ref().filter(|_| !p.ink_saver) {
        Some(art) => {
            let disc = Shape::circle((x, y), 19.0);
            d.fill(&disc, p.paper);
            d.clipped(&disc, |d| d.cover(Area::around(x, y, 38.0, 38.0), art, card.focus));
            d.stroke(&disc, trim, 1.0);
        }
        None => scene::sigil(d, (x, y), 20.0, &card.faction, p),
    }
    let style = Style::new(Font::Bold, if p.ink_saver { p.accent } else { CREAM });
    for (middle, words, margin) in [(14.0, &card.faction, 2.5), (74.0, &card.name, 9.0)] {
        let plate = Area::around(x, middle, 45.0, 10.0);
        d.outlined(&Shape::rounded(plate, 1.5), p.frame, trim, 0.4);
        label(d, "name", plate.inset(margin, 0.6), (style, SMALLEST..16.0), words);
    }
    for side in [-17.0, 17.0] {
        icon.draw(d, (x + side, 74.0), 5.5, trim);
    }
}
