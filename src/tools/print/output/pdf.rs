//! Pages of cards. Each drawing is stored once, however many copies there are.

use std::sync::Arc;

use krilla::Document;
use krilla::color::rgb;
use krilla::geom::{Path, PathBuilder, Point, Rect, Size, Transform};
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
use super::format::{Format, Paper, Sheet};
use super::margins;
use crate::language::say;
use crate::tools::print::cards::AID;
use crate::tools::print::draw::{
    Area, Art, CARD, Colour, Drawing, Encoding, Mark, PT, Picture, Shape, Typeface,
};
use crate::tools::print::set::{CardSet, Printed};

/// The least that the backs on a sheet reach beyond its cuts, as the second side of a page drifts.
const DRIFT: f32 = 2.0;

/// The file, and its number of pages.
pub(super) fn write(
    set: &CardSet,
    paper: Paper,
    format: Format,
    backs: bool,
) -> Result<(Vec<u8>, usize), String> {
    let sheet = &format.sheet(paper);
    let mut writer = Writer {
        document: Document::new(),
        size: Size::from_wh(sheet.page.width / PT, sheet.page.height / PT)
            .ok_or("the paper has no size")?,
        format,
        painter: Painter::default(),
        graphics: FxHashMap::default(),
        pages: 0,
    };
    let copies = set.cards.iter().flat_map(|card| std::iter::repeat_n(card, card.entry.copies));
    let copies: Vec<&Printed> = copies.collect();
    let sheets = copies.chunks(sheet.columns * sheet.rows);
    let (total, is_sheet) = (sheets.len(), paper != Paper::Card);
    for (number, cards) in (1..).zip(sheets) {
        let places =
            || (0..).zip(cards).map(|(at, card)| (card, at % sheet.columns, at / sheet.columns));
        let mut over = Drawing::new(&set.theme);
        if is_sheet {
            let caption = say!(set.language, "sheet-caption", n = number, total = total);
            margins::draw(&mut over, sheet, format.bleed, (cards.len(), set.ink_saver), &caption);
        }
        let fronts = places().map(|(card, column, row)| (&card.face, sheet.place(column, row)));
        writer.cards(sheet, &fronts.collect::<Vec<_>>(), 0.0, &over);
        if backs {
            let mirrored = places().map(|(card, column, row)| {
                (&set.backs[&card.back], sheet.place(sheet.columns - 1 - column, row))
            });
            let drift = if is_sheet { (DRIFT - format.bleed).max(0.0) } else { 0.0 };
            writer.cards(sheet, &mirrored.collect::<Vec<_>>(), drift, &Drawing::default());
        }
    }
    if let Some(aid) = set.aid.as_ref().filter(|_| is_sheet) {
        writer.aid(sheet, aid);
    }
    let metadata = Metadata::new().title(say!(set.language, "document-title"));
    writer.document.set_metadata(metadata.language(set.language.code().to_string()));
    let file = writer.document.finish().map_err(|error| format!("{error:?}"))?;
    match writer.painter.fonts.values().all(Option::is_some) {
        true => Ok((file, writer.pages)),
        false => Err("a font is damaged".to_owned()),
    }
}

struct Writer {
    document: Document,
    size: Size,
    format: Format,
    painter: Painter,
    /// By the address of their drawing, which outlives the writer.
    graphics: FxHashMap<*const Drawing, Graphic>,
    pages: usize,
}

impl Writer {
    /// A page of cards, each in its place, with `drift` more bleed where no other card lies.
    fn cards(&mut self, sheet: &Sheet, cards: &[(&Drawing, Area)], drift: f32, over: &Drawing) {
        let Format { bleed, .. } = self.format;
        let points =
            |it: Area| Rect::from_xywh(it.x / PT, it.y / PT, it.width / PT, it.height / PT);
        let settings = PageSettings::new(self.size)
            .with_trim_box(points(sheet.grid.inset(bleed, bleed)))
            .with_bleed_box(points(sheet.grid.inset(-drift, -drift)));
        let mut page = self.document.start_page_with(settings);
        let mut surface = page.surface();
        surface.push_transform(&Transform::from_scale(1.0 / PT, 1.0 / PT));
        let mut under = Drawing::default();
        // Corners, then sides, then the places themselves, so that no colour covers a nearer one.
        let mut reaches = vec![(drift, drift), (drift, 0.0), (0.0, drift), (0.0, 0.0)];
        reaches.dedup();
        for (across, down) in reaches {
            for (drawing, place) in cards {
                if let Some(ground) = drawing.ground {
                    under.fill(&Shape::rect(place.inset(-across, -down)), ground);
                }
            }
        }
        let window = Window::new(CARD, self.format.scale());
        self.painter.paint(&mut surface, &under.marks, window);
        for &(drawing, place) in cards {
            let graphic = self.graphics.entry(drawing).or_insert_with(|| {
                let mut builder = surface.stream_builder();
                self.painter.paint(&mut builder.surface(), &drawing.marks, window);
                Graphic::new(builder.finish(), false)
            });
            let ((x, y), scale) = (place.centre(), self.format.face_scale());
            let corner = Area::around(x, y, CARD.width * scale, CARD.height * scale);
            surface
                .push_transform(&Transform::from_row(scale, 0.0, 0.0, scale, corner.x, corner.y));
            surface.draw_graphic(graphic.clone());
            surface.pop();
        }
        self.painter.paint(&mut surface, &over.marks, window);
        surface.pop();
        self.pages += 1;
    }

    fn aid(&mut self, sheet: &Sheet, aid: &Drawing) {
        let mut page = self.document.start_page_with(PageSettings::new(self.size));
        let (mut surface, (x, y)) = (page.surface(), sheet.page.centre());
        let Area { x, y, .. } = Area::around(x, y, AID.width, AID.height);
        surface.push_transform(&Transform::from_row(1.0 / PT, 0.0, 0.0, 1.0 / PT, x / PT, y / PT));
        self.painter.paint(&mut surface, &aid.marks, Window::new(AID, self.format.page_scale()));
        surface.pop();
        self.pages += 1;
    }
}

#[derive(Default)]
struct Painter {
    /// `None` for one that cannot be read.
    fonts: FxHashMap<*const Typeface, Option<krilla::text::Font>>,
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
                    let load = || krilla::text::Font::new(run.typeface.data.into(), 0);
                    let font = self.fonts.entry(run.typeface).or_insert_with(load).clone();
                    let Some(font) = font else { continue };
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
