//! What every bot falls back on.

use crate::engine::{Answer, Chance, Fault};

#[cold]
pub(super) fn nobody_is_asked() -> Fault {
    Fault::new("the game is over, so there is nothing to answer")
}

#[inline]
pub(super) fn any(answers: &[Answer], chance: &mut Chance) -> Answer {
    match answers {
        [] => Answer::Pass,
        [only] => *only,
        _ => answers[chance.below(answers.len())],
    }
}
