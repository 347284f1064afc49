//! Drawings as pixels, and pixels as PNG files.

use resvg::tiny_skia::{
    Color, FillRule, FilterQuality, LineCap, LineJoin, Mask, Paint, Path, PathBuilder, Pixmap,
    PixmapPaint, Stroke, Transform,
};
use rustybuzz::ttf_parser::{GlyphId, OutlineBuilder};

use super::format::Format;
use crate::tools::print::draw::{Area, Art, CARD, Colour, Drawing, Mark, Picture, Run, Typeface};

/// Pixels to a millimetre at 300 dpi.
pub(super) const PRINT_SCALE: f32 = 300.0 / 25.4;

pub(super) fn white(width: u32, height: u32) -> Pixmap {
    let mut pixmap = Pixmap::new(width, height).expect("the sizes of cards and sheets are fixed");
    pixmap.fill(Color::WHITE);
    pixmap
}

/// The pixels across and down `area`, and the way from millimetres to them.
pub(super) fn grid(area: Area, scale: f32) -> (u32, u32, Transform) {
    let (width, height) = ((area.width * scale).round(), (area.height * scale).round());
    (width as u32, height as u32, Transform::from_scale(width / area.width, height / area.height))
}

/// `area` of `drawing`, at about `scale` pixels to a millimetre.
pub(super) fn render(drawing: &Drawing, area: Area, scale: f32) -> Pixmap {
    let (width, height, transform) = grid(area, scale);
    let mut pixmap = white(width, height);
    paint(&mut pixmap, &drawing.marks, transform, None);
    pixmap
}

/// A face or a back, with its bleed.
pub(super) fn render_card(drawing: &Drawing, format: Format) -> Pixmap {
    let area = format.with_bleed();
    let (width, height, transform) = grid(area, format.scale());
    let mut pixmap = white(width, height);
    if let Some(Colour([red, green, blue])) = drawing.ground {
        pixmap.fill(Color::from_rgba8(red, green, blue, u8::MAX));
    }
    let ((x, y), scale) = (CARD.centre(), format.face_scale());
    let corner = transform.pre_translate(x - x * scale - area.x, y - y * scale - area.y);
    paint(&mut pixmap, &drawing.marks, corner.pre_scale(scale, scale), None);
    pixmap
}

/// In RGB, as Tabletop Simulator asks, and marked with `scale`, its pixels to a millimetre.
pub(super) fn png(pixmap: &Pixmap, scale: f32) -> Result<Vec<u8>, String> {
    let mut rgb = Vec::with_capacity(pixmap.pixels().len() * 3);
    for pixel in pixmap.data().chunks_exact(4) {
        rgb.extend_from_slice(&pixel[..3]);
    }
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, pixmap.width(), pixmap.height());
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Fast);
    let per_metre = (scale * 1000.0).round() as u32;
    let unit = png::Unit::Meter;
    encoder.set_pixel_dims(Some(png::PixelDimensions { xppu: per_metre, yppu: per_metre, unit }));
    let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(&rgb));
    written.map(|()| file).map_err(|error| error.to_string())
}

fn paint(pixmap: &mut Pixmap, marks: &[Mark], transform: Transform, clip: Option<&Mask>) {
    for mark in marks {
        match mark {
            Mark::Fill(path, colour) => {
                pixmap.fill_path(path, &solid(*colour), FillRule::Winding, transform, clip);
            }
            Mark::Stroke(path, colour, width) => {
                let (line_cap, line_join) = (LineCap::Round, LineJoin::Round);
                let stroke = Stroke { width: *width, line_cap, line_join, ..Stroke::default() };
                pixmap.stroke_path(path, &solid(*colour), &stroke, transform, clip);
            }
            Mark::Text(run) => text(pixmap, run, transform, clip),
            Mark::Art(picture) => art(pixmap, picture, transform, clip),
            Mark::Moved(inner, marks) => paint(pixmap, marks, transform.pre_concat(*inner), clip),
            Mark::Clipped(path, marks) => {
                let mask = match clip.cloned() {
                    Some(mut mask) => {
                        mask.intersect_path(path, FillRule::Winding, true, transform);
                        Some(mask)
                    }
                    None => Mask::new(pixmap.width(), pixmap.height()).map(|mut mask| {
                        mask.fill_path(path, FillRule::Winding, true, transform);
                        mask
                    }),
                };
                paint(pixmap, marks, transform, mask.as_ref());
            }
        }
    }
}

fn solid(Colour([red, green, blue]): Colour) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, u8::MAX);
    paint
}

fn text(pixmap: &mut Pixmap, run: &Run, transform: Transform, clip: Option<&Mask>) {
    let scale = run.size / run.typeface.face.units_per_em() as f32;
    let (mut x, y) = run.start;
    for glyph in &run.glyphs {
        if let Some(path) = outline(run.typeface, glyph.id) {
            let (right, up) = glyph.offset;
            let place = transform.pre_translate(x + run.size * right, y - run.size * up);
            let place = place.pre_scale(scale, -scale);
            pixmap.fill_path(&path, &solid(run.colour), FillRule::Winding, place, clip);
        }
        x += run.size * glyph.advance;
    }
}

pub(super) fn art(pixmap: &mut Pixmap, art: &Art, transform: Transform, clip: Option<&Mask>) {
    match &art.picture {
        Picture::Svg(tree) => {
            let Some(mut layer) = Pixmap::new(pixmap.width(), pixmap.height()) else { return };
            resvg::render(tree, transform, &mut layer.as_mut());
            let paint = PixmapPaint::default();
            pixmap.draw_pixmap(0, 0, layer.as_ref(), &paint, Transform::identity(), clip);
        }
        Picture::Raster(raster) => {
            let shown = transform.get_scale().0 * raster.width.min(raster.height) as f32;
            let Some(pixels) = raster.pixels(shown as u32) else { return };
            let place = transform.pre_scale(
                raster.width as f32 / pixels.width() as f32,
                raster.height as f32 / pixels.height() as f32,
            );
            let paint = PixmapPaint { quality: FilterQuality::Bilinear, ..PixmapPaint::default() };
            pixmap.draw_pixmap(0, 0, pixels.as_ref(), &paint, place, clip);
        }
    }
}

/// In the font's own units. `None` for a space.
pub(super) fn outline(typeface: &Typeface, glyph: u16) -> Option<Path> {
    let mut outline = Outline(PathBuilder::new());
    typeface.face.outline_glyph(GlyphId(glyph), &mut outline);
    outline.0.finish()
}

struct Outline(PathBuilder);

impl OutlineBuilder for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
