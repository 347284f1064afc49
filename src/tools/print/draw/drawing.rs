//! A picture as a list of marks, in millimetres from the top left. Every output paints the same
//! list, so a card looks the same on paper and on a screen.

use std::sync::Arc;

use resvg::tiny_skia::{Path, PathBuilder, Rect, Transform};
use svgtypes::{SimplePathSegment, SimplifyingPathParser};

use super::colour::Colour;
use super::font::Run;
use super::picture::Art;
use super::theme::Theme;

pub(crate) const CARD: Area = Area::new(0.0, 0.0, 63.0, 88.0);

#[derive(Clone, Copy, Debug)]
pub(crate) struct Area {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}

impl Area {
    pub const fn new(x: f32, y: f32, width: f32, height: f32) -> Area {
        Area { x, y, width, height }
    }

    pub const fn around(x: f32, y: f32, width: f32, height: f32) -> Area {
        Area::new(x - width / 2.0, y - height / 2.0, width, height)
    }

    pub const fn inset(self, x: f32, y: f32) -> Area {
        Area::new(self.x + x, self.y + y, self.width - 2.0 * x, self.height - 2.0 * y)
    }

    /// The same width, between two other heights.
    pub const fn between(self, top: f32, bottom: f32) -> Area {
        Area::new(self.x, top, self.width, bottom - top)
    }

    pub const fn right(self) -> f32 {
        self.x + self.width
    }

    pub const fn bottom(self) -> f32 {
        self.y + self.height
    }

    pub const fn centre(self) -> (f32, f32) {
        (self.x + self.width / 2.0, self.y + self.height / 2.0)
    }
}

pub(crate) enum Mark {
    Fill(Path, Colour),
    /// With round ends and corners.
    Stroke(Path, Colour, f32),
    Text(Run),
    /// At its own size, from the origin.
    Art(Arc<Art>),
    Moved(Transform, Vec<Mark>),
    Clipped(Path, Vec<Mark>),
}

/// What a drawing could not show.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Flaw {
    /// The part that was cut short.
    TooLong(&'static str),
    NoGlyph(char),
}

#[derive(Default)]
pub(crate) struct Drawing {
    pub marks: Vec<Mark>,
    pub flaws: Vec<Flaw>,
    pub theme: Arc<Theme>,
    /// The colour at its edge, which a bleed continues.
    pub ground: Option<Colour>,
}

/// An outline. One with nothing in it draws nothing.
pub(crate) struct Shape(Option<Path>);

impl Drawing {
    pub fn new(theme: &Arc<Theme>) -> Drawing {
        Drawing { theme: theme.clone(), ..Drawing::default() }
    }

    pub fn fill(&mut self, shape: &Shape, colour: Colour) {
        self.marks.extend(shape.0.clone().map(|path| Mark::Fill(path, colour)));
    }

    pub fn stroke(&mut self, shape: &Shape, colour: Colour, width: f32) {
        self.marks.extend(shape.0.clone().map(|path| Mark::Stroke(path, colour, width)));
    }

    pub fn outlined(&mut self, shape: &Shape, fill: Colour, edge: Colour, width: f32) {
        self.fill(shape, fill);
        self.stroke(shape, edge, width);
    }

    pub fn moved(&mut self, transform: Transform, draw: impl FnOnce(&mut Drawing)) {
        let marks = self.apart(draw);
        self.marks.push(Mark::Moved(transform, marks));
    }

    /// Draws with the origin at `(x, y)`, and `scale` millimetres to a unit.
    pub fn at(&mut self, (x, y): (f32, f32), scale: f32, draw: impl FnOnce(&mut Drawing)) {
        self.moved(Transform::from_row(scale, 0.0, 0.0, scale, x, y), draw);
    }

    pub fn turned(&mut self, degrees: f32, draw: impl FnOnce(&mut Drawing)) {
        self.moved(Transform::from_rotate(degrees), draw);
    }

    pub fn clipped(&mut self, shape: &Shape, draw: impl FnOnce(&mut Drawing)) {
        let marks = self.apart(draw);
        self.marks.extend(shape.0.clone().map(|path| Mark::Clipped(path, marks)));
    }

    /// Fills `area` with `art`, which keeps its proportions. Its `focus`, in percent, comes as near
    /// to the middle as it can.
    pub fn cover(&mut self, area: Area, art: &Arc<Art>, focus: Option<[u8; 2]>) {
        let (width, height) = art.size();
        let scale = (area.width / width).max(area.height / height);
        let [across, down] = focus.unwrap_or([50, 50]).map(|percent| f32::from(percent) / 100.0);
        let shift = |window: f32, whole: f32, focus: f32| {
            (window / 2.0 - whole * focus).max(window - whole).min(0.0)
        };
        let x = area.x + shift(area.width, width * scale, across);
        let y = area.y + shift(area.height, height * scale, down);
        self.art(area, art, (x, y), scale);
    }

    /// All of `art`, in the middle of `area`.
    pub fn contain(&mut self, area: Area, art: &Arc<Art>) {
        let ((width, height), (x, y)) = (art.size(), area.centre());
        let scale = (area.width / width).min(area.height / height);
        self.art(area, art, (x - width * scale / 2.0, y - height * scale / 2.0), scale);
    }

    fn art(&mut self, area: Area, art: &Arc<Art>, corner: (f32, f32), scale: f32) {
        self.flaws.extend(art.lacking.iter().copied().map(Flaw::NoGlyph));
        self.clipped(&Shape::rect(area), |d| {
            d.at(corner, scale, |d| d.marks.push(Mark::Art(art.clone())));
        });
    }

    fn apart(&mut self, draw: impl FnOnce(&mut Drawing)) -> Vec<Mark> {
        let start = self.marks.len();
        draw(self);
        self.marks.split_off(start)
    }
}

impl Shape {
    /// From the `d` of an SVG path.
    pub fn svg(data: &str) -> Shape {
        let mut path = PathBuilder::new();
        for segment in SimplifyingPathParser::from(data).flatten() {
            match segment {
                SimplePathSegment::MoveTo { x, y } => path.move_to(x as f32, y as f32),
                SimplePathSegment::LineTo { x, y } => path.line_to(x as f32, y as f32),
                SimplePathSegment::Quadratic { x1, y1, x, y } => {
                    path.quad_to(x1 as f32, y1 as f32, x as f32, y as f32);
                }
                SimplePathSegment::CurveTo { x1, y1, x2, y2, x, y } => {
                    path.cubic_to(x1 as f32, y1 as f32, x2 as f32, y2 as f32, x as f32, y as f32);
                }
                SimplePathSegment::ClosePath => path.close(),
            }
        }
        Shape(path.finish())
    }

    pub fn rect(area: Area) -> Shape {
        Shape(Rect::from_xywh(area.x, area.y, area.width, area.height).map(PathBuilder::from_rect))
    }

    pub fn rounded(area: Area, r: f32) -> Shape {
        let (x, y, w, h) = (area.x + r, area.y, area.width - 2.0 * r, area.height - 2.0 * r);
        let arc = format!("a{r} {r} 0 0 1");
        let (back, up) = (-w, -h);
        Shape::svg(&format!(
            "M{x} {y}h{w}{arc} {r} {r}v{h}{arc} -{r} {r}h{back}{arc} -{r} -{r}v{up}{arc} {r} -{r}z"
        ))
    }

    pub fn circle((x, y): (f32, f32), radius: f32) -> Shape {
        Shape(PathBuilder::from_circle(x, y, radius))
    }

    pub fn line((x1, y1): (f32, f32), (x2, y2): (f32, f32)) -> Shape {
        Shape::svg(&format!("M{x1} {y1}L{x2} {y2}"))
    }

    pub fn polygon(corners: impl IntoIterator<Item = (f32, f32)>) -> Shape {
        let mut path = PathBuilder::new();
        for (x, y) in corners {
            if path.is_empty() { path.move_to(x, y) } else { path.line_to(x, y) }
        }
        path.close();
        Shape(path.finish())
    }

    /// With one point straight up.
    pub fn star(centre: (f32, f32), points: u32, outer: f32, inner: f32) -> Shape {
        Shape::polygon((0..2 * points).map(|at| {
            let radius = if at % 2 == 0 { outer } else { inner };
            polar(centre, radius, at as f32 * 180.0 / points as f32)
        }))
    }
}

/// The point `radius` from `centre`, at `degrees` clockwise from straight up.
pub(super) fn polar((x, y): (f32, f32), radius: f32, degrees: f32) -> (f32, f32) {
    let (sin, cos) = degrees.to_radians().sin_cos();
    (x + radius * sin, y - radius * cos)
}
