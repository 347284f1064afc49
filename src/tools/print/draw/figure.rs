//! A few large letters or digits, such as a Defence or an initial.

use super::colour::Colour;
use super::drawing::{Area, Drawing, Flaw, Mark};
use super::font::{CAP_HEIGHT, Font, Glyph, Run};

/// A number or an initial, centred on its capitals, and as large as fits in `area`.
pub(crate) fn figure(d: &mut Drawing, area: Area, colour: Colour, text: &str) {
    let runs = d.theme.fonts.runs(Font::Bold, text, |c| d.flaws.push(Flaw::NoGlyph(c)));
    let runs: Vec<_> = runs.into_iter().map(|(it, text)| (it, it.shape(&text), text)).collect();
    let ems = |glyphs: &[Glyph]| glyphs.iter().map(|glyph| glyph.advance).sum::<f32>();
    let width: f32 = runs.iter().map(|(_, glyphs, _)| ems(glyphs)).sum();
    let size = (area.height / CAP_HEIGHT).min(area.width / width);
    let (x, y) = area.centre();
    let mut start = (x - size * width / 2.0, y + size * CAP_HEIGHT / 2.0);
    for (typeface, glyphs, text) in runs {
        let advance = size * ems(&glyphs);
        d.marks.push(Mark::Text(Run { typeface, size, colour, start, text, glyphs }));
        start.0 += advance;
    }
}

/// The first letter or digit, as a capital.
pub(super) fn initial(name: &str) -> String {
    let first = name.chars().find(|c| c.is_alphanumeric());
    first.and_then(|c| c.to_uppercase().next()).unwrap_or('•').to_string()
}
