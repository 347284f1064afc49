//! The colours of a card, all worked out from its faction's one colour.

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub(crate) struct Colour(pub [u8; 3]);

pub(crate) const WHITE: Colour = Colour::hex(0xffffff);
pub(crate) const INK: Colour = Colour::hex(0x1c1714);
pub(crate) const CREAM: Colour = Colour::hex(0xfbf4e2);
pub(super) const GOLD: Colour = Colour::hex(0xe9bd55);
/// For flavour and small print.
pub(crate) const FADED: Colour = Colour::hex(0x5c5148);

/// The contrast that WCAG asks of small text.
const READABLE: f32 = 4.5;

/// As CSS writes it.
impl std::fmt::Display for Colour {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Colour([red, green, blue]) = self;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}

impl Colour {
    pub const fn hex(rgb: u32) -> Colour {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Colour([red, green, blue])
    }

    /// A strong colour for something that has none.
    pub fn from_seed(seed: u64) -> Colour {
        let hue = (seed % 360) as f32 / 30.0;
        Colour([0.0, 8.0, 4.0].map(|offset: f32| {
            let k = (offset + hue) % 12.0;
            (100.0 - 55.0 * (k - 3.0).min(9.0 - k).clamp(-1.0, 1.0)) as u8
        }))
    }

    pub fn mix(self, other: Colour, share: f32) -> Colour {
        Colour([0, 1, 2].map(|at| {
            (f32::from(self.0[at]) * (1.0 - share) + f32::from(other.0[at]) * share).round() as u8
        }))
    }

    /// The same hue, nearly as bright as it can be.
    pub fn brightened(self) -> Colour {
        let most = f32::from(self.0.into_iter().max().unwrap_or(0).max(1));
        Colour(self.0.map(|part| (f32::from(part) * (215.0 / most).max(1.0)) as u8))
    }

    fn luminance(self) -> f32 {
        let [red, green, blue] = self.0.map(|part| match f32::from(part) / 255.0 {
            low @ ..=0.04045 => low / 12.92,
            high => ((high + 0.055) / 1.055).powf(2.4),
        });
        0.2126 * red + 0.7152 * green + 0.0722 * blue
    }

    fn contrast(self, other: Colour) -> f32 {
        let (a, b) = (self.luminance() + 0.05, other.luminance() + 0.05);
        a.max(b) / a.min(b)
    }

    /// Darkened, if need be, until it has that contrast with `light`.
    fn against(self, light: Colour, contrast: f32) -> Colour {
        let mut shades = (0..40).map(|step| self.mix(Colour([0; 3]), step as f32 / 40.0));
        shades.find(|shade| shade.contrast(light) >= contrast).unwrap_or(INK)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Palette {
    /// Outlines on white, in place of fields of colour.
    pub ink_saver: bool,
    /// The faction's colour as it was given.
    pub own: Colour,
    pub band: Colour,
    pub on_band: Colour,
    pub frame: Colour,
    pub on_frame: Colour,
    pub paper: Colour,
    /// The faction's colour, dark enough to be read on `paper`.
    pub accent: Colour,
    /// For outlines.
    pub edge: Colour,
    /// For trimmings.
    pub metal: Colour,
}

impl Palette {
    pub fn new(own: Colour, ink_saver: bool) -> Palette {
        let paper = CREAM.mix(own, 0.04);
        let accent = own.against(paper, 6.0);
        let frame = own.against(CREAM, 13.5);
        let (band, on_band) = match own.contrast(INK) > 6.0 {
            true => (own, INK),
            false => (own.against(CREAM, READABLE), CREAM),
        };
        let (on_frame, edge, metal) = (CREAM.mix(own, 0.2), frame, GOLD);
        let full =
            Palette { ink_saver, own, band, on_band, frame, on_frame, paper, accent, edge, metal };
        if !ink_saver {
            return full;
        }
        let (band, frame, paper, metal) = (WHITE, WHITE, WHITE, WHITE);
        Palette {
            band,
            on_band: accent,
            frame,
            on_frame: FADED,
            paper,
            edge: accent,
            metal,
            ..full
        }
    }

    /// A field of `colour` and what is drawn on it; to save ink, white and `colour`.
    pub fn field(&self, colour: Colour) -> (Colour, Colour) {
        if self.ink_saver { (WHITE, colour) } else { (colour, CREAM) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_readable_on_any_faction_colour() {
        let steps = || (0..=255).step_by(17);
        for own in steps().flat_map(|r| steps().flat_map(move |g| steps().map(move |b| [r, g, b])))
        {
            for p in [false, true].map(|ink_saver| Palette::new(Colour(own), ink_saver)) {
                let pairs = [
                    (p.on_band, p.band),
                    (p.on_frame, p.frame),
                    (p.accent, p.paper),
                    (FADED, p.paper),
                ];
                for (text, ground) in pairs {
                    assert!(text.contrast(ground) >= READABLE, "{text:?} on {ground:?}: {own:?}");
                }
            }
        }
    }
}
