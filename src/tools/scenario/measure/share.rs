//! A part of a whole, as a percentage.

use std::fmt;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Share {
    pub part: usize,
    pub whole: usize,
}

impl Share {
    /// Nothing to count leaves nothing out, which is 100.
    pub fn percent(self) -> f64 {
        if self.whole == 0 { 100.0 } else { self.part as f64 * 100.0 / self.whole as f64 }
    }
}

/// Rounded down, so that only all of it reads as 100%.
impl fmt::Display for Share {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let percent = (self.percent() * 10.0).floor() / 10.0;
        write!(f, "{} of {} ({percent}%)", self.part, self.whole)
    }
}
