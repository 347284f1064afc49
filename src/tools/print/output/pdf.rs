//! Pages of nine cards. Each drawing is stored once, however many copies there are.

use std::sync::Arc;

use krilla::Document;
use krilla::color::rgb;
use krilla::geom::{Path, PathBuilder, Point, Size, Transform};
use krilla::graphic::Graphic;
use krilla::image::Image;
use krilla::metadata::Metadata;
use krilla::page::PageSettings;
use krilla::paint::{Fill, FillRule, LineCap, LineJoin, Stroke};
use krilla::surface::Surface;
use krilla::text::{GlyphId, KrillaGlyph};
use krilla_svg::{SurfaceExt, SvgSettings};
use resvg::tiny_skia::{self, PathSegment};
use rustc_hash::FxHashMap;

use super::effects::{self, Window};
use crate::tools::print::draw::{
    Area, Art, CARD, Colour, Drawing, Encoding, FADED, Font, INK, Mark, PT, Picture, Shape, Style,
    label,
};
use crate::tools::print::set::{CardSet, Printed};

#[derive(Clone, Copy)]
pub(crate) enum Paper {
    A4,
    Letter,
}

const ACROSS: usize = 3;
const PER_PAGE: usize = ACROSS * ACROSS;

/// The file, and its number of pages.
pub(super) fn write(set: &CardSet, paper: Paper, backs: bool) -> Result<(Vec<u8>, usize), String> {
    let (width, height) = match paper {
        Paper::A4 => (210.0, 297.0),
        Paper::Letter => (215.9, 279.4),
    };
    let (across, down) = (CARD.width * ACROSS as f32, CARD.height * ACROSS as f32);
    // In the very middle, so that the two sides of a sheet agree.
    let grid = Area::around(width / 2.0, height / 2.0, across, down);
    let slot = |column: usize, row: usize| {
        (grid.x + CARD.width * column as f32, grid.y + CARD.height * row as f32)
    };
    let fonts = Font::ALL.iter().map(|font| krilla::text::Font::new(font.data().into(), 0));
    let mut writer = Writer {
        document: Document::new(),
        size: Size::from_wh(width / PT, height / PT).ok_or("the paper has no size")?,
        painter: Painter {
            fonts: fonts.collect::<Option<_>>().ok_or("a built-in font is damaged")?,
            images: FxHashMap::default(),
        },
        graphics: FxHashMap::default(),
        pages: 0,
    };
    let copies = set.cards.iter().flat_map(|card| std::iter::repeat_n(card, card.entry.copies));
    let copies: Vec<&Printed> = copies.collect();
    let sheets = copies.len().div_ceil(PER_PAGE);
    for (sheet, cards) in copies.chunks(PER_PAGE).enumerate() {
        let places = || cards.iter().enumerate().map(|(at, card)| (card, at % ACROSS, at / ACROSS));
        let caption = format!("Sheet {} of {sheets} · Print at actual size", sheet + 1);
        let fronts = places().map(|(card, column, row)| (&card.face, slot(column, row)));
        writer.page(fronts, &margins(grid, &caption, set.ink_saver.then_some(cards.len())));
        if backs {
            let mirrored = places().map(|(card, column, row)| {
                (&set.backs[&card.back], slot(ACROSS - 1 - column, row))
            });
            writer.page(mirrored, &Drawing::default());
        }
    }
    if let Some(aid) = &set.aid {
        writer.page([(aid, (grid.x, grid.y))].into_iter(), &Drawing::default());
    }
    writer.document.set_metadata(Metadata::new().title("Kharnage cards".to_owned()));
    let file = writer.document.finish().map_err(|error| format!("{error:?}"))?;
    Ok((file, writer.pages))
}

/// Crop marks, and a caption up the side, where both papers have room. Cards with no border of
/// their own, if there are some, get a line to cut along.
fn margins(grid: Area, caption: &str, borderless: Option<usize>) -> Drawing {
    let mut d = Drawing::default();
    for cut in 0..=ACROSS {
        let (x, y) = (grid.x + CARD.width * cut as f32, grid.y + CARD.height * cut as f32);
        for (edge, side, out) in [(grid.y, grid.x, -1.0), (grid.bottom(), grid.right(), 1.0)] {
            d.stroke(&Shape::line((x, edge + out), (x, edge + 6.0 * out)), INK, 0.15);
            d.stroke(&Shape::line((side + out, y), (side + 6.0 * out, y)), INK, 0.15);
        }
    }
    for at in 0..borderless.unwrap_or(0) {
        let (x, y) = (CARD.width * (at % ACROSS) as f32, CARD.height * (at / ACROSS) as f32);
        let card = Area { x: grid.x + x, y: grid.y + y, ..CARD };
        d.stroke(&Shape::rect(card), Colour::hex(0xbbbbbb), 0.1);
    }
    d.at((grid.x - 3.0, grid.centre().1), 1.0, |d| {
        let (area, style) = (Area::around(0.0, 0.0, 80.0, 4.0), Style::new(Font::Regular, FADED));
        d.turned(-90.0, |d| label(d, "caption", area, (style, 7.0..7.0), caption));
    });
    d
}

struct Writer {
    document: Document,
    size: Size,
    painter: Painter,
    /// By the address of their drawing, which outlives the writer.
    graphics: FxHashMap<*const Drawing, Graphic>,
    pages: usize,
}

impl Writer {
    fn page<'a>(&mut self, cards: impl Iterator<Item = (&'a Drawing, (f32, f32))>, over: &Drawing) {
        let mut page = self.document.start_page_with(PageSettings::new(self.size));
        let mut surface = page.surface();
        surface.push_transform(&Transform::from_scale(1.0 / PT, 1.0 / PT));
        for (drawing, (x, y)) in cards {
            let graphic = self.graphics.entry(drawing).or_insert_with(|| {
                let mut builder = surface.stream_builder();
                self.painter.paint(&mut builder.surface(), &drawing.marks, Window::card());
                Graphic::new(builder.finish(), false)
            });
            surface.push_transform(&Transform::from_translate(x, y));
            surface.draw_graphic(graphic.clone());
            surface.pop();
        }
        self.painter.paint(&mut surface, &over.marks, Window::card());
        surface.pop();
        self.pages += 1;
    }
}

struct Painter {
    fonts: Vec<krilla::text::Font>,
    /// By the art's version.
    images: FxHashMap<u64, Option<Image>>,
}

impl Painter {
    fn paint(&mut self, surface: &mut Surface, marks: &[Mark], window: Window) {
        let rgb = |Colour([red, green, blue])| rgb::Color::new(red, green, blue).into();
        let fill = |surface: &mut Surface, colour| {
            surface.set_stroke(None);
            surface.set_fill(Some(Fill { paint: rgb(colour), ..Fill::default() }));
        };
        for mark in marks {
            match mark {
                Mark::Fill(path, colour) => {
                    fill(surface, *colour);
                    convert(path).inspect(|path| surface.draw_path(path));
                }
                Mark::Stroke(path, colour, width) => {
                    surface.set_fill(None);
                    surface.set_stroke(Some(Stroke {
                        paint: rgb(*colour),
                        width: *width,
                        line_cap: LineCap::Round,
                        line_join: LineJoin::Round,
                        ..Stroke::default()
                    }));
                    convert(path).inspect(|path| surface.draw_path(path));
                }
                Mark::Text(run) => {
                    fill(surface, run.colour);
                    let glyphs = run.glyphs.iter().map(|glyph| {
                        let (id, (x, y)) = (GlyphId::new(glyph.id.into()), glyph.offset);
                        KrillaGlyph::new(id, glyph.advance, x, y, 0.0, glyph.text.clone(), None)
                    });
                    let glyphs: Vec<_> = glyphs.collect();
                    let start = Point::from_xy(run.start.0, run.start.1);
                    let font = self.fonts[run.font as usize].clone();
                    surface.draw_glyphs(start, &glyphs, font, &run.text, run.size, false);
                }
                Mark::Art(art) => self.art(surface, art, window),
                Mark::Moved(t, marks) => {
                    push_transform(surface, *t);
                    self.paint(surface, marks, window.moved(*t));
                    surface.pop();
                }
                Mark::Clipped(path, marks) => {
                    let window = window.clipped(path);
                    let Some(path) = convert(path) else { continue };
                    surface.push_clip_path(&path, &FillRule::NonZero);
                    self.paint(surface, marks, window);
                    surface.pop();
                }
            }
        }
    }

    fn art(&mut self, surface: &mut Surface, art: &Arc<Art>, window: Window) {
        match &art.picture {
            Picture::Svg(tree) if effects::has_any(tree.root()) => {
                let Some((pixels, place)) = effects::render(tree, window) else { return };
                let (width, height) = (pixels.width(), pixels.height());
                let Some(size) = Size::from_wh(width as f32, height as f32) else { return };
                push_transform(surface, place);
                surface
                    .draw_image(Image::from_rgba8(effects::straight(pixels), width, height), size);
                surface.pop();
            }
            Picture::Svg(tree) => {
                // As a font, text with an outline is not painted as it is in the PNG.
                let settings = SvgSettings { embed_text: false, ..SvgSettings::default() };
                let size = Size::from_wh(tree.size().width(), tree.size().height());
                size.and_then(|size| surface.draw_svg(tree, size, settings));
            }
            Picture::Raster(raster) => {
                let image = self.images.entry(art.version).or_insert_with(|| {
                    let data = || raster.data.clone().into();
                    let as_it_is = match raster.encoding {
                        Encoding::Png => Image::from_png(data(), true),
                        Encoding::Jpeg => Image::from_jpeg(data(), true),
                    };
                    as_it_is.ok().or_else(|| {
                        let pixels = raster.pixels(u32::MAX)?;
                        let (width, height) = (pixels.width(), pixels.height());
                        Some(Image::from_rgba8(pixels.take_demultiplied(), width, height))
                    })
                });
                let size = Size::from_wh(raster.width as f32, raster.height as f32);
                let Some((image, size)) = image.clone().zip(size) else { return };
                surface.draw_image(image, size);
            }
        }
    }
}

fn push_transform(surface: &mut Surface, t: tiny_skia::Transform) {
    surface.push_transform(&Transform::from_row(t.sx, t.ky, t.kx, t.sy, t.tx, t.ty));
}

/// To a thousandth of a unit: further digits are never seen, and would double the file.
fn convert(path: &tiny_skia::Path) -> Option<Path> {
    let r = |value: f32| (value * 1000.0).round() / 1000.0;
    let mut built = PathBuilder::new();
    for segment in path.segments() {
        match segment {
            PathSegment::MoveTo(p) => built.move_to(r(p.x), r(p.y)),
            PathSegment::LineTo(p) => built.line_to(r(p.x), r(p.y)),
            PathSegment::QuadTo(a, p) => built.quad_to(r(a.x), r(a.y), r(p.x), r(p.y)),
            PathSegment::CubicTo(a, b, p) => {
                built.cubic_to(r(a.x), r(a.y), r(b.x), r(b.y), r(p.x), r(p.y));
            }
            PathSegment::Close => built.close(),
        }
    }
    built.finish()
}
