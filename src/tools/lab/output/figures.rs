//! Rates and differences, as a terminal has them.

use crate::tools::lab::wording::Wording;

pub(super) fn percent(rate: f64) -> String {
    Wording::english().percent(rate)
}

pub(super) fn span(interval: [f64; 2]) -> String {
    Wording::english().span(interval)
}

pub(super) fn signed(value: f64, decimals: usize) -> String {
    Wording::english().signed(value, decimals)
}

pub(super) fn points(change: f64) -> String {
    Wording::english().points(change)
}

pub(super) fn points_span(interval: [f64; 2]) -> String {
    Wording::english().points_span(interval)
}
