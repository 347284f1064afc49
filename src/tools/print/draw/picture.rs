//! A card's art as it is held for drawing. An image is checked before anything unpacks it.

use std::sync::Arc;

use imagesize::ImageType;
use resvg::tiny_skia::Pixmap;
use resvg::usvg::Tree;
use serde::{Serialize, Serializer};

use super::jpeg;

/// The most pixels in one piece of art. Unpacked, they take 100 MB.
pub(crate) const MOST_PIXELS: u64 = 25_000_000;
/// A PNG is halved while that leaves this many pixels each way: 300 dpi across a card.
const ENOUGH_PIXELS: u32 = 700;

pub(crate) const OTHER_KIND: &str = "art is a PNG, a JPEG, or an SVG that holds only those";

pub(crate) struct Art {
    pub picture: Picture,
    /// Of every file that it is made from.
    pub version: u64,
    /// The characters of an SVG's text that the font lacks.
    pub lacking: Vec<char>,
}

pub(crate) enum Picture {
    Svg(Box<Tree>),
    Raster(Raster),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Encoding {
    Png,
    Jpeg,
}

/// An image that is known to unpack, the right way up.
pub(crate) struct Raster {
    pub encoding: Encoding,
    pub data: Arc<Vec<u8>>,
    /// The size at which it is drawn. `data` may have fewer pixels.
    pub width: u32,
    pub height: u32,
}

impl Serialize for Art {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u64(self.version)
    }
}

impl Art {
    pub fn size(&self) -> (f32, f32) {
        match &self.picture {
            Picture::Svg(tree) => (tree.size().width(), tree.size().height()),
            Picture::Raster(r) => (r.width as f32, r.height as f32),
        }
    }
}

/// An image's kind and number of pixels, from its header alone.
pub(crate) fn measure(data: &[u8]) -> Result<(Encoding, u64), String> {
    let encoding = match imagesize::image_type(data) {
        Ok(ImageType::Png) => Encoding::Png,
        Ok(ImageType::Jpeg) => Encoding::Jpeg,
        _ => return Err(OTHER_KIND.to_owned()),
    };
    let (width, height) = match encoding {
        Encoding::Jpeg => jpeg::size(data).map_err(damaged)?,
        Encoding::Png => {
            let size =
                imagesize::blob_size(data).map_err(|_| damaged("its header is cut short"))?;
            (size.width as u64, size.height as u64)
        }
    };
    if width * height > MOST_PIXELS {
        let most = MOST_PIXELS / 1_000_000;
        return Err(format!("it is {width} × {height} pixels, and the limit is {most} million"));
    }
    Ok((encoding, width * height))
}

fn damaged(cause: impl std::fmt::Display) -> String {
    format!("the image is damaged: {}", cause.to_string().trim())
}

impl Raster {
    /// An image that fills a card's window, with no more pixels than that needs.
    pub fn new(data: Arc<Vec<u8>>, dpi: u32) -> Result<Raster, String> {
        let enough = ENOUGH_PIXELS.max(ENOUGH_PIXELS * dpi / 300);
        let (encoding, _) = measure(&data)?;
        let pixmap = unpack(encoding, &data)?;
        let (width, height) = (pixmap.width(), pixmap.height());
        match encoding {
            // A JPEG is cheap in a PDF, so it keeps enough for a finer printer.
            Encoding::Jpeg => Ok(Raster {
                width,
                height,
                ..Raster::packed(encoding, &shrunk(pixmap, enough.max(2 * ENOUGH_PIXELS)))?
            }),
            Encoding::Png if width.min(height) < 2 * enough => {
                Ok(Raster { encoding, data, width, height })
            }
            Encoding::Png => Raster::packed(encoding, &shrunk(pixmap, enough)),
        }
    }

    /// An image with all its pixels, for an SVG, which may measure by them or show only a few.
    pub fn whole(data: Arc<Vec<u8>>) -> Result<Raster, String> {
        let (encoding, _) = measure(&data)?;
        let pixmap = unpack(encoding, &data)?;
        match encoding {
            Encoding::Jpeg => Raster::packed(encoding, &pixmap),
            Encoding::Png => {
                Ok(Raster { encoding, data, width: pixmap.width(), height: pixmap.height() })
            }
        }
    }

    fn packed(wanted: Encoding, pixmap: &Pixmap) -> Result<Raster, String> {
        let (width, height) = (pixmap.width(), pixmap.height());
        let (encoding, data) = match wanted {
            Encoding::Jpeg if width.max(height) <= jpeg::LONGEST_SIDE => {
                (wanted, jpeg::pack(pixmap)?)
            }
            _ => (Encoding::Png, pixmap.encode_png().map_err(damaged)?),
        };
        Ok(Raster { encoding, data: Arc::new(data), width, height })
    }

    /// Halved while it keeps `least` pixels each way, since sampling a far larger image is grainy.
    pub fn pixels(&self, least: u32) -> Option<Pixmap> {
        Some(shrunk(unpack(self.encoding, &self.data).ok()?, least.max(1)))
    }
}

fn unpack(encoding: Encoding, data: &[u8]) -> Result<Pixmap, String> {
    match encoding {
        Encoding::Png => Pixmap::decode_png(data).map_err(damaged),
        Encoding::Jpeg => jpeg::unpack(data, MOST_PIXELS).map_err(damaged),
    }
}

fn shrunk(mut pixmap: Pixmap, least: u32) -> Pixmap {
    while pixmap.width().min(pixmap.height()) / 2 >= least {
        let Some(mut half) = Pixmap::new(pixmap.width() / 2, pixmap.height() / 2) else { break };
        let (stride, half_stride) = (pixmap.width() as usize * 4, half.width() as usize * 4);
        let rows = half.data_mut().chunks_exact_mut(half_stride);
        for (row, pair) in rows.zip(pixmap.data().chunks_exact(2 * stride)) {
            for (at, byte) in row.iter_mut().enumerate() {
                let first = at / 4 * 8 + at % 4;
                let four = [0, 4, stride, stride + 4].map(|step| u16::from(pair[first + step]));
                *byte = (four.iter().sum::<u16>() / 4) as u8;
            }
        }
        pixmap = half;
    }
    pixmap
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_limit_on_pixels_is_read_from_the_header() {
        let header = |width: u32, height: u32| {
            let start = b"\x89PNG\r\n\x1a\n\0\0\0\x0dIHDR";
            measure(&[&start[..], &width.to_be_bytes(), &height.to_be_bytes(), &[8; 9]].concat())
        };
        assert!(header(5000, 5000).is_ok());
        assert!(header(5000, 5001).is_err_and(|cause| cause.contains("5000 × 5001")));
        assert!(header(u32::MAX, u32::MAX).is_err());
    }
}
