//! A card's art as it is held for drawing. An image is checked before anything unpacks it.

use std::io::Cursor;
use std::sync::Arc;

use imagesize::ImageType;
use resvg::tiny_skia::{IntSize, Pixmap};
use resvg::usvg::Tree;
use serde::{Serialize, Serializer};
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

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

/// An image that is known to unpack.
pub(crate) struct Raster {
    pub encoding: Encoding,
    pub data: Arc<Vec<u8>>,
    pub width: u32,
    pub height: u32,
    /// How a camera says that it is to be turned: 1 to 8, as in EXIF.
    pub orientation: u8,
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
            Picture::Raster(r) if r.orientation > 4 => (r.height as f32, r.width as f32),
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
    let size = imagesize::blob_size(data).map_err(|_| damaged("its header is cut short"))?;
    let (width, height) = (size.width as u64, size.height as u64);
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
    pub fn new(data: Arc<Vec<u8>>) -> Result<Raster, String> {
        let (encoding, pixels) = measure(&data)?;
        let (pixmap, orientation) = unpack(encoding, &data, pixels)?;
        let (width, height) = (pixmap.width(), pixmap.height());
        // A PDF takes a JPEG as it is, but packs a PNG again, pixel by pixel.
        if encoding == Encoding::Jpeg || width.min(height) < 2 * ENOUGH_PIXELS {
            return Ok(Raster { encoding, data, width, height, orientation });
        }
        let small = shrunk(pixmap, ENOUGH_PIXELS);
        let data = Arc::new(small.encode_png().map_err(damaged)?);
        Ok(Raster { encoding, data, width: small.width(), height: small.height(), orientation })
    }

    /// Halved while it keeps `least` pixels each way, since sampling a far larger image is grainy.
    pub fn pixels(&self, least: u32) -> Option<Pixmap> {
        let (pixmap, _) = unpack(self.encoding, &self.data, MOST_PIXELS).ok()?;
        Some(shrunk(pixmap, least.max(1)))
    }

    /// From its stored pixels to the picture the right way up, as the rows of a matrix.
    pub fn upright(&self) -> [f32; 6] {
        let (w, h) = (self.width as f32, self.height as f32);
        match self.orientation {
            2 => [-1.0, 0.0, 0.0, 1.0, w, 0.0],
            3 => [-1.0, 0.0, 0.0, -1.0, w, h],
            4 => [1.0, 0.0, 0.0, -1.0, 0.0, h],
            5 => [0.0, 1.0, 1.0, 0.0, 0.0, 0.0],
            6 => [0.0, 1.0, -1.0, 0.0, h, 0.0],
            7 => [0.0, -1.0, -1.0, 0.0, h, w],
            8 => [0.0, -1.0, 1.0, 0.0, 0.0, w],
            _ => [1.0, 0.0, 0.0, 1.0, 0.0, 0.0],
        }
    }
}

fn unpack(encoding: Encoding, data: &[u8], most_pixels: u64) -> Result<(Pixmap, u8), String> {
    if encoding == Encoding::Png {
        return Ok((Pixmap::decode_png(data).map_err(damaged)?, 1));
    }
    let options = DecoderOptions::default().jpeg_set_out_colorspace(ColorSpace::RGBA);
    let mut decoder = JpegDecoder::new_with_options(Cursor::new(data), options);
    decoder.decode_headers().map_err(damaged)?;
    let size = decoder.info().map(|info| (u32::from(info.width), u32::from(info.height)));
    let size = size.filter(|&(width, height)| u64::from(width) * u64::from(height) <= most_pixels);
    let size = size.and_then(|(width, height)| IntSize::from_wh(width, height));
    let size = size.ok_or_else(|| damaged("its headers disagree on its size"))?;
    let orientation = decoder.exif().and_then(|exif| orientation(exif)).unwrap_or(1);
    let pixmap = Pixmap::from_vec(decoder.decode().map_err(damaged)?, size);
    Ok((pixmap.ok_or_else(|| damaged("its colours are of an unknown kind"))?, orientation))
}

/// The value of that tag in the first directory of EXIF data.
fn orientation(exif: &[u8]) -> Option<u8> {
    const TAG: usize = 0x0112;
    let number = |at: usize, length: usize| {
        let bytes = exif.get(at..)?.get(..length)?.iter().map(|&byte| usize::from(byte));
        let join = |n, byte| n << 8 | byte;
        Some(if exif.starts_with(b"II") { bytes.rev().fold(0, join) } else { bytes.fold(0, join) })
    };
    let directory = number(4, 4)?;
    let mut entries = (0..number(directory, 2)?).map(|entry| directory + 2 + 12 * entry);
    let value = number(entries.find(|&at| number(at, 2) == Some(TAG))? + 8, 2)?;
    (1..=8).contains(&value).then_some(value as u8)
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

    #[test]
    fn a_camera_s_orientation_is_read_in_both_byte_orders() {
        assert_eq!(
            orientation(b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0"),
            Some(6)
        );
        assert_eq!(
            orientation(b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x08\0\0"),
            Some(8)
        );
        assert_eq!(orientation(b"MM\0*\xff\xff\xff\xff"), None);
    }
}
