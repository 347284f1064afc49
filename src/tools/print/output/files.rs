//! The files that a set of cards can be written as.

use std::path::Path;

use rayon::prelude::*;

use super::pdf::{self, Paper};
use super::save::{save, save_in};
use super::{raster, tts};
use crate::base::Diagnostic;
use crate::project::write::Outputs;
use crate::tools::print::cards::{AID, AID_KEY};
use crate::tools::print::draw::{CARD, Drawing};
use crate::tools::print::set::CardSet;

impl CardSet {
    /// Returns the number of pages.
    pub fn write_pdf(
        &self,
        outputs: &Outputs,
        path: &Path,
        paper: Paper,
        backs: bool,
    ) -> Result<usize, Diagnostic> {
        let written = pdf::write(self, paper, backs);
        let pages = written.as_ref().map_or(0, |(_, pages)| *pages);
        save(outputs, path, written.map(|(file, _)| file)).map(|()| pages)
    }

    /// Returns the number of images.
    pub fn write_images(
        &self,
        outputs: &Outputs,
        folder: &Path,
        backs: bool,
    ) -> Result<usize, Diagnostic> {
        let faces = self.cards.iter().map(|card| (&card.entry.key[..], &card.face, CARD));
        let backs = self.backs.iter().filter(|_| backs).map(|(key, back)| (&key[..], back, CARD));
        let aid = self.aid.iter().map(|aid| (AID_KEY, aid, AID));
        let images: Vec<_> = faces.chain(backs).chain(aid).collect();
        let write = |&(key, drawing, area): &(&str, &Drawing, _)| {
            let pixels = raster::render(drawing, area, raster::PRINT_SCALE);
            save_in(outputs, folder, &format!("{key}.png"), raster::png(&pixels))
        };
        images.par_iter().map(write).find_first(Result::is_err).transpose()?;
        Ok(images.len())
    }

    /// Returns the number of deck sheets.
    pub fn write_tts(&self, outputs: &Outputs, folder: &Path) -> Result<usize, Diagnostic> {
        tts::write(self, outputs, folder)
    }
}
