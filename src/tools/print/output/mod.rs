//! Drawn cards as a PDF, as images, and for Tabletop Simulator.

mod effects;
mod files;
mod format;
mod margins;
mod pdf;
mod raster;
mod save;
mod tts;

pub(crate) use format::{Format, Paper};
