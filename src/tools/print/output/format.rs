//! The size of a printed card, what lies beyond its cut, and its places on a page.

use crate::tools::print::draw::{Area, CARD};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Paper {
    A4,
    Letter,
    /// One face to a page.
    Card,
}

/// Lengths are in millimetres.
#[derive(Clone, Copy)]
pub(crate) struct Format {
    /// 2.5 by 3.5 inches, in place of [`CARD`].
    pub is_poker: bool,
    pub bleed: f32,
    pub dpi: u32,
}

/// A page and the cards on it.
pub(super) struct Sheet {
    pub page: Area,
    /// All the places, with their bleed. It is in the very middle, so that two sides agree.
    pub grid: Area,
    pub columns: usize,
    pub rows: usize,
}

impl Format {
    pub const USUAL_DPI: u32 = 300;

    /// Pixels to a millimetre.
    pub(super) fn scale(self) -> f32 {
        self.dpi as f32 / 25.4
    }

    /// [`Format::scale`] for the rules aid, which would fill the memory at the finest.
    pub(super) fn page_scale(self) -> f32 {
        Format { dpi: self.dpi.min(600), ..self }.scale()
    }

    /// The cut, around a face that is drawn at [`CARD`].
    pub(super) fn trim(self) -> Area {
        let (x, y) = CARD.centre();
        if self.is_poker { Area::around(x, y, 63.5, 88.9) } else { CARD }
    }

    pub(super) fn with_bleed(self) -> Area {
        self.trim().inset(-self.bleed, -self.bleed)
    }

    /// Shops that cut poker cards ask for 1/8 inch with no text, so there the face shrinks a little.
    pub(super) fn face_scale(self) -> f32 {
        if self.is_poker { 0.97 } else { 1.0 }
    }

    pub(super) fn sheet(self, paper: Paper) -> Sheet {
        /// What a printer leaves blank at each edge.
        const MARGIN: f32 = 6.0;
        let place = self.with_bleed();
        let (width, height) = match paper {
            Paper::A4 => (210.0, 297.0),
            Paper::Letter => (215.9, 279.4),
            Paper::Card => (place.width, place.height),
        };
        let fit = |page: f32, card: f32| (((page - 2.0 * MARGIN) / card) as usize).max(1);
        let (columns, rows) = (fit(width, place.width), fit(height, place.height));
        let (across, down) = (place.width * columns as f32, place.height * rows as f32);
        let grid = Area::around(width / 2.0, height / 2.0, across, down);
        Sheet { page: Area::new(0.0, 0.0, width, height), grid, columns, rows }
    }
}

impl Sheet {
    /// With its bleed.
    pub fn place(&self, column: usize, row: usize) -> Area {
        let Area { x, y, width, height } = self.grid;
        let (width, height) = (width / self.columns as f32, height / self.rows as f32);
        Area::new(x + width * column as f32, y + height * row as f32, width, height)
    }
}
