//! Rates and differences, as text.

pub(super) fn percent(rate: f64) -> String {
    format!("{:.1}%", rate * 100.0)
}

pub(super) fn span([low, high]: [f64; 2]) -> String {
    format!("{:.1} to {:.1}", low * 100.0, high * 100.0)
}

/// With its sign, unless it rounds to nothing.
pub(super) fn signed(value: f64, decimals: usize) -> String {
    let size = format!("{:.decimals$}", value.abs());
    let is_nothing = size.bytes().all(|byte| matches!(byte, b'0' | b'.'));
    if is_nothing { size } else { format!("{value:+.decimals$}") }
}

/// A difference of two rates, in percentage points.
pub(super) fn points(change: f64) -> String {
    signed(change * 100.0, 1)
}

pub(super) fn points_span([low, high]: [f64; 2]) -> String {
    format!("{} to {}", points(low), points(high))
}
