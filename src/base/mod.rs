//! What every room needs, and that knows nothing of the game: text, diagnostics, statistics and
//! cancellation.

mod cancel;
pub(crate) mod columns;
mod diagnostic;
pub(crate) mod diff;
mod encoding;
mod hash;
pub(crate) mod paths;
pub(crate) mod quotes;
pub(crate) mod stats;
pub(crate) mod text;

pub(crate) use cancel::Cancel;
pub(crate) use diagnostic::{Diagnostic, Diagnostics, Place, Severity, Source};
pub(crate) use hash::stable_hash;
