//! A few large letters or digits, such as a Defence or an initial.

use super::colour::Colour;
use super::drawing::{Area, Drawing, Flaw, Mark};
use super::font::{CAP_HEIGHT, Font, Run};

/// A number or an initial, centred on its capitals, and as large as fits in `area`.
pub(crate) fn figure(d: &mut Drawing, area: Area, colour: Colour, text: &str) {
    let font = Font::Bold;
    let text = font.showable(text, |c| d.flaws.push(Flaw::NoGlyph(c)));
    let glyphs = font.shape(&text);
    let width: f32 = glyphs.iter().map(|glyph| glyph.advance).sum();
    let size = (area.height / CAP_HEIGHT).min(area.width / width);
    let (x, y) = area.centre();
    let start = (x - size * width / 2.0, y + size * CAP_HEIGHT / 2.0);
    d.marks.push(Mark::Text(Run { font, size, colour, start, text, glyphs }));
}

/// The first letter or digit, as a capital.
pub(super) fn initial(name: &str) -> String {
    let first = name.chars().find(|c| c.is_alphanumeric());
    first.and_then(|c| c.to_uppercase().next()).unwrap_or('•').to_string()
}
