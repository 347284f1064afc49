//! Drawn cards as a PDF, as images, as SVG, and for Tabletop Simulator.

mod effects;
mod files;
mod format;
mod margins;
mod pdf;
mod raster;
mod save;
mod svg;
mod tts;

pub(crate) use format::{Format, Paper};
pub(super) use svg::svg;
