//! Paragraphs broken into lines, and shrunk until they fit. What still does not fit ends in `…`
//! and is recorded as a [`Flaw`].

use std::ops::Range;

use super::colour::{Colour, Palette};
use super::drawing::{Area, Drawing, Flaw, Mark, Shape};
use super::font::{CAP_HEIGHT, Font, Glyph, PT, Run, Typeface};
use super::icons::Icon;
use super::theme::Theme;

/// The smallest size of rules and flavour, in points.
pub(crate) const SMALLEST: f32 = 6.0;
/// No page holds as many, so the rest need not be shaped to know that they do not fit.
const MOST_CHARACTERS: usize = 30_000;

// In ems.
const LEADING: f32 = 1.16;
const GAP: f32 = 0.45;
const BADGE: f32 = 2.6;
const BADGE_INDENT: f32 = BADGE + 0.55;
const PIP: f32 = 1.35;
const INLINE_ICON: f32 = 1.15;
/// Between a box and its text.
const PADDING: f32 = 0.32;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Align {
    #[default]
    Left,
    Centre,
    Right,
}

#[derive(Clone, Copy)]
pub(crate) struct Style {
    pub font: Font,
    pub colour: Colour,
    /// Its size beside the rest of the text.
    pub scale: f32,
    /// The ground and the edge of a plate behind it.
    pub plate: Option<(Colour, Colour)>,
}

impl Style {
    pub fn new(font: Font, colour: Colour) -> Style {
        Style { font, colour, scale: 1.0, plate: None }
    }

    pub fn times(self, scale: f32) -> Style {
        Style { scale, ..self }
    }
}

#[derive(Default)]
pub(crate) struct Paragraph {
    pub spans: Vec<(Style, String)>,
    pub align: Align,
    /// Hangs to the left.
    pub badge: Option<(Icon, Palette)>,
    /// Small icons at the end of the first line.
    pub pips: Vec<(Icon, Colour)>,
    /// The ground and the edge of a box that starts here.
    pub opens_box: Option<(Colour, Colour)>,
    pub closes_box: bool,
}

impl Paragraph {
    pub fn new(style: Style, text: impl Into<String>) -> Paragraph {
        Paragraph::default().then(style, text)
    }

    pub fn then(mut self, style: Style, text: impl Into<String>) -> Paragraph {
        self.spans.push((style, text.into()));
        self
    }

    pub fn aligned(self, align: Align) -> Paragraph {
        Paragraph { align, ..self }
    }
}

/// A paragraph's glyphs, each with the index of its span.
struct Shaped {
    paragraph: Paragraph,
    glyphs: Vec<(usize, Glyph)>,
    /// For each span.
    matter: Vec<Matter>,
}

/// What a span is drawn with.
enum Matter {
    Type(&'static Typeface),
    Icon(Icon),
}

/// `text` cut at each `[icon]` and at each change of typeface.
fn spans(theme: &Theme, font: Font, text: &str, flaws: &mut Vec<Flaw>) -> Vec<(Matter, String)> {
    let (mut found, mut start) = (Vec::new(), 0);
    let mut typed = |text: &str| {
        let runs = theme.fonts.runs(font, text, |c| flaws.push(Flaw::NoGlyph(c)));
        runs.into_iter().map(|(typeface, text)| (Matter::Type(typeface), text))
    };
    for (close, _) in text.match_indices(']') {
        let Some((before, word)) = text[start..close].rsplit_once('[') else { continue };
        if let Some(icon) = Icon::in_text(theme, word) {
            found.extend(typed(before).chain([(Matter::Icon(icon), "•".to_owned())]));
            start = close + 1;
        }
    }
    found.extend(typed(&text[start..]));
    found
}

/// Whether a line may end after it with no space, as in Chinese and Japanese.
fn is_ideograph(c: char) -> bool {
    matches!(c, '\u{3001}' | '\u{3002}' | '\u{3040}'..='\u{9fff}' | '\u{ff0c}')
}

impl Shaped {
    fn style(&self, at: usize) -> Style {
        self.paragraph.spans[self.glyphs[at].0].0
    }

    fn text(&self, at: usize) -> &str {
        let (span, glyph) = &self.glyphs[at];
        &self.paragraph.spans[*span].1[glyph.text.clone()]
    }

    fn width(&self, line: Range<usize>) -> f32 {
        line.map(|at| self.glyphs[at].1.advance * self.style(at).scale).sum()
    }

    fn scale(&self, line: &Range<usize>) -> f32 {
        line.clone().map(|at| self.style(at).scale).reduce(f32::max).unwrap_or(0.5)
    }

    fn indent(&self) -> f32 {
        if self.paragraph.badge.is_some() { BADGE_INDENT } else { 0.0 }
    }

    /// The lines at a width in ems, and whether a word had to be split.
    fn lines(&self, width: f32) -> (Vec<Range<usize>>, bool) {
        let (mut lines, mut split) = (Vec::new(), false);
        let (mut start, mut at, mut used) = (0, 0, 0.0);
        // Where this line would end, and the next begin.
        let mut last_break = None;
        while at < self.glyphs.len() {
            let text = self.text(at);
            used += self.width(at..at + 1);
            let end = match text {
                "\n" => Some((at, at + 1)),
                " " => None,
                _ if used > width - self.indent() && at > start => {
                    split |= last_break.is_none();
                    last_break.or(Some((at, at)))
                }
                _ => None,
            };
            if let Some((end, next)) = end {
                lines.push(start..end);
                (start, at, used, last_break) = (next, next, 0.0, None);
                continue;
            }
            match text {
                " " => last_break = Some((at, at + 1)),
                // Not after a minus sign.
                "-" if at > start && self.text(at - 1).ends_with(char::is_alphabetic) => {
                    last_break = Some((at + 1, at + 1))
                }
                _ if text.ends_with(is_ideograph)
                    && at + 1 < self.glyphs.len()
                    && self.text(at + 1).starts_with(char::is_alphanumeric) =>
                {
                    last_break = Some((at + 1, at + 1))
                }
                _ => {}
            }
            at += 1;
        }
        lines.extend((start < at).then_some(start..at));
        (lines, split)
    }

    /// The heights of those lines and of the whole paragraph, in ems.
    fn heights(&self, lines: &[Range<usize>]) -> (f32, f32) {
        let text: f32 = lines.iter().map(|line| LEADING * self.scale(line)).sum();
        let (above, below) = self.padding();
        (text, above + below + if self.paragraph.badge.is_some() { text.max(BADGE) } else { text })
    }

    /// Above it and below it, in ems.
    fn padding(&self) -> (f32, f32) {
        let padding = |is_at_edge| if is_at_edge { PADDING } else { 0.0 };
        (padding(self.paragraph.opens_box.is_some()), padding(self.paragraph.closes_box))
    }

    /// Returns where the line ends.
    fn draw_line(&self, d: &mut Drawing, line: Range<usize>, start: (f32, f32), em: f32) -> f32 {
        let (mut x, mut at) = (start.0, line.start);
        for part in self.glyphs[line].chunk_by(|a, b| a.0 == b.0) {
            let (style, text) = &self.paragraph.spans[part[0].0];
            let bytes = part[0].1.text.start..part[part.len() - 1].1.text.end;
            let rebased = |(_, glyph): &(usize, Glyph)| Glyph {
                text: glyph.text.start - bytes.start..glyph.text.end - bytes.start,
                ..glyph.clone()
            };
            let (size, width) = (em * style.scale, em * self.width(at..at + part.len()));
            if let Some((ground, edge)) = style.plate {
                let middle = start.1 - size * CAP_HEIGHT / 2.0;
                let plate = Area::around(x + width / 2.0, middle, width, size * 1.25);
                d.outlined(&Shape::rounded(plate, size * 0.3), ground, edge, size * 0.06);
            }
            match &self.matter[part[0].0] {
                Matter::Type(typeface) => d.marks.push(Mark::Text(Run {
                    typeface,
                    size,
                    colour: style.colour,
                    start: (x, start.1),
                    glyphs: part.iter().map(rebased).collect(),
                    text: text[bytes].to_owned(),
                })),
                Matter::Icon(icon) => {
                    let centre = (x + width / 2.0, start.1 - size * CAP_HEIGHT / 2.0);
                    icon.draw(d, centre, size, icon.colour());
                }
            }
            x += width;
            at += part.len();
        }
        x
    }

    /// Draws as much of `line` as leaves room for `…`, and that.
    fn draw_cut(
        &self,
        d: &mut Drawing,
        mut line: Range<usize>,
        at: (f32, f32),
        em: f32,
        right: f32,
    ) {
        let Style { font, colour, scale, .. } = self.style(line.start.min(self.glyphs.len() - 1));
        while !line.is_empty() && at.0 + em * (self.width(line.clone()) + scale) > right {
            line.end -= 1;
        }
        let start = (self.draw_line(d, line, at, em), at.1);
        let (typeface, text, size) = (font.built_in(), "…".to_owned(), em * scale);
        let glyphs = typeface.shape(&text);
        d.marks.push(Mark::Text(Run { typeface, size, colour, start, text, glyphs }));
    }
}

/// The height of paragraphs at a width, both in ems.
fn stacked(paragraphs: &[Shaped], width: f32) -> f32 {
    let each = paragraphs.iter().map(|p| p.heights(&p.lines(width).0).1 + GAP);
    (each.sum::<f32>() - GAP).max(0.0)
}

/// Paragraphs, one under another.
pub(crate) struct Flow {
    paragraphs: Vec<Shaped>,
    flaws: Vec<Flaw>,
    /// What a warning calls it.
    part: &'static str,
}

impl Flow {
    pub fn new(
        theme: &Theme,
        part: &'static str,
        paragraphs: impl IntoIterator<Item = Paragraph>,
    ) -> Flow {
        let (mut flaws, mut left) = (Vec::new(), MOST_CHARACTERS);
        let mut shaped = Vec::new();
        for mut paragraph in paragraphs {
            let (mut glyphs, mut matter) = (Vec::new(), Vec::new());
            for (style, text) in std::mem::take(&mut paragraph.spans) {
                let kept: String = text.chars().take(left).collect();
                left -= kept.chars().count();
                flaws.extend((kept.len() < text.len()).then_some(Flaw::TooLong(part)));
                for (of, text) in spans(theme, style.font, &kept, &mut flaws) {
                    let own = match of {
                        Matter::Type(typeface) => typeface.shape(&text),
                        Matter::Icon(_) => {
                            let (advance, text) = (INLINE_ICON, 0..text.len());
                            vec![Glyph { id: 0, advance, offset: (0.0, 0.0), text }]
                        }
                    };
                    glyphs.extend(own.into_iter().map(|glyph| (matter.len(), glyph)));
                    paragraph.spans.push((style, text));
                    matter.push(of);
                }
            }
            shaped.extend((!glyphs.is_empty()).then_some(Shaped { paragraph, glyphs, matter }));
        }
        Flow { paragraphs: shaped, flaws, part }
    }

    /// In millimetres, at a size in points.
    pub fn height(&self, width: f32, size: f32) -> f32 {
        let em = size * PT;
        em * stacked(&self.paragraphs, width / em)
    }

    /// Draws it in the middle of `area`'s height, as large as fits within `sizes`.
    pub fn draw(&self, d: &mut Drawing, area: Area, sizes: Range<f32>) {
        let fits = |&size: &f32| {
            self.height(area.width, size) <= area.height + 0.01
                && !self.paragraphs.iter().any(|p| p.lines(area.width / (size * PT)).1)
        };
        let steps = (0..).map(|step| sizes.end * 0.97_f32.powi(step));
        let size = steps.take_while(|&size| size > sizes.start).find(fits).unwrap_or(sizes.start);
        let spare = (area.height - self.height(area.width, size)).max(0.0);
        d.flaws.extend(self.flaws.iter().cloned());
        if !self.draw_at(d, area.between(area.y + spare / 2.0, area.bottom()), size * PT) {
            d.flaws.push(Flaw::TooLong(self.part));
        }
    }

    /// Draws the box that a paragraph opens, if it does, from the top of `area`.
    fn draw_box(&self, d: &mut Drawing, paragraph: usize, area: Area, em: f32) {
        let rest = &self.paragraphs[paragraph..];
        let Some((ground, edge)) = rest[0].paragraph.opens_box else { return };
        let inside = rest.split_inclusive(|each| each.paragraph.closes_box).next().unwrap_or(rest);
        let height = (em * stacked(inside, area.width / em)).min(area.height);
        let outline = Shape::rounded(Area { height, ..area }.inset(-em * PADDING, 0.0), em * 0.6);
        d.outlined(&outline, ground, edge, 0.2);
    }

    /// Returns whether all of it fitted.
    fn draw_at(&self, d: &mut Drawing, area: Area, em: f32) -> bool {
        let fits = |top: f32, ems: f32| top + em * ems <= area.bottom() + 0.02;
        let mut top = area.y;
        for (index, shaped) in self.paragraphs.iter().enumerate() {
            let (lines, _) = shaped.lines(area.width / em);
            let (text_height, height) = shaped.heights(&lines);
            let (above, below) = shaped.padding();
            self.draw_box(d, index, area.between(top, area.bottom()), em);
            if let Some((icon, palette)) = &shaped.paragraph.badge {
                let radius = em * BADGE / 2.0;
                icon.badge(d, (area.x + radius, top + em * above + radius), radius, palette);
            }
            let mut y = top + em * (above - below + height - text_height) / 2.0;
            top += em * (height + GAP);
            for (number, line) in lines.iter().enumerate() {
                let scale = shaped.scale(line);
                let middle = y + em * scale * LEADING / 2.0;
                y += em * scale * LEADING;
                let spare = area.width - em * shaped.width(line.clone());
                let x = match shaped.paragraph.align {
                    Align::Left => em * shaped.indent(),
                    Align::Centre => spare / 2.0,
                    Align::Right => spare,
                };
                let start = (area.x + x, middle + em * scale * CAP_HEIGHT / 2.0);
                let next_fits = match (lines.get(number + 1), self.paragraphs.get(index + 1)) {
                    (Some(next), _) => fits(y, LEADING * shaped.scale(next)),
                    (None, Some(next)) => {
                        fits(top, next.heights(&next.lines(area.width / em).0[..1]).1)
                    }
                    (None, None) => true,
                };
                if !next_fits {
                    shaped.draw_cut(d, line.clone(), start, em, area.right());
                    return false;
                }
                let end = shaped.draw_line(d, line.clone(), start, em);
                let pips = if number == 0 { &shaped.paragraph.pips[..] } else { &[] };
                let pitch = (em * PIP).min((area.right() - end) / (pips.len() as f32 + 0.4));
                for (at, (icon, colour)) in pips.iter().enumerate() {
                    icon.draw(d, (end + pitch * (at as f32 + 0.9), middle), pitch, *colour);
                }
            }
        }
        true
    }
}

/// Text of one style, in the middle of `area`.
pub(crate) fn label(
    d: &mut Drawing,
    part: &'static str,
    area: Area,
    (style, sizes): (Style, Range<f32>),
    text: &str,
) {
    Flow::new(&d.theme, part, [Paragraph::new(style, text).aligned(Align::Centre)])
        .draw(d, area, sizes);
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::tools::print::draw::colour::INK;

    const AREA: Area = Area::new(5.0, 5.0, 40.0, 15.0);

    fn drawn(text: &str) -> (Vec<Run>, Vec<Flaw>) {
        let mut d = Drawing::default();
        let paragraphs = text.split('|').map(|p| Paragraph::new(Style::new(Font::Regular, INK), p));
        Flow::new(&d.theme, "text", paragraphs).draw(&mut d, AREA, SMALLEST..9.0);
        let run = |mark| if let Mark::Text(run) = mark { Some(run) } else { None };
        (d.marks.into_iter().filter_map(run).collect(), d.flaws)
    }

    #[test]
    fn longer_text_is_smaller_down_to_a_readable_size() {
        let size = |words| drawn(&"word ".repeat(words)).0[0].size / PT;
        assert!((size(3) - 9.0).abs() < 0.01);
        assert!(SMALLEST < size(28) && size(28) < 8.5);
        assert!((size(500) - SMALLEST).abs() < 0.01);
    }

    #[test]
    fn a_minus_sign_stays_with_its_number() {
        for letters in 0..40 {
            let (runs, _) = drawn(&format!("it {} has -2222 Defence", "i".repeat(letters)));
            assert!(runs.iter().any(|run| run.text.contains("-2222")), "{letters}");
        }
    }

    #[test]
    fn decomposed_accents_are_the_same_as_composed_ones() {
        let (runs, flaws) = drawn("De\u{301}fense");
        assert_eq!((runs[0].text.as_str(), flaws), ("Défense", vec![]));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn text_stays_inside_and_none_is_lost_in_silence(text in "([a-fWé]{1,30}[ \n|-]{1,2}){0,14}") {
            let (runs, flaws) = drawn(&text);
            for run in &runs {
                let shown = run.glyphs.iter().take(run.text.trim_end().chars().count());
                let width: f32 = shown.map(|glyph| glyph.advance * run.size).sum();
                prop_assert!(run.start.0 + width <= AREA.right() + 0.3 * run.size);
                prop_assert!(run.start.1 <= AREA.bottom());
            }
            let letters = |text: &str| text.matches(char::is_alphabetic).count();
            let shown: usize = runs.iter().map(|run| letters(&run.text)).sum();
            prop_assert!(shown == letters(&text) || flaws == [Flaw::TooLong("text")]);
        }
    }
}
