//! Counters: as a card prints them, as a card of tokens to cut apart, and as one token by itself.

use std::sync::Arc;

use super::card::Card;
use crate::tools::print::draw::{
    Area, CARD, CREAM, Colour, Drawing, FADED, Flaw, Flow, Font, INK, Palette, Paragraph, Shape,
    Style, Theme, WHITE, figure, label,
};
use crate::tools::print::hash::hash;

/// Before the counter, in the id of its card of tokens.
pub(super) const PREFIX: &str = "counter.";
/// One token by itself.
pub(crate) const TOKEN: Area = Area::new(0.0, 0.0, 40.0, 40.0);
/// What the tokens of each row are worth. A row is all alike, so a mirrored card is its own back.
const ROWS: [u8; 4] = [1, 1, 1, 5];
const ACROSS: usize = 3;
const MOST_PRINTED: usize = 6;

pub(super) fn colour_of(id: &str) -> Colour {
    Colour::from_seed(hash(id.as_bytes()))
}

/// The counters that a card starts with, each in the colour of its tokens.
pub(super) fn draw_printed(
    d: &mut Drawing,
    strip: Area,
    counters: &[(String, i64)],
    names: &[String],
    ink_saver: bool,
) {
    if counters.len() > MOST_PRINTED {
        d.flaws.push(Flaw::TooLong("row of counters"));
    }
    let counters = &counters[..counters.len().min(MOST_PRINTED)];
    let width = 26.0_f32.min((strip.width - 1.0) / counters.len() as f32);
    let (middle, y) = strip.centre();
    for (at, (id, count)) in counters.iter().enumerate() {
        let (p, centre) = (Palette::new(colour_of(id), ink_saver), (-8.0, 0.0));
        let x = middle + width * (at as f32 - (counters.len() - 1) as f32 / 2.0);
        d.at((x, y), width / 26.0, |d| {
            d.outlined(&Shape::circle(centre, 4.3), p.metal, p.edge, 0.2);
            d.outlined(&Shape::circle(centre, 3.7), p.band, p.edge, 0.15);
            figure(d, Area::around(centre.0, 0.0, 5.4, 3.6), p.on_band, &count.to_string());
            let style = Style::new(Font::Bold, if ink_saver { INK } else { CREAM });
            let name = Flow::new(&d.theme, "counter's name", [Paragraph::new(style, &names[at])]);
            match d.theme.counters.get(id).cloned() {
                Some(art) => {
                    d.contain(Area::new(-3.2, -3.0, 6.0, 6.0), &art);
                    name.draw(d, Area::new(3.4, -4.2, 9.4, 8.4), 4.0..10.0);
                }
                None => name.draw(d, Area::new(-2.6, -4.2, 15.4, 8.4), 4.0..10.0),
            }
        });
    }
}

/// Squares to cut apart, from the top of a card down to `bottom`.
pub(super) fn draw_sheet(d: &mut Drawing, card: &Card, bottom: f32, p: &Palette) {
    let (width, height) = (CARD.width / ACROSS as f32, bottom / ROWS.len() as f32);
    let cut = if p.ink_saver { FADED.mix(WHITE, 0.5) } else { p.on_frame.mix(p.frame, 0.5) };
    for (row, worth) in ROWS.into_iter().enumerate() {
        let y = height * (row + 1) as f32;
        for column in 0..ACROSS {
            let centre = (width * (column as f32 + 0.5), y - height / 2.0);
            d.at(centre, 0.92, |d| token(d, card, worth, p));
        }
        d.stroke(&Shape::line((0.1, y), (CARD.width - 0.1, y)), cut, 0.12);
    }
    for x in (1..ACROSS).map(|column| width * column as f32) {
        d.stroke(&Shape::line((x, 0.1), (x, bottom)), cut, 0.12);
    }
}

/// A token that is worth 1, and fills [`TOKEN`].
pub(crate) fn draw_token(card: &Card, theme: &Arc<Theme>, ink_saver: bool) -> Drawing {
    let (mut d, p) = (Drawing::new(theme), Palette::new(card.colour, ink_saver));
    d.fill(&Shape::rect(TOKEN), p.frame);
    d.at(TOKEN.centre(), TOKEN.width / 20.0, |d| token(d, card, 1, &p));
    d
}

/// 20 across, around the origin.
fn token(d: &mut Drawing, card: &Card, worth: u8, p: &Palette) {
    let origin = (0.0, 0.0);
    // The larger ones differ in more than a number, so that they are told apart across a table.
    let (rim, ground, ink) = match worth {
        1 => (Shape::circle(origin, 9.5), p.band, p.on_band),
        _ => (Shape::star(origin, 18, 10.0, 9.0), p.paper, p.accent),
    };
    d.outlined(&rim, p.metal, p.edge, 0.3);
    d.outlined(&Shape::circle(origin, 8.4), ground, p.edge, 0.25);
    let picture = card.id.strip_prefix(PREFIX).and_then(|id| d.theme.counters.get(id)).cloned();
    let number = match picture {
        Some(art) => {
            d.contain(Area::around(-2.5, -2.7, 6.4, 6.4), &art);
            Area::around(3.3, -2.5, 3.8, 4.4)
        }
        None => Area::around(0.0, -2.9, 8.0, 5.4),
    };
    figure(d, number, ink, &worth.to_string());
    let style = Style::new(Font::Bold, ink);
    label(d, "name", Area::around(0.0, 3.2, 12.4, 4.6), (style, 4.0..9.5), &card.name);
}
