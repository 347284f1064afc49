//! The drawn icons. Each is about 24 units across, around the origin.

use std::sync::Arc;

use serde::Serialize;

use super::colour::{CREAM, Colour, INK, Palette, WHITE};
use super::drawing::{Area, Drawing, Shape};
use super::figure::{figure, initial};
use super::picture::Art;
use super::theme::Theme;
use crate::base::text::fold;
use crate::tools::print::hash::hash;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) enum Icon {
    Sword,
    Bow,
    Magic,
    /// An icon kind of the project's own, or a counter that has a picture, by id.
    Other(String),
    Flag,
    BlackFlag,
    /// An action that is a script.
    Bolt,
    Shield,
    Crown,
    Skull,
    Hill,
    /// A deck other than the Battle deck.
    Cards,
}

pub(crate) const SHIELD: &str = "M0-12C3-10 6.5-9.3 10-9.3V-1C10 5.5 5.5 9.8 0 12.5C-5.5 9.8-10 5.5-10-1V-9.3C-6.5-9.3-3-10 0-12Z";
pub(super) const CROWN: &str = "M-9 5L-11.5-7L-5-1.5L0-10L5-1.5L11.5-7L9 5ZM-9 6.5H9V9.5H-9Z";
const SWORD: &str = "M0-15.5L2.5-11.5V4.5H-2.5V-11.5ZM-6.5 4L0 5L6.5 4V6.8L0 7.6L-6.5 6.8Z\
    M-1.2 7H1.2V12H-1.2ZM0 11A2.1 2.1 0 0 1 0 15.2A2.1 2.1 0 0 1 0 11Z";
const BOW: &str = "M-14 3L-12 1.5C-10-9.5 10-9.5 12 1.5L14 3L10.8 3.2C7-5.2-7-5.2-10.8 3.2Z\
    M0-15L3.4-8.8H.9V8L3 10.5V14L0 11.6L-3 14V10.5L-.9 8V-8.8H-3.4Z";
const SPARK: &str = "M0-10Q1.5-1.5 10 0Q1.5 1.5 0 10Q-1.5 1.5-10 0Q-1.5-1.5 0-10Z";
const FLAG: &str = "M-8.5-11H-6.3V12H-8.5ZM-5.3-9.5C0-12 4-6.5 11-9L7.5-3L11 2C4 4.5 0-1-5.3 2Z";
const BLACK_FLAG: &str = "M-10-11H-7.8V12H-10ZM-7-9.5C0-12 4-7 11.5-9.5V5C4 7.5 0 2.5-7 5Z";
const BOLT: &str = "M4.5-12.5L-8 2H-1.5L-4.5 12.5L8-3H1.5Z";
const HILL: &str = "M-12 9C-7 7-6-1 0-1C6-1 7 7 12 9ZM-.7-12H.7L8-9L.7-6V0H-.7Z";
const CARDS: &str = "M-3-11H11V9H-3ZM4-5.5L.8-1L4 3.5L7.2-1ZM-4.6-9V10.6H2L-6 12.6L-11.5-7.2Z";
/// The eyes, nose and teeth run the other way round, which makes them holes.
const SKULL: &str = "M0-11.5C6.5-11.5 10.5-7.5 10.5-2C10.5 2 9 4.5 6 5.7V11H3.2V7.5H2V11H-2V7.5H-3.2V11H-6V5.7\
    C-9 4.5-10.5 2-10.5-2C-10.5-7.5-6.5-11.5 0-11.5Z\
    M-7.6-3.8C-8 2-2 2.5-1.5-1.2ZM7.6-3.8L1.5-1.2C2 2.5 8 2 7.6-3.8ZM0 1.5L-1.7 5H1.7Z";

impl Icon {
    pub fn of_kind(id: &str) -> Icon {
        match id {
            "assault" => Icon::Sword,
            "shoot" => Icon::Bow,
            "magic" => Icon::Magic,
            _ => Icon::Other(id.to_owned()),
        }
    }

    /// The one that `[word]` stands for in a card's text.
    pub(super) fn in_text(theme: &Theme, word: &str) -> Option<Icon> {
        let id = fold(word);
        match &*id {
            _ if theme.kinds.contains_key(&id) => Some(Icon::of_kind(&id)),
            _ if theme.counters.contains_key(&id) => Some(Icon::Other(id)),
            "flag" => Some(Icon::Flag),
            "black_flag" => Some(Icon::BlackFlag),
            "defence" | "defense" => Some(Icon::Shield),
            _ => None,
        }
    }

    /// The designer's own, if there is one.
    fn picture(&self, theme: &Theme) -> Option<Arc<Art>> {
        let id = match self {
            Icon::Sword => "assault",
            Icon::Bow => "shoot",
            Icon::Magic => "magic",
            Icon::Other(id) => id,
            _ => return None,
        };
        if theme.kinds.contains_key(id) { &theme.icons } else { &theme.counters }.get(id).cloned()
    }

    /// The same on every faction, so that an army's icons can be counted at a glance.
    pub fn colour(&self) -> Colour {
        match self {
            Icon::Sword | Icon::Skull => Colour::hex(0xb02a20),
            Icon::Bow | Icon::Hill => Colour::hex(0x2c7038),
            Icon::Magic => Colour::hex(0x6a3aa6),
            Icon::Flag => Colour::hex(0x1f5f9e),
            Icon::Bolt | Icon::Crown => Colour::hex(0xa8620c),
            Icon::Shield | Icon::Cards => Colour::hex(0x4a5560),
            Icon::BlackFlag => INK,
            Icon::Other(id) => Colour::from_seed(hash(id.as_bytes())).mix(INK, 0.25),
        }
    }

    /// In one colour, `size` across.
    pub fn draw(&self, d: &mut Drawing, centre: (f32, f32), size: f32, colour: Colour) {
        if let Some(art) = self.picture(&d.theme) {
            return d.contain(Area::around(centre.0, centre.1, size, size), &art);
        }
        let fill = |d: &mut Drawing, data| d.fill(&Shape::svg(data), colour);
        d.at(centre, size / 24.0, |d| match self {
            Icon::Sword => d.turned(45.0, |d| fill(d, SWORD)),
            Icon::Bow => d.turned(45.0, |d| {
                fill(d, BOW);
                d.stroke(&Shape::svg("M-11.5 2.8L0 7L11.5 2.8"), colour, 0.9);
            }),
            Icon::Magic => {
                for (at, scale) in [((-1.5, 1.5), 1.1), ((7.0, -7.0), 0.5), ((7.0, 7.5), 0.3)] {
                    d.at(at, scale, |d| fill(d, SPARK));
                }
            }
            Icon::Other(id) => {
                let points = 6 + (hash(id.as_bytes()) % 3) as u32 * 2;
                d.stroke(&Shape::star((0.0, 0.0), points, 13.0, 10.2), colour, 1.3);
                let letter = initial(d.theme.kinds.get(id).unwrap_or(id));
                figure(d, Area::around(0.0, 0.0, 14.0, 10.5), colour, &letter);
            }
            Icon::Flag => fill(d, FLAG),
            Icon::BlackFlag => {
                fill(d, BLACK_FLAG);
                Icon::Skull.draw(d, (2.2, -2.2), 10.0, WHITE);
            }
            Icon::Bolt => fill(d, BOLT),
            Icon::Shield => fill(d, SHIELD),
            Icon::Crown => fill(d, CROWN),
            Icon::Skull => fill(d, SKULL),
            Icon::Hill => fill(d, HILL),
            Icon::Cards => fill(d, CARDS),
        });
    }

    /// On a disc of its own colour.
    pub fn badge(&self, d: &mut Drawing, centre: (f32, f32), radius: f32, palette: &Palette) {
        let (ground, figure) = match *self == Icon::BlackFlag || self.picture(&d.theme).is_some() {
            true => (if palette.ink_saver { WHITE } else { CREAM }, INK),
            false => palette.field(self.colour()),
        };
        let edge = self.colour().mix(INK, 0.5);
        d.outlined(&Shape::circle(centre, radius * 0.96), ground, edge, radius * 0.08);
        self.draw(d, centre, radius * 1.36, figure);
    }
}
