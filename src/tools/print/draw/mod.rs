//! Colours, shapes, text and pictures, as marks that every output can paint.

mod colour;
mod drawing;
mod figure;
mod font;
mod icons;
mod jpeg;
mod picture;
pub(super) mod scene;
mod text;
mod theme;

pub(super) use colour::{CREAM, Colour, FADED, INK, Palette, WHITE};
pub(super) use drawing::{Area, CARD, Drawing, Flaw, Mark, Shape};
pub(super) use figure::figure;
pub(super) use font::{Font, Fonts, PT, Run, Typeface};
pub(super) use icons::{Icon, SHIELD};
pub(super) use picture::{Art, Encoding, MOST_PIXELS, OTHER_KIND, Picture, Raster, measure};
pub(super) use scene::Arms;
pub(super) use text::{Align, Flow, Paragraph, SMALLEST, Style, label};
pub(super) use theme::Theme;
