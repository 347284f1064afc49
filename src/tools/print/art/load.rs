//! A card's art, from a file of the project.

use std::sync::Arc;

use super::svg::{self, Reader};
use crate::tools::print::draw::{Art, Picture, Raster};
use crate::tools::print::hash::hash;

impl Art {
    /// The kind of file is told by its content, whatever its name.
    pub fn load(path: &str, read: &Reader, dpi: u32) -> Result<Art, String> {
        let data = read(path)?;
        if imagesize::image_type(&data).is_err() {
            return svg::parse(path, &data, read);
        }
        let version = hash(&data);
        Ok(Art {
            picture: Picture::Raster(Raster::new(Arc::new(data), dpi)?),
            version,
            lacking: Vec::new(),
        })
    }
}
