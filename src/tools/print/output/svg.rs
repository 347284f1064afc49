//! Drawings as SVG, for a browser.
//!
//! Text is written as outlines and art as pixels, so a file holds nothing that a user wrote: no
//! script or link in a name or in SVG art can reach a page.

use std::fmt::Write;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use libjpeg_turbo_rs::{PixelFormat, Subsampling};
use resvg::tiny_skia::{Path, PathSegment, Pixmap, Transform};

use super::raster;
use crate::tools::print::draw::{Area, Art, Drawing, Mark, Run, Typeface};

/// Pixels of art to a millimetre: enough for a card that fills a screen.
const ART_SCALE: f32 = 10.0;
const LONGEST_ART: f32 = 1400.0;

pub(crate) fn svg(drawing: &Drawing, area: Area) -> String {
    let mut writer = Writer::default();
    writer.marks(&drawing.marks, 1.0);
    let (Writer { body, shapes, .. }, Area { x, y, width, height }) = (writer, area);
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='{x} {y} {width} {height}' \
         stroke-linecap='round' stroke-linejoin='round'><defs>{shapes}</defs>{body}</svg>"
    )
}

#[derive(Default)]
struct Writer {
    body: String,
    /// The glyphs and the clips, each under an id.
    shapes: String,
    glyphs: Vec<(&'static Typeface, u16)>,
    clips: usize,
}

impl Writer {
    /// `scale` is the millimetres to a unit.
    fn marks(&mut self, marks: &[Mark], scale: f32) {
        for mark in marks {
            let _ = match mark {
                Mark::Fill(path, colour) => {
                    write!(self.body, "<path fill='{colour}' d='{}'/>", data(path, scale))
                }
                Mark::Stroke(path, colour, width) => write!(
                    self.body,
                    "<path fill='none' stroke='{colour}' stroke-width='{width}' d='{}'/>",
                    data(path, scale)
                ),
                Mark::Text(run) => self.text(run),
                Mark::Art(art) => self.art(art, scale),
                Mark::Moved(moved @ Transform { sx, kx, ky, sy, tx, ty }, marks) => {
                    let _ =
                        write!(self.body, "<g transform='matrix({sx} {ky} {kx} {sy} {tx} {ty})'>");
                    self.marks(marks, scale * moved.get_scale().0);
                    write!(self.body, "</g>")
                }
                Mark::Clipped(path, marks) => {
                    self.clips += 1;
                    let (id, path) = (self.clips, data(path, scale));
                    let _ =
                        write!(self.shapes, "<clipPath id='c{id}'><path d='{path}'/></clipPath>");
                    let _ = write!(self.body, "<g clip-path='url(#c{id})'>");
                    self.marks(marks, scale);
                    write!(self.body, "</g>")
                }
            };
        }
    }

    fn text(&mut self, run: &Run) -> std::fmt::Result {
        let (em, (left, base), colour) =
            (run.typeface.face.units_per_em() as f32, run.start, run.colour);
        let scale = run.size / em;
        write!(
            self.body,
            "<g fill='{colour}' transform='matrix({scale} 0 0 -{scale} {left} {base})'>"
        )?;
        let mut pen = 0.0;
        for glyph in &run.glyphs {
            let (id, (right, up)) = (self.glyph(run.typeface, glyph.id), glyph.offset);
            write!(self.body, "<use href='#g{id}' x='{:.0}'", (pen + right) * em)?;
            if up != 0.0 {
                write!(self.body, " y='{:.0}'", up * em)?;
            }
            self.body.push_str("/>");
            pen += glyph.advance;
        }
        write!(self.body, "</g>")
    }

    fn glyph(&mut self, typeface: &'static Typeface, glyph: u16) -> usize {
        let is_it = |known: &(&Typeface, u16)| known.1 == glyph && std::ptr::eq(known.0, typeface);
        self.glyphs.iter().position(is_it).unwrap_or_else(|| {
            let id = self.glyphs.len();
            let path = raster::outline(typeface, glyph).map(|path| data(&path, 0.0));
            let _ = write!(self.shapes, "<path id='g{id}' d='{}'/>", path.unwrap_or_default());
            self.glyphs.push((typeface, glyph));
            id
        })
    }

    fn art(&mut self, art: &Art, scale: f32) -> std::fmt::Result {
        let (width, height) = art.size();
        let scale = (scale * ART_SCALE).min(LONGEST_ART / width.max(height));
        let [across, down] = [width, height].map(|side| (side * scale).ceil().max(1.0));
        let Some(mut pixmap) = Pixmap::new(across as u32, down as u32) else { return Ok(()) };
        raster::art(&mut pixmap, art, Transform::from_scale(across / width, down / height), None);
        let Some((kind, file)) = packed(&pixmap) else { return Ok(()) };
        write!(
            self.body,
            "<image width='{width}' height='{height}' preserveAspectRatio='none' \
             href='data:image/{kind};base64,{}'/>",
            STANDARD.encode(file)
        )
    }
}

/// As a JPEG, unless some of it lets the card show through.
fn packed(pixmap: &Pixmap) -> Option<(&'static str, Vec<u8>)> {
    if pixmap.pixels().iter().any(|pixel| pixel.alpha() < 250) {
        return Some(("png", pixmap.encode_png().ok()?));
    }
    let (width, height) = (pixmap.width() as usize, pixmap.height() as usize);
    let (format, sampling) = (PixelFormat::Rgba, Subsampling::S420);
    let file = libjpeg_turbo_rs::compress(pixmap.data(), width, height, format, 85, sampling);
    Some(("jpeg", file.ok()?))
}

/// The `d` of a path, with as many decimals as can be seen at that scale.
fn data(path: &Path, scale: f32) -> String {
    let fineness = match scale {
        0.0 => 1.0,
        ..=2.0 => 100.0,
        _ => 1000.0,
    };
    let mut data = String::new();
    for segment in path.segments() {
        let (letter, points) = match segment {
            PathSegment::MoveTo(to) => ('M', &[to][..]),
            PathSegment::LineTo(to) => ('L', &[to][..]),
            PathSegment::QuadTo(by, to) => ('Q', &[by, to][..]),
            PathSegment::CubicTo(first, second, to) => ('C', &[first, second, to][..]),
            PathSegment::Close => ('Z', &[][..]),
        };
        data.push(letter);
        for (at, number) in points.iter().flat_map(|point| [point.x, point.y]).enumerate() {
            let gap = if at == 0 { "" } else { " " };
            let _ = write!(data, "{gap}{}", (number * fineness).round() / fineness);
        }
    }
    data
}
