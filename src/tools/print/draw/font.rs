//! The three built-in fonts and the project's, and text turned into their glyphs.

use std::ops::Range;
use std::sync::{LazyLock, Mutex, PoisonError};

use rustybuzz::ttf_parser::{Permissions, Tag};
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
    pub typeface: &'static Typeface,
    /// The em, in millimetres.
    pub size: f32,
    pub colour: Colour,
    pub start: (f32, f32),
    pub text: String,
    pub glyphs: Vec<Glyph>,
}

/// One file of a font.
pub(crate) struct Typeface {
    pub data: &'static [u8],
    pub face: Face<'static>,
    /// For a built-in font. Another's depends on the alphabet of each text.
    plan: Option<ShapePlan>,
}

/// Lining figures: a font's own may hang below the line, and its 1 look like an I.
fn features() -> [Feature; 1] {
    [Feature::new(Tag::from_bytes(b"lnum"), 1, ..)]
}

static BUILT_IN: LazyLock<[Typeface; 3]> = LazyLock::new(|| {
    let files: [&[u8]; 3] = [
        include_bytes!("../../../../assets/fonts/Vollkorn-Medium.ttf"),
        include_bytes!("../../../../assets/fonts/Vollkorn-MediumItalic.ttf"),
        include_bytes!("../../../../assets/fonts/Vollkorn-ExtraBold.ttf"),
    ];
    files.map(|data| {
        let face = Face::from_slice(data, 0).expect("the built-in fonts are sound");
        let plan =
            ShapePlan::new(&face, Direction::LeftToRight, Some(script::LATIN), None, &features());
        Typeface { data, face, plan: Some(plan) }
    })
});

impl Font {
    pub const ALL: [Font; 3] = [Font::Regular, Font::Italic, Font::Bold];

    pub fn built_in(self) -> &'static Typeface {
        &BUILT_IN[self as usize]
    }
}

/// The project's typeface for each [`Font`], if it has one.
#[derive(Default)]
pub(crate) struct Fonts([Option<&'static Typeface>; 3]);

impl Fonts {
    /// The regular one stands in for the others.
    pub fn new(own: [Option<&'static Typeface>; 3]) -> Fonts {
        Fonts(own.map(|each| each.or(own[Font::Regular as usize])))
    }

    /// `text` with accents composed, cut where the typeface changes: the built-in one gives what the
    /// project's lacks. A character that both lack is handed to `lacks`, and becomes a box.
    pub fn runs(
        &self,
        font: Font,
        text: &str,
        mut lacks: impl FnMut(char),
    ) -> Vec<(&'static Typeface, String)> {
        let invisible = |c: &char| {
            matches!(
                c,
                '\r' | '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe0f}' | '\u{feff}'
            )
        };
        let last = font.built_in();
        let having = |c: char| {
            let mut all = self.0[font as usize].into_iter().chain([last]);
            all.find(|it| it.face.glyph_index(c).is_some()).filter(|_| !c.is_control())
        };
        let mut runs: Vec<(&Typeface, String)> = Vec::new();
        for c in text.nfc().filter(|c| !invisible(c)) {
            let (typeface, shown) = match having(c) {
                Some(typeface) => (typeface, c),
                None if c.is_whitespace() => {
                    (having(' ').unwrap_or(last), if c == '\n' { c } else { ' ' })
                }
                None => {
                    lacks(c);
                    (last, MISSING)
                }
            };
            match runs.last_mut() {
                Some((open, text)) if std::ptr::eq(*open, typeface) => text.push(shown),
                _ => runs.push((typeface, shown.to_string())),
            }
        }
        runs
    }
}

impl Typeface {
    /// It is kept until the program ends, as every mark of text points into it.
    pub fn load(data: Vec<u8>) -> Result<&'static Typeface, String> {
        // A server reads its fonts again at each edit, and none is ever freed.
        static LOADED: Mutex<Vec<&'static Typeface>> = Mutex::new(Vec::new());
        let mut loaded = LOADED.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = loaded.iter().find(|known| known.data == data) {
            return Ok(known);
        }
        let data = &*data.leak();
        let face = Face::from_slice(data, 0).ok_or("a font is a .ttf or an .otf file")?;
        if face.tables().glyf.is_none() && face.tables().cff.is_none() {
            return Err("it has no outlines that can be printed".to_owned());
        }
        if face.permissions() == Some(Permissions::Restricted) {
            return Err("its licence does not allow it in a PDF".to_owned());
        }
        let typeface = &*Box::leak(Box::new(Typeface { data, face, plan: None }));
        loaded.push(typeface);
        Ok(typeface)
    }

    /// `text` is one of [`Fonts::runs`]. A line break gets the glyph of a space.
    pub fn shape(&self, text: &str) -> Vec<Glyph> {
        let face = &self.face;
        let mut buffer = UnicodeBuffer::new();
        buffer.push_str(&text.replace('\n', " "));
        buffer.set_direction(Direction::LeftToRight);
        let shaped = match &self.plan {
            Some(plan) => {
                buffer.set_script(script::LATIN);
                rustybuzz::shape_with_plan(face, plan, buffer)
            }
            None => rustybuzz::shape(face, &features(), buffer),
        };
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
