//! The files that a set of cards can be written as.

use std::path::Path;

use rayon::prelude::*;

use super::format::{Format, Paper};
use super::save::{save, save_in};
use super::{pdf, raster, tts};
use crate::base::Diagnostic;
use crate::project::write::Outputs;
use crate::tools::print::cards::{AID, AID_KEY};
use crate::tools::print::draw::Drawing;
use crate::tools::print::set::CardSet;

impl CardSet {
    /// Returns the number of pages.
    pub fn write_pdf(
        &self,
        outputs: &Outputs,
        path: &Path,
        paper: Paper,
        format: Format,
        backs: bool,
    ) -> Result<usize, Diagnostic> {
        let written = pdf::write(self, paper, format, backs);
        let pages = written.as_ref().map_or(0, |(_, pages)| *pages);
        save(outputs, path, written.map(|(file, _)| file)).map(|()| pages)
    }

    /// Returns the number of images.
    pub fn write_images(
        &self,
        outputs: &Outputs,
        folder: &Path,
        format: Format,
        backs: bool,
    ) -> Result<usize, Diagnostic> {
        let faces = self.cards.iter().map(|card| (&card.entry.key, &card.face));
        let images: Vec<_> = faces.chain(self.backs.iter().filter(|_| backs)).collect();
        let write = |key: &str, pixels, scale| {
            save_in(outputs, folder, &format!("{key}.png"), raster::png(&pixels, scale))
        };
        let card = |&(key, drawing): &(&String, &Drawing)| {
            write(key, raster::render_card(drawing, format), format.scale())
        };
        images.par_iter().map(card).find_first(Result::is_err).transpose()?;
        if let Some(aid) = &self.aid {
            let scale = format.page_scale();
            write(AID_KEY, raster::render(aid, AID, scale), scale)?;
        }
        Ok(images.len() + usize::from(self.aid.is_some()))
    }

    /// Returns the number of deck sheets.
    pub fn write_tts(&self, outputs: &Outputs, folder: &Path) -> Result<usize, Diagnostic> {
        tts::write(self, outputs, folder)
    }
}
