//! The three built-in fonts, and text turned into their glyphs.

use std::ops::Range;
use std::sync::LazyLock;

use rustybuzz::ttf_parser::Tag;
use rustybuzz::{Direction, Face, Feature, ShapePlan, UnicodeBuffer, script};
use unicode_normalization::UnicodeNormalization;

use super::colour::Colour;

/// Millimetres to a point.
pub(crate) const PT: f32 = 25.4 / 72.0;
/// The height of capitals and figures, in ems.
pub(super) const CAP_HEIGHT: f32 = 0.67;
/// Stands for a character that the font lacks.
const MISSING: char = '□';

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Font {
    Regular,
    Italic,
    Bold,
}

/// Lengths are in ems.
#[derive(Clone, Debug)]
pub(crate) struct Glyph {
    pub id: u16,
    pub advance: f32,
    pub offset: (f32, f32),
    /// The bytes of the text that it shows.
    pub text: Range<usize>,
}

/// Glyphs on one baseline.
pub(crate) struct Run {
    pub font: Font,
    /// The em, in millimetres.
    pub size: f32,
    pub colour: Colour,
    pub start: (f32, f32),
    pub text: String,
    pub glyphs: Vec<Glyph>,
}

static FACES: LazyLock<[(Face<'static>, ShapePlan); 3]> = LazyLock::new(|| {
    Font::ALL.map(|font| {
        let face = Face::from_slice(font.data(), 0).expect("the built-in fonts are sound");
        // Lining figures: the font's own hang below the line, and its 1 looks like an I.
        let features = [Feature::new(Tag::from_bytes(b"lnum"), 1, ..)];
        let plan =
            ShapePlan::new(&face, Direction::LeftToRight, Some(script::LATIN), None, &features);
        (face, plan)
    })
});

impl Font {
    pub const ALL: [Font; 3] = [Font::Regular, Font::Italic, Font::Bold];

    pub fn data(self) -> &'static [u8] {
        match self {
            Font::Regular => include_bytes!("../../../../assets/fonts/Vollkorn-Medium.ttf"),
            Font::Italic => include_bytes!("../../../../assets/fonts/Vollkorn-MediumItalic.ttf"),
            Font::Bold => include_bytes!("../../../../assets/fonts/Vollkorn-ExtraBold.ttf"),
        }
    }

    pub fn face(self) -> &'static Face<'static> {
        &FACES[self as usize].0
    }

    /// `text` with accents composed, and a box for each character that is handed to `lacks`.
    pub fn showable(self, text: &str, mut lacks: impl FnMut(char)) -> String {
        let invisible = |c: &char| {
            matches!(
                c,
                '\r' | '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe0f}' | '\u{feff}'
            )
        };
        let show = |c: char| match c {
            '\n' => c,
            _ if !c.is_control() && self.face().glyph_index(c).is_some() => c,
            _ if c.is_whitespace() => ' ',
            _ => {
                lacks(c);
                MISSING
            }
        };
        text.nfc().filter(|c| !invisible(c)).map(show).collect()
    }

    /// `text` is [`showable`](Font::showable). A line break gets the glyph of a space.
    pub fn shape(self, text: &str) -> Vec<Glyph> {
        let (face, plan) = &FACES[self as usize];
        let mut buffer = UnicodeBuffer::new();
        buffer.push_str(&text.replace('\n', " "));
        buffer.set_direction(Direction::LeftToRight);
        buffer.set_script(script::LATIN);
        let shaped = rustybuzz::shape_with_plan(face, plan, buffer);
        let ems = |units: i32| units as f32 / face.units_per_em() as f32;
        let infos = shaped.glyph_infos();
        let glyphs = infos.iter().zip(shaped.glyph_positions()).enumerate();
        glyphs
            .map(|(at, (info, position))| {
                let next = infos[at..].iter().find(|next| next.cluster != info.cluster);
                Glyph {
                    id: info.glyph_id as u16,
                    advance: ems(position.x_advance),
                    offset: (ems(position.x_offset), ems(position.y_offset)),
                    text: info.cluster as usize..next.map_or(text.len(), |n| n.cluster as usize),
                }
            })
            .collect()
    }
}
