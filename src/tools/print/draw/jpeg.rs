//! JPEG images. PDF readers and the SVG renderer each know only some kinds, and differ on their
//! colours, so every one is unpacked here and handed on as the plainest kind.

use libjpeg_turbo_rs::{ColorSpace, Decoder, FrameHeader, PixelFormat, Subsampling};
use qcms::{DataType, Intent, Profile, Transform};
use resvg::tiny_skia::{self, IntSize, Pixmap, PixmapPaint};

/// The longest side that the SVG renderer and the PDF writer take in a JPEG.
pub(super) const LONGEST_SIDE: u32 = 1 << 14;
/// High enough that packing an image again does not show.
const QUALITY: u8 = 95;

/// From its header alone.
pub(super) fn size(data: &[u8]) -> Result<(u64, u64), String> {
    let decoder = Decoder::new_header_only(data, Default::default()).map_err(|e| e.to_string())?;
    Ok((decoder.header().width.into(), decoder.header().height.into()))
}

/// In sRGB, and turned as the camera says.
pub(super) fn unpack(data: &[u8], most_pixels: u64) -> Result<Pixmap, String> {
    let mut decoder = Decoder::new(data).map_err(|error| error.to_string())?;
    decoder.set_max_pixels(most_pixels as usize);
    let (width, height) = (decoder.header().width.into(), decoder.header().height.into());
    let size = IntSize::from_wh(width, height).ok_or("it has no pixels")?;
    let (profile, orientation) = (decoder.icc_profile().ok().flatten(), decoder.exif_orientation());
    let is_inks = matches!(decoder.jpeg_color_space(), ColorSpace::Cmyk | ColorSpace::Ycck);
    decoder.set_output_format(if is_inks { PixelFormat::Cmyk } else { PixelFormat::Rgba });
    let mut pixels = match has_usual_sampling(decoder.header()) {
        true => decoder.decode_image().map(|image| image.data),
        false => from_planes(decoder),
    }
    .map_err(|error| error.to_string())?;
    let profile = profile.unwrap_or_default();
    if is_inks {
        from_inks(&mut pixels, &profile);
    } else if let Some(transform) = to_srgb(&profile, b"RGB ", DataType::RGBA8, DataType::RGBA8) {
        transform.apply(&mut pixels);
    }
    let pixmap = Pixmap::from_vec(pixels, size).and_then(|stored| upright(stored, orientation));
    pixmap.ok_or_else(|| "its headers disagree on its size".to_owned())
}

pub(super) fn pack(pixmap: &Pixmap) -> Result<Vec<u8>, String> {
    let (width, height) = (pixmap.width() as usize, pixmap.height() as usize);
    libjpeg_turbo_rs::compress(
        pixmap.data(),
        width,
        height,
        PixelFormat::Rgba,
        QUALITY,
        Subsampling::S444,
    )
    .map_err(|error| error.to_string())
}

/// Whether only the second and third planes are coarser than the picture, and by whole steps. The
/// decoder refuses other images, or panics.
fn has_usual_sampling(header: &FrameHeader) -> bool {
    let steps: Vec<_> =
        header.components.iter().map(|c| (c.horizontal_sampling, c.vertical_sampling)).collect();
    let divides = |(x, y): (u8, u8)| steps[0].0.is_multiple_of(x) && steps[0].1.is_multiple_of(y);
    match steps[..] {
        [_, second, third] => second == third && divides(second),
        [first, second, third, black] => second == third && divides(second) && black == first,
        _ => true,
    }
}

/// Four bytes to a pixel, as the decoder would give them, each from the nearest sample.
fn from_planes(decoder: Decoder) -> libjpeg_turbo_rs::Result<Vec<u8>> {
    let space = decoder.jpeg_color_space();
    let raw = decoder.decode_raw()?;
    let widest = raw.plane_widths.iter().copied().max().unwrap_or(1);
    let tallest = raw.plane_heights.iter().copied().max().unwrap_or(1);
    let pixel = |x: usize, y: usize| {
        let [a, b, c, last] = std::array::from_fn(|at| {
            let Some(plane) = raw.planes.get(at) else { return u8::MAX };
            let (width, height) = (raw.plane_widths[at], raw.plane_heights[at]);
            plane.get(y * height / tallest * width + x * width / widest).copied().unwrap_or(0)
        });
        let (luma, blue, red) = (f32::from(a), f32::from(b) - 128.0, f32::from(c) - 128.0);
        let lights = [1.402 * red, -0.344_136 * blue - 0.714_136 * red, 1.772 * blue];
        let [red, green, blue] = lights.map(|light| (luma + light + 0.5) as u8);
        match space {
            ColorSpace::YCbCr => [red, green, blue, last],
            ColorSpace::Ycck => [!red, !green, !blue, last],
            _ => [a, b, c, last],
        }
    };
    Ok((0..raw.height).flat_map(|y| (0..raw.width).flat_map(move |x| pixel(x, y))).collect())
}

/// From a colour profile, if it is one for that kind of pixel.
fn to_srgb(profile: &[u8], space: &[u8], from: DataType, to: DataType) -> Option<Transform> {
    let profile = Some(profile).filter(|profile| profile.get(16..20) == Some(space))?;
    let mut srgb = Profile::new_sRGB();
    srgb.precache_output_transform();
    Transform::new_to(
        &*Profile::new_from_slice(profile, false)?,
        &srgb,
        from,
        to,
        Intent::Perceptual,
    )
}

/// A JPEG stores each ink the other way round, as Photoshop does: 255 is none.
fn from_inks(pixels: &mut [u8], profile: &[u8]) {
    let transform = to_srgb(profile, b"CMYK", DataType::CMYK, DataType::RGB8);
    for pixel in pixels.as_chunks_mut::<4>().0 {
        let [c, m, y, k] = pixel.map(u16::from);
        let mut lights = [c, m, y].map(|light| (light * k / 255) as u8);
        if let Some(transform) = &transform {
            transform.convert(&pixel.map(|ink| !ink), &mut lights);
        }
        *pixel = [lights[0], lights[1], lights[2], u8::MAX];
    }
}

/// `orientation` is from 1 to 8, as in EXIF.
fn upright(stored: Pixmap, orientation: Option<u8>) -> Option<Pixmap> {
    let (width, height) = (stored.width(), stored.height());
    let (w, h) = (width as f32, height as f32);
    let [sx, ky, kx, sy, tx, ty] = match orientation {
        Some(2) => [-1.0, 0.0, 0.0, 1.0, w, 0.0],
        Some(3) => [-1.0, 0.0, 0.0, -1.0, w, h],
        Some(4) => [1.0, 0.0, 0.0, -1.0, 0.0, h],
        Some(5) => [0.0, 1.0, 1.0, 0.0, 0.0, 0.0],
        Some(6) => [0.0, 1.0, -1.0, 0.0, h, 0.0],
        Some(7) => [0.0, -1.0, -1.0, 0.0, h, w],
        Some(8) => [0.0, -1.0, 1.0, 0.0, 0.0, w],
        _ => return Some(stored),
    };
    let mut turned =
        if sx == 0.0 { Pixmap::new(height, width) } else { Pixmap::new(width, height) }?;
    let turn = tiny_skia::Transform::from_row(sx, ky, kx, sy, tx, ty);
    turned.draw_pixmap(0, 0, stored.as_ref(), &PixmapPaint::default(), turn, None);
    Some(turned)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lossless_and_12_bit_images_unpack() {
        let lossless =
            libjpeg_turbo_rs::compress_lossless(&[200, 30, 60].repeat(64), 8, 8, PixelFormat::Rgb);
        let deep = libjpeg_turbo_rs::compress_12bit(
            &[3212, 482, 964].repeat(64),
            8,
            8,
            3,
            100,
            Subsampling::S444,
        );
        for file in [lossless, deep] {
            let pixmap = unpack(&file.unwrap(), 64).unwrap();
            let mut pairs = pixmap.data().iter().zip([200, 30, 60, 255]);
            assert!(
                pairs.all(|(found, right)| found.abs_diff(right) <= 2),
                "{:?}",
                &pixmap.data()[..4]
            );
        }
    }

    #[test]
    fn no_damaged_byte_makes_the_decoder_panic() {
        let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/art");
        let mut refused = 0;
        for name in ["plain", "progressive", "arithmetic", "rgb", "grey", "cmyk_2x2", "ycck"] {
            let file = std::fs::read(folder.join(format!("{name}.jpg"))).unwrap();
            for (at, flip) in
                (0..file.len().min(400)).flat_map(|at| [1, 2, 0x10, 0x30].map(|flip| (at, flip)))
            {
                let mut damaged = file.clone();
                damaged[at] ^= flip;
                refused += usize::from(unpack(&damaged, 20_000).is_err());
            }
        }
        assert!(refused > 0);
    }
}
