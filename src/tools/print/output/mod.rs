//! Drawn cards as a PDF, as images, and for Tabletop Simulator.

mod effects;
mod files;
mod pdf;
mod raster;
mod save;
mod tts;

pub(crate) use pdf::Paper;
