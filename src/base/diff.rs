//! What differs between two lists of lines.

use std::time::{Duration, Instant};

use similar::DiffOp;
use similar::algorithms::{Capture, Compact, Replace, myers};

/// After this, two huge texts get a diff that is right but not the shortest.
const PATIENCE: Duration = Duration::from_secs(2);

/// The simpler calls of `similar` compile all of its algorithms for each type of line, and that
/// would be a tenth of our code. So this is its only caller.
pub(crate) fn lines(old: &[&str], new: &[&str]) -> Vec<DiffOp> {
    let mut steps = Compact::new(Replace::new(Capture::new()), old, new);
    let deadline = Some(Instant::now() + PATIENCE);
    let Ok(()) = myers::diff_deadline(&mut steps, old, 0..old.len(), new, 0..new.len(), deadline);
    steps.into_inner().into_inner().into_ops()
}
